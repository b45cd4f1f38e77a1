// The state of the Play view: the current game, a move that the coach is checking, and the review after the game.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Opponent } from './opponents.js' */
/** @import { Player, Setup } from './player.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { continues, HAND_ANIMALS, isGame, isMove, moverIn, newGame, other, PERFECT, SIDES } from '../game/notation.js';
import { checksum, isCount, isBoolean, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { afterGame, isOpponent, levelOf } from './opponents.js';
import { isSetup, newPlayer, PICTURES, remember, withUnreviewed } from './player.js';
import { isTurn, NEW_TURN } from './turn.js';
import { update, sequence, showView } from './world.js';

/**
 * One game, together with who plays it.
 * @typedef {object} Match
 * @property {number} id the time at which the game was started
 * @property {Game} game
 * @property {Side} side the player's side, which is shown at the bottom
 * @property {Opponent} opponent
 * @property {number} leftOut how many pieces the opponent lacks as a handicap
 * @property {number} given how many of the game's first moves were copied from the Study view by its button "Play from
 *   here"
 * @property {boolean} hasCounted whether the game has already ended once and been counted in the player's progress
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
const IDLE = { turn: NEW_TURN, trial: null, review: null, hasRisen: false, tellsOfCoach: false };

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

const isMatch = shape({
  id: isCount,
  game: isGame,
  side: oneOf(SIDES),
  opponent: isOpponent,
  leftOut: upTo(HAND_ANIMALS.length),
  given: isCount,
  hasCounted: isBoolean,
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
  hasRisen: isBoolean,
  tellsOfCoach: isBoolean,
  dialog: orNull(shape({ setup: isSetup, isMoreOpen: isBoolean, isEarlierOpen: isBoolean })),
});

/**
 * Returns whether `play` can replace `earlier` in the list of earlier games without losing anything. It can if
 * `earlier` has no moves, or if `play` continues the same game against the same opponent.
 * @type {(play: Play, earlier: Play) => boolean}
 */
export const supersedesPlay = ({ match }, { match: earlier }) =>
  earlier.game.moves.length === 0 ||
  (continues(match.game, earlier.game) &&
    match.side === earlier.side &&
    match.opponent.kind === earlier.opponent.kind &&
    match.opponent.strength === earlier.opponent.strength);

/**
 * Returns whether a human, and not the computer, plays `side`.
 * @type {(match: Match, side: Side) => boolean}
 */
export const isPerson = (match, side) => match.opponent.kind === 'people' || side === match.side;

/** @type {(match: Match, moves: string[]) => Match} */
const withMoves = (match, moves) => ({ ...match, game: { ...match.game, moves } });

/**
 * Adds a move to the game.
 * @type {(move: string) => Action}
 */
export const commit = (move) =>
  update('play', ({ match, replaced }) => ({
    ...IDLE,
    match: withMoves(match, [...match.game.moves, move]),
    replaced: isPerson(match, moverIn(match.game)) ? null : replaced,
  }));

/**
 * Handles a move entered by the user. If the coach is on, the coach checks the move first. But if the coach has just
 * taken this same move back, the user is insisting on it, so it is played without another check.
 * @type {(move: string) => Action}
 */
export const attempt = (move) => (world, now) => {
  const isWatched = world.settings.coach && world.play.trial?.move !== move;
  return (isWatched ? startTrial(move) : commit(move))(world, now);
};

/** @type {(move: string) => Action} */
const startTrial = (move) => update('play', { ...IDLE, trial: { move, beat: 0, step: 'judging' } });

/** @type {(changes: Partial<Trial>) => Action} */
export const changeTrial = (changes) => update('play', ({ trial }) => ({ trial: trial && { ...trial, ...changes } }));

/** Closes the coach's check of a move or its review of the game, and shows the game itself again. */
export const resume = update('play', IDLE);

/**
 * Returns how many plies Undo must take back to reach a human's previous turn.
 * @type {(match: Match) => number}
 */
export const pliesToUndo = (match) => (isPerson(match, other(moverIn(match.game))) ? 1 : 2);

export const undo = update('play', ({ match, trial }) =>
  trial ? IDLE : { ...IDLE, match: withMoves(match, match.game.moves.slice(0, -pliesToUndo(match))) },
);

