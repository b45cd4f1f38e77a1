// The Puzzles view: the player finds a win, finds a defence, or corrects a mistake from an earlier game.

/** @import { Judgement, Rung } from '../../engine/commands.js' */
/** @import { Game } from '../../game/notation.js' */
/** @import { Puzzle, Puzzles } from '../../state/puzzles.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Message, Screen, Tool } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import * as actions from '../../actions/puzzles.js';
import { engineStatus, isEngineAvailable } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { extend, moverIn } from '../../game/notation.js';
import { gameAt, isSettled } from '../../state/puzzles.js';
import { ALL_HINTS } from '../../state/turn.js';
import { note } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, stars } from '../../ui/pictures.js';
import { sentences, t } from '../../words.js';
import {
  adviceArrow,
  boardOf,
  crossedOut,
  LINE_STEP_MS,
  refutationLine,
  stepDelay,
  warningOf,
  whyItEnded,
  winnerOf,
} from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';
import { playerSeat } from '../shared/players-dialog.js';
import { choicesDialog } from './choices-dialog.js';
import { followLink, nextPuzzleAction } from './next-puzzle.js';
import { sheetScene } from './sheet-dialog.js';

/** @typedef {Pick<Screen, 'board' | 'message' | 'next'>} Scene */
/**
 * The data that each step of a puzzle needs. `game` includes the moves of the solution found so far.
 * @typedef {{ world: World, puzzle: Puzzle, game: Game, layout: BoardLayout, rungs: Rung[] | undefined }} Context
 */

/**
 * @param {World} world
 * @returns {Screen}
 */
export function puzzlesScreen(world) {
  const { puzzles, player } = world;
  const link = world.page.puzzleLink;
  const { step, found, dialog } = puzzles;
  const puzzle = link === null ? puzzles.puzzle : null;
  const ladder = engine.ladder(player.setup.variant) ?? undefined;
  const layout = layoutOf(world, puzzle);
  const scene = puzzle
    ? STEPS[step]({ world, puzzle, game: gameAt(puzzle, found), layout, rungs: ladder?.rungs })
    : loadingScene(
        link === null ? ladder && nextPuzzleAction(player, ladder) : world.page.dialog ? undefined : followLink(link),
        layout,
      );
  return {
    ...scene,
    rules: puzzle?.game.variant ?? player.setup.variant,
    tools: toolsOf({ ...puzzles, puzzle }, ladder?.rungs),
    ...(dialog &&
      ladder &&
      (dialog.sheet
        ? sheetScene(player, dialog, dialog.sheet, ladder)
        : { dialog: choicesDialog(world, dialog, ladder) })),
    isIllegal: puzzle !== null && engine.state(gameAt(puzzle, Infinity)) === null,
  };
}

/** @type {(world: World, puzzle: Puzzle | null) => BoardLayout} */
function layoutOf({ player, settings }, puzzle) {
  const { solved } = player;
  const seat = playerSeat(player, h('b', {}, `✓ ${solved}`));
  const own = { ...seat, name: `${t('page_solved_count', { solved })}. ${seat.name}` };
  const opponentSeat = puzzle?.grade
    ? { picture: [icon('puzzle'), stars(puzzle.grade)], name: t('page_grade', { grade: puzzle.grade }) }
    : { picture: [icon(puzzle ? 'history' : 'puzzle')], name: t(puzzle ? 'page_from_a_game' : 'page_puzzles') };
  const solver = puzzle ? moverIn(puzzle.game) : 'first';
  const [first, second] = solver === 'first' ? [own, opponentSeat] : [opponentSeat, own];
  return { bottom: solver, seats: { first, second }, coordinates: settings.coordinates };
}

/** @type {(puzzles: Puzzles, rungs: Rung[] | undefined) => Tool[]} */
function toolsOf({ puzzle, step, turn }, rungs) {
  const isOver = step === 'solved' || step === 'solution';
  const canHint =
    puzzle !== null && (step === 'find' || step === 'retry') && turn.hints < ALL_HINTS && isEngineAvailable();
  const canGoOn = puzzle !== null && isEngineAvailable();
  return [
    { icon: 'star', label: t('page_difficulty'), act: !!rungs && actions.openChoices(rungs) },
    { icon: 'hint', label: t('page_hint'), act: canHint && !!rungs && actions.hint(rungs) },
    { icon: 'eye', label: t('page_solution'), act: puzzle !== null && !!rungs && actions.reveal(rungs) },
    {
      icon: 'next',
      label: t(isOver ? 'page_next' : 'page_skip'),
      act: canGoOn && actions.nextPuzzle,
      isMain: isOver,
    },
  ];
}

/**
 * Returns an empty board to show while the next puzzle is fetched. On the first visit, the fetch may have to wait for
 * the tablebase to be built.
 * @param {ReturnType<typeof nextPuzzleAction>} action the result of `nextPuzzleAction`. `null` shows an error message.
 * @param {BoardLayout} layout
 * @returns {Scene}
 */
function loadingScene(action, layout) {
  const cause = engineStatus.table.status === 'ready' ? 'page_no_such_puzzle' : 'page_no_table';
  return {
    board: { ...layout, position: { turn: 'first', pieces: new Map() } },
    message:
      action === null ? { text: t(cause), mood: 'bad' } : { text: t('page_seeking_puzzle'), picture: icon('puzzle') },
    next: action ? { action } : undefined,
  };
}

/** @param {Context} context */
const coachOptionsOf = ({ world, puzzle }) => ({ level: puzzle.level, squares: world.settings.coordinates });

/**
 * Returns whether the puzzle asks for a win or for a defence. A mistake asks for a win if it missed one.
 * @param {Context} context
 */
