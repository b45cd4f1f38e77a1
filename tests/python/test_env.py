import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from support import each_variant, python

from zlapmy_lwa import Env


@each_variant
@pytest.mark.parametrize("side", ["first", "second", "random"])
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_the_environment(variant, side):
    check_env(gymnasium.make("zlapmy_lwa.env:ZlapmyLwa-v0", variant=variant, side=side).unwrapped)


def play(env, seed, choose):
    env.reset(seed=seed)
    while not (step := env.step(choose()))[2]:
        assert step[1] == 0
        assert step[4]["action_mask"].tolist() == env.game.mask.tolist()
    return step


@pytest.mark.parametrize(("level", "own_level", "expected"), [(20, 0, -1), (5, 20, 1)])
def test_the_reward_and_the_last_observation_are_the_agents(level, own_level, expected):
    env = Env(level, side="second")
    for seed in range(5):
        observation, reward, *_, info = play(env, seed, lambda: env.game.action_of(env.game.choose(own_level, seed)))
        assert (reward, info["reason"]) == (expected, env.game.outcome().reason)
        assert observation[:, :, 3 if reward == 1 else 8].sum() == 1


def test_a_seed_repeats_a_game():
    def moves(seed):
        env = Env(3)
        env.action_space.seed(1)
        play(env, seed, env.action_space.sample)
        return tuple(env.game.moves)

    assert moves(1) == moves(1)
    assert len({moves(seed) for seed in range(10)}) > 1


def test_an_illegal_action_loses_or_raises():
    env = Env()
    with pytest.raises(ValueError, match="reset"):
        env.step(42)
    env.reset()
    with pytest.raises(ValueError, match="from 0 to 131"):
        env.step(132)
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["reason"]) == (-1, True, "illegal action")
    env = Env(illegal="raise")
    env.reset()
    with pytest.raises(ValueError, match="illegal action 0"):
        env.step(0)
    assert env.game.moves == []


def test_only_the_environment_needs_gymnasium():
    script = "import sys; sys.modules['gymnasium'] = None; import zlapmy_lwa; print(zlapmy_lwa.Game().turn); "
    result = python(script + "zlapmy_lwa.Env", check=False)
    assert (result.stdout, "pip install gymnasium" in result.stderr) == ("0\n", True)