export const switchCoach = sequence(
  update('settings', ({ coach }) => ({ coach: !coach })),
  update('play', { turn: NEW_TURN, tellsOfCoach: true }),
);

/**
 * Starts a new game. The user can still return to the previous game with the "Last game" button.
 * @type {(next: Match) => Action}
 */
export const begin = (next) =>
  update('play', ({ match, replaced }, _, now) => ({
    ...IDLE,
    match: { ...next, id: now, hasCounted: false },
    replaced: replaced ?? (match.game.moves.length > 0 ? match : null),
    dialog: null,
  }));

/**
 * Restores an earlier game.
 * @type {(match: Match) => Action}
 */
export const restore = (match) => update('play', { ...INITIAL_PLAY, match });

/** @type {Action} */
export const playAgain = (world, now) => {
  const { match } = world.play;
  return begin({ ...withMoves(match, []), given: 0, opponent: opponentFor(match.opponent, world.player) })(world, now);
};

/**
 * Starts a game from a position in Study, in which the user plays `side`.
 * @type {(game: Game, side: Side) => Action}
 */
export const playFrom = (game, side) => (world, now) => {
  const { kind, strength } = opponentFor(world.player.setup.opponent, world.player);
  /** @type {Opponent} */
  const opponent = { kind: kind === 'challenge' ? 'fixed' : kind, strength };
  return sequence(begin({ ...INITIAL_PLAY.match, game, side, opponent, given: game.moves.length }), showView('play'))(
    world,
    now,
  );
};

/**
 * Records the result of a game against the computer. It runs only the first time that the game ends, and not again
 * after Undo. It queues the game to be searched for mistakes. After a game against the adaptive opponent from the
 * standard start, it also updates that opponent's strength.
 * @type {(isWon: boolean) => Action}
 */
export const count =
  (isWon) =>
  ({ play, player }) => {
    const { game, side, opponent, given } = play.match;
    // The same game may be open in two tabs. If both finish it with the same moves, it must count once. If the moves
    // differ, it counts as two games. So the id covers the moves too.
    const id = checksum([play.match.id, game.moves]);
    const counted = { ...play, match: { ...play.match, hasCounted: true } };
    if (opponent.kind === 'people' || player.finished.includes(id)) return { play: counted };
    const isEven = opponent.kind === 'growing' && game.start === 'startpos' && given === 0;
    const growth = isEven ? afterGame(player.growth, isWon) : player.growth;
    const unreviewed = withUnreviewed(player, { game, side, level: levelOf(opponent.strength), given, isWhole: false });
    return {
      play: { ...counted, hasRisen: growth.strength > player.growth.strength },
      player: { ...player, growth, unreviewed, finished: remember(player.finished, id) },
    };
  };

export const openSetup = update('play', (_, { player }) => ({
  dialog: { setup: player.setup, isMoreOpen: player.setup.handicap.length > 0, isEarlierOpen: false },
}));

/** @type {(changes: Partial<Play['dialog']>) => Action} */
export const changeDialog = (changes) =>
  update('play', ({ dialog }) => ({ dialog: dialog && { ...dialog, ...changes } }));

/**
 * Returns the new-game options that actually apply. Against Challenge, the perfect opponent, there is no handicap and
 * the user plays second. Only the second player can force a win, so the user would otherwise have no chance.
 * @type {(setup: Setup) => Setup}
 */
export const effectiveSetup = (setup) =>
  setup.opponent.kind === 'challenge' ? { ...setup, side: 'second', handicap: [] } : setup;

/** @type {(setup: Setup, start: string) => Action} */
export const beginBySetup = (setup, start) => (world, now) => {
  const { variant, side, opponent, handicap, givesHandicap } = effectiveSetup(setup);
  const match = {
    ...INITIAL_PLAY.match,
    game: newGame(variant, start),
    side,
    opponent: opponentFor(opponent, world.player),
    leftOut: givesHandicap ? 0 : handicap.length,
  };
  return sequence(update('player', { setup }), begin(match))(world, now);
};

/** @type {(page: number, step?: Review['step'], move?: string) => Action} */
export const showReview = (page, step = 'replay', move) =>
  update('play', { ...IDLE, review: { page, step, move: move ?? null, beat: 0 } });

export const advanceReview = update('play', ({ review }) => ({
  review: review && { ...review, beat: review.beat + 1 },
}));
