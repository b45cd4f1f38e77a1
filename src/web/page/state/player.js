// All that is remembered of one player, beside the games. Tabs with the same player share it.

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { Growth, Opponent } from './opponents.js' */
import { HAND_ANIMALS, isGame, isMove, PERFECT, SIDES, VARIANTS } from '../game/notation.js';
import { isCount, isFlag, listOf, matching, oneOf, recordOf, shape, upTo } from '../game/shape.js';
import { isGrowth, isOpponent, WEAKEST } from './opponents.js';

/** @typedef {(typeof PICTURES)[number]} Picture */
/**
 * The choices for a new game.
 * @typedef {object} Setup
 * @property {Variant} variant
 * @property {Opponent} opponent its strength counts only if it is fixed
 * @property {Side} side the one at the bottom
 * @property {Animal[]} handicap
 * @property {boolean} givesHandicap whether the side at the bottom is the one that lacks those animals
 */
/**
 * @typedef {object} Unreviewed
 * @property {Game} game
 * @property {Side} side
 * @property {number} level
 * @property {number} given so many of its first moves were somebody else's
 * @property {boolean} isWhole all its mistakes have been asked for
 */
/**
 * @typedef {object} Mistake
 * @property {Game} game before it
 * @property {string} played
 * @property {number} level at which it could have been seen
 * @property {number} successes in a row
 * @property {number} due after how many of the player's puzzles it is posed; 0 until it has been
 */
/**
 * @typedef {object} Player
 * @property {Picture} picture
 * @property {number} id when it was added, which tells it from one who had the picture before
 * @property {'lessons' | 'play'} home the view in which a visit begins
 * @property {Record<string, number>} lessons how many tasks of each stage are done
 * @property {Setup} setup
 * @property {Growth} growth
 * @property {number[]} finished a number for each of the latest games that have counted, so that two tabs count one only once
 * @property {{ variant: Variant, theme: string }} puzzles those that are wanted; the theme may be `mixed`, or a kind
 * @property {number} rung on the engine's ladder
 * @property {number} posed
 * @property {number} solved
 * @property {number[]} counted the `id` of the latest puzzles that were solved
 * @property {number[]} spoilt the same for those with a wrong move, or whose answer was shown
 * @property {Unreviewed[]} unreviewed games whose mistakes are yet to be found, which takes the table
 * @property {Mistake[]} mistakes
 */

/** Each player has one, so there are no more players than this. */
export const PICTURES = /** @type {const} */ (['sun', 'moon', 'flower', 'fish', 'heart', 'boat']);
const MAX_IDS = 50;
const MAX_UNREVIEWED = 10;

/** @type {(picture: Picture, id?: number) => Player} */
export const newPlayer = (picture, id = 0) => ({
  picture,
  id,
  home: 'lessons',
  lessons: {},
  setup: {
    variant: 'zlapmylwa',
    opponent: { kind: 'growing', strength: 0 },
    side: 'first',
    handicap: [],
    givesHandicap: false,
  },
  growth: { strength: WEAKEST, streak: 0 },
  finished: [],
  puzzles: { variant: 'zlapmylwa', theme: 'mixed' },
  rung: 0,
  posed: 0,
  solved: 0,
  counted: [],
  spoilt: [],
  unreviewed: [],
  mistakes: [],
});

export const isSetup = shape({
  variant: oneOf(VARIANTS),
  opponent: isOpponent,
  side: oneOf(SIDES),
  handicap: (animals) => listOf(oneOf(HAND_ANIMALS))(animals) && new Set(animals).size === animals.length,
  givesHandicap: isFlag,
});

export const isPuzzleChoice = shape({ variant: oneOf(VARIANTS), theme: matching(/^[a-z_]{1,20}$/) });

export const isPlayer = shape({
  picture: oneOf(PICTURES),
  id: isCount,
  home: oneOf(['lessons', 'play']),
  lessons: recordOf(isCount),
  setup: isSetup,
  growth: isGrowth,
  finished: listOf(isCount),
  puzzles: isPuzzleChoice,
  rung: isCount,
  posed: isCount,
  solved: isCount,
  counted: listOf(isCount),
  spoilt: listOf(isCount),
  unreviewed: listOf(
    shape({ game: isGame, side: oneOf(SIDES), level: upTo(PERFECT), given: isCount, isWhole: isFlag }),
  ),
  mistakes: listOf(shape({ game: isGame, played: isMove, level: upTo(PERFECT), successes: isCount, due: isCount })),
});

/** @type {(ids: number[], id: number) => number[]} */
export const remember = (ids, id) => [...ids, id].slice(-MAX_IDS);

/** @type {(player: Player, game: Unreviewed) => Unreviewed[]} */
export const withUnreviewed = ({ unreviewed }, game) => [...unreviewed, game].slice(-MAX_UNREVIEWED);

/** @type {(player: Player) => boolean} whether anything has been done that is worth keeping */
export const hasBegun = ({ lessons, finished, posed }) => Object.keys(lessons).length + finished.length + posed > 0;
