// The choices that outlast a game. All tabs share them.

/** @import { Animal, Side, Variant } from '../game/notation.js' */
/** @import { Language } from '../words.js' */
import { HAND_ANIMALS, PERFECT, SIDES, VARIANTS } from '../game/notation.js';
import { isFlag, listOf, oneOf, shape, upTo } from '../game/shape.js';
import { LANGUAGES } from '../words.js';

/**
 * The choices for a new game.
 * @typedef {object} Setup
 * @property {Variant} variant
 * @property {number} level
 * @property {boolean} twoPeople
 * @property {Side} side the one at the bottom
 * @property {Animal[]} handicap
 * @property {boolean} givesHandicap whether the side at the bottom is the one that lacks those animals
 */
/** @typedef {Setup & { language: Language | null, sound: boolean, coach: boolean, coordinates: boolean }} Settings */

/** @type {Settings} with no language, the browser's is taken */
export const FRESH_SETTINGS = {
  language: null,
  sound: false,
  coach: false,
  coordinates: false,
  variant: 'zlapmylwa',
  level: 0,
  twoPeople: false,
  side: 'first',
  handicap: [],
  givesHandicap: false,
};

const SETUP_FIELDS = {
  variant: oneOf(VARIANTS),
  level: upTo(PERFECT),
  twoPeople: isFlag,
  side: oneOf(SIDES),
  handicap: (/** @type {any} */ animals) =>
    listOf(oneOf(HAND_ANIMALS))(animals) && new Set(animals).size === animals.length,
  givesHandicap: isFlag,
};

export const isSetup = shape(SETUP_FIELDS);

export const isSettings = shape({
  ...SETUP_FIELDS,
  language: oneOf([null, ...LANGUAGES]),
  sound: isFlag,
  coach: isFlag,
  coordinates: isFlag,
});

/** @type {(settings: Setup) => Setup} */
export const setupOf = ({ variant, level, twoPeople, side, handicap, givesHandicap }) => ({
  variant,
  level,
  twoPeople,
  side,
  handicap,
  givesHandicap,
});
