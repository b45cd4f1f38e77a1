// The view Puzzles: wins and defences to find, and the player's own mistakes to mend.

/** @import { Judgement, Rung } from '../../engine/commands.js' */
/** @import { Game } from '../../game/notation.js' */
/** @import { Puzzle, Puzzles } from '../../state/puzzles.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Message, Screen, Tool } from '../../ui/screen.js' */
/** @import { Seating } from '../shared/game-display.js' */
import { engineStatus, isEngineThere } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { extend, moverIn } from '../../game/notation.js';
import * as actions from '../../state/puzzles.js';
import { gameAt } from '../../state/puzzles.js';
import { ALL_HINTS } from '../../state/turn.js';
import { note } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, stars } from '../../ui/pictures.js';
import { say } from '../../words.js';
import { playerSeat } from '../shared/players-dialog.js';
import { choicesDialog, followLink, seek } from './next-puzzle.js';
import {
  advice,
  BEAT_MS,
  beatLength,
  boardOf,
  crossedOut,
  punishment,
  whyItEnded,
  winnerOf,
} from '../shared/game-display.js';
import { takeTurn } from '../shared/move-input.js';

/** @typedef {Pick<Screen, 'board' | 'message' | 'next'>} Scene */
/** @typedef {{ world: World, puzzle: Puzzle, game: Game, seating: Seating, rungs: Rung[] | undefined }} Setting `game` has the moves found so far */

/**
 * @param {World} world
 * @returns {Screen}
 */
export function puzzlesScreen(world) {
  const { puzzles, player } = world;
  const link = world.page.puzzleLink;
  const { step, found, dialog } = puzzles;
  const puzzle = link === null ? puzzles.puzzle : null;
  const ladder = engine.ladder(player.puzzles.variant) ?? undefined;
  const seating = seatingOf(world, puzzle);
  const scene = puzzle
    ? STEPS[step]({ world, puzzle, game: gameAt(puzzle, found), seating, rungs: ladder?.rungs })
    : seeking(
        link === null ? ladder && seek(player, ladder) : world.page.dialog ? undefined : followLink(link),
        seating,
      );
  return {
    ...scene,
    rules: puzzle?.game.variant ?? player.puzzles.variant,
    tools: toolsOf({ ...puzzles, puzzle }, ladder?.rungs),
    dialog: dialog && ladder ? choicesDialog(puzzles, dialog, ladder) : undefined,
    isDamaged: puzzle !== null && engine.state(gameAt(puzzle, Infinity)) === null,
  };
}

/** @type {(world: World, puzzle: Puzzle | null) => Seating} */
function seatingOf({ player, settings }, puzzle) {
  const { solved } = player;
  const seat = playerSeat(player, h('b', {}, `✓ ${solved}`));
  const own = { ...seat, name: `${say('page_solved_count', { solved })}. ${seat.name}` };
  const rival = puzzle?.grade
    ? { picture: [icon('puzzle'), stars(puzzle.grade)], name: say('page_grade', { grade: puzzle.grade }) }
    : { picture: [icon(puzzle ? 'history' : 'puzzle')], name: say(puzzle ? 'page_from_a_game' : 'page_puzzles') };
  const solver = puzzle ? moverIn(puzzle.game) : 'first';
  const [first, second] = solver === 'first' ? [own, rival] : [rival, own];
  return { bottom: solver, seats: { first, second }, coordinates: settings.coordinates };
}

/** @type {(puzzles: Puzzles, rungs: Rung[] | undefined) => Tool[]} */
function toolsOf({ puzzle, step, turn }, rungs) {
  const isOver = step === 'solved' || step === 'solution';
  const canHint = puzzle !== null && (step === 'find' || step === 'retry') && turn.hints < ALL_HINTS && isEngineThere();
  const canGoOn = puzzle !== null && isEngineThere();
  return [
    { icon: 'star', label: say('page_difficulty'), act: !!rungs && actions.openChoices(rungs) },
    { icon: 'hint', label: say('page_hint'), act: canHint && !!rungs && actions.hint(rungs) },
    { icon: 'eye', label: say('page_solution'), act: puzzle !== null && !!rungs && actions.reveal(rungs) },
    {
      icon: 'next',
      label: say(isOver ? 'page_next' : 'page_skip'),
      act: canGoOn && actions.nextPuzzle,
      isMain: isOver,
    },
  ];
}

/**
 * On a first start this waits for the table.
 * @param {ReturnType<typeof seek>} action
 * @param {Seating} seating
 * @returns {Scene}
 */
function seeking(action, seating) {
  const cause = engineStatus.table.status === 'ready' ? 'page_no_such_puzzle' : 'page_no_table';
  return {
    board: { ...seating, position: { turn: 'first', pieces: new Map() } },
    message:
      action === null
        ? { text: say(cause), mood: 'bad' }
        : { text: say('page_seeking_puzzle'), picture: icon('puzzle') },
    next: action ? { action } : undefined,
  };
}

/** @param {Setting} setting */
const pupilOf = ({ world, puzzle }) => ({ level: puzzle.level, squares: world.settings.coordinates });

