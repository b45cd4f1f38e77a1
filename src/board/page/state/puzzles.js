// The state of Puzzles: this tab's puzzle, and the ladder that all tabs share.

/** @import { Game, Variant } from '../game/notation.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { isGame, isMove, VARIANTS } from '../game/notation.js';
import { isCount, listOf, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { ALL_HINTS, isTurn, NEW_TURN, withHint } from './turn.js';
import { changing, inTurn } from './world.js';

/**
 * @typedef {object} Progress
 * @property {number} rung one up for a success, and two down for a failure
 * @property {number} solved
 * @property {Variant} variant
 * @property {number[]} counted the `id` of the latest puzzles that were solved, so that two tabs count one only once
 * @property {number[]} spoilt the same for those with a wrong move, or whose answer was shown
 */
/** @typedef {{ id: number, game: Game, solution: string[], grade: number }} Puzzle its `game` has the moves found so far */
/**
 * @typedef {object} Puzzles
 * @property {Puzzle | null} puzzle none while the next is sought
 * @property {'find' | 'retry' | 'attempt' | 'solved' | 'solution'} step
 * @property {string | null} move that is attempted, or that has solved it
 * @property {number} beat how many moves of a line are on the board
 * @property {Turn} turn
 * @property {{ grade: number, variant: Variant } | null} dialog
 */

export const GRADES = [1, 2, 3, 4, 5];
const RUNGS_PER_GRADE = 3;
const TOP_RUNG = GRADES.length * RUNGS_PER_GRADE - 1;
const FALL = 2;
const REMEMBERED = 50;

/** @type {Progress} */
export const FRESH_PROGRESS = { rung: 0, solved: 0, variant: 'zlapmylwa', counted: [], spoilt: [] };

/** @type {Pick<Puzzles, 'step' | 'move' | 'beat' | 'turn'>} */
const AT_REST = { step: 'find', move: null, beat: 0, turn: NEW_TURN };

/** @type {Puzzles} */
export const FRESH_PUZZLES = { puzzle: null, ...AT_REST, dialog: null };

export const isProgress = shape({
  rung: upTo(TOP_RUNG),
  solved: isCount,
  variant: oneOf(VARIANTS),
  counted: listOf(isCount),
  spoilt: listOf(isCount),
});

/** @param {any} puzzle */
const isPuzzle = (puzzle) =>
  shape({ id: isCount, game: isGame, solution: listOf(isMove), grade: oneOf(GRADES) })(puzzle) &&
  puzzle.game.moves.length % 2 === 0 &&
  puzzle.game.moves.length < puzzle.solution.length;

export const isPuzzles = shape({
  puzzle: orNull(isPuzzle),
  step: oneOf(['find', 'retry', 'attempt', 'solved', 'solution']),
  move: orNull(isMove),
  beat: isCount,
  turn: isTurn,
  dialog: orNull(shape({ grade: oneOf(GRADES), variant: oneOf(VARIANTS) })),
});

/** @type {(progress: { rung: number }) => number} */
export const gradeOf = ({ rung }) => GRADES[Math.floor(rung / RUNGS_PER_GRADE)];

/** @type {(ids: number[], id: number) => number[]} */
const remember = (ids, id) => [...ids, id].slice(-REMEMBERED);

/** @type {(puzzle: Omit<Puzzle, 'id'>) => Action} */
export const pose = (puzzle) => changing('puzzles', (_, __, now) => ({ ...AT_REST, puzzle: { ...puzzle, id: now } }));

export const nextPuzzle = changing('puzzles', FRESH_PUZZLES);

/** @type {(move: string) => Action} */
export const attempt = (move) => changing('puzzles', { ...AT_REST, step: 'attempt', move });

export const advance = changing('puzzles', ({ beat }) => ({ beat: beat + 1 }));

export const takeBack = changing('puzzles', { ...AT_REST, step: 'retry' });

/** The attempt was right, and the defender answers it. */
export const defend = changing('puzzles', ({ puzzle }) => ({
  ...AT_REST,
  puzzle: puzzle && {
    ...puzzle,
    game: { ...puzzle.game, moves: puzzle.solution.slice(0, puzzle.game.moves.length + 2) },
  },
}));

/** @type {(progress: Progress, puzzle: Puzzle) => boolean} whether the ladder has moved for it, which it does only once */
export const isSettled = ({ counted, spoilt }, { id }) => counted.includes(id) || spoilt.includes(id);

export const spoil = changing('progress', (progress, { puzzles: { puzzle } }) =>
  puzzle && !isSettled(progress, puzzle)
    ? { rung: Math.max(progress.rung - FALL, 0), spoilt: remember(progress.spoilt, puzzle.id) }
    : {},
);

export const succeed = inTurn(
  changing('puzzles', { step: 'solved' }),
  changing('progress', (progress, { puzzles: { puzzle } }) => {
    if (!puzzle || progress.counted.includes(puzzle.id)) return {};
    const rung = isSettled(progress, puzzle) ? progress.rung : Math.min(progress.rung + 1, TOP_RUNG);
    return { rung, solved: progress.solved + 1, counted: remember(progress.counted, puzzle.id) };
  }),
);

export const reveal = inTurn(spoil, changing('puzzles', { ...AT_REST, step: 'solution' }));

/** @type {Action} the last hint gives the move away */
export const hint = (world, now) => {
  const turn = withHint(world.puzzles.turn);
  return inTurn(changing('puzzles', { turn }), ...(turn.hints === ALL_HINTS ? [spoil] : []))(world, now);
};

export const openDifficulty = changing('puzzles', (_, { progress }) => ({
  dialog: { grade: gradeOf(progress), variant: progress.variant },
}));

/** @type {(choice: { grade: number, variant: Variant }) => Action} */
export const chooseDifficulty = ({ grade, variant }) =>
  inTurn(
    changing('progress', (progress) => ({
      variant,
      rung: grade === gradeOf(progress) ? progress.rung : GRADES.indexOf(grade) * RUNGS_PER_GRADE,
    })),
    nextPuzzle,
  );
