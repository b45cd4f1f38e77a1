// A player's progress and preferences: everything stored about a player except the games. Tabs that show the same
// player share this data.

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { Growth, Opponent } from './opponents.js' */
import { HAND_ANIMALS, isGame, isMove, PERFECT, SIDES, VARIANTS } from '../game/notation.js';
import { isCount, isBoolean, isString, listOf, matching, oneOf, orNull, recordOf, shape, upTo } from '../game/shape.js';
import { INITIAL_GROWTH, INITIAL_OPPONENT, isGrowth, isOpponent, levelOf } from './opponents.js';

/** @typedef {(typeof PICTURES)[number]} Picture */
/**
 * The options chosen in the "New game" dialog.
 * @typedef {object} Setup
 * @property {Variant} variant the player's rule set, which all views use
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
 * A mistake that the player made in a game or while practising a study. It is shown again later, as a puzzle or in that
 * study.
 * @typedef {object} Mistake
 * @property {Game} game the game up to the position in which the mistake was made
 * @property {string | null} played the mistaken move, or `null` if the player asked for the answer instead
 * @property {number} level the level at which the coach counts the move as a mistake
 * @property {number} successes how many times in a row the player has solved this puzzle
 * @property {number} due the mistake is shown again when the player's count of puzzles (`Player.posed`) reaches this
 *   number. It is 0 if the mistake has never been shown.
 */
/**
 * A game that has changed the adaptive opponent's strength. `id` is the game's id, and `before` is the opponent's state
 * before the game was counted.
 * @typedef {{ id: number, isWon: boolean, before: Growth }} GameResult
 */
/**
 * @typedef {object} Player
 * @property {Picture} picture the icon that identifies the player
 * @property {string} name the name that a grown-up has given, or an empty string
 * @property {number} id the time at which the player was added or restored. It distinguishes this player from a removed
 *   player who had the same picture.
 * @property {number[]} joinedIds the ids in the backup files that have been restored as this player, or joined with
 *   this player. They identify further files of the same child.
 * @property {'lessons' | 'play'} home the view in which the player's next visit starts
 * @property {Record<string, number>} lessons the number of finished tasks, keyed by the lesson's name
 * @property {Setup} setup
 * @property {Growth} growth the state of the adaptive opponent
 * @property {GameResult[]} results the latest games that changed `growth`, the oldest first
 * @property {number[]} finished a hash of the id and the moves of each of the latest finished games. The hashes keep
 *   the same moves from being searched for mistakes twice.
 * @property {{ theme: string }} puzzles which puzzles the player wants: a theme's name, `win`, `defence` or `mixed`
 * @property {number} rung the player's position on the puzzle ladder, a scale that sets the difficulty of the next
 *   puzzle
 * @property {number} posed how many puzzles the player has been shown, including the questions of practised studies
 * @property {number} solved how many puzzles the player has solved
 * @property {number[]} seen the keys (`positionKey`) of the latest puzzles that the player has been shown
 * @property {number[]} counted the ids of the latest solved puzzles
 * @property {number[]} spoilt the ids of the latest failed puzzles, in which the player made a wrong move or saw the
 *   answer
 * @property {Unreviewed[]} unreviewed the games that have not been searched for mistakes yet. They are queued because
 *   the search needs the tablebase, which may not be ready when a game ends.
 * @property {Mistake[]} mistakes
 * @property {number[]} learnt the keys (`practiceKey`) of the positions whose move the player found at the first
 *   attempt, when they last practised them
 */

/** The icons that identify players. Each player has a different icon, so there are at most twelve players. */
export const PICTURES = /** @type {const} */ ([
  'sun',
  'moon',
  'flower',
  'fish',
  'heart',
  'boat',
  'tree',
  'cloud',
  'apple',
  'house',
  'car',
  'umbrella',
]);
/** The maximum length of each of a player's lists of ids. */
const MAX_IDS = 1000;
export const MAX_UNREVIEWED = 10;
export const MAX_NAME_LENGTH = 30;
/** The maximum number of learnt positions. It has room for the courses of both rule sets, and for many studies. */
const MAX_LEARNT = 20_000;

