// The state of the Puzzles view, and the schedule on which a player's own mistakes come back as puzzles.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueMistake, withMistakes, withoutMistake } from '../../src/web/page/state/mistakes.js';
import * as puzzles from '../../src/web/page/actions/puzzles.js';
import { gameAt, INITIAL_PUZZLES, isPuzzles, rungOf } from '../../src/web/page/state/puzzles.js';
import { act, gameOf, newWorld } from './support/world.js';

/** A puzzle ladder with three rungs for each grade. A success leads one rung up, and a failure two rungs down. */
const RUNGS = Array.from({ length: 15 }, (_, rung) => ({
  grade: 1 + Math.floor(rung / 3),
  up: Math.min(rung + 1, 14),
  down: Math.max(rung - 2, 0),
}));
const succeed = puzzles.succeed(RUNGS);
const markFailed = puzzles.markFailed(RUNGS);
const hint = puzzles.hint(RUNGS);
const reveal = puzzles.reveal(RUNGS);

const PUZZLE = {
  kind: 'win',
  game: { ...gameOf(), start: '2g/e1l/E2/2L b G2C 1' },
  solution: ['G*2b', '1a2a', '2b1b'],
  grade: 2,
  played: null,
  level: 20,
};
const OTHER = { ...PUZZLE, game: { ...gameOf(), start: 'l2/2L/3/3 b - 1' } };
const MISTAKE = { game: gameOf('2c2b'), played: '3a3b', level: 0 };

const posed = () => act(newWorld({ player: { rung: 3 } }), puzzles.pose(PUZZLE));
const progress = ({ player: { rung, solved } }) => ({ rung, solved });

test('a right move is answered by the defender, and a wrong move is taken back', () => {
  const { puzzle, found, step } = act(posed(), puzzles.attempt('G*2b'), puzzles.defend).puzzles;
  assert.deepEqual([gameAt(puzzle, found).moves, step], [['G*2b', '1a2a'], 'find']);
  const retry = act(posed(), puzzles.attempt('3c2d'), puzzles.advance, puzzles.takeBack).puzzles;
  assert.deepEqual([retry.found, retry.step, retry.move, retry.beat], [0, 'retry', null, 0]);
});

test('a puzzle moves the player on the ladder only once, by its first success or failure', () => {
  assert.deepEqual(progress(act(posed(), succeed, succeed, markFailed)), { rung: 4, solved: 1 });
  assert.deepEqual(progress(act(posed(), markFailed, markFailed)), { rung: 1, solved: 0 });
  assert.deepEqual(progress(act(posed(), markFailed, succeed)), { rung: 1, solved: 1 });
  assert.deepEqual(progress(act(posed(), markFailed, puzzles.pose(OTHER), succeed)), { rung: 2, solved: 1 });
});

test('a solved or failed puzzle does not count again, even mirrored or with the sides swapped', () => {
  const solved = act(posed(), succeed);
  for (const start of [PUZZLE.game.start, 'g2/l1e/2E/L2 b G2C 1', 'l2/2e/L1E/G2 w g2c 1']) {
    const again = puzzles.pose({ ...PUZZLE, game: { ...gameOf(), start } });
    assert.deepEqual(act(solved, again, succeed).player, solved.player, start);
    assert.deepEqual(progress(act(posed(), markFailed, again, succeed)), { rung: 1, solved: 1 });
  }
  const mistake = { ...MISTAKE, kind: 'mistake', solution: ['1a2b'], grade: 0 };
  assert.equal(act(newWorld(), puzzles.repeat(mistake), succeed, puzzles.pose(mistake), succeed).player.solved, 1);
});

test('the first hint is free, but the second hint and the solution count as a failure', () => {
  assert.equal(act(posed(), hint).player.rung, 3);
  assert.equal(act(posed(), hint, hint).player.rung, 1);
  const revealed = act(posed(), reveal);
  assert.deepEqual([revealed.player.rung, revealed.puzzles.step], [1, 'solution']);
});

test('choosing another grade goes to its first rung, and choosing the current grade keeps the rung', () => {
  const world = act(posed(), succeed, puzzles.openChoices(RUNGS));
  const choice = { theme: 'fork' };
  const choose = (grade) => puzzles.choose(RUNGS, { grade, choice, variant: 'dobutsu' });
  assert.equal(world.puzzles.dialog.grade, 2);
  assert.equal(act(world, choose(2)).player.rung, 4);
  const { player, puzzles: state } = act(world, choose(4));
  assert.deepEqual([player.rung, player.puzzles, player.setup.variant, state], [9, choice, 'dobutsu', INITIAL_PUZZLES]);
});

test('a stored rung above the top of the ladder counts as the top rung', () => {
  assert.equal(rungOf(RUNGS, { rung: 99 }), RUNGS[14]);
});

test("a stored puzzle is rejected unless it is at one of the solver's own moves", () => {
  const isValidAt = (found) => isPuzzles({ ...posed().puzzles, found });
  assert.deepEqual([0, 1, 2, 4].map(isValidAt), [true, false, true, false]);
});

