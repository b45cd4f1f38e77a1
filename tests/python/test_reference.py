"""Compares the package with the exact answers in tests/data."""

import numpy as np
import pytest
from support import each_variant, move_values, reference

from zlapmy_lwa import Batch, Game, values

each_kind = pytest.mark.parametrize("kind", ["values", "critical", "handicap"])


@each_variant
@each_kind
def test_values_of_positions(variant, kind):
    rows = reference(variant, kind)
    assert values([row["sfen"] for row in rows], variant).tolist() == [int(row["value"]) for row in rows]


@each_variant
def test_drawn_positions(variant):
    assert not values([row["sfen"] for row in reference(variant, "drawn")], variant).any()


@each_variant
@pytest.mark.parametrize("kind", ["values", "critical", "handicap", "repetition"])
def test_values_of_a_games_moves(variant, kind):
    for row in reference(variant, kind):
        found = Game(row["sfen"], variant).values()
        assert found == move_values(row), row["sfen"]
        assert next(iter(found.values())) == int(row["value"]), row["sfen"]


@each_variant
@each_kind
def test_values_and_masks_of_a_batch(variant, kind):
    rows = reference(variant, kind)
    expected = np.full((len(rows), 132), np.nan, np.float32)
    for row, expected_row in zip(rows, expected):
        game = Game(row["sfen"], variant)
        for move, value in move_values(row).items():
            expected_row[game.action_of(move)] = value
    batch = Batch.from_sfens([row["sfen"] for row in rows], variant=variant)
    np.testing.assert_array_equal(batch.move_values(), expected, strict=True)
    np.testing.assert_array_equal(batch.mask, ~np.isnan(expected), strict=True)


def perft(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    count = 0
    for move in game.legal_moves():
        game.play(move)
        count += perft(game, depth - 1)
        game.undo()
    return count


@each_variant
def test_perft(variant):
    for row in reference(variant, "perft"):
        game = Game(row["sfen"], variant)
        assert [perft(game, depth) for depth in range(1, 5)] == [int(row[depth]) for depth in "1234"], row["sfen"]
