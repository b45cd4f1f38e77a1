// The actions of the Play view.

/** @import { Game, Side } from '../game/notation.js' */
/** @import { Opponent } from '../state/opponents.js' */
/** @import { Match, Play, Review, Trial } from '../state/play.js' */
/** @import { Setup } from '../state/player.js' */
/** @import { Action } from '../state/world.js' */
import { moverIn, newGame, other } from '../game/notation.js';
import { checksum } from '../game/shape.js';
import { levelOf } from '../state/opponents.js';
import { IDLE, INITIAL_PLAY, isPerson, opponentFor } from '../state/play.js';
import { remember, withUnreviewed } from '../state/player.js';
import { withResult } from '../state/results.js';
import { NEW_TURN } from '../state/turn.js';
import { update, sequence, showView } from '../state/world.js';
import { chooseRules } from './page.js';

/** @type {(match: Match, moves: string[]) => Match} */
const withMoves = (match, moves) => ({ ...match, game: { ...match.game, moves }, hasCounted: false });

/**
 * Adds a move to the game.
 * @type {(move: string) => Action}
 */
export const commit = (move) =>
  update('play', ({ match, replaced }, _, now) => {
    // Several tabs can show the same new game before its first move. Each tab then plays a game of its own, so the
    // first move gives the game a new id.
    const isFirstMove = match.playedAt === 0 && match.game.moves.length === match.given;
    return {
      ...IDLE,
      match: { ...withMoves(match, [...match.game.moves, move]), id: isFirstMove ? now : match.id, playedAt: now },
      replaced: isPerson(match, moverIn(match.game)) ? null : replaced,
    };
  });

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
    match: { ...next, id: now, playedAt: 0, hasCounted: false },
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
  const { play, player } = world;
  const { match } = play;
  const game = newGame(player.setup.variant, match.game.start);
  // A position that was set up might be over, or unfair, under the other rules.
  const again = game.start === 'startpos' ? { ...match, game } : withMoves(match, []);
  return begin({ ...again, given: 0, opponent: opponentFor(match.opponent, player) })(world, now);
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
 * Records that a game against the computer has ended. Each different ending of the game is queued to be searched for
 * mistakes. A game against the adaptive opponent from the standard start also changes that opponent's strength, by the
 * rule in `state/results.js`.
 * @type {(isWon: boolean) => Action}
 */
export const count =
  (isWon) =>
  ({ play, player, saved }) => {
    const { id, game, side, opponent, given } = play.match;
    const ending = checksum([id, game.moves]);
    const counted = { ...play, match: { ...play.match, hasCounted: true } };
    if (opponent.kind === 'people' || player.finished.includes(ending)) return { play: counted };
    const isEven = opponent.kind === 'growing' && game.start === 'startpos' && given === 0;
    const hasEndedBefore = saved.games.some(({ state }) => state.id === id && state.hasCounted);
    const { growth, results } = isEven ? withResult(player, { id, isWon }, hasEndedBefore) : player;
    const unreviewed = withUnreviewed(player, { game, side, level: levelOf(opponent.strength), given, isWhole: false });
    return {
      play: { ...counted, hasRisen: growth.strength > player.growth.strength },
      player: { ...player, growth, results, unreviewed, finished: remember(player.finished, ending) },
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
  return sequence(chooseRules(variant), update('player', { setup }), begin(match))(world, now);
};

/** @type {(page: number, step?: Review['step'], move?: string) => Action} */
export const showReview = (page, step = 'replay', move) =>
  update('play', { ...IDLE, review: { page, step, move: move ?? null, beat: 0 } });

export const advanceReview = update('play', ({ review }) => ({
  review: review && { ...review, beat: review.beat + 1 },
}));
