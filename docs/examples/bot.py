#!/usr/bin/env python3
"""A starter bot for Złapmy Lwa! and Dōbutsu shogi. Replace `choose`, and see docs/bots.md."""

from __future__ import annotations

import random
import sys
from dataclasses import dataclass


def choose(position: Position) -> str:
    """Returns one of `position.moves()`: a win at once, or else a random move that does not lose at once."""

    def merit(move: str) -> int:
        after = position.play(move)
        if after.has_won(position.first):
            return 1
        return -1 if any(after.play(reply).has_won(after.first) for reply in after.moves()) else 0

    return max(position.moves(), key=lambda move: (merit(move), random.random()))


# The squares as the first player sees them, row by row from the top left. A step is (columns right, rows down).
SQUARES = [column + row for row in "abcd" for column in "321"]
STRAIGHT, DIAGONAL = [(0, -1), (-1, 0), (1, 0), (0, 1)], [(-1, -1), (1, -1), (-1, 1), (1, 1)]
STEPS = {"L": STRAIGHT + DIAGONAL, "G": STRAIGHT, "E": DIAGONAL, "C": STRAIGHT[:1], "+C": STRAIGHT + DIAGONAL[:2]}


def targets(square: str, piece: str) -> list[str]:
    """Returns the squares that `piece` attacks from `square`."""
    row, column = divmod(SQUARES.index(square), 3)
    steps = [(column + x, row + (y if piece.isupper() else -y)) for x, y in STEPS[piece.upper()]]
    return [SQUARES[3 * y + x] for x, y in steps if 0 <= x < 3 and 0 <= y < 4]


@dataclass(frozen=True)
class Position:
    board: dict[str, str]  # Maps a square to its piece. Capitals belong to the first player, and "+C" is a hen.
    hands: str  # One letter for each piece in the two hands, sorted, as in "CGe".
    first: bool  # Whether the first player is to move.
    polish: bool  # Whether the rule set is zlapmylwa rather than dobutsu.

    def __hash__(self) -> int:
        return hash((frozenset(self.board.items()), self.hands, self.first))

    @staticmethod
    def from_sfen(sfen: str, polish: bool) -> Position:
        rows, turn, hands = sfen.split()[:3]
        cells = "".join("." * int(c) if c.isdigit() else c for c in rows.replace("+C", "H").replace("+c", "h"))
        board = {at: {"H": "+C", "h": "+c"}.get(c, c) for at, c in zip(SQUARES, cells.replace("/", "")) if c != "."}
        held = "".join(c * (2 if "2" + c in hands else 1) for c in hands if c.isalpha())
        return Position(board, "".join(sorted(held)), turn == "b", polish)

    def pieces(self, first: bool) -> dict[str, str]:
        return {square: piece for square, piece in self.board.items() if piece.isupper() == first}

    def is_attacked(self, square: str, by_first: bool) -> bool:
        return any(square in targets(at, piece) for at, piece in self.pieces(by_first).items())

    def has_won(self, first: bool) -> bool:
        """Returns whether the player has caught the lion or made a try. It ignores a win by leaving no legal move."""
        lions = {piece.isupper(): square for square, piece in self.board.items() if piece in "Ll"}
        if len(lions) == 1:
            return first in lions
        return lions[first][1] == ("a" if first else "d") and not self.is_attacked(lions[first], not first)

    def moves(self) -> list[str]:
        """Returns the legal moves of an unfinished game: steps such as 2c2b or 2b2a+, and drops such as C*2b."""
        own, far_row = self.pieces(self.first), "a" if self.first else "d"
        moves = []
        for square, piece in own.items():
            for to in targets(square, piece):
                needs_safety = self.polish and piece in "Ll" and self.board.get(to) not in ("L", "l")
                if to not in own and not (needs_safety and self.is_attacked(to, not self.first)):
                    moves.append(square + to + ("+" if piece in "Cc" and to[1] == far_row else ""))
        for piece in sorted({held.upper() for held in self.hands if held.isupper() == self.first}):
            banned_row = far_row if self.polish and piece == "C" else None
            moves += [f"{piece}*{to}" for to in SQUARES if to not in self.board and to[1] != banned_row]
        return moves

    def play(self, move: str) -> Position:
        """Returns the position after a legal move."""
        board, to = dict(self.board), move[2:4]
        if move[1] == "*":
            board[to] = move[0] if self.first else move[0].lower()
            hands = self.hands.replace(board[to], "", 1)
        else:
            hands = self.hands + board.get(to, "").strip("+Ll").swapcase()
            board[to] = move[4:] + board.pop(move[:2])
        return Position(board, "".join(sorted(hands)), not self.first, self.polish)


def main() -> None:
    """Answers USI commands. Each answer is flushed, because the referee cannot see buffered output."""
    start, polish = "gle/1c1/1C1/ELG b -", True
    position = Position.from_sfen(start, polish)
    for line in sys.stdin:
        command, *words = line.split() or [""]
        if command == "usi":
            variant = "option name USI_Variant type combo default zlapmylwa var zlapmylwa var dobutsu"
            print("id name Starter bot", variant, "usiok", sep="\n", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "setoption" and "USI_Variant" in words:
            polish = words[-1] == "zlapmylwa"
        elif command == "position":
            setup, _, moves = " ".join(words).partition("moves")
            position = Position.from_sfen(start if "startpos" in setup else setup.replace("sfen", ""), polish)
            for move in moves.split():
                position = position.play(move)
        elif command == "go":
            is_over = position.has_won(True) or position.has_won(False) or not position.moves()
            print("bestmove", "resign" if is_over else choose(position), flush=True)
        elif command == "quit":
            break


if __name__ == "__main__":
    main()