/** @type {(picture: Picture, id?: number, variant?: Variant) => Player} */
export const newPlayer = (picture, id = 0, variant = VARIANTS[0]) => ({
  picture,
  name: '',
  id,
  joinedIds: [],
  home: 'lessons',
  lessons: {},
  setup: {
    variant,
    opponent: INITIAL_OPPONENT,
    side: 'first',
    handicap: [],
    givesHandicap: false,
  },
  growth: INITIAL_GROWTH,
  results: [],
  finished: [],
  puzzles: { theme: 'mixed' },
  rung: 0,
  posed: 0,
  solved: 0,
  seen: [],
  counted: [],
  spoilt: [],
  unreviewed: [],
  mistakes: [],
  learnt: [],
});

const DEFAULTS = newPlayer(PICTURES[0]);

export const isSetup = shape(
  {
    variant: oneOf(VARIANTS),
    opponent: isOpponent,
    side: oneOf(SIDES),
    handicap: (animals) => listOf(oneOf(HAND_ANIMALS))(animals) && new Set(animals).size === animals.length,
    givesHandicap: isBoolean,
  },
  DEFAULTS.setup,
);

export const isPuzzleChoice = shape({ theme: matching(/^[a-z_]{1,20}$/) }, DEFAULTS.puzzles);

const isResult = shape({ id: isCount, isWon: isBoolean, before: isGrowth });

const isUnreviewed = shape(
  { game: isGame, side: oneOf(SIDES), level: upTo(PERFECT), given: isCount, isWhole: isBoolean },
  { level: 0, given: 0, isWhole: false },
);

const isMistake = shape(
  { game: isGame, played: orNull(isMove), level: upTo(PERFECT), successes: isCount, due: isCount },
  { level: PERFECT, successes: 0, due: 0 },
);

export const isPlayer = shape(
  {
    picture: oneOf(PICTURES),
    name: isString,
    id: isCount,
    joinedIds: listOf(isCount),
    home: oneOf(['lessons', 'play']),
    lessons: recordOf(isCount),
    setup: isSetup,
    growth: isGrowth,
    results: listOf(isResult),
    finished: listOf(isCount),
    puzzles: isPuzzleChoice,
    rung: isCount,
    posed: isCount,
    solved: isCount,
    seen: listOf(isCount),
    counted: listOf(isCount),
    spoilt: listOf(isCount),
    unreviewed: listOf(isUnreviewed),
    mistakes: listOf(isMistake),
    learnt: listOf(isCount),
  },
  DEFAULTS,
);

/**
 * Returns the list `ids` with those of `more` that it lacks appended. Only the latest `MAX_IDS` entries are kept.
 * @type {(ids: number[], ...more: number[]) => number[]}
 */
export const remember = (ids, ...more) => [...new Set([...ids, ...more])].slice(-MAX_IDS);

/** @type {(learnt: number[], more: number[]) => number[]} */
export const withLearnt = (learnt, more) => [...new Set([...learnt, ...more])].slice(-MAX_LEARNT);

/**
 * Returns the level at which the coach judges a player when there is no computer opponent to take the level from. That
 * is the level that the adaptive opponent has reached.
 * @type {(player: Player) => number}
 */
export const ownLevel = ({ growth }) => levelOf(growth.strength);

/** @type {(player: Player, game: Unreviewed) => Unreviewed[]} */
export const withUnreviewed = ({ unreviewed }, game) => [...unreviewed, game].slice(-MAX_UNREVIEWED);

/**
 * Returns whether the player has finished a lesson's task, finished a game against the computer, or seen a puzzle.
 * @type {(player: Player) => boolean}
 */
export const hasProgress = ({ lessons, finished, posed }) => Object.keys(lessons).length + finished.length + posed > 0;
