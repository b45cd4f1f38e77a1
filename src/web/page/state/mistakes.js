// Spaced repetition of a player's own mistakes. Each mistake is shown again at growing intervals, until the player has
// learnt it. It comes back as a puzzle, and as a question when the player practises a study that has its position.
//
// Intervals are counted in puzzles and questions, and not in days, so that a child feels no pressure to come back.

/** @import { Game } from '../game/notation.js' */
/** @import { Mistake, Player } from './player.js' */
import { continues } from '../game/notation.js';

/**
 * The number of puzzles after which a mistake is shown again. The index is how many times in a row the player has
 * corrected that mistake. After the third time, the mistake counts as learnt and is removed.
 */
const INTERVALS = [2, 5, 12];
/** The maximum number of mistakes stored for a player. Beyond it, the oldest are removed. */
export const MAX_MISTAKES = 30;

/**
 * Returns whether `mistake` was made at the end of `game`, that is, whether the moves before it are exactly `game`.
 * @type {(mistake: Mistake, game: Game) => boolean}
 */
const isMadeAfter = (mistake, game) => continues(mistake.game, game) && continues(game, mistake.game);

/**
 * Returns the list `mistakes` with the mistakes in `found` added. If a mistake is already in the list, its repetition
 * schedule is reset.
 * @type {(mistakes: Mistake[], found: Omit<Mistake, 'successes' | 'due'>[]) => Mistake[]}
 */
export const withMistakes = (mistakes, found) =>
  [
    ...mistakes.filter((known) => !found.some(({ game }) => isMadeAfter(known, game))),
    ...found.map((mistake) => ({ ...mistake, successes: 0, due: 0 })),
  ].slice(-MAX_MISTAKES);

/**
 * Returns the mistakes of two lists together. A mistake that is in both lists keeps its schedule from `mistakes`.
 * @type {(mistakes: Mistake[], more: Mistake[]) => Mistake[]}
 */
export const joinedMistakes = (mistakes, more) =>
  [...more.filter(({ game }) => !mistakes.some((known) => isMadeAfter(known, game))), ...mistakes].slice(-MAX_MISTAKES);

/**
 * Returns the player's own mistake to show as the next puzzle, if one is due. Mistakes that have never been shown take
 * priority, newest first. A mistake that has been shown before is offered only as every second puzzle, which leaves
 * room for new puzzles.
 * @type {(player: Player) => Mistake | undefined}
 */
export function dueMistake({ mistakes: all, posed }) {
  // A puzzle shows the mistaken move, so a mistake without one comes back only in its study.
  const mistakes = all.filter(({ played }) => played !== null);
  const unseen = mistakes.findLast(({ due }) => due === 0);
  return unseen ?? (posed % 2 === 0 ? mistakes.find(({ due }) => due <= posed) : undefined);
}

/**
 * Reschedules the mistake that was made at the end of `game`, and returns the player's updated list of mistakes. If the
 * player has corrected that mistake often enough, it is removed instead.
 * @param {Player} player
 * @param {Game} game
 * @param {(successes: number) => number} count receives how many times in a row the player has corrected the mistake,
 *   and returns the new count
 */
export const rescheduled = ({ mistakes, posed }, game, count) =>
  mistakes.flatMap((mistake) => {
    if (!isMadeAfter(mistake, game)) return [mistake];
    const successes = count(mistake.successes);
    return successes < INTERVALS.length ? [{ ...mistake, successes, due: posed + INTERVALS[successes] }] : [];
  });

/** @type {(player: Player, game: Game) => Mistake[]} */
export const withoutMistake = (player, game) => rescheduled(player, game, () => Infinity);
