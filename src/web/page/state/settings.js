// The choices that hold for all players and all tabs.

/** @import { Language } from '../words.js' */
/** @import { Picture } from './player.js' */
import { isFlag, oneOf, shape } from '../game/shape.js';
import { LANGUAGES } from '../words.js';
import { PICTURES } from './player.js';

/**
 * @typedef {object} Settings
 * @property {Language | null} language null for the browser's
 * @property {boolean} sound
 * @property {boolean} coach
 * @property {boolean} coordinates
 * @property {Picture} lastPlayer with whom a new tab begins
 */

/** @type {Settings} */
export const FRESH_SETTINGS = {
  language: null,
  sound: false,
  coach: false,
  coordinates: false,
  lastPlayer: PICTURES[0],
};

export const isSettings = shape({
  language: oneOf([null, ...LANGUAGES]),
  sound: isFlag,
  coach: isFlag,
  coordinates: isFlag,
  lastPlayer: oneOf(PICTURES),
});
