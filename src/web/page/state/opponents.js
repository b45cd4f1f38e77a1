// The computer opponents: their strengths, and how the adaptive opponent ("Grows with you") follows a player's results.

import { PERFECT } from '../game/notation.js';
import { isCount, oneOf, shape } from '../game/shape.js';

/**
 * `growing` is the adaptive opponent, `fixed` keeps one strength, `challenge` plays perfectly and moves first, and
 * `people` is a game between two humans.
 * @typedef {'growing' | 'fixed' | 'challenge' | 'people'} OpponentKind
 */
/**
 * A `strength` from 0 to 20 is the engine's level. A strength from −1 to −3 is level 0 with `Mercy` 1 to 3, an option
 * that makes the engine try to lose.
 * @typedef {{ kind: OpponentKind, strength: number }} Opponent
 */
/**
 * The adaptive opponent's current strength, and the number of games that the player has just won in a row.
 * @typedef {{ strength: number, streak: number }} Growth
 */

export const WEAKEST = -3;
/** The number of different strengths. The page shows them to the player as steps 1 to 24. */
export const STEP_COUNT = PERFECT - WEAKEST + 1;
/** The engine's `Variety` option for the Challenge opponent, which makes it vary its openings. */
const CHALLENGE_VARIETY = 10;
/**
 * From this many wins in a row, each win raises the adaptive opponent's strength by 2 instead of 1, so that a strong
 * player soon gets an equal opponent.
 */
const WINS_FOR_DOUBLE_GAIN = 3;
/**
 * Up to this strength, a handicap also lowers the computer's strength. Otherwise a weak level with few pieces just runs
 * its lion to the far rank, which a child cannot stop.
 */
const MAX_EASED_STRENGTH = 2;

/** @param {any} strength */
const isStrength = (strength) => Number.isInteger(strength) && strength >= WEAKEST && strength <= PERFECT;

export const isOpponent = shape({ kind: oneOf(['growing', 'fixed', 'challenge', 'people']), strength: isStrength });
export const isGrowth = shape({ strength: isStrength, streak: isCount });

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
 * @param {number} leftOut how many pieces the computer lacks as a handicap. Up to `MAX_EASED_STRENGTH`, each missing
 *   piece also lowers its strength by 1.
 */
export function optionsOf({ kind, strength }, leftOut) {
  const eased = strength <= MAX_EASED_STRENGTH ? Math.max(strength - leftOut, WEAKEST) : strength;
  return { level: levelOf(eased), mercy: Math.max(-eased, 0), variety: kind === 'challenge' ? CHALLENGE_VARIETY : 0 };
}
