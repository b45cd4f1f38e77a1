// The Lessons view, which teaches the rules through one-move tasks that the engine supplies. Pictures explain each
// task, so a child does not need to read. The same explanation is also shown as text.

/** @import { Stage, Task } from '../../engine/commands.js' */
/** @import { Game } from '../../game/notation.js' */
/** @import { Lessons, TaskPlace } from '../../state/lessons.js' */
/** @import { Player } from '../../state/player.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Child } from '../../ui/dom.js' */
/** @import { Icon } from '../../ui/pictures.js' */
/** @import { Board, Dialog, Screen, Tool } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import * as actions from '../../actions/lessons.js';
import * as engine from '../../engine/commands.js';
import { ANIMALS, extend, newGame, origin, readSfen, target } from '../../game/notation.js';
import { tasksDone } from '../../state/lessons.js';
import { withHint } from '../../state/turn.js';
import { update, showView } from '../../state/world.js';
import { h } from '../../ui/dom.js';
import { icon, stars, tile } from '../../ui/pictures.js';
import { sentences, t } from '../../words.js';
import { boardOf, crossedOut, LINE_STEP_MS, threatArrow } from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';
import { playerSeat } from '../shared/players-dialog.js';

/** @typedef {Pick<Screen, 'board' | 'message' | 'next'>} Scene */
/** @typedef {{ stage: Stage, task: Task, at: TaskPlace, game: Game, layout: BoardLayout }} Context */

/**
 * The message id and the icon of each stage (lesson). A stage without an icon shows the animal that it is named after.
 * @type {Record<string, { words: string, icon?: Icon }>}
 */
const STAGES = {
  chick: { words: 'page_lesson_chick' },
  giraffe: { words: 'page_lesson_giraffe' },
  elephant: { words: 'page_lesson_elephant' },
  lion: { words: 'page_lesson_lion' },
  capture: { words: 'page_lesson_capture', icon: 'net' },
  hen: { words: 'page_lesson_hen' },
  drop: { words: 'page_lesson_drop', icon: 'save' },
  catch: { words: 'page_lesson_catch', icon: 'crown' },
  save: { words: 'page_lesson_save', icon: 'warning' },
  guard: { words: 'page_lesson_guard', icon: 'shield' },
  try: { words: 'page_lesson_try', icon: 'flag' },
  stop_try: { words: 'page_lesson_stop_try', icon: 'no-flag' },
  trap: { words: 'page_lesson_trap', icon: 'lock' },
};
/**
 * The icon that marks the target square, for each kind of goal.
 * @type {Record<Task['goal'], Icon>}
 */
const STICKERS = { reach: 'star', catch: 'star', save: 'star', guard: 'shield', try: 'flag', trap: 'lock' };
/** After this many wrong moves or taps in a task, an icon of a hand points at the solution, even without a hint. */
const SLIPS_BEFORE_POINTER = 2;

/**
 * @param {World} world
 * @returns {Screen}
 */
export function lessonsScreen({ lessons, player, settings }) {
  const { variant } = player.setup;
  const stages = engine.lessons(variant)?.stages;
  const { at } = lessons;
  const stage = at && stages?.[at.stage];
  const task = at && stage?.tasks[at.task];
  const progressPicture = stage ? [stars(tasksDone(stage, player), stage.tasks.length)] : [];
  const seats = {
    first: playerSeat(player),
    second: { picture: progressPicture, name: stage ? progressIn(stage, player) : t('page_lessons') },
  };
  /** @type {BoardLayout} */
  const layout = { bottom: 'first', seats, coordinates: settings.coordinates };
  /** @type {Tool} */
  const play = { icon: 'play', label: t('page_play_instead'), act: showView('play') };
  if (!stages || !at || !stage || !task) {
    const board = { ...layout, position: { turn: layout.bottom, pieces: new Map() } };
    return {
      board,
      rules: variant,
      tools: [play],
      next: stages ? { action: actions.goTo(firstUndone(stages, player)) } : undefined,
    };
  }
  const isStageDone = lessons.step === 'right' && at.task === stage.tasks.length - 1;
  const isLast = at.stage === stages.length - 1;
  const showsPointer = at.task === 0 || lessons.slips >= SLIPS_BEFORE_POINTER || lessons.turn.hints > 0;
  const context = { stage, task, at, game: newGame(variant, task.sfen), layout };
  return {
    ...(lessons.step === 'find' ? find(context, lessons, showsPointer) : STEPS[lessons.step](context, lessons)),
    ...(lessons.isMapOpen && { next: undefined }),
    rules: variant,
    caption: `${at.stage + 1}/${stages.length}`,
    tools: [
      { icon: 'map', label: t('page_all_lessons'), act: update('lessons', { isMapOpen: true }) },
      {
        icon: 'hand',
        label: t('page_show_me'),
        act: lessons.step === 'find' && !showsPointer && update('lessons', { turn: withHint(lessons.turn) }),
      },
      { ...play, isMain: isStageDone && isLast },
      {
        icon: 'next',
        label: t('page_next'),
        act: isStageDone && !isLast && actions.goTo({ stage: at.stage + 1, task: 0 }),
        isMain: isStageDone && !isLast,
      },
    ],
    dialog: lessons.isMapOpen ? mapDialog(stages, player, at) : undefined,
  };
}

