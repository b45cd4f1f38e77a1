// The state of Play: a game, a move that the coach has stopped, and the review afterwards.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Setup } from './settings.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { continues, isGame, isMove, moverIn, newGame, other, PERFECT, SIDES } from '../game/notation.js';
import { isCount, isFlag, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { isSetup, setupOf } from './settings.js';
import { isTurn, NEW_TURN } from './turn.js';
import { changing, inTurn, showView } from './world.js';

/** @typedef {{ game: Game, side: Side, twoPeople: boolean, level: number }} Match `side` sits at the bottom */
/**
 * A person's move that is no part of the game until the coach, or the person, lets it pass.
 * @typedef {object} Trial
 * @property {string} move
 * @property {number} beat how many moves of what would follow are on the board
 * @property {boolean} isTakenBack
 */
/**
 * @typedef {object} Review
 * @property {number} page
 * @property {'replay' | 'retry' | 'attempt' | 'solution'} step on the page of a mistake
 * @property {string | null} move that is attempted instead of the mistake
 * @property {number} beat
 */
/**
 * @typedef {object} Play
 * @property {Match} match
 * @property {Match | null} replaced the match before this one, until a person moves
 * @property {Turn} turn
 * @property {Trial | null} trial
 * @property {Review | null} review
 * @property {boolean} tellsOfCoach the coach has just been switched on or off
 * @property {{ setup: Setup, isMoreOpen: boolean, isEarlierOpen: boolean } | null} dialog
 */

const AT_REST = { turn: NEW_TURN, trial: null, review: null, tellsOfCoach: false };

/** @type {Play} */
export const FRESH_PLAY = {
  match: { game: newGame('zlapmylwa'), side: 'first', twoPeople: false, level: 0 },
  replaced: null,
  ...AT_REST,
  dialog: null,
};

const isMatch = shape({ game: isGame, side: oneOf(SIDES), twoPeople: isFlag, level: upTo(PERFECT) });

export const isPlay = shape({
  match: isMatch,
  replaced: orNull(isMatch),
  turn: isTurn,
  trial: orNull(shape({ move: isMove, beat: isCount, isTakenBack: isFlag })),
  review: orNull(
    shape({
      page: isCount,
      step: oneOf(['replay', 'retry', 'attempt', 'solution']),
      move: orNull(isMove),
      beat: isCount,
    }),
  ),
  tellsOfCoach: isFlag,
  dialog: orNull(shape({ setup: isSetup, isMoreOpen: isFlag, isEarlierOpen: isFlag })),
});

/**
 * Whether nothing is lost if `play` is kept in the place of `earlier`.
 * @type {(play: Play, earlier: Play) => boolean}
 */
export const holdsPlay = ({ match }, { match: earlier }) =>
  earlier.game.moves.length === 0 ||
  (continues(match.game, earlier.game) &&
    match.side === earlier.side &&
    match.twoPeople === earlier.twoPeople &&
    match.level === earlier.level);

/** @type {(match: Match, side: Side) => boolean} */
export const isPerson = (match, side) => match.twoPeople || side === match.side;

/** @type {(match: Match, moves: string[]) => Match} */
const withMoves = (match, moves) => ({ ...match, game: { ...match.game, moves } });

/** @type {(move: string) => Action} */
export const commit = (move) =>
  changing('play', ({ match, replaced }) => ({
    ...AT_REST,
    match: withMoves(match, [...match.game.moves, move]),
    replaced: isPerson(match, moverIn(match.game)) ? null : replaced,
  }));

/**
 * A person's move. One that the coach has taken back passes if it is made again.
 * @type {(move: string) => Action}
 */
export const attempt = (move) => (world, now) => {
  const isWatched = world.settings.coach && world.play.trial?.move !== move;
  return (isWatched ? watch(move) : commit(move))(world, now);
};

/** @type {(move: string) => Action} */
export const watch = (move) => changing('play', { ...AT_REST, trial: { move, beat: 0, isTakenBack: false } });

/** @type {(changes: Partial<Trial>) => Action} */
export const changeTrial = (changes) => changing('play', ({ trial }) => ({ trial: trial && { ...trial, ...changes } }));

/** Leaves the trial or the review, for the game as it stands. */
export const resume = changing('play', AT_REST);

/** @type {(match: Match) => number} how many plies lie back to a person's last turn */
export const pliesToUndo = (match) => (isPerson(match, other(moverIn(match.game))) ? 1 : 2);

export const undo = changing('play', ({ match, trial }) =>
  trial ? AT_REST : { ...AT_REST, match: withMoves(match, match.game.moves.slice(0, -pliesToUndo(match))) },
);

export const switchCoach = inTurn(
  changing('settings', ({ coach }) => ({ coach: !coach })),
  changing('play', { turn: NEW_TURN, tellsOfCoach: true }),
);

/** @type {(next: Match) => Action} */
export const begin = (next) =>
  changing('play', ({ match, replaced }) => ({
    ...AT_REST,
    match: next,
    replaced: replaced ?? (match.game.moves.length > 0 ? match : null),
    dialog: null,
  }));

/** @type {(match: Match) => Action} */
export const bringBack = (match) => changing('play', { ...FRESH_PLAY, match });

/** @type {Action} */
export const playAgain = (world, now) => begin(withMoves(world.play.match, []))(world, now);

/** @type {(game: Game, side: Side) => Action} */
export const playFrom = (game, side) => (world, now) => {
  const { twoPeople, level } = world.settings;
  return inTurn(begin({ game, side, twoPeople, level }), showView('play'))(world, now);
};

export const openSetup = changing('play', (_, { settings }) => ({
  dialog: { setup: setupOf(settings), isMoreOpen: settings.handicap.length > 0, isEarlierOpen: false },
}));

/** @type {(changes: Partial<Play['dialog']>) => Action} */
export const changeDialog = (changes) =>
  changing('play', ({ dialog }) => ({ dialog: dialog && { ...dialog, ...changes } }));

/** @type {(setup: Setup, start: string) => Action} */
export const beginBySetup = (setup, start) => {
  const { variant, side, twoPeople, level } = setup;
  return inTurn(changing('settings', setup), begin({ game: newGame(variant, start), side, twoPeople, level }));
};

/** @type {(page: number, step?: Review['step'], move?: string) => Action} */
export const showReview = (page, step = 'replay', move) =>
  changing('play', { ...AT_REST, review: { page, step, move: move ?? null, beat: 0 } });

export const advanceReview = changing('play', ({ review }) => ({
  review: review && { ...review, beat: review.beat + 1 },
}));
