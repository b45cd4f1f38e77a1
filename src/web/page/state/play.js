// The state of Play: a game, a move that the coach has stopped, and the review afterwards.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Opponent } from './opponents.js' */
/** @import { Player, Setup } from './player.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { continues, HAND_ANIMALS, isGame, isMove, moverIn, newGame, other, PERFECT, SIDES } from '../game/notation.js';
import { checksum, isCount, isFlag, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { grown, isOpponent, levelOf } from './opponents.js';
import { isSetup, newPlayer, PICTURES, remember, withUnreviewed } from './player.js';
import { isTurn, NEW_TURN } from './turn.js';
import { changing, inTurn, showView } from './world.js';

/**
 * @typedef {object} Match
 * @property {number} id
 * @property {Game} game
 * @property {Side} side the one at the bottom
 * @property {Opponent} opponent
 * @property {number} leftOut how many animals the opponent plays without
 * @property {number} given how many of its moves came with it, from Study
 * @property {boolean} hasCounted it has ended once, and the player's record knows of that
 */
/**
 * A person's move that is no part of the game until the coach, or the person, lets it pass.
 * @typedef {object} Trial
 * @property {string} move
 * @property {number} beat how many moves of what would follow are on the board
 * @property {'judging' | 'showing' | 'taken back'} step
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
 * @property {boolean} hasRisen the game that has just ended has taken the opponent a step up
 * @property {boolean} tellsOfCoach the coach has just been switched on or off
 * @property {{ setup: Setup, isMoreOpen: boolean, isEarlierOpen: boolean } | null} dialog
 */

const IDLE = { turn: NEW_TURN, trial: null, review: null, hasRisen: false, tellsOfCoach: false };

/**
 * The opponent that `choice` stands for now.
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
    game: newGame(variant),
    side,
    opponent: opponentFor(opponent, player),
    leftOut: 0,
    given: 0,
    hasCounted: false,
  };
  return { match, replaced: null, ...IDLE, dialog: null };
}

export const FRESH_PLAY = firstPlay(newPlayer(PICTURES[0]));

const isMatch = shape({
  id: isCount,
  game: isGame,
  side: oneOf(SIDES),
  opponent: isOpponent,
  leftOut: upTo(HAND_ANIMALS.length),
  given: isCount,
  hasCounted: isFlag,
});

export const isPlay = shape({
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
  hasRisen: isFlag,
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
    match.opponent.kind === earlier.opponent.kind &&
    match.opponent.strength === earlier.opponent.strength);

/** @type {(match: Match, side: Side) => boolean} */
export const isPerson = (match, side) => match.opponent.kind === 'people' || side === match.side;

/** @type {(match: Match, moves: string[]) => Match} */
const withMoves = (match, moves) => ({ ...match, game: { ...match.game, moves } });

/** @type {(move: string) => Action} */
export const commit = (move) =>
  changing('play', ({ match, replaced }) => ({
    ...IDLE,
    match: withMoves(match, [...match.game.moves, move]),
    replaced: isPerson(match, moverIn(match.game)) ? null : replaced,
  }));

/**
 * A person's move. One that the coach has taken back passes if it is made again.
 * @type {(move: string) => Action}
 */
export const attempt = (move) => (world, now) => {
  const isWatched = world.settings.coach && world.play.trial?.move !== move;
  return (isWatched ? startTrial(move) : commit(move))(world, now);
};

/** @type {(move: string) => Action} */
const startTrial = (move) => changing('play', { ...IDLE, trial: { move, beat: 0, step: 'judging' } });

/** @type {(changes: Partial<Trial>) => Action} */
export const changeTrial = (changes) => changing('play', ({ trial }) => ({ trial: trial && { ...trial, ...changes } }));

/** Leaves the trial or the review, for the game as it stands. */
export const resume = changing('play', IDLE);

/** @type {(match: Match) => number} how many plies lie back to a person's last turn */
export const pliesToUndo = (match) => (isPerson(match, other(moverIn(match.game))) ? 1 : 2);

