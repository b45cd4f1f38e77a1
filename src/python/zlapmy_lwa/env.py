"""The Gymnasium environment. Importing this module registers it as "ZlapmyLwa-v0"."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._native import Game

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("zlapmy_lwa.Env needs Gymnasium: pip install gymnasium", name=error.name) from error

Observation = NDArray[np.int8]
Action = int | np.integer[Any]

_PLAYERS = {"first": [0], "second": [1], "random": [0, 1]}


class _LegalActions(gymnasium.spaces.Discrete[np.int64]):
    """The space of all actions. Unless `sample` is told otherwise, it picks among the actions that are legal now."""

    legal: NDArray[np.int8] | None = None

    def sample(self, mask: NDArray[np.int8] | None = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.legal if mask is None else mask)


class Env(gymnasium.Env[Observation, Action]):
    """A game against one of the levels, from 0 (a beginner) to 20 (perfect play).

    A step plays the agent's action and the level's reply. The reward is 1 for a win, -1 for a loss, and otherwise 0.
    `info["action_mask"]` has a 1 for each legal action. Gymnasium requires that every action of the space can be
    played, so an illegal action loses the game. With `illegal="raise"`, it raises ValueError instead.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        level: int = 3,
        variant: str = "zlapmylwa",
        *,
        side: Literal["first", "second", "random"] = "first",
        illegal: Literal["lose", "raise"] = "lose",
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        _check("side", side, list(_PLAYERS))
        _check("illegal", illegal, ["lose", "raise"])
        _check("render_mode", render_mode, [None, "ansi"])
        self.game = Game(variant=variant)
        # This checks the level, and loads the table before the first step.
        self.game.choose(level)
        self.level, self.side, self.illegal, self.render_mode = level, side, illegal, render_mode
        self.observation_space = gymnasium.spaces.Box(0, 1, self.game.observation.shape, np.int8)
        self._actions = _LegalActions(len(self.game.mask))
        self.action_space = self._actions
        self._player, self._is_running = 0, False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new game. If the agent is the second player, the level makes the first move."""
        super().reset(seed=seed)
        self.game = Game(variant=self.game.variant)
        players = _PLAYERS[self.side]
        self._player, self._is_running = players[self.np_random.integers(len(players))], True
        self._let_level_move()
        return self._observe()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays `action` and the level's reply. A game is never truncated, because a repetition ends a long one."""
        if not self._is_running:
            raise ValueError("no game is running: call reset() first")
        try:
            self.game.play(self.game.move_of(action))
        except ValueError:
            if self.illegal == "raise" or not 0 <= action < len(self.game.mask):
                raise
            return self._end(-1.0, "illegal action")
        self._let_level_move()
        if outcome := self.game.outcome():
            return self._end({self._player: 1.0, None: 0.0}.get(outcome.winner, -1.0), outcome.reason)
        observation, info = self._observe()
        return observation, 0.0, False, False, info

    def render(self) -> Any:
        """Returns the board as text if `render_mode` is "ansi"."""
        return str(self.game) if self.render_mode else None

    def _let_level_move(self) -> None:
        if self.game.turn != self._player and not self.game.outcome():
            self.game.play(self.game.choose(self.level, seed=self.np_random.integers(2**63)))

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        mask = self.game.mask.view(np.int8)
        if self._is_running:
            self._actions.legal = mask.copy()
        return self.game._observe(self._player), {"action_mask": mask}

    def _end(self, reward: float, reason: str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._is_running = False
        observation, info = self._observe()
        return observation, reward, True, False, {**info, "reason": reason}


def _check(name: str, value: object, allowed: list[str | None]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {allowed}, not {value!r}")


gymnasium.register("ZlapmyLwa-v0", entry_point="zlapmy_lwa.env:Env")
