// The computer opponents: their strengths, and how the adaptive opponent ("Grows with you") follows a player's results.

import { PERFECT } from '../game/notation.js';
import { isCount, oneOf, shape } from '../game/shape.js';

/**
 * `growing` is the adaptive opponent, `fixed` keeps one strength, `challenge` plays perfectly and moves first, and
 * `people` is a game between two humans.
 * @typedef {'growing' | 'fixed' | 'challenge' | 'people'} OpponentKind
 */
/**
 * A `strength` from 0 to 20 is the engine's level. Strengths −1, −2 and −3 are weaker still. They mean level 0 with the
 * engine option `Mercy` set to 1, 2 or 3, which makes the engine try to lose.
 * @typedef {{ kind: OpponentKind, strength: number }} Opponent
 */
/**
 * The adaptive opponent's current strength, and the number of games that the player has just won in a row.
 * @typedef {{ strength: number, streak: number }} Growth
 */

export const WEAKEST = -3;
/** The number of different strengths. The page shows them to the player as steps 1 to 24. */
export const STEP_COUNT = PERFECT - WEAKEST + 1;
/** The value of the engine option `Variety` that makes Challenge, the perfect opponent, vary its openings. */
const CHALLENGE_VARIETY = 10;
/**
 * Once the player has won this many games in a row, each win raises the adaptive opponent's strength by 2 instead of 1.
 * So a strong player soon gets an equal opponent.
 */
const WINS_FOR_DOUBLE_GAIN = 3;
/**
 * If the computer's strength is at most this value, removing its pieces as a handicap also lowers its strength.
 * Otherwise a weak computer with few pieces would just run its lion to the far rank and win, which a child cannot stop.
 */
const MAX_EASED_STRENGTH = 2;

/** @param {any} strength */
const isStrength = (strength) => Number.isInteger(strength) && strength >= WEAKEST && strength <= PERFECT;

/** @type {Opponent} */
export const INITIAL_OPPONENT = { kind: 'growing', strength: 0 };
/** @type {Growth} */
export const INITIAL_GROWTH = { strength: WEAKEST, streak: 0 };

export const isOpponent = shape(
  { kind: oneOf(['growing', 'fixed', 'challenge', 'people']), strength: isStrength },
  INITIAL_OPPONENT,
);
export const isGrowth = shape({ strength: isStrength, streak: isCount }, INITIAL_GROWTH);

/**
 * Converts a strength (−3 to 20) to the step number that the page shows (1 to 24).
 * @param {number} strength
 */
export const stepOf = (strength) => strength - WEAKEST + 1;

/**
 * Returns the engine level for a strength. The coach judges the player's moves at the same level.
 * @param {number} strength
 */
export const levelOf = (strength) => Math.max(strength, 0);

/**
 * Returns the adaptive opponent's state after a game. Its strength rises if the player won, and falls after a draw or a
 * loss.
 * @param {Growth} growth
 * @param {boolean} isWon
 * @returns {Growth}
 */
export function afterGame(growth, isWon) {
  const streak = isWon ? growth.streak + 1 : 0;
  const steps = !isWon ? -1 : streak >= WINS_FOR_DOUBLE_GAIN ? 2 : 1;
  return { strength: Math.min(Math.max(growth.strength + steps, WEAKEST), PERFECT), streak };
}

/**
 * Returns the values of the engine options `Skill_Level`, `Mercy` and `Variety` for an opponent.
 * @param {Opponent} opponent
 * @param {number} leftOut how many pieces the computer lacks as a handicap. If its strength is at most
 *   `MAX_EASED_STRENGTH`, each missing piece lowers that strength by 1.
 */
export function optionsOf({ kind, strength }, leftOut) {
  const eased = strength <= MAX_EASED_STRENGTH ? Math.max(strength - leftOut, WEAKEST) : strength;
  return { level: levelOf(eased), mercy: Math.max(-eased, 0), variety: kind === 'challenge' ? CHALLENGE_VARIETY : 0 };
}
