"""Złapmy Lwa! and Dōbutsu shogi: the game, its exact values and its levels, as numpy arrays.

>>> import zlapmy_lwa
>>> zlapmy_lwa.Game().values()
{'1d1c': -76, '2d3c': -76, '2d1c': -76, '2c2b': -74}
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
