// The view Puzzles: wins to find, harder after successes and easier after failures.

/** @import { Side } from '../game/notation.js' */
/** @import { Progress, Puzzle, Puzzles } from '../state/puzzles.js' */
/** @import { World } from '../state/world.js' */
/** @import { Dialog, Screen, Tool } from '../ui/screen.js' */
/** @import { Seating } from './showing.js' */
import { isEngineThere } from '../engine/answers.js';
import * as engine from '../engine/commands.js';
import { cut, extend, moverIn, newGame, PERFECT } from '../game/notation.js';
import * as actions from '../state/puzzles.js';
import { ALL_HINTS } from '../state/turn.js';
import { changing } from '../state/world.js';
import { group, mainButton, note, radioCards, rulesGroup } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon, stars } from '../ui/pictures.js';
import { say } from '../words.js';
import { advice, BEAT_MS, beatLength, boardOf, crossedOut, punishment, whyItEnded, winnerOf } from './showing.js';
import { takeTurn } from './turn.js';

/** @typedef {Pick<Screen, 'board' | 'message' | 'next'>} Scene */

/**
 * @param {World} world
 * @returns {Screen}
 */
export function puzzlesScreen(world) {
  const { puzzle, step, dialog } = world.puzzles;
  const seating = seatingOf(world, puzzle ? moverIn(puzzle.game) : 'first');
  return {
    ...(puzzle ? STEPS[step](puzzle, world, seating) : seek(world.progress, seating)),
    rules: puzzle?.game.variant ?? world.progress.variant,
    tools: toolsOf(world.puzzles),
    dialog: dialog ? difficultyDialog(dialog) : undefined,
    isDamaged: puzzle !== null && engine.state(cut(puzzle.game, 0, ...puzzle.solution)) === null,
  };
}

/**
 * @param {World} world
 * @param {Side} solver
 * @returns {Seating}
 */
function seatingOf({ puzzles, progress, settings }, solver) {
  const { solved } = progress;
  const grade = puzzles.puzzle?.grade ?? actions.gradeOf(progress);
  const own = { picture: [icon('person'), h('b', {}, `✓ ${solved}`)], name: say('page_solved_count', { solved }) };
  const rival = { picture: [icon('puzzle'), stars(grade)], name: say('page_grade', { grade }) };
  const [first, second] = solver === 'first' ? [own, rival] : [rival, own];
  return { bottom: solver, seats: { first, second }, coordinates: settings.coordinates };
}

/**
 * @param {Puzzles} puzzles
 * @returns {Tool[]}
 */
