// The actions of the Lessons view.

/** @import { TaskPlace } from '../state/lessons.js' */
/** @import { Action } from '../state/world.js' */
import { INITIAL_LESSONS } from '../state/lessons.js';
import { NEW_TURN } from '../state/turn.js';
import { update, sequence } from '../state/world.js';

/** @type {(at: TaskPlace) => Action} */
export const goTo = (at) => update('lessons', { ...INITIAL_LESSONS, at });

/**
 * Records a wrong move, and starts showing why it is wrong.
 * @type {(move: string) => Action}
 */
export const slip = (move) =>
  update('lessons', ({ slips }) => ({
    step: /** @type {const} */ ('wrong'),
    move,
    slips: slips + 1,
    turn: NEW_TURN,
  }));

/** Records a tap that leads to no move, such as a tap on a square that the selected piece cannot reach. */
export const mistap = update('lessons', ({ slips }) => ({ slips: slips + 1 }));

export const advance = update('lessons', ({ beat }) => ({ beat: beat + 1 }));

export const takeBack = update('lessons', { step: 'find', move: null, beat: 0 });

/**
 * Records a correct move, and saves the task as done in the player's progress.
 * @type {(move: string, stage: string, task: number) => Action}
 */
export const solve = (move, stage, task) =>
  sequence(
    update('lessons', { step: 'right', move, turn: NEW_TURN }),
    update('player', ({ lessons }) => ({
      lessons: { ...lessons, [stage]: Math.max(lessons[stage] ?? 0, task + 1) },
    })),
  );
