// The actions of the Puzzles view. They also update the player's progress.

/** @import { Rung } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Player } from '../state/player.js' */
/** @import { Puzzle } from '../state/puzzles.js' */
/** @import { Action } from '../state/world.js' */
import { rescheduled } from '../state/mistakes.js';
import { levelOf } from '../state/opponents.js';
import { remember, withUnreviewed } from '../state/player.js';
import { IDLE, INITIAL_PUZZLES, isSettled, rungOf } from '../state/puzzles.js';
import { ALL_HINTS, withHint } from '../state/turn.js';
import { update, sequence, showView } from '../state/world.js';

/**
 * Shows a puzzle, and counts it as shown to the player.
 * @type {(puzzle: Omit<Puzzle, 'id'>) => Action}
 */
export const pose = (puzzle) =>
  sequence(
    update('puzzles', ({ dialog }, _, now) => ({ ...INITIAL_PUZZLES, dialog, puzzle: { ...puzzle, id: now } })),
    update('player', ({ posed }) => ({ posed: posed + 1 })),
    // If the puzzle is one of the player's own mistakes, its next repetition is scheduled right away. So it is shown
    // again even if the player skips it.
    update('player', (player) => ({ mistakes: rescheduled(player, puzzle.game, (successes) => successes) })),
  );

export const nextPuzzle = update('puzzles', INITIAL_PUZZLES);

/** @type {(move: string) => Action} */
export const attempt = (move) => update('puzzles', { ...IDLE, step: 'attempt', move });

export const advance = update('puzzles', ({ beat }) => ({ beat: beat + 1 }));

export const takeBack = update('puzzles', { ...IDLE, step: 'retry' });

/** Accepts a correct move that does not finish the puzzle, and plays the opponent's reply from the solution. */
export const defend = update('puzzles', ({ found }) => ({ ...IDLE, found: found + 2 }));

/**
 * Records the current puzzle as failed. After an ordinary puzzle, the player moves down the ladder of difficulty. If
 * the puzzle is one of the player's own mistakes, its repetition schedule is reset instead.
 * @type {(rungs: Rung[]) => Action}
 */
export const markFailed = (rungs) =>
  update('player', (player, { puzzles: { puzzle } }) => {
    if (!puzzle || isSettled(player, puzzle)) return {};
    const spoilt = remember(player.spoilt, puzzle.id);
    return puzzle.kind === 'mistake'
      ? { spoilt, mistakes: rescheduled(player, puzzle.game, () => 0) }
      : { spoilt, rung: rungOf(rungs, player).down };
  });

/**
 * Records the current puzzle as solved. If the player solved it without failing first, the player moves up the ladder
 * of difficulty. For a puzzle made from the player's own mistake, the wait before its next repetition grows instead.
 * @type {(rungs: Rung[]) => Action}
 */
export const succeed = (rungs) =>
  sequence(
    update('puzzles', { step: 'solved' }),
    update('player', (player, { puzzles: { puzzle } }) => {
      if (!puzzle || player.counted.includes(puzzle.id)) return {};
      const counts = { solved: player.solved + 1, counted: remember(player.counted, puzzle.id) };
      if (isSettled(player, puzzle)) return counts;
      return puzzle.kind === 'mistake'
        ? { ...counts, mistakes: rescheduled(player, puzzle.game, (successes) => successes + 1) }
        : { ...counts, rung: rungOf(rungs, player).up };
    }),
  );

/** @type {(rungs: Rung[]) => Action} */
export const reveal = (rungs) => sequence(markFailed(rungs), update('puzzles', { ...IDLE, step: 'solution' }));

/**
 * Shows the next hint. The final hint reveals the move, so asking for that hint counts as failing the puzzle.
 * @type {(rungs: Rung[]) => Action}
 */
export const hint = (rungs) => (world, now) => {
  const turn = withHint(world.puzzles.turn);
  return sequence(update('puzzles', { turn }), ...(turn.hints === ALL_HINTS ? [markFailed(rungs)] : []))(world, now);
};

/** @type {(rungs: Rung[]) => Action} */
export const openChoices = (rungs) =>
  update('puzzles', (_, { player }) => ({
    dialog: {
      grade: rungOf(rungs, player).grade,
      choice: player.puzzles,
      isMoreOpen: false,
      copy: /** @type {const} */ ('untried'),
    },
  }));

/** @type {(rungs: Rung[], grade: number, choice: Player['puzzles']) => Action} */
export const choose = (rungs, grade, choice) =>
  sequence(
    update('player', (player) => ({
      puzzles: choice,
      rung: grade === rungOf(rungs, player).grade ? player.rung : rungs.findIndex((rung) => rung.grade === grade),
    })),
    nextPuzzle,
  );

/**
 * Queues all mistakes that `side` made in `game` as puzzles, and switches to the Puzzles view.
 * @type {(game: Game, side: Side) => Action}
 */
export const learnFrom = (game, side) =>
  sequence(
    update('player', (player) => {
      const { setup, growth } = player;
      const level = levelOf(setup.opponent.kind === 'fixed' ? setup.opponent.strength : growth.strength);
      return { unreviewed: withUnreviewed(player, { game, side, level, given: 0, isWhole: true }) };
    }),
    nextPuzzle,
    showView('puzzles'),
  );
