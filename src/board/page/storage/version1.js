// What version 1 of the storage holds, as the parts of today's world. Given a damaged object, each function throws or
// returns what fails its check.

/** @import { Variant } from '../game/notation.js' */
import { newGame, plainStart } from '../game/notation.js';
import { follow, mainLine, treeOf, withLine } from '../game/tree.js';
import { FRESH_PLAY } from '../state/play.js';
import { FRESH_PROGRESS, FRESH_PUZZLES, gradeOf } from '../state/puzzles.js';
import { FRESH_STUDY } from '../state/study.js';

/** The one puzzle and the one study of version 1 get this `id`. */
const ID = 1;

/** @param {any} stored */
const gameOf = ({ variant, start, moves }) => ({ ...newGame(variant, start), moves });

/** @param {any} stored */
export const playOf = (stored) => ({
  ...FRESH_PLAY,
  match: { game: gameOf(stored), side: stored.side, twoPeople: stored.twoPeople, level: stored.level },
});

/**
 * @param {any} stored
 * @param {Variant} variant of the settings, which were the puzzles' too
 */
export const progressOf = ({ rung, solved, puzzle }, variant) => ({
  ...FRESH_PROGRESS,
  rung,
  solved,
  variant,
  spoilt: puzzle?.isSpoilt ? [ID] : [],
});

/** @param {any} stored */
export function puzzlesOf({ rung, puzzle }) {
  if (puzzle === null) return FRESH_PUZZLES;
  // It may have been stored between a right move and its defence.
  const moves = puzzle.solution.slice(0, puzzle.moves.length + (puzzle.moves.length % 2));
  const game = gameOf({ ...puzzle, moves });
  return { ...FRESH_PUZZLES, puzzle: { id: ID, game, solution: puzzle.solution, grade: gradeOf({ rung }) } };
}

/**
 * Under a side line, `moves` were the side line's from the start on, and `main` the game's.
 * @param {any} stored
 */
export function studyOf({ variant, start, moves, main, ply, first, second, result, bottom }) {
  const game = main ?? moves;
  const spots = [{ tree: treeOf(game), at: 0 }];
  for (const move of moves) {
    let { tree, at } = spots[spots.length - 1];
    // A side line after the game's end repeats the last move.
    if (at > 0 && at === game.length) [tree, at] = [withLine(tree, at - 1, [game[at - 1]]), tree.length];
    spots.push(follow({ tree, at }, move));
  }
  const { tree } = spots[spots.length - 1];
  const wasPlayed = mainLine(tree).length > 0 && (first ?? second ?? result) !== null;
  const record = { variant, start: plainStart(start), tree, first, second, result };
  return { ...FRESH_STUDY, ...record, at: spots[ply].at, id: ID, wasPlayed, bottom };
}
