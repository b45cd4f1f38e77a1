// What a person has done so far towards a move.

/** @import { Place } from '../game/notation.js' */
import { isMove, isPlace } from '../game/notation.js';
import { either, orNull, shape, upTo } from '../game/shape.js';

/**
 * @typedef {object} Turn
 * @property {Place | null} selected
 * @property {string | null} refused a move that cannot be played, or the place of an animal that is not the mover's
 * @property {number} hints one shows the animal, and two the move
 */

export const ALL_HINTS = 2;

/** @type {Turn} */
export const NEW_TURN = { selected: null, refused: null, hints: 0 };

export const isTurn = shape({
  selected: orNull(isPlace),
  refused: orNull(either(isMove, isPlace)),
  hints: upTo(ALL_HINTS),
});

/** @type {(turn: Turn) => Turn} */
export const withHint = (turn) => ({ ...turn, refused: null, hints: Math.min(turn.hints + 1, ALL_HINTS) });