/** @type {(setting: Setting) => Message} */
function taskOf(setting) {
  const { world, game } = setting;
  const { kind, solution, played } = setting.puzzle;
  if (played) {
    // The picture says whether there is something to win, or to save.
    const missedWin = engine.judge(game, played, pupilOf(setting))?.missed_win;
    return { text: say('page_own_mistake'), picture: icon(missedWin ? 'crown' : 'shield') };
  }
  if (kind === 'defence') {
    const warning = engine.state(game)?.in_check ? `${say('page_in_check')} ` : '';
    return { text: warning + say('page_only_move'), picture: icon('shield') };
  }
  const moves = Math.ceil((solution.length - world.puzzles.found) / 2);
  const text = say(moves === 1 ? 'page_win_in_one' : 'page_win_in_many', { moves });
  return { text, picture: h('b', { class: 'goal' }, icon('crown'), String(moves)) };
}

/** @type {(setting: Setting) => Scene} */
function find(setting) {
  const { world, puzzle, game, seating } = setting;
  const { step, turn } = world.puzzles;
  const { board, message } = takeTurn('puzzles', turn, game, actions.attempt, pupilOf(setting));
  const marks = [...(puzzle.played ? [crossedOut(game, puzzle.played)] : []), ...(board.marks ?? [])];
  const task = taskOf(setting);
  const costs =
    message?.mood === 'hint' &&
    turn.hints < ALL_HINTS &&
    puzzle.kind !== 'mistake' &&
    !actions.isSettled(world.player, puzzle);
  return {
    board: boardOf(game, seating, { ...board, marks }),
    message: message
      ? { ...message, remarks: [costs && note(say('page_hint_costs'))] }
      : { ...task, text: step === 'retry' ? `${say('page_try_another')} ${task.text}` : task.text },
  };
}

/**
 * A move that is not the one, with what follows it.
 * @param {Setting} setting
 * @param {Judgement & { puzzle_text: string }} judgement
 * @param {Rung[]} rungs
 * @returns {Scene}
 */
function refute({ world, puzzle, game, seating }, judgement, rungs) {
  const { beat } = world.puzzles;
  const after = extend(game, judgement.move);
  const stillWins = puzzle.kind === 'win' && (judgement.game_value ?? 0) > 0;
  if (!stillWins && !actions.isSettled(world.player, puzzle)) {
    return { board: boardOf(after, seating), next: { action: actions.spoil(rungs) } };
  }
  const text = puzzle.kind === 'win' ? judgement.puzzle_text : judgement.text;
  const line = punishment(game, judgement);
  const marks = stillWins || beat > 0 ? [] : [crossedOut(game, judgement.move)];
  return {
    board: boardOf(extend(after, ...(line ?? []).slice(0, beat)), seating, { marks, isImagined: beat > 0 }),
    message: { text, mood: stillWins ? 'hint' : 'bad' },
    next: line && {
      action: beat < line.length ? actions.advance : actions.takeBack,
      delay: beatLength(beat, line, text),
    },
  };
}

/** @type {Record<Puzzles['step'], (setting: Setting) => Scene>} */
const STEPS = {
  find,
  retry: find,

  attempt(setting) {
    const { world, puzzle, game, seating, rungs } = setting;
    const right = puzzle.solution[world.puzzles.found];
    const move = world.puzzles.move ?? right;
    const board = boardOf(extend(game, move), seating);
    const state = engine.state(extend(game, move));
    const judgement = engine.judge(game, move, pupilOf(setting));
    if (judgement === null) return { board, next: { action: actions.takeBack } };
    if (!state || !judgement || !rungs) return { board };
    const isSolved = {
      win: winnerOf(state) === moverIn(game),
      defence: move === right,
      mistake: judgement.good_enough,
    }[puzzle.kind];
    if (isSolved) return { board, next: { action: actions.succeed(rungs) } };
    if (move !== right) return refute(setting, judgement, rungs);
    return {
      board,
      message: { text: judgement.puzzle_text, mood: 'good' },
      next: { action: actions.defend, delay: BEAT_MS },
    };
  },

  solved({ world: { puzzles }, puzzle, game, seating }) {
    const after = extend(game, puzzles.move ?? puzzle.solution[puzzles.found]);
    const state = engine.state(after);
    const how = state?.result
      ? whyItEnded(state, moverIn(game))
      : say(puzzle.kind === 'mistake' ? 'page_mended' : 'page_saved');
    return {
      board: boardOf(after, seating, { celebrates: true }),
      message: state ? { text: `${say('page_solved')} ${how}`, mood: 'good' } : undefined,
    };
  },

  solution({ world: { puzzles }, puzzle, seating }) {
    const { beat } = puzzles;
    const shown = gameAt(puzzle, beat);
    return {
      board: boardOf(shown, seating, { marks: beat === 0 ? [advice(shown, puzzle.solution[0])] : [] }),
      message: { text: say('page_watch_solution'), mood: 'hint', picture: icon('eye') },
      next: beat < puzzle.solution.length ? { action: actions.advance, delay: BEAT_MS } : undefined,
    };
  },
};
