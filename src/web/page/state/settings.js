// The settings that all players and all tabs share.

/** @import { Language } from '../words.js' */
/** @import { Picture } from './player.js' */
import { isBoolean, oneOf, shape } from '../game/shape.js';
import { LANGUAGES } from '../words.js';
import { PICTURES } from './player.js';

/**
 * @typedef {object} Settings
 * @property {Language | null} language `null` means the browser's language
 * @property {boolean} sound
 * @property {boolean} coach whether the coach interrupts a game when the user makes a mistake
 * @property {boolean} coordinates whether the squares' names are shown, and used in the coach's sentences
 * @property {Picture} lastPlayer the player who was chosen most recently. A new tab starts with this player.
 */

/** @type {Settings} */
export const INITIAL_SETTINGS = {
  language: null,
  sound: false,
  coach: false,
  coordinates: false,
  lastPlayer: PICTURES[0],
};

export const isSettings = shape(
  {
    language: oneOf([null, ...LANGUAGES]),
    sound: isBoolean,
    coach: isBoolean,
    coordinates: isBoolean,
    lastPlayer: oneOf(PICTURES),
  },
  INITIAL_SETTINGS,
);
