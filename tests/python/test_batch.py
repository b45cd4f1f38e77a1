import json

import numpy as np
import pytest
from support import ROOT, START, each_variant, reference, run

from zlapmy_lwa import Batch, Game, held_out, values


@each_variant
@pytest.mark.parametrize("level", [None, 3, 20])
def test_a_batch_plays_like_single_games(variant, level):
    starts = [row["sfen"] for row in reference(variant, "drawn")][:30]
    batch, games = Batch.from_sfens(starts, 1, variant), [Game(sfen, variant) for sfen in starts]
    rewards = set()
    for _ in range(100):
        assert batch.sfens() == [game.sfen() for game in games]
        assert batch.turn.tolist() == [game.turn for game in games]
        np.testing.assert_array_equal(batch.observation, np.array([game.observation for game in games]), strict=True)
        actions = batch.random_actions() if level is None else batch.choose(level)
        for row, (game, action, reward, done) in enumerate(zip(games, actions, *batch.step(actions))):
            mover = game.turn
            game.play(game.move_of(action))
            assert done == (game.outcome() is not None)
            assert reward == ({mover: 1, None: 0}.get(game.outcome().winner, -1) if done else 0)
            if done:
                games[row] = Game(starts[row], variant)
                rewards.add(reward)
    assert rewards == {0} if level == 20 else 1 in rewards


def test_a_step_leaves_earlier_arrays_intact():
    batch = Batch(3)
    observation, mask = batch.observation, batch.mask
    batch.step([42] * 3)
    np.testing.assert_array_equal(observation, Batch(3).observation)
    np.testing.assert_array_equal(mask, Batch(3).mask)
    assert (batch.observation != observation).any()


@pytest.mark.parametrize(
    "actions", [(42, 39), np.array([42, 39], np.uint8), np.array([42, 39], ">i8"), np.array([42, 0, 39])[::2]]
)
def test_actions_may_have_any_integer_type(actions):
    batch = Batch(2)
    batch.step(actions)
    assert batch.sfens() == ["gle/1C1/3/ELG w C 1", "gle/1c1/1CG/EL1 w - 1"]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([42, 42, 0], "row 2: illegal action 0"),
        ([42, 132, 42], "row 1: .*0 to 131"),
        ([42, -90, 42], "row 1: .*0 to 131"),
        ([42, 42], r"shape \(2,\).*\(3,\)"),
        ([[42], [42], [42]], r"shape \(3, 1\)"),
        (42, "shape"),
        ([42.0, 42, 42], "float64"),
        ([42, None, 42], "object"),
        ([42, 2**70, 42], "integers"),
        (["2c2b"] * 3, "integers"),
    ],
)
def test_bad_actions_leave_the_batch_unchanged(actions, message):
    batch = Batch(3, seed=1)
    with pytest.raises(ValueError, match=message):
        batch.step(actions)
    assert batch.sfens() == [START] * 3
    assert batch.choose(0).tolist() == Batch(3, seed=1).choose(0).tolist()


@pytest.mark.parametrize("size", [0, -1, 2**20 + 1, 2**80])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(ValueError, match="the size must be from 1 to 1048576"):
        Batch(size)


@pytest.mark.parametrize("function", [values, held_out, Batch.from_sfens])
@pytest.mark.parametrize("row", [0, 5, 40_000])
@pytest.mark.parametrize("bad", ["", "gle/1c1/1C1/ELG x - 1", "\ud800", None, float("nan"), START.encode()])
def test_a_bad_sfen_is_named_by_its_row(function, row, bad):
    with pytest.raises(ValueError, match=f"^row {row}: "):
        function([START] * row + [bad, START, "another bad one"])


@pytest.mark.parametrize("function", [values, Batch.from_sfens])
def test_a_finished_game_is_named_by_its_row(function):
    with pytest.raises(ValueError, match="^row 1: the game is already over"):
        function([START, "1L1/3/l2/3 w - 1"])


def test_values_take_any_iterable_and_keep_its_order():
    rows = (reference("zlapmylwa", "values") + reference("zlapmylwa", "handicap")) * 12
    rows = [rows[index] for index in np.random.default_rng(1).permutation(len(rows))]
    sfens, expected = [row["sfen"] for row in rows], [int(row["value"]) for row in rows]
    for container in (iter, tuple, np.array, lambda items: np.array(items, object)):
        assert values(container(sfens)).tolist() == expected
    assert values([]).shape == (0,)
    with pytest.raises(ValueError, match="put it in a list"):
        values(START)


@each_variant
def test_held_out_marks_the_test_positions_and_no_training_data(variant):
    lines = run("zlapmy-lwa", "positions", "--count=3000", "--seed=1", "--variant", variant).stdout.splitlines()
    assert not held_out([json.loads(line)["sfen"] for line in lines], variant).any()

    bot = f"python '{ROOT / 'docs/examples/bot.py'}'"
    rating = run("zlapmy-lwa", "rate", bot, "--games=2", "--json", "--variant", variant).stdout.splitlines()[-1]
    tested = [blunder["sfen"] for blunder in json.loads(rating)["worst"]]
    assert tested and held_out(tested, variant).all()
