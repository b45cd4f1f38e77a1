// The progress in Puzzles: a rung up for a success, two down for a failure, and the puzzle at hand.

/** @import { Game } from '../game/notation.js' */
import * as engine from '../engine/commands.js';
import { areMoves, cut, isGame } from '../game/notation.js';
import { isCount, Stored } from '../storage/store.js';

/** @typedef {Game & { solution: string[], isSpoilt: boolean }} Puzzle it is spoilt by a wrong move, or by seeing the answer */
/** @typedef {{ rung: number, solved: number, puzzle: Puzzle | null }} Progress */

export const GRADES = [1, 2, 3, 4, 5];
const RUNGS_PER_GRADE = 3;
const TOP_RUNG = GRADES.length * RUNGS_PER_GRADE - 1;
const FALL = 2;

/** @param {Puzzle} puzzle */
const isPuzzle = (puzzle) =>
  isGame(puzzle) &&
  puzzle.start !== 'startpos' &&
  areMoves(puzzle.solution) &&
  puzzle.moves.length < puzzle.solution.length &&
  puzzle.moves.every((move, ply) => move === puzzle.solution[ply]);

const progress = new Stored(
  'puzzles',
  /** @type {Progress} */ ({ rung: 0, solved: 0, puzzle: null }),
  ({ rung, solved, puzzle }) => isCount(rung, TOP_RUNG) && isCount(solved) && (puzzle === null || isPuzzle(puzzle)),
);

export const grade = () => GRADES[Math.floor(progress.value.rung / RUNGS_PER_GRADE)];
export const solved = () => progress.value.solved;

/**
 * The counts go on from those of any other tab, but the puzzle is this tab's own.
 * @param {(now: Progress) => Partial<Progress>} change
 */
function note(change) {
  const { puzzle } = progress.value;
  progress.reread();
  progress.update({ puzzle, ...change({ ...progress.value, puzzle }) });
}

/** The puzzle that is not finished yet, if any. */
export async function keptPuzzle() {
  const kept = progress.value.puzzle;
  if (kept) await engine.state(cut(kept, 0, ...kept.solution)).catch(engine.refused(() => progress.discard()));
  return progress.value.puzzle;
}

/** @param {Puzzle | null} puzzle */
export function keep(puzzle) {
  note(() => ({ puzzle }));
}

/**
 * @param {Puzzle} puzzle
 * @param {string} move
 */
export function advance(puzzle, move) {
  const advanced = { ...(progress.value.puzzle ?? puzzle), moves: [...puzzle.moves, move] };
  keep(advanced);
  return advanced;
}

/** A puzzle costs a fall only once. */
export function spoil() {
  note(({ puzzle, rung }) =>
    puzzle && !puzzle.isSpoilt ? { puzzle: { ...puzzle, isSpoilt: true }, rung: Math.max(rung - FALL, 0) } : {},
  );
}

export function countSuccess() {
  note(({ puzzle, rung, solved }) => ({
    puzzle: null,
    solved: solved + 1,
    rung: puzzle?.isSpoilt ? rung : Math.min(rung + 1, TOP_RUNG),
  }));
}

/** @param {number} chosen */
export function setGrade(chosen) {
  if (chosen !== grade()) note(() => ({ rung: GRADES.indexOf(chosen) * RUNGS_PER_GRADE }));
}
