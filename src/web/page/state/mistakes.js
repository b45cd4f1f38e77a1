// Spaced repetition of a player's own mistakes: each mistake returns as a puzzle at growing intervals until it is
// learnt.
//
// Intervals are counted in puzzles and not in days, so that a child feels no pressure to come back.

/** @import { Game } from '../game/notation.js' */
/** @import { Mistake, Player } from './player.js' */
import { continues } from '../game/notation.js';

/**
 * How many puzzles later a mistake returns, after it has been solved 0, 1 or 2 times in a row. After the third success
 * it counts as learnt and is removed.
 */
const INTERVALS = [2, 5, 12];
/** The maximum number of mistakes stored for a player. Beyond it, the oldest are removed. */
const MAX_MISTAKES = 30;

/**
 * Returns whether `mistake` was made right after exactly the moves of `game`.
 * @type {(mistake: Mistake, game: Game) => boolean}
 */
const isMadeAfter = (mistake, game) => continues(mistake.game, game) && continues(game, mistake.game);

/**
 * Returns `mistakes` with the newly `found` mistakes added. A mistake that was already in the list starts its schedule
 * again.
 * @type {(mistakes: Mistake[], found: Omit<Mistake, 'successes' | 'due'>[]) => Mistake[]}
 */
export const withMistakes = (mistakes, found) =>
  [
    ...mistakes.filter((known) => !found.some(({ game }) => isMadeAfter(known, game))),
    ...found.map((mistake) => ({ ...mistake, successes: 0, due: 0 })),
  ].slice(-MAX_MISTAKES);

/**
 * Returns the mistake to show as the next puzzle, if any is due. Mistakes that were never shown come first, the newest
 * first. Repeated mistakes take at most every second puzzle, which leaves room for new puzzles.
 * @type {(player: Player) => Mistake | undefined}
 */
export const dueMistake = ({ mistakes, posed }) =>
  mistakes.findLast(({ due }) => due === 0) ?? (posed % 2 === 0 ? mistakes.find(({ due }) => due <= posed) : undefined);

/**
 * Returns the player's mistakes, with the mistake made after `game` given a new due time, or removed if it is learnt.
 * @param {Player} player
 * @param {Game} game
 * @param {(successes: number) => number} count maps that mistake's old number of successes in a row to the new number
 */
export const rescheduled = ({ mistakes, posed }, game, count) =>
  mistakes.flatMap((mistake) => {
    if (!isMadeAfter(mistake, game)) return [mistake];
    const successes = count(mistake.successes);
    return successes < INTERVALS.length ? [{ ...mistake, successes, due: posed + INTERVALS[successes] }] : [];
  });

/** @type {(player: Player, game: Game) => Mistake[]} */
export const withoutMistake = (player, game) => rescheduled(player, game, () => Infinity);
