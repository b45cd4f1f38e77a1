// The state of the Puzzles view: this tab's puzzle, and the actions that update the player's progress.

/** @import { Rung } from '../engine/commands.js' */
/** @import { Game, Variant } from '../game/notation.js' */
/** @import { Player } from './player.js' */
/** @import { Turn } from './turn.js' */
import { extend, isGame, isMove, PERFECT, positionKey, positionOf, VARIANTS } from '../game/notation.js';
import { isCount, isBoolean, isString, listOf, oneOf, orNull, refined, shape, upTo } from '../game/shape.js';
import { isPuzzleChoice } from './player.js';
import { isTurn, NEW_TURN } from './turn.js';

/**
 * @typedef {object} Puzzle
 * @property {number} id identifies the puzzle, so that it counts only once. It is the key of the puzzle's position. A
 *   scheduled repetition of a mistake counts again, so its id is the time at which it was shown.
 * @property {'win' | 'defence' | 'mistake'} kind `mistake` means that the player must improve on a bad move from a game
 * @property {Game} game the game that leads to the puzzle's position
 * @property {string[]} solution the moves of both sides. If `kind` is `mistake`, it is a single good move, and other
 *   moves may be accepted too.
 * @property {number} grade the difficulty from 1 to 5, or 0 if `kind` is `mistake`
 * @property {string | null} played the bad move that was played in the game, if `kind` is `mistake`
 * @property {number} level the level at which the coach judges the player's moves
 */
/**
 * @typedef {object} Puzzles
 * @property {Puzzle | null} puzzle `null` while the next puzzle is being fetched
 * @property {number} found how many plies of the solution have been played
 * @property {'find' | 'retry' | 'attempt' | 'solved' | 'solution'} step
 * @property {string | null} move the move that is being judged, or that solved the puzzle
 * @property {number} beat how many moves of an animated line (a refutation or the solution) have been shown so far
 * @property {Turn} turn
 * @property {ChoicesDialog | null} dialog
 */
/**
 * @typedef {object} ChoicesDialog
 * @property {number} grade
 * @property {Player['puzzles']} choice
 * @property {Variant} variant
 * @property {boolean} isMoreOpen
 * @property {'untried' | 'done' | 'failed'} copy
 * @property {SheetOptions | null} sheet is set while the dialog for printing is open
 */
/**
 * What to print: `count` new puzzles of the chosen grade and theme, or the player's own mistakes.
 * @typedef {{ source: 'new' | 'mistakes', count: number, title: string }} SheetOptions
 */
/**
 * The part of the Puzzles view that is stored permanently. `solvedBy` is the last move of a solved puzzle, and `null`
 * while the puzzle is unsolved.
 * @typedef {Pick<Puzzles, 'puzzle' | 'found'> & { solvedBy: string | null }} SavedPuzzle
 */

export const GRADES = [1, 2, 3, 4, 5];
/** The numbers of new puzzles that a sheet can have. They fill whole pages. */
export const SHEET_COUNTS = [6, 12, 24, 60];

/** @type {Pick<Puzzles, 'step' | 'move' | 'beat' | 'turn'>} */
export const IDLE = { step: 'find', move: null, beat: 0, turn: NEW_TURN };

/** @type {Puzzles} */
export const INITIAL_PUZZLES = { puzzle: null, found: 0, ...IDLE, dialog: null };

/** @type {(puzzles: Puzzles) => SavedPuzzle} */
export const savedPuzzle = ({ puzzle, found, step, move }) => ({
  puzzle,
  found,
  solvedBy: step === 'solved' ? move : null,
});

/** @type {(saved: SavedPuzzle) => Puzzles} */
export const puzzlesFrom = ({ puzzle, found, solvedBy }) => ({
  ...INITIAL_PUZZLES,
  puzzle,
  found,
  step: solvedBy ? 'solved' : 'find',
  move: solvedBy,
});

const isPuzzle = shape(
  {
    id: isCount,
    kind: oneOf(['win', 'defence', 'mistake']),
    game: isGame,
    solution: listOf(isMove),
    grade: upTo(GRADES.length),
    played: orNull(isMove),
    level: upTo(PERFECT),
  },
  { kind: 'win', grade: GRADES[0], played: null, level: PERFECT },
);

/** @param {Pick<Puzzles, 'puzzle' | 'found'>} puzzles */
const isSolversTurn = ({ puzzle, found }) => found % 2 === 0 && found < (puzzle?.solution.length ?? 1);

export const isSavedPuzzle = refined(
  shape({ puzzle: orNull(isPuzzle), found: isCount, solvedBy: orNull(isMove) }, savedPuzzle(INITIAL_PUZZLES)),
  isSolversTurn,
);

const isSheetOptions = shape({ source: oneOf(['new', 'mistakes']), count: oneOf(SHEET_COUNTS), title: isString });

export const isPuzzles = refined(
  shape(
    {
      puzzle: orNull(isPuzzle),
      found: isCount,
      step: oneOf(['find', 'retry', 'attempt', 'solved', 'solution']),
      move: orNull(isMove),
      beat: isCount,
      turn: isTurn,
      dialog: orNull(
        shape(
          {
            grade: oneOf(GRADES),
            choice: isPuzzleChoice,
            variant: oneOf(VARIANTS),
            isMoreOpen: isBoolean,
            sheet: orNull(isSheetOptions),
          },
          { variant: VARIANTS[0], sheet: null },
        ),
      ),
    },
    INITIAL_PUZZLES,
  ),
  isSolversTurn,
);

/**
 * Returns a number that identifies the position of a puzzle.
 * @type {(puzzle: Pick<Puzzle, 'game'>) => number}
 */
export const puzzleKey = ({ game }) => positionKey(positionOf(game));

/**
 * Returns the puzzle's game after the first `found` plies of its solution.
 * @type {(puzzle: Puzzle, found: number) => Game}
 */
export const gameAt = ({ game, solution }, found) => extend(game, ...solution.slice(0, found));

/** @type {(rungs: Rung[], player: Player) => Rung} */
export const rungOf = (rungs, { rung }) => rungs[Math.min(rung, rungs.length - 1)];

/**
 * Returns whether the puzzle has already been recorded as solved or failed. A puzzle may change the player's difficulty
 * rating (`rung`) only once.
 * @type {(player: Player, puzzle: Puzzle) => boolean}
 */
export const isSettled = ({ counted, spoilt }, { id }) => counted.includes(id) || spoilt.includes(id);
