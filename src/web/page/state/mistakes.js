// A player's own mistakes, which come back as puzzles at growing intervals until they are learnt.
//
// An interval is counted in puzzles and not in days, so that nothing presses a child to come back.

/** @import { Game } from '../game/notation.js' */
/** @import { Mistake, Player } from './player.js' */
import { continues } from '../game/notation.js';

/** After how many puzzles one returns that has been solved so many times in a row. After one more it is learnt. */
const INTERVALS = [2, 5, 12];
/** Past this, the oldest go. */
const MAX_MISTAKES = 30;

/** @type {(mistake: Mistake, game: Game) => boolean} */
const isMadeAfter = (mistake, game) => continues(mistake.game, game) && continues(game, mistake.game);

/** @type {(mistakes: Mistake[], found: Omit<Mistake, 'successes' | 'due'>[]) => Mistake[]} one that is made again starts anew */
export const withMistakes = (mistakes, found) =>
  [
    ...mistakes.filter((known) => !found.some(({ game }) => isMadeAfter(known, game))),
    ...found.map((mistake) => ({ ...mistake, successes: 0, due: 0 })),
  ].slice(-MAX_MISTAKES);

/**
 * The latest game's come first. Those that return take every second turn at most, and leave the rest to new puzzles.
 * @type {(player: Player) => Mistake | undefined}
 */
export const dueMistake = ({ mistakes, posed }) =>
  mistakes.findLast(({ due }) => due === 0) ?? (posed % 2 === 0 ? mistakes.find(({ due }) => due <= posed) : undefined);

/**
 * The player's mistakes, with a new time for the one after `game`.
 * @param {Player} player
 * @param {Game} game
 * @param {(successes: number) => number} count gives its successes from now on
 */
export const rescheduled = ({ mistakes, posed }, game, count) =>
  mistakes.flatMap((mistake) => {
    if (!isMadeAfter(mistake, game)) return [mistake];
    const successes = count(mistake.successes);
    return successes < INTERVALS.length ? [{ ...mistake, successes, due: posed + INTERVALS[successes] }] : [];
  });

/** @type {(player: Player, game: Game) => Mistake[]} */
export const withoutMistake = (player, game) => rescheduled(player, game, () => Infinity);