test("a game from Study is queued for review at the player's own level", () => {
  const world = newWorld({ player: { growth: { strength: 6, streak: 0 } } });
  const { view, player } = act(world, puzzles.learnFrom(MISTAKE.game, 'second'));
  assert.equal(view, 'puzzles');
  assert.deepEqual(player.unreviewed, [{ game: MISTAKE.game, side: 'second', level: 6, given: 0, isWhole: true }]);
});

/**
 * Poses 40 puzzles to a player who has made one mistake. Each time that the mistake is due, the next of `answers` is
 * applied to it. Returns the player, and the numbers of the puzzles that were the mistake.
 */
function practise(...answers) {
  let world = newWorld({ player: { mistakes: withMistakes([], [MISTAKE]) } });
  const numbers = [];
  for (let number = 0; number < 40; number++) {
    if (dueMistake(world.player)) {
      const puzzle = { ...MISTAKE, kind: 'mistake', solution: ['1a2b'], grade: 0 };
      world = act(world, puzzles.repeat(puzzle), answers[numbers.length]);
      numbers.push(number);
    } else {
      world = act(world, puzzles.pose(PUZZLE));
    }
  }
  return { numbers, player: world.player };
}

test('a mistake comes back at growing intervals until it is solved three times, and does not move the ladder', () => {
  const { numbers, player } = practise(succeed, succeed, succeed);
  assert.deepEqual([numbers, player.mistakes, player.rung, player.solved], [[0, 6, 20], [], 0, 3]);
});

test('a failure starts the intervals again, and a skip repeats the last interval', () => {
  assert.deepEqual(practise(succeed, markFailed, succeed, succeed, succeed).numbers, [0, 6, 10, 16, 30]);
  assert.deepEqual(practise(succeed, puzzles.nextPuzzle, succeed, succeed).numbers, [0, 6, 12, 26]);
});

test('a repeated mistake starts again, the latest mistake is posed first, and only 30 are kept', () => {
  const other = { ...MISTAKE, game: gameOf('2c2b', '1a2b') };
  const mistakes = withMistakes([{ ...MISTAKE, successes: 2, due: 50 }], [other, MISTAKE]);
  assert.deepEqual(
    mistakes,
    [other, MISTAKE].map((mistake) => ({ ...mistake, successes: 0, due: 0 })),
  );
  assert.equal(dueMistake({ mistakes, posed: 1 }), mistakes[1]);
  assert.deepEqual(withoutMistake({ mistakes, posed: 0 }, MISTAKE.game), [mistakes[0]]);

  const many = Array.from({ length: 30 }, (_, plies) => ({ ...MISTAKE, game: gameOf(...Array(plies).fill('1d1c')) }));
  assert.deepEqual(withMistakes(mistakes, many), withMistakes([], many));
});

/**
 * Returns the plies and levels of the puzzles made from a game, in the order in which they are shown, and the notices.
 * Each of `mistakes` overrides the fields of an easy blunder in the engine's list of mistakes to practise.
 */
function collected(fields, mistakes) {
  const unreviewed = {
    game: gameOf(...Array(80).fill('1d1c')),
    side: 'first',
    level: 0,
    given: 0,
    isWhole: false,
    ...fields,
  };
  const practice = mistakes.map((mistake) => ({
    level: 0,
    verdict: 'blunder',
    lost_game: false,
    repeated: false,
    ...mistake,
  }));
  const { player, notices } = act(
    newWorld({ player: { unreviewed: [unreviewed] } }),
    puzzles.collectMistakes(unreviewed, practice),
  );
  assert.deepEqual(player.unreviewed, []);
  return [
    ...player.mistakes.toReversed().map(({ game, level }) => `${game.moves.length + 1}@${level}`),
    ...notices.map(({ id }) => id),
  ];
}

test('the mistake that lost a game always becomes a puzzle, and a repeated mistake only once', () => {
  const mistakes = [
    { ply: 21, level: 3, lost_game: true },
    { ply: 3 },
    { ply: 5, repeated: true },
    { ply: 9 },
    { ply: 11 },
  ];
  assert.deepEqual(collected({}, mistakes), ['21@3', '3@0', '9@0']);
  assert.deepEqual(collected({ given: 4 }, [{ ply: 3 }, { ply: 7, level: 9 }]), []);
});

test('practising a whole game leaves out no blunder, and says so if there is no mistake or too many', () => {
  const mistakes = [
    { ply: 3, verdict: 'mistake' },
    { ply: 5, repeated: true },
    { ply: 7, level: 9, verdict: 'mistake' },
    { ply: 9, level: 18 },
  ];
  assert.deepEqual(collected({ isWhole: true }, mistakes), ['3@0', '5@0', '9@18']);
  assert.deepEqual(collected({ isWhole: true }, [mistakes[2]]), ['7@9']);
  assert.deepEqual(collected({ isWhole: true }, []), ['page_no_mistakes']);
  const many = collected(
    { isWhole: true },
    Array.from({ length: 31 }, (_, index) => ({ ply: 2 * index + 1 })),
  );
  assert.deepEqual([many[0], many.length, many.at(-1)], ['1@0', 31, 'page_many_mistakes']);
});
