// A player's progress and preferences: everything stored about a player except the games. Tabs that show the same
// player share this data.

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { Growth, Opponent } from './opponents.js' */
import { HAND_ANIMALS, isGame, isMove, PERFECT, SIDES, VARIANTS } from '../game/notation.js';
import { isCount, isBoolean, listOf, matching, oneOf, recordOf, shape, upTo } from '../game/shape.js';
import { isGrowth, isOpponent, WEAKEST } from './opponents.js';

/** @typedef {(typeof PICTURES)[number]} Picture */
/**
 * The options chosen in the "New game" dialog.
 * @typedef {object} Setup
 * @property {Variant} variant
 * @property {Opponent} opponent its `strength` is used only if its `kind` is `fixed`
 * @property {Side} side the player's side, which is shown at the bottom
 * @property {Animal[]} handicap the pieces that one side plays without
 * @property {boolean} givesHandicap true if the player lacks those pieces, and false if the opponent does
 */
/**
 * A game that has not been searched for the player's mistakes yet.
 * @typedef {object} Unreviewed
 * @property {Game} game
 * @property {Side} side
 * @property {number} level the level at which the coach judges the moves
 * @property {number} given how many of the game's first moves were copied from the Study view. Mistakes in those moves
 *   are ignored.
 * @property {boolean} isWhole whether the user asked for all of the game's mistakes. By default at most three are
 *   collected.
 */
/**
 * A mistake that the player made in a game, and that is shown again later as a puzzle.
 * @typedef {object} Mistake
 * @property {Game} game the game up to the position in which the mistake was made
 * @property {string} played the mistaken move
 * @property {number} level the level at which the coach counts the move as a mistake
 * @property {number} successes how many times in a row the player has solved this puzzle
 * @property {number} due the mistake is shown again when the player's count of puzzles (`Player.posed`) reaches this
 *   number. It is 0 if the mistake has never been shown.
 */
/**
 * @typedef {object} Player
 * @property {Picture} picture the icon that identifies the player
 * @property {number} id the time at which the player was added. It distinguishes this player from a removed player who
 *   had the same picture.
 * @property {'lessons' | 'play'} home the view in which the player's next visit starts
 * @property {Record<string, number>} lessons the number of finished tasks, keyed by the lesson's name
 * @property {Setup} setup
 * @property {Growth} growth the state of the adaptive opponent
 * @property {number[]} finished hashes of the latest games whose results were counted, so that two tabs do not count
 *   the same game twice
 * @property {{ variant: Variant, theme: string }} puzzles which puzzles the player wants. `theme` is a theme's name,
 *   `win`, `defence` or `mixed`.
 * @property {number} rung the player's position on the puzzle ladder, a scale that sets the difficulty of the next
 *   puzzle
 * @property {number} posed how many puzzles the player has been shown
 * @property {number} solved how many puzzles the player has solved
 * @property {number[]} counted the ids of the latest solved puzzles
 * @property {number[]} spoilt the ids of the latest failed puzzles, in which the player made a wrong move or saw the
 *   answer
 * @property {Unreviewed[]} unreviewed the games that have not been searched for mistakes yet. They are queued because
 *   the search needs the tablebase, which may not be ready when a game ends.
 * @property {Mistake[]} mistakes
 */

/** The icons that identify players. Each player has a different icon, so there are at most six players. */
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
  givesHandicap: isBoolean,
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
    shape({ game: isGame, side: oneOf(SIDES), level: upTo(PERFECT), given: isCount, isWhole: isBoolean }),
  ),
  mistakes: listOf(shape({ game: isGame, played: isMove, level: upTo(PERFECT), successes: isCount, due: isCount })),
});

/**
 * Appends `id` to a list, keeping only the latest `MAX_IDS` entries.
 * @type {(ids: number[], id: number) => number[]}
 */
export const remember = (ids, id) => [...ids, id].slice(-MAX_IDS);

/** @type {(player: Player, game: Unreviewed) => Unreviewed[]} */
export const withUnreviewed = ({ unreviewed }, game) => [...unreviewed, game].slice(-MAX_UNREVIEWED);

/**
 * Returns whether the player has finished a lesson's task, finished a game against the computer, or seen a puzzle.
 * @type {(player: Player) => boolean}
 */
export const hasProgress = ({ lessons, finished, posed }) => Object.keys(lessons).length + finished.length + posed > 0;
