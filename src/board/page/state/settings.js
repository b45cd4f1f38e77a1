// The person's choices that outlast a game.

/** @import { Animal, Side, Variant } from '../game/notation.js' */
/** @import { Language } from '../ui/words.js' */
import { PERFECT } from '../engine/commands.js';
import { HAND_ANIMALS, SIDES, VARIANTS } from '../game/notation.js';
import { isCount, Stored } from '../storage/store.js';
import { LANGUAGES } from '../ui/words.js';

/**
 * @typedef {object} Settings
 * @property {Language | null} language null for the browser's
 * @property {boolean} sound
 * @property {boolean} coach
 * @property {boolean} coordinates
 * @property {Variant} variant
 * @property {number} level
 * @property {boolean} twoPeople
 * @property {Side} side the one at the bottom
 * @property {Animal[]} handicap
 * @property {boolean} givesHandicap whether the side at the bottom is the one that lacks those animals
 */

/** @type {Settings} */
const FRESH = {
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

/** @param {Settings} value */
const isSound = (value) =>
  [null, ...LANGUAGES].includes(value.language) &&
  [value.sound, value.coach, value.coordinates, value.twoPeople, value.givesHandicap].every(
    (is) => typeof is === 'boolean',
  ) &&
  VARIANTS.includes(value.variant) &&
  isCount(value.level, PERFECT) &&
  SIDES.includes(value.side) &&
  value.handicap.every((animal, index) => HAND_ANIMALS.includes(animal) && value.handicap.indexOf(animal) === index);

export const settings = new Stored('settings', FRESH, isSound);

// Otherwise an older tab would write its own back.
addEventListener('storage', () => settings.reread());