/** @type {(stage: Stage, player: Player) => string} */
const progressIn = (stage, player) =>
  t('page_tasks_done', { done: tasksDone(stage, player), tasks: stage.tasks.length });

/** @type {(stages: Stage[], player: Player) => TaskPlace} */
function firstUndone(stages, player) {
  const stage = stages.findIndex((stage) => tasksDone(stage, player) < stage.tasks.length);
  return stage < 0 ? { stage: 0, task: 0 } : { stage, task: tasksDone(stages[stage], player) };
}

/** @type {(stage: Stage) => Child} */
function pictureOf({ name }) {
  const animal = ANIMALS.find((animal) => animal === name);
  return animal ? tile({ side: 'first', animal }) : icon(STAGES[name].icon ?? 'star');
}

/** @type {(task: Task) => NonNullable<Board['stickers']>} */
function goalStickers({ sfen, square, goal, threat }) {
  if (square) return [{ place: square, icon: STICKERS[goal] }];
  // If the opponent's threatened move captures nothing, it is a try: a win by moving the lion to the far rank. The
  // threat's arrow alone would not show that, so the target square gets a flag icon.
  return threat && !readSfen(sfen).pieces.has(target(threat)) ? [{ place: target(threat), icon: 'flag' }] : [];
}

/**
 * Returns the board and message that are shown while the player looks for the move that solves the task.
 * @type {(context: Context, lessons: Lessons, showsPointer: boolean) => Scene}
 */
function find({ stage, task, at, game, layout }, { turn }, showsPointer) {
  /** @param {string} move */
  const judge = (move) =>
    task.solutions.includes(move) ? actions.solve(move, stage.name, at.task) : actions.slip(move);
  const { board, message } = moveInput('lessons', turn, game, judge, { onMistap: actions.mistap });
  // If the selected piece can solve the task, the hand icon points at the square to move to. Otherwise the icon points
  // at the piece to pick up.
  const begun = task.solutions.find((move) => origin(move, 'first') === turn.selected);
  const pointer = {
    place: begun ? target(begun) : origin(task.solutions[0], 'first'),
    icon: /** @type {const} */ ('hand'),
  };
  const marks = task.threat ? [threatArrow(game, task.threat)] : [];
  return {
    board: boardOf(game, layout, {
      ...board,
      marks,
      stickers: [...goalStickers(task), ...(showsPointer ? [pointer] : [])],
    }),
    message: message ?? { text: t(STAGES[stage.name].words), picture: pictureOf(stage) },
  };
}

/** @type {Record<'wrong' | 'right', (context: Context, lessons: Lessons) => Scene>} */
const STEPS = {
  wrong({ task, game, layout }, { move: made, beat }) {
    const move = made && made in task.follows ? made : undefined;
    if (!move) return { board: boardOf(game, layout), next: { action: actions.takeBack } };
    const line = task.follows[move];
    const more = beat === 0 ? { marks: [crossedOut(game, move)] } : { isHypothetical: true };
    const stickers = line.length === 0 ? goalStickers(task) : [];
    return {
      board: boardOf(extend(game, move, ...line.slice(0, beat)), layout, { ...more, stickers }),
      message: { text: t(line.length > 0 ? 'page_see_what_follows' : 'page_not_that_move'), mood: 'bad' },
      next:
        beat < line.length
          ? { action: actions.advance, delay: LINE_STEP_MS }
          : { action: actions.takeBack, delay: 2 * LINE_STEP_MS },
    };
  },

  right({ stage, task, at, game, layout }, { move }) {
    const isLast = at.task === stage.tasks.length - 1;
    const made = task.solutions.find((solution) => solution === move) ?? task.solutions[0];
    return {
      board: boardOf(extend(game, made), layout, { celebrates: isLast }),
      message: { text: t(isLast ? 'page_stage_done' : 'page_well_done'), mood: 'good' },
      next: isLast ? undefined : { action: actions.goTo({ ...at, task: at.task + 1 }), delay: 1.5 * LINE_STEP_MS },
    };
  },
};

/** @type {(stages: Stage[], player: Player, at: TaskPlace) => Dialog} */
function mapDialog(stages, player, at) {
  const cards = stages.map((stage, index) => {
    const done = tasksDone(stage, player);
    const label = `${index + 1}. ${sentences(t(STAGES[stage.name].words), progressIn(stage, player))}`;
    const act = actions.goTo({ stage: index, task: done % stage.tasks.length });
    return h(
      'button',
      { 'aria-label': label, 'aria-current': index === at.stage && 'true', act },
      pictureOf(stage),
      stars(done, stage.tasks.length),
    );
  });
  return {
    title: t('page_lessons'),
    content: [h('div', { class: 'stages' }, ...cards)],
    close: update('lessons', { isMapOpen: false }),
  };
}
