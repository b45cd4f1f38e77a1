// The computer as an opponent: how strong it is, and how it follows a player's results.

import { PERFECT } from '../game/notation.js';
import { isCount, oneOf, shape } from '../game/shape.js';

/** @typedef {'growing' | 'fixed' | 'challenge' | 'people'} OpponentKind */
/** @typedef {{ kind: OpponentKind, strength: number }} Opponent a strength is a level, or below 0 a degree of mercy */
/** @typedef {{ strength: number, streak: number }} Growth `streak` counts the latest wins in a row */

export const WEAKEST = -3;
/** How many strengths there are. A child sees them as steps, from 1. */
export const STEP_COUNT = PERFECT - WEAKEST + 1;
const CHALLENGE_VARIETY = 10;
/** From so many wins in a row on, each is two steps, so that a strong player soon meets a match. */
const WINS_FOR_DOUBLE_GAIN = 3;
/** Up to this level, a lion with few animals would rather run for the far row than play. */
const MAX_EASED_STRENGTH = 2;

/** @param {any} strength */
const isStrength = (strength) => Number.isInteger(strength) && strength >= WEAKEST && strength <= PERFECT;

export const isOpponent = shape({ kind: oneOf(['growing', 'fixed', 'challenge', 'people']), strength: isStrength });
export const isGrowth = shape({ strength: isStrength, streak: isCount });

/** @param {number} strength */
export const stepOf = (strength) => strength - WEAKEST + 1;

/** @param {number} strength the level at which the coach speaks to whoever plays against it */
export const levelOf = (strength) => Math.max(strength, 0);

/**
 * A win is a step up, and any other result a step down.
 * @param {Growth} growth
 * @param {boolean} isWon
 * @returns {Growth}
 */
export function grown(growth, isWon) {
  const streak = isWon ? growth.streak + 1 : 0;
  const steps = !isWon ? -1 : streak >= WINS_FOR_DOUBLE_GAIN ? 2 : 1;
  return { strength: Math.min(Math.max(growth.strength + steps, WEAKEST), PERFECT), streak };
}

/**
 * The engine's options for an opponent.
 * @param {Opponent} opponent
 * @param {number} leftOut how many animals it plays without. At a low level each also takes a step off its strength.
 */
export function optionsOf({ kind, strength }, leftOut) {
  const eased = strength <= MAX_EASED_STRENGTH ? Math.max(strength - leftOut, WEAKEST) : strength;
  return { level: levelOf(eased), mercy: Math.max(-eased, 0), variety: kind === 'challenge' ? CHALLENGE_VARIETY : 0 };
}
