"""Złapmy Lwa! and Dōbutsu shogi: the game, its exact values and its levels, as numpy arrays.

>>> import zlapmy_lwa
>>> game = zlapmy_lwa.Game()
>>> game.play("2c2b")
>>> game.values()
{'1a2b': 73, '2a2b': -72, '2a3b': -30, '2a1b': -30, '3a3b': -2}
"""

from ._native import VERSION as __version__
from ._native import Batch, Game, Outcome, held_out, values
from ._serve import serve

# Type checkers take this as true. Importing it from `typing` would delay every start of the command `zlapmy-lwa`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .env import Env as Env
else:

    def __getattr__(name: str) -> object:
        """Imports `Env` on its first use, because it alone needs Gymnasium."""
        if name != "Env":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .env import Env

        return Env


__all__ = ["Batch", "Game", "Outcome", "__version__", "held_out", "serve", "values"]
