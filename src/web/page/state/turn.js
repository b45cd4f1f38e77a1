// The state of a move that the user is entering: the selected piece, an illegal attempt, and the hints requested.

/** @import { Place } from '../game/notation.js' */
import { isMove, isPlace } from '../game/notation.js';
import { either, orNull, shape, upTo } from '../game/shape.js';

/**
 * @typedef {object} Turn
 * @property {Place | null} selected the place of the piece that the user has picked up
 * @property {string | null} refused the illegal move that the user has just tried, or the place of the opponent's piece
 *   that the user has just tapped
 * @property {number} hints how many hints the user has asked for. The first hint shows which piece to move, and the
 *   second shows the whole move.
 */

export const ALL_HINTS = 2;

/** @type {Turn} */
export const NEW_TURN = { selected: null, refused: null, hints: 0 };

export const isTurn = shape(
  {
    selected: orNull(isPlace),
    refused: orNull(either(isMove, isPlace)),
    hints: upTo(ALL_HINTS),
  },
  NEW_TURN,
);

/** @type {(turn: Turn) => Turn} */
export const withHint = (turn) => ({ ...turn, refused: null, hints: Math.min(turn.hints + 1, ALL_HINTS) });
