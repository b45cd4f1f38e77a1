// The state of the Lessons view: the current task, and the player's attempt at it.

/** @import { Stage } from '../engine/commands.js' */
/** @import { Player } from './player.js' */
/** @import { Turn } from './turn.js' */
import { isMove } from '../game/notation.js';
import { isCount, isBoolean, oneOf, orNull, shape } from '../game/shape.js';
import { isTurn, NEW_TURN } from './turn.js';

/**
 * Identifies a task by the index of its stage (lesson) and its index within that stage. Both count from 0.
 * @typedef {{ stage: number, task: number }} TaskPlace
 */
/**
 * @typedef {object} Lessons
 * @property {TaskPlace | null} at the current task. It is `null` until the view has looked up the first unfinished
 *   task.
 * @property {'find' | 'wrong' | 'right'} step `find` while waiting for a move, and then whether the move was wrong or
 *   right
 * @property {string | null} move the move that the player made
 * @property {number} beat after a wrong move, how many moves have been shown of the line that explains why it is wrong
 * @property {number} slips how many wrong moves, and taps that lead to no move, the player has made in this task
 * @property {Turn} turn the move being entered. If the player has asked for a hint, an icon of a hand points at the
 *   solution.
 * @property {boolean} isMapOpen whether the dialog that lists all lessons is open
 */

/** @type {Lessons} */
export const INITIAL_LESSONS = {
  at: null,
  step: 'find',
  move: null,
  beat: 0,
  slips: 0,
  turn: NEW_TURN,
  isMapOpen: false,
};

export const isLessons = shape(
  {
    at: orNull(shape({ stage: isCount, task: isCount })),
    step: oneOf(['find', 'wrong', 'right']),
    move: orNull(isMove),
    beat: isCount,
    slips: isCount,
    turn: isTurn,
    isMapOpen: isBoolean,
  },
  INITIAL_LESSONS,
);

/**
 * Returns how many tasks of a stage the player has finished.
 * @type {(stage: Stage, player: Player) => number}
 */
export const tasksDone = ({ name, tasks }, { lessons }) => Math.min(lessons[name] ?? 0, tasks.length);
