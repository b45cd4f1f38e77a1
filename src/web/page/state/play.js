// The state of the Play view: the current game, a move that the coach is checking, and the review after the game.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Opponent } from './opponents.js' */
/** @import { Player, Setup } from './player.js' */
/** @import { Turn } from './turn.js' */
import { continues, HAND_ANIMALS, isGame, isMove, newGame, PERFECT, SIDES } from '../game/notation.js';
import { isCount, isBoolean, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { isOpponent, levelOf } from './opponents.js';
import { isSetup, newPlayer, ownLevel, PICTURES } from './player.js';
import { isTurn, NEW_TURN } from './turn.js';

/**
 * One game, together with who plays it. This is the part of the Play view that is stored permanently.
 * @typedef {object} Match
 * @property {number} id the time at which the game was started. All versions of one game have the same id.
 * @property {number} playedAt the time of the game's latest move, or 0 if that is unknown or no move has been played
 * @property {Game} game
 * @property {Side} side the player's side, which is shown at the bottom
 * @property {Opponent} opponent
 * @property {number} leftOut how many pieces the opponent lacks as a handicap
 * @property {number} given how many of the game's first moves were copied from the Study view by its button "Play from
 *   here"
 * @property {boolean} hasCounted whether the game has ended, and this ending has been recorded in the player's
 *   progress
 */
/**
 * A move that the user has entered and the coach is checking. The move is added to the game only if the coach accepts
 * it, or if the user insists on playing it.
 * @typedef {object} Trial
 * @property {string} move
 * @property {number} beat if the move is bad, how many moves have been shown of the line that punishes it
 * @property {'judging' | 'showing' | 'taken back'} step
 */
/**
 * How far the user has got in the coach's review of a finished game.
 * @typedef {object} Review
 * @property {number} page the index of the current page. Each page shows one remark or one mistake.
 * @property {'replay' | 'retry' | 'attempt' | 'solution'} step the current phase, if the page shows a mistake
 * @property {string | null} move the move that the user is trying instead of the mistake
 * @property {number} beat how many moves of the animated line have been shown so far
 */
/**
 * @typedef {object} Play
 * @property {Match} match
 * @property {Match | null} replaced the previous game, which the "Last game" button restores. It is cleared when the
 *   user moves in the new game.
 * @property {Turn} turn
 * @property {Trial | null} trial
 * @property {Review | null} review
 * @property {boolean} hasRisen whether the game that just ended raised the adaptive opponent's strength
 * @property {boolean} tellsOfCoach whether to show the message that the coach has just been switched on or off
 * @property {{ setup: Setup, isMoreOpen: boolean, isEarlierOpen: boolean } | null} dialog the "New game" dialog, if it
 *   is open
 */

/** The default values of the temporary fields of `Play`: no move being entered or checked, no review, no message. */
export const IDLE = { turn: NEW_TURN, trial: null, review: null, hasRisen: false, tellsOfCoach: false };

/**
 * Returns the chosen opponent with its actual strength filled in. For the adaptive opponent, that strength comes from
 * the player's progress.
 * @type {(choice: Opponent, player: Player) => Opponent}
 */
export const opponentFor = ({ kind, strength }, { growth }) => ({
  kind,
  strength: kind === 'growing' ? growth.strength : kind === 'challenge' ? PERFECT : strength,
});

/** @type {(player: Player) => Play} */
export function firstPlay(player) {
  const { variant, side, opponent } = player.setup;
  const match = {
    id: 0,
    playedAt: 0,
    game: newGame(variant),
    side,
    opponent: opponentFor(opponent, player),
    leftOut: 0,
    given: 0,
    hasCounted: false,
  };
  return { match, replaced: null, ...IDLE, dialog: null };
}

export const INITIAL_PLAY = firstPlay(newPlayer(PICTURES[0]));

export const isMatch = shape(
  {
    id: isCount,
    playedAt: isCount,
    game: isGame,
    side: oneOf(SIDES),
    opponent: isOpponent,
    leftOut: upTo(HAND_ANIMALS.length),
    given: isCount,
    hasCounted: isBoolean,
  },
  INITIAL_PLAY.match,
);

export const isPlay = shape(
  {
    match: isMatch,
    replaced: orNull(isMatch),
    turn: isTurn,
    trial: orNull(shape({ move: isMove, beat: isCount, step: oneOf(['judging', 'showing', 'taken back']) })),
    review: orNull(
      shape({
        page: isCount,
        step: oneOf(['replay', 'retry', 'attempt', 'solution']),
        move: orNull(isMove),
        beat: isCount,
      }),
    ),
    hasRisen: isBoolean,
    tellsOfCoach: isBoolean,
    dialog: orNull(shape({ setup: isSetup, isMoreOpen: isBoolean, isEarlierOpen: isBoolean })),
  },
  INITIAL_PLAY,
);

/**
 * Returns whether `match` can replace `earlier` in the list of earlier games without losing anything. It can if
 * `earlier` has no moves, or if `match` continues the same game against the same opponent.
 * @type {(match: Match, earlier: Match) => boolean}
 */
export const supersedesMatch = (match, earlier) =>
  earlier.game.moves.length === 0 ||
  (continues(match.game, earlier.game) &&
    match.side === earlier.side &&
    match.opponent.kind === earlier.opponent.kind &&
    match.opponent.strength === earlier.opponent.strength);

/**
 * Returns the level at which the coach judges the moves of a game.
 * @type {(match: Match, player: Player) => number}
 */
export const coachLevel = ({ opponent }, player) =>
  opponent.kind === 'people' ? ownLevel(player) : levelOf(opponent.strength);

/**
 * Returns whether a human, and not the computer, plays `side`.
 * @type {(match: Match, side: Side) => boolean}
 */
export const isPerson = (match, side) => match.opponent.kind === 'people' || side === match.side;
