from collections.abc import Iterable, Sequence
from typing import Literal, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["VERSION", "Batch", "Game", "Outcome", "held_out", "run_program", "values"]

VERSION: str

@final
class Outcome:
    @property
    def winner(self) -> Literal[0, 1] | None:
        """0 for the first player, 1 for the second, or None for a draw."""
    @property
    def reason(self) -> Literal["capture", "try", "no legal move", "repetition", "both tries"]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """One game. Moves are USI strings, such as "2c2b" or "C*2b"."""

    def __new__(cls, sfen: str | None = None, variant: str = "zlapmylwa") -> Game: ...
    @property
    def variant(self) -> Literal["zlapmylwa", "dobutsu"]: ...
    @property
    def turn(self) -> Literal[0, 1]: ...
    @property
    def moves(self) -> list[str]:
        """The moves that have been played."""
    @property
    def observation(self) -> NDArray[np.int8]:
        """The position as the player to move sees it, in the shape (4, 3, 24)."""
    @property
    def mask(self) -> NDArray[np.bool_]:
        """Which of the 132 actions are legal."""
    def legal_moves(self) -> list[str]: ...
    def play(self, move: str) -> None: ...
    def undo(self) -> str: ...
    def sfen(self) -> str: ...
    def outcome(self) -> Outcome | None: ...
    def values(self) -> dict[str, int | None]:
        """The exact value of each legal move, best first, with this game's repetitions counted."""
    def choose(self, level: SupportsIndex, seed: SupportsIndex | None = None) -> str:
        """The move of a level from 0 to 20. The move is not played."""
    def action_of(self, move: str) -> int: ...
    def move_of(self, action: SupportsIndex) -> str: ...
    def copy(self) -> Game: ...
    def _observe(self, player: int) -> NDArray[np.int8]: ...

@final
class Batch:
    """Many games that are played in step. Every array has a row for each game, and is seen from the mover's side."""

    def __new__(cls, size: SupportsIndex, seed: SupportsIndex | None = None, variant: str = "zlapmylwa") -> Batch: ...
    @staticmethod
    def from_sfens(sfens: Iterable[str], seed: SupportsIndex | None = None, variant: str = "zlapmylwa") -> Batch: ...
    def __len__(self) -> int: ...
    @property
    def observation(self) -> NDArray[np.int8]:
        """The positions, in the shape (size, 4, 3, 24)."""
    @property
    def mask(self) -> NDArray[np.bool_]:
        """Which actions are legal, in the shape (size, 132)."""
    @property
    def turn(self) -> NDArray[np.int8]:
        """0 where the first player is to move, and 1 where the second is."""
    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays an action in each game. Returns the mover's reward, and whether the game ended and started again."""
    def sfens(self) -> list[str]: ...
    def move_values(self) -> NDArray[np.float32]:
        """The exact value of each action, in the shape (size, 132), with NaN for illegal actions."""
    def choose(self, level: SupportsIndex) -> NDArray[np.int64]:
        """The actions of a level from 0 to 20. They are not played."""
    def random_actions(self) -> NDArray[np.int64]: ...

def values(sfens: Iterable[str], variant: str = "zlapmylwa") -> NDArray[np.int16]:
    """The exact value of each position, for the side to move: 5 wins in 5 plies, -12 loses in 12, and 0 is a draw."""

def held_out(sfens: Iterable[str], variant: str = "zlapmylwa") -> NDArray[np.bool_]:
    """Whether training on each position's values would give away an answer in the test set of `rate`."""

def run_program(arguments: Sequence[str]) -> bool: ...
