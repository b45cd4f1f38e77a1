// The settings that all players and all tabs share.

/** @import { Picture } from './player.js' */
import { isBoolean, isString, oneOf, orNull, shape } from '../game/shape.js';
import { PICTURES } from './player.js';

/**
 * How squares are named: from `3a` to `1d` as in the protocol, or from `A1` to `C4` as in the game's books.
 * @typedef {'usi' | 'books'} SquareNames
 */
/**
 * @typedef {object} Settings
 * @property {string | null} language a code such as `en`. `null` means the browser's language.
 * @property {SquareNames | null} squares `null` means the names that are usual in the language
 * @property {boolean} sound
 * @property {boolean} coach whether the coach interrupts a game when the user makes a mistake
 * @property {boolean} coordinates whether the squares' names are shown, and used in the coach's sentences
 * @property {Picture} lastPlayer the player who was chosen most recently. A new tab starts with this player.
 */

/** @type {SquareNames[]} */
export const SQUARE_NAMES = ['usi', 'books'];

/** @type {Settings} */
export const INITIAL_SETTINGS = {
  language: null,
  squares: null,
  sound: false,
  coach: false,
  coordinates: false,
  lastPlayer: PICTURES[0],
};

export const isSettings = shape(
  {
    language: orNull(isString),
    squares: oneOf([null, ...SQUARE_NAMES]),
    sound: isBoolean,
    coach: isBoolean,
    coordinates: isBoolean,
    lastPlayer: oneOf(PICTURES),
  },
  INITIAL_SETTINGS,
);
