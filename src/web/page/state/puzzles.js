// The state of the Puzzles view: this tab's puzzle, and the actions that update the player's progress.

/** @import { Rung } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Player } from './player.js' */
/** @import { Turn } from './turn.js' */
/** @import { Action } from './world.js' */
import { extend, isGame, isMove, PERFECT } from '../game/notation.js';
import { isCount, isBoolean, listOf, oneOf, orNull, shape, upTo } from '../game/shape.js';
import { rescheduled } from './mistakes.js';
import { levelOf } from './opponents.js';
import { isPuzzleChoice, remember, withUnreviewed } from './player.js';
import { ALL_HINTS, isTurn, NEW_TURN, withHint } from './turn.js';
import { update, sequence, showView } from './world.js';

/**
 * @typedef {object} Puzzle
 * @property {number} id the time at which the puzzle was first shown
 * @property {'win' | 'defence' | 'mistake'} kind `mistake` means that the player must improve on a bad move from a game
 * @property {Game} game the game that leads to the puzzle's position
 * @property {string[]} solution the moves of both sides. If `kind` is `mistake`, it is a single good move, and other
 *   moves may be accepted too.
 * @property {number} grade the difficulty from 1 to 5, or 0 if `kind` is `mistake`
 * @property {string | null} played the bad move that was played in the game, if `kind` is `mistake`
 * @property {number} level the level at which the coach judges the player's moves
 */
/**
 * @typedef {object} Puzzles
 * @property {Puzzle | null} puzzle `null` while the next puzzle is being fetched
 * @property {number} found how many plies of the solution have been played
 * @property {'find' | 'retry' | 'attempt' | 'solved' | 'solution'} step
 * @property {string | null} move the move that is being judged, or that solved the puzzle
 * @property {number} beat how many moves of an animated line (a refutation or the solution) have been shown so far
 * @property {Turn} turn
 * @property {{ grade: number, choice: Player['puzzles'], isMoreOpen: boolean,
 *   copy: 'untried' | 'done' | 'failed' } | null} dialog
 */

export const GRADES = [1, 2, 3, 4, 5];

/** @type {Pick<Puzzles, 'step' | 'move' | 'beat' | 'turn'>} */
const IDLE = { step: 'find', move: null, beat: 0, turn: NEW_TURN };

/** @type {Puzzles} */
export const INITIAL_PUZZLES = { puzzle: null, found: 0, ...IDLE, dialog: null };

const hasPuzzlesFields = shape({
  puzzle: orNull(
    shape({
      id: isCount,
      kind: oneOf(['win', 'defence', 'mistake']),
      game: isGame,
      solution: listOf(isMove),
      grade: upTo(GRADES.length),
      played: orNull(isMove),
      level: upTo(PERFECT),
    }),
  ),
  found: isCount,
  step: oneOf(['find', 'retry', 'attempt', 'solved', 'solution']),
  move: orNull(isMove),
  beat: isCount,
  turn: isTurn,
  dialog: orNull(shape({ grade: oneOf(GRADES), choice: isPuzzleChoice, isMoreOpen: isBoolean })),
});

/** @param {any} state */
export const isPuzzles = (state) =>
  hasPuzzlesFields(state) && state.found % 2 === 0 && state.found < (state.puzzle?.solution.length ?? 1);

/**
 * Returns the puzzle's game after the first `found` plies of its solution.
 * @type {(puzzle: Puzzle, found: number) => Game}
 */
export const gameAt = ({ game, solution }, found) => extend(game, ...solution.slice(0, found));

/** @type {(rungs: Rung[], player: Player) => Rung} */
export const rungOf = (rungs, { rung }) => rungs[Math.min(rung, rungs.length - 1)];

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
 * Returns whether the puzzle has already been recorded as solved or failed. A puzzle may change the player's difficulty
 * rating (`rung`) only once.
 * @type {(player: Player, puzzle: Puzzle) => boolean}
 */
export const isSettled = ({ counted, spoilt }, { id }) => counted.includes(id) || spoilt.includes(id);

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