function toolsOf({ puzzle, step, turn }) {
  const isOver = step === 'solved' || step === 'solution';
  const canHint = puzzle !== null && (step === 'find' || step === 'retry') && turn.hints < ALL_HINTS && isEngineThere();
  const canGoOn = puzzle !== null && isEngineThere();
  return [
    { icon: 'star', label: say('page_difficulty'), act: actions.openDifficulty },
    { icon: 'hint', label: say('page_hint'), act: canHint && actions.hint },
    { icon: 'eye', label: say('page_solution'), act: puzzle !== null && actions.reveal },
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
 * @param {Progress} progress
 * @param {Seating} seating
 * @returns {Scene}
 */
function seek(progress, seating) {
  const grade = actions.gradeOf(progress);
  const found = engine.puzzle(progress.variant, grade);
  const action =
    found && actions.pose({ game: newGame(progress.variant, found.sfen), solution: found.solution, grade });
  return {
    board: { ...seating, position: { turn: 'first', pieces: new Map() } },
    message:
      found === null
        ? { text: say('page_no_table'), mood: 'bad' }
        : { text: say('page_seeking_puzzle'), picture: icon('puzzle') },
    next: action ? { action } : undefined,
  };
}

/** @param {World} world */
const pupilOf = ({ settings }) => ({ level: PERFECT, squares: settings.coordinates });

/** @type {(puzzle: Puzzle, world: World, seating: Seating) => Scene} */
function find(puzzle, world, seating) {
  const { game, solution } = puzzle;
  const { step, turn } = world.puzzles;
  const { board, message } = takeTurn('puzzles', turn, game, actions.attempt, pupilOf(world));
  const moves = Math.ceil((solution.length - game.moves.length) / 2);
  const task = say(moves === 1 ? 'page_win_in_one' : 'page_win_in_many', { moves });
  const text = step === 'retry' ? `${say('page_try_another')} ${task}` : task;
  const nextHintCosts =
    message?.mood === 'hint' && turn.hints < ALL_HINTS && !actions.isSettled(world.progress, puzzle);
  return {
    board: boardOf(game, seating, board),
    message: message
      ? { ...message, remarks: [nextHintCosts && note(say('page_hint_costs'))] }
      : { text, picture: h('b', { class: 'goal' }, icon('crown'), String(moves)) },
  };
}

/** @type {Record<Puzzles['step'], (puzzle: Puzzle, world: World, seating: Seating) => Scene>} */
const STEPS = {
  find,
  retry: find,

  attempt(puzzle, world, seating) {
    const { game, solution } = puzzle;
    const { beat } = world.puzzles;
    const move = world.puzzles.move ?? solution[game.moves.length];
    const after = extend(game, move);
    const board = boardOf(after, seating);
    const state = engine.state(after);
    if (state && winnerOf(state) === moverIn(game)) return { board, next: { action: actions.succeed } };
    const judgement = state && engine.judge(game, move, pupilOf(world));
    if (!judgement) return { board, next: judgement === null ? { action: actions.takeBack } : undefined };
    const text = judgement.puzzle_text;
    if (move === solution[game.moves.length]) {
      return { board, message: { text, mood: 'good' }, next: { action: actions.defend, delay: BEAT_MS } };
    }
    const stillWins = (judgement.game_value ?? 0) > 0;
    if (!stillWins && !actions.isSettled(world.progress, puzzle)) return { board, next: { action: actions.spoil } };
    const line = punishment(game, judgement);
    const marks = stillWins || beat > 0 ? [] : [crossedOut(game, move)];
    return {
      board: boardOf(extend(after, ...(line ?? []).slice(0, beat)), seating, { marks, isImagined: beat > 0 }),
      message: { text, mood: stillWins ? 'hint' : 'bad' },
      next: line && {
        action: beat < line.length ? actions.advance : actions.takeBack,
        delay: beatLength(beat, line, text),
      },
    };
  },

  solved({ game, solution }, { puzzles }, seating) {
    const after = extend(game, puzzles.move ?? solution[game.moves.length]);
    const state = engine.state(after);
    return {
      board: boardOf(after, seating, { celebrates: true }),
      message: state ? { text: `${say('page_solved')} ${whyItEnded(state, moverIn(game))}`, mood: 'good' } : undefined,
    };
  },

  solution({ game, solution }, { puzzles: { beat } }, seating) {
    const shown = cut(game, 0, ...solution.slice(0, beat));
    return {
      board: boardOf(shown, seating, { marks: beat === 0 ? [advice(shown, solution[0])] : [] }),
      message: { text: say('page_watch_solution'), mood: 'hint', picture: icon('eye') },
      next: beat < solution.length ? { action: actions.advance, delay: BEAT_MS } : undefined,
    };
  },
};

/**
 * @param {NonNullable<Puzzles['dialog']>} choice
 * @returns {Dialog}
 */
function difficultyDialog(choice) {
  /** @param {Partial<typeof choice>} changes */
  const choose = (changes) => changing('puzzles', { dialog: { ...choice, ...changes } });
  /** @param {number} grade */
  const face = (grade) => [stars(grade), h('span', { class: 'unseen' }, say('page_grade', { grade }))];
  const grades = radioCards('grade', actions.GRADES, face, choice.grade, (grade) => choose({ grade }));
  return {
    title: say('page_puzzles'),
    content: [
      group(say('page_difficulty'), grades, true),
      note(say('page_ladder_note')),
      rulesGroup(choice.variant, (variant) => choose({ variant })),
    ],
    actions: [mainButton('play', say('page_start'), isEngineThere() && actions.chooseDifficulty(choice))],
    close: changing('puzzles', { dialog: null }),
  };
}
