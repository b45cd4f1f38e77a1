"""Turns a function into a USI engine."""

import contextlib
import sys
from collections.abc import Callable

from ._native import Game


def serve(choose: Callable[[Game], str], variant: str = "zlapmylwa", name: str = "Python bot") -> None:
    """Speaks USI on stdin and stdout until `quit`, so that `zlapmy-lwa rate` and `match` can run your bot.

    `choose` gets a game that is not over, and returns a legal move or "resign". Whatever it prints goes to stderr.
    The host may choose another rule set than `variant`, and `game.variant` tells which.
    """
    variant = Game(variant=variant).variant
    host, sfen, held_move = sys.stdout, "", ""

    def send(*lines: str) -> None:
        print(*lines, sep="\n", file=host, flush=True)

    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            match line.split():
                case ["usi", *_]:
                    option = f"option name USI_Variant type combo default {variant} var zlapmylwa var dobutsu"
                    send(f"id name {' '.join(name.split())}", option, "usiok")
                case ["isready", *_]:
                    send("readyok")
                case ["setoption", "name", "USI_Variant", "value", value]:
                    variant = Game(variant=value).variant
                case ["position", "startpos", *moves]:
                    sfen = " ".join([Game().sfen(), *moves])
                case ["position", "sfen", *words]:
                    sfen = " ".join(words)
                case ["go", *limits]:
                    move = _best_move(choose, Game(sfen or None, variant))
                    # After these two words, USI allows no answer until the host asks for it.
                    held_move = move if {"infinite", "ponder"} & set(limits) else ""
                    if not held_move:
                        send(f"bestmove {move}")
                case ["stop" | "ponderhit", *_] if held_move:
                    send(f"bestmove {held_move}")
                    held_move = ""
                case ["quit", *_]:
                    break


def _best_move(choose: Callable[[Game], str], game: Game) -> str:
    """Returns the move of `choose` as USI writes it. Raises ValueError if that move is illegal."""
    if game.outcome():
        # A host may count repetitions differently, and play on. The game then goes on without its history.
        game = Game(game.sfen(), game.variant)
    move = "resign" if game.outcome() else choose(game.copy())
    if move == "resign":
        return move
    game.play(move)
    return game.undo()
