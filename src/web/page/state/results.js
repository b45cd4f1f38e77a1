// The rule for counting a game against the adaptive opponent: a game counts once, with the best result that it reaches.
//
// A game can end several times, through Undo, in an earlier version, or in a second tab. All of those endings have the
// game's id. The best result does not depend on the order in which the endings are played.

/** @import { Player } from './player.js' */
import { afterGame } from './opponents.js';

/** How many results are kept. An older game's result is final. */
const MAX_RESULTS = 100;

/**
 * Returns the adaptive opponent's state and the player's results after a game has ended.
 * @param {Player} player
 * @param {{ id: number, isWon: boolean }} ending
 * @param {boolean} hasEndedBefore whether a stored version of the game has already been counted
 * @returns {Pick<Player, 'growth' | 'results'>}
 */
export function withResult({ growth, results }, ending, hasEndedBefore) {
  const index = results.findIndex(({ id }) => id === ending.id);
  if (index < 0) return hasEndedBefore ? { growth, results } : counted({ growth, results }, ending);
  if (!ending.isWon) return { growth, results };
  // The win replaces the game's earlier result, so the games that were counted afterwards are counted again.
  const before = { growth: results[index].before, results: results.slice(0, index) };
  return [ending, ...results.slice(index + 1)].reduce(counted, before);
}

/**
 * @param {Pick<Player, 'growth' | 'results'>} progress
 * @param {{ id: number, isWon: boolean }} ending
 */
const counted = ({ growth, results }, ending) => ({
  growth: afterGame(growth, ending.isWon),
  results: [...results, { ...ending, before: growth }].slice(-MAX_RESULTS),
});
