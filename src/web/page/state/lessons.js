// The state of Lessons: the task at hand, and how the attempt at it stands.

/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { isMove } from '../game/notation.js';
import { isCount, isFlag, oneOf, orNull, shape } from '../game/shape.js';
import { isTurn, NEW_TURN } from './turn.js';
import { changing, inTurn } from './world.js';

/** @typedef {{ stage: number, task: number }} TaskPlace both count from 0 */
/**
 * @typedef {object} Lessons
 * @property {TaskPlace | null} at none until the first that is not done has been looked up
 * @property {'find' | 'wrong' | 'right'} step
 * @property {string | null} move that was made
 * @property {number} beat how many moves of what follows it are on the board
 * @property {number} slips wrong moves at this task
 * @property {Turn} turn with a hint, the hand points the way
 * @property {boolean} isMapOpen
 */

/** @type {Lessons} */
export const FRESH_LESSONS = {
  at: null,
  step: 'find',
  move: null,
  beat: 0,
  slips: 0,
  turn: NEW_TURN,
  isMapOpen: false,
};

export const isLessons = shape({
  at: orNull(shape({ stage: isCount, task: isCount })),
  step: oneOf(['find', 'wrong', 'right']),
  move: orNull(isMove),
  beat: isCount,
  slips: isCount,
  turn: isTurn,
  isMapOpen: isFlag,
});

/** @type {(at: TaskPlace) => Action} */
export const goTo = (at) => changing('lessons', { ...FRESH_LESSONS, at });

/** @type {(move: string) => Action} */
export const slip = (move) =>
  changing('lessons', ({ slips }) => ({
    step: /** @type {const} */ ('wrong'),
    move,
    slips: slips + 1,
    turn: NEW_TURN,
  }));

export const advance = changing('lessons', ({ beat }) => ({ beat: beat + 1 }));

export const takeBack = changing('lessons', { step: 'find', move: null, beat: 0 });

/** @type {(move: string, stage: string, task: number) => Action} */
export const solve = (move, stage, task) =>
  inTurn(
    changing('lessons', { step: 'right', move, turn: NEW_TURN }),
    changing('player', ({ lessons }) => ({
      lessons: { ...lessons, [stage]: Math.max(lessons[stage] ?? 0, task + 1) },
    })),
  );