export const undo = changing('play', ({ match, trial }) =>
  trial ? IDLE : { ...IDLE, match: withMoves(match, match.game.moves.slice(0, -pliesToUndo(match))) },
);

export const switchCoach = inTurn(
  changing('settings', ({ coach }) => ({ coach: !coach })),
  changing('play', { turn: NEW_TURN, tellsOfCoach: true }),
);

/** @type {(next: Match) => Action} */
export const begin = (next) =>
  changing('play', ({ match, replaced }, _, now) => ({
    ...IDLE,
    match: { ...next, id: now, hasCounted: false },
    replaced: replaced ?? (match.game.moves.length > 0 ? match : null),
    dialog: null,
  }));

/** @type {(match: Match) => Action} */
export const bringBack = (match) => changing('play', { ...FRESH_PLAY, match });

/** @type {Action} */
export const playAgain = (world, now) => {
  const { match } = world.play;
  return begin({ ...withMoves(match, []), given: 0, opponent: opponentFor(match.opponent, world.player) })(world, now);
};

/** @type {(game: Game, side: Side) => Action} */
export const playFrom = (game, side) => (world, now) => {
  const { kind, strength } = opponentFor(world.player.setup.opponent, world.player);
  /** @type {Opponent} */
  const opponent = { kind: kind === 'challenge' ? 'fixed' : kind, strength };
  return inTurn(begin({ ...FRESH_PLAY.match, game, side, opponent, given: game.moves.length }), showView('play'))(
    world,
    now,
  );
};

/**
 * A game against the computer counts once, when it first ends: for the opponent that grows, and for its mistakes.
 * @type {(isWon: boolean) => Action}
 */
export const count =
  (isWon) =>
  ({ play, player }) => {
    const { game, side, opponent, given } = play.match;
    // Two tabs may have played one match to the same end, or to different ones.
    const id = checksum([play.match.id, game.moves]);
    const counted = { ...play, match: { ...play.match, hasCounted: true } };
    if (opponent.kind === 'people' || player.finished.includes(id)) return { play: counted };
    const isEven = opponent.kind === 'growing' && game.start === 'startpos' && given === 0;
    const growth = isEven ? grown(player.growth, isWon) : player.growth;
    const unreviewed = withUnreviewed(player, { game, side, level: levelOf(opponent.strength), given, isWhole: false });
    return {
      play: { ...counted, hasRisen: growth.strength > player.growth.strength },
      player: { ...player, growth, unreviewed, finished: remember(player.finished, id) },
    };
  };

export const openSetup = changing('play', (_, { player }) => ({
  dialog: { setup: player.setup, isMoreOpen: player.setup.handicap.length > 0, isEarlierOpen: false },
}));

/** @type {(changes: Partial<Play['dialog']>) => Action} */
export const changeDialog = (changes) =>
  changing('play', ({ dialog }) => ({ dialog: dialog && { ...dialog, ...changes } }));

/** @type {(setup: Setup) => Setup} in the challenge the person has the side that can win, and no handicap */
export const inForce = (setup) =>
  setup.opponent.kind === 'challenge' ? { ...setup, side: 'second', handicap: [] } : setup;

/** @type {(setup: Setup, start: string) => Action} */
export const beginBySetup = (setup, start) => (world, now) => {
  const { variant, side, opponent, handicap, givesHandicap } = inForce(setup);
  const match = {
    ...FRESH_PLAY.match,
    game: newGame(variant, start),
    side,
    opponent: opponentFor(opponent, world.player),
    leftOut: givesHandicap ? 0 : handicap.length,
  };
  return inTurn(changing('player', { setup }), begin(match))(world, now);
};

/** @type {(page: number, step?: Review['step'], move?: string) => Action} */
export const showReview = (page, step = 'replay', move) =>
  changing('play', { ...IDLE, review: { page, step, move: move ?? null, beat: 0 } });

export const advanceReview = changing('play', ({ review }) => ({
  review: review && { ...review, beat: review.beat + 1 },
}));
