import copy
import pickle
import random

import numpy as np
import pytest
from support import START, each_variant, reference

from zlapmy_lwa import Game

SQUARES = [column + row for column in "123" for row in "abcd"]
# The kinds of step in docs/python.md, as (columns right, rows down).
STEPS = [(1, -1), (1, 0), (1, 1), (0, -1), (0, 1), (-1, -1), (-1, 0), (-1, 1)]


def documented_action(move, turn):
    origin, target = (SQUARES.index(name) if name in SQUARES else None for name in (move[:2], move[2:4]))
    if turn == 1:
        origin, target = (None if square is None else 11 - square for square in (origin, target))
    if origin is None:
        return 12 * (8 + "CEG".index(move[0])) + target
    return 12 * STEPS.index((origin // 4 - target // 4, target % 4 - origin % 4)) + origin


def documented_observation(sfen):
    rows, turn, hands = sfen.replace("+C", "H").replace("+c", "h").split()[:3]
    cells = "".join("." * int(cell) if cell.isdigit() else cell for cell in rows.replace("/", ""))
    if turn == "w":
        cells, hands = cells[::-1].swapcase(), hands.swapcase()
    planes = [[cell == piece for cell in cells] for piece in "CEGLHceglh"]
    planes += [[held in hands] * 12 for piece in "CEGceg" for held in (piece, "2" + piece)]
    return np.array([*planes, [1] * 12, [0] * 12], np.int8).T.reshape(4, 3, 24)


@each_variant
def test_actions_and_observations_are_as_documented(variant):
    for row in reference(variant, "values") + reference(variant, "handicap"):
        game = Game(row["sfen"], variant)
        actions = [documented_action(move, game.turn) for move in game.legal_moves()]
        assert [game.action_of(move) for move in game.legal_moves()] == actions
        assert [game.move_of(action) for action in actions] == game.legal_moves()
        assert np.flatnonzero(game.mask).tolist() == sorted(actions)
        np.testing.assert_array_equal(game.observation, documented_observation(row["sfen"]), strict=True)


def test_a_repeated_position_is_marked_and_its_third_occurrence_draws():
    game, shuffle = Game(), ["2d3c", "2a1b", "3c2d", "1b2a"]
    for move in shuffle:
        game.play(move)
    assert game.sfen() == START
    assert game.observation[0, 0, 22:].tolist() == [0, 1]
    for move in shuffle:
        game.play(move)
    assert (game.outcome().winner, game.outcome().reason) == (None, "repetition")


def test_a_finished_game_has_no_moves():
    game = Game(f"{START} moves 2c2b 3a3b 2b2a+")
    assert (game.outcome().winner, game.outcome().reason) == (0, "capture")
    assert (game.legal_moves(), game.values(), game.mask.any()) == ([], {}, False)
    for call in (lambda: game.play("3b3c"), lambda: game.choose(3), lambda: game.move_of(0)):
        with pytest.raises(ValueError, match="over"):
            call()
    assert Game(game.sfen()).outcome() == game.outcome()
    assert (game.undo(), game.outcome()) == ("2b2a+", None)


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_history_and_is_independent(clone):
    game = Game(f"{START} moves 2c2b 1a2b", "dobutsu")
    other = clone(game)
    assert (other.variant, other.undo(), other.moves, game.moves) == ("dobutsu", "1a2b", ["2c2b"], ["2c2b", "1a2b"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.play("2c2a"), "2c2a"),
        (lambda game: game.play("C*1b"), "hand"),
        (lambda game: game.play(""), "move"),
        (lambda game: game.undo(), "no move"),
        (lambda game: game.move_of(0), "illegal action 0"),
        (lambda game: game.move_of(-1), "from 0 to 131"),
        (lambda game: game.choose(21), "from 0 to 20"),
        (lambda game: game.choose(3, seed=2**64), "seed"),
        (lambda game: Game("gle/1c1/1C1 b - 1"), "rank"),
        (lambda game: Game(variant="chess"), "chess"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, message):
    game = Game()
    with pytest.raises(ValueError, match=message):
        call(game)
    assert game.sfen() == START


def test_damaged_text_gives_a_game_or_a_value_error():
    rng, refused = random.Random(1), 0
    for _ in range(20_000):
        text = list(f"{START} moves 2c2b 1a2b C*1c")
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(["", "ż", "\0", "\ud800", "99999", *"LlC+*/ 0123abw-"])
        try:
            Game("".join(text)).observation
        except ValueError:
            refused += 1
    assert 10_000 < refused < 20_000