function aimOf(context) {
  const { kind, played } = context.puzzle;
  if (kind !== 'mistake') return kind;
  return engine.judge(context.game, played ?? '', coachOptionsOf(context))?.missed_win ? 'win' : 'defence';
}

/** @type {(context: Context) => Message} */
function taskOf(context) {
  const { world, game } = context;
  const { kind, solution, played } = context.puzzle;
  // A crown shows that there is a win to find, and a shield that there is a loss to avoid.
  if (played) return { text: t('page_own_mistake'), picture: icon(aimOf(context) === 'win' ? 'crown' : 'shield') };
  if (kind === 'defence') {
    const warning = warningOf(game);
    return { text: sentences(warning?.text, t('page_only_move')), picture: icon('shield') };
  }
  const moves = Math.ceil((solution.length - world.puzzles.found) / 2);
  const text = t(moves === 1 ? 'page_win_in_one' : 'page_win_in_many', { moves });
  return { text, picture: h('b', { class: 'goal' }, icon('crown'), String(moves)) };
}

/** @type {(context: Context) => Scene} */
function find(context) {
  const { world, puzzle, game, layout } = context;
  const { step, turn } = world.puzzles;
  const coachOptions = { ...coachOptionsOf(context), task: aimOf(context) };
  const { board, message } = moveInput('puzzles', turn, game, actions.attempt, { coachOptions });
  const warning = coachOptions.task === 'defence' ? warningOf(game) : undefined;
  const shown = (board.marks ?? warning?.marks ?? []).filter(
    ({ move, isCrossed }) => !(isCrossed && move === puzzle.played),
  );
  const marks = [...(puzzle.played ? [crossedOut(game, puzzle.played)] : []), ...shown];
  const task = taskOf(context);
  const warnsOfNextHint =
    message?.mood === 'hint' && turn.hints < ALL_HINTS && puzzle.kind !== 'mistake' && !isSettled(world.player, puzzle);
  return {
    board: boardOf(game, layout, { ...board, marks, stickers: warning?.stickers }),
    message: message
      ? { ...message, remarks: [warnsOfNextHint && note(t('page_hint_costs'))] }
      : { ...task, text: sentences(step === 'retry' && t('page_try_another'), task.text) },
  };
}

/**
 * Returns the screen after a move that is not the solution. It shows the coach's explanation, and animates the moves
 * that punish the player's move. The puzzle counts as failed, unless the move still wins but more slowly. Before the
 * table is ready, a move that might win slowly does not count as a failure either.
 * @param {Context} context
 * @param {Judgement & { puzzle_text: string }} judgement
 * @param {Rung[]} rungs
 * @returns {Scene}
 */
function refute({ world, puzzle, game, layout }, judgement, rungs) {
  const { beat } = world.puzzles;
  const after = extend(game, judgement.move);
  const value = judgement.value ?? judgement.bound;
  const stillWins = puzzle.kind === 'win' && (value ?? 0) > 0;
  const mightWin = stillWins || (puzzle.kind === 'win' && value === undefined);
  if (!mightWin && !isSettled(world.player, puzzle)) {
    return { board: boardOf(after, layout), next: { action: actions.markFailed(rungs) } };
  }
  const text = puzzle.kind === 'win' ? judgement.puzzle_text : judgement.text;
  const line = refutationLine(game, judgement);
  const marks = stillWins || beat > 0 ? [] : [crossedOut(game, judgement.move)];
  return {
    board: boardOf(extend(after, ...(line ?? []).slice(0, beat)), layout, { marks, isHypothetical: beat > 0 }),
    message: { text, mood: stillWins ? 'hint' : 'bad' },
    next: line && {
      action: beat < line.length ? actions.advance : actions.takeBack,
      delay: stepDelay(beat, line, text),
    },
  };
}

/** @type {Record<Puzzles['step'], (context: Context) => Scene>} */
const STEPS = {
  find,
  retry: find,

  attempt(context) {
    const { world, puzzle, game, layout, rungs } = context;
    const right = puzzle.solution[world.puzzles.found];
    const move = world.puzzles.move ?? right;
    const board = boardOf(extend(game, move), layout);
    const state = engine.state(extend(game, move));
    const judgement = engine.judge(game, move, coachOptionsOf(context));
    if (judgement === null) return { board, next: { action: actions.takeBack } };
    if (!state || !judgement || !rungs) return { board };
    const isSolved = {
      win: winnerOf(state) === moverIn(game),
      defence: move === right,
      mistake: judgement.good_enough,
    }[puzzle.kind];
    if (isSolved) return { board, next: { action: actions.succeed(rungs) } };
    if (move !== right) return refute(context, judgement, rungs);
    return {
      board,
      message: { text: judgement.puzzle_text, mood: 'good' },
      next: { action: actions.defend, delay: LINE_STEP_MS },
    };
  },

  solved({ world: { puzzles }, puzzle, game, layout }) {
    const after = extend(game, puzzles.move ?? puzzle.solution[puzzles.found]);
    const state = engine.state(after);
    const how = state?.result
      ? whyItEnded(state, moverIn(game))
      : t(puzzle.kind === 'mistake' ? 'page_mended' : 'page_saved');
    return {
      board: boardOf(after, layout, { celebrates: true }),
      message: state ? { text: sentences(t('page_solved'), how), mood: 'good' } : undefined,
    };
  },

  solution({ world: { puzzles }, puzzle, layout }) {
    const { beat } = puzzles;
    const shown = gameAt(puzzle, beat);
    return {
      board: boardOf(shown, layout, { marks: beat === 0 ? [adviceArrow(shown, puzzle.solution[0])] : [] }),
      message: { text: t('page_watch_solution'), mood: 'hint', picture: icon('eye') },
      next: beat < puzzle.solution.length ? { action: actions.advance, delay: LINE_STEP_MS } : undefined,
    };
  },
};
