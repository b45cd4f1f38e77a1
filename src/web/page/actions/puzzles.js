// The actions of the Puzzles view. They also update the player's progress.

/** @import { PracticeMistake, Rung } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Unreviewed } from '../state/player.js' */
/** @import { ChoicesDialog, Puzzle } from '../state/puzzles.js' */
/** @import { Action } from '../state/world.js' */
import { cut } from '../game/notation.js';
import { checksum } from '../game/shape.js';
import { MAX_MISTAKES, rescheduled, withMistakes } from '../state/mistakes.js';
import { levelOf } from '../state/opponents.js';
import { ownLevel, remember, withUnreviewed } from '../state/player.js';
import { IDLE, INITIAL_PUZZLES, isSettled, puzzleKey, rungOf } from '../state/puzzles.js';
import { ALL_HINTS, withHint } from '../state/turn.js';
import { update, sequence, notify, showView } from '../state/world.js';
import { chooseRules } from './page.js';

const MAX_MISTAKES_PER_GAME = 3;

/**
 * Shows a puzzle, and records that the player has seen it.
 * @type {(puzzle: Puzzle) => Action}
 */
const show = (puzzle) =>
  sequence(
    update('puzzles', ({ dialog }) => ({ ...INITIAL_PUZZLES, dialog, puzzle })),
    update('player', (player) => ({
      posed: player.posed + (isSettled(player, puzzle) ? 0 : 1),
      seen: remember(player.seen, puzzleKey(puzzle)),
    })),
  );

/**
 * Shows a new puzzle, or the puzzle of a link. If the player has solved or failed it before, it does not count again.
 * @type {(puzzle: Omit<Puzzle, 'id'>) => Action}
 */
export const pose = (puzzle) => show({ ...puzzle, id: puzzleKey(puzzle) });

/**
 * Shows one of the player's own mistakes that is due. Its next repetition is scheduled right away, so that it is shown
 * again even if the player skips it.
 * @type {(puzzle: Omit<Puzzle, 'id'>) => Action}
 */
export const repeat = (puzzle) => (world, now) =>
  sequence(
    show({ ...puzzle, id: now }),
    update('player', (player) => ({ mistakes: rescheduled(player, puzzle.game, (successes) => successes) })),
  )(world, now);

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
      // The key is stored too, so that the link to a repeated mistake does not count as another solved puzzle.
      const counts = { solved: player.solved + 1, counted: remember(player.counted, puzzle.id, puzzleKey(puzzle)) };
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
      variant: player.setup.variant,
      sheet: null,
      isMoreOpen: false,
      copy: /** @type {const} */ ('untried'),
    },
  }));

/** @type {(changes: Partial<ChoicesDialog>) => Action} */
export const changeDialog = (changes) =>
  update('puzzles', ({ dialog }) => ({ dialog: dialog && { ...dialog, ...changes } }));

/** @type {(rungs: Rung[], dialog: Pick<ChoicesDialog, 'grade' | 'choice' | 'variant'>) => Action} */
export const choose = (rungs, { grade, choice, variant }) =>
  sequence(
    chooseRules(variant),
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
      const { opponent } = player.setup;
      const level = opponent.kind === 'fixed' ? levelOf(opponent.strength) : ownLevel(player);
      return { unreviewed: withUnreviewed(player, { game, side, level, given: 0, isWhole: true }) };
    }),
    nextPuzzle,
    showView('puzzles'),
  );

/**
 * Turns the mistakes in a queued game into puzzles, and removes that game from the queue.
 *
 * From a game that the player has finished, it takes the mistake that lost the game, and then the easiest mistakes that
 * differ from each other. If the user asked for a whole game's mistakes, it takes every blunder too, however hard.
 * @param {Unreviewed} unreviewed
 * @param {PracticeMistake[]} practice the player's mistakes in that game, as the engine's review lists them
 * @returns {Action}
 */
export const collectMistakes = (unreviewed, practice) => (world, now) => {
  const rest = world.player.unreviewed.filter((other) => checksum(other) !== checksum(unreviewed));
  const { game, level, given, isWhole } = unreviewed;
  const own = practice.filter(({ ply }) => ply > given);
  const wanted = own.filter(
    (mistake) =>
      mistake.lost_game ||
      (isWhole
        ? mistake.level === level || mistake.verdict === 'blunder'
        : mistake.level === level && !mistake.repeated),
  );
  const chosen = !isWhole ? wanted.slice(0, MAX_MISTAKES_PER_GAME) : wanted.length > 0 ? wanted : own.slice(0, 1);
  // The newest mistake in the player's list is shown first, so the order is reversed.
  const found = chosen
    .toReversed()
    .map(({ ply, level }) => ({ game: cut(game, ply - 1), played: game.moves[ply - 1], level }));
  const store = update('player', ({ mistakes }) => ({ unreviewed: rest, mistakes: withMistakes(mistakes, found) }));
  const notice =
    found.length > MAX_MISTAKES ? 'page_many_mistakes' : isWhole && found.length === 0 && 'page_no_mistakes';
  return (notice ? sequence(store, notify({ id: notice })) : store)(world, now);
};
