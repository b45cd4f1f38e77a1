// The actions of the Play view.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Opponent } from '../state/opponents.js' */
/** @import { Match, Play, Review, Trial } from '../state/play.js' */
/** @import { Setup } from '../state/player.js' */
/** @import { Action } from '../state/world.js' */
import { moverIn, newGame, other } from '../game/notation.js';
import { checksum } from '../game/shape.js';
import { afterGame, levelOf } from '../state/opponents.js';
import { IDLE, INITIAL_PLAY, isPerson, opponentFor } from '../state/play.js';
import { remember, withUnreviewed } from '../state/player.js';
import { NEW_TURN } from '../state/turn.js';
import { update, sequence, showView } from '../state/world.js';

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
