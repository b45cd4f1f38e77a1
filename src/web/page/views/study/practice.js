// The screen of the Study view while the user practises. It shows no value, and none of the moves ahead.

/** @import { Values } from '../../engine/commands.js' */
/** @import { Game } from '../../game/notation.js' */
/** @import { Practice } from '../../state/practice.js' */
/** @import { World } from '../../state/world.js' */
/** @import { Screen, Tool } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import * as actions from '../../actions/practice.js';
import { openCourse, request } from '../../actions/study.js';
import { isEngineAvailable } from '../../engine/answers.js';
import * as engine from '../../engine/commands.js';
import { extend, other, PERFECT } from '../../game/notation.js';
import { gameAlong } from '../../game/record.js';
import { childrenIn, parentOf, pathTo } from '../../game/tree.js';
import { nextChapter } from '../../state/course.js';
import { isKnown, knowledgeOf, questionsOf } from '../../state/practice.js';
import { COURSE_UPLOAD } from '../../state/study.js';
import { button, row } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { icon, lionTile } from '../../ui/pictures.js';
import { sentences, sideName, t } from '../../words.js';
import {
  adviceArrow,
  boardOf,
  crossedOut,
  LINE_STEP_MS,
  REFUTATION_PLIES,
  stepDelay,
  winnerOf,
} from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';
import { chapterRequest, requestImport } from './open-record.js';
import { recordInfo } from './panel.js';

/** @typedef {Pick<Screen, 'board' | 'message' | 'next'>} Scene */
/** @typedef {{ world: World, practice: Practice, game: Game, layout: BoardLayout }} Context */

/**
 * @param {World} world
 * @param {Practice} practice
 * @param {BoardLayout} layout
 * @returns {Screen}
 */
export function practiceScreen(world, practice, layout) {
  const { study } = world;
  const { side, from, step } = practice;
  const game = gameAlong(study, pathTo(study.tree, study.at));
  const isChapter = study.origin?.upload === COURSE_UPLOAD;
  const [isDone, isAsking] = [step === 'done', step === 'find' || step === 'retry'];
  /** @type {Tool[]} */
  const tools = [
    { icon: 'study', label: t('page_stop_practice'), act: actions.stopPractice },
    { icon: 'again', label: t('page_from_the_start'), act: actions.startPractice(side, from) },
    { icon: 'eye', label: t('page_solution'), act: isAsking && actions.reveal },
    {
      icon: 'next',
      label: t(isDone || step === 'right' ? 'page_next' : 'page_skip'),
      act: isDone ? nextExercise(world) : step !== 'attempt' && actions.proceed,
      isMain: isDone,
    },
  ];
  const lastButton = isChapter
    ? button('cup', t('page_course'), openCourse)
    : button(
        'flip',
        t('page_practise_side', { side: sideName(other(side)) }),
        actions.startPractice(other(side), from),
      );
  return {
    ...STEPS[step]({ world, practice, game, layout }),
    rules: study.variant,
    caption: t('page_practise'),
    tools,
    panel: [recordInfo(world), row(lastButton)],
    isIllegal: engine.state(game) === null,
  };
}

/**
 * Returns the action that opens the next chapter of the course, or the next game of the study's file.
 * @param {World} world
 */
function nextExercise({ study: { origin, variant }, file, player }) {
  if (!origin || !isEngineAvailable()) return false;
  if (origin.upload === COURSE_UPLOAD) {
    const chapters = engine.course(variant)?.chapters;
    return !!chapters && request(chapterRequest(variant, nextChapter(chapters, variant, player)));
  }
  const { upload, reading, games } = origin;
  return (
    upload === file.id && reading.game < games && requestImport(upload, { ...reading, game: reading.game + 1 }, true)
  );
}

/**
 * Returns the children of the current node whose moves keep the result. A study of a real game has other moves too.
 * @type {(world: World, values: Values) => number[]}
 */
const soundChildren = ({ study: { tree, at } }, { moves }) =>
  childrenIn(tree)[at].filter((child) =>
    moves.some(({ move, verdict }) => move === tree[child].move && verdict !== 'blunder'),
  );

/** @type {(comment: string | undefined) => NonNullable<Screen['message']>['remarks']} */
const remarksOf = (comment) => [comment && h('p', { class: 'comment' }, comment)];

/** @type {(context: Context) => Scene} */
function find({ world, practice: { step, side, from, passed }, game, layout }) {
  const { tree, at, turn } = world.study;
  // A record may go on after its game has ended in a draw by repetition.
  if (engine.state(game)?.result) return { board: boardOf(game, layout), next: { action: actions.proceed } };
  const { board, message } = moveInput('study', turn, game, actions.attempt);
  const values = (step === 'other' || step === 'shown') && engine.values(game);
  const answer = values && (tree[soundChildren(world, values)[0]]?.move ?? values.moves[0].move);
  const text = {
    other: t('page_also_good'),
    shown: t('page_play_this'),
    retry: t('page_try_another'),
  }[/** @type {string} */ (step)];
  // The comment on the person's last move stays in view. The comment on the reply could give the answer away.
  const lastOwn = parentOf(tree, at);
  const comment =
    at === from
      ? game.moves.length === 0 && tree[at].comment
      : passed.includes(parentOf(tree, lastOwn)) && tree[lastOwn].comment;
  return {
    board: boardOf(game, layout, { ...board, marks: answer ? [adviceArrow(game, answer)] : [] }),
    message:
      message ??
      (text
        ? { text, mood: 'hint' }
        : {
            text: t('page_find_move', { side: sideName(side) }),
            picture: lionTile(side),
            remarks: remarksOf(comment || undefined),
          }),
  };
}

/**
 * Plays a wrong move out, and then takes it back.
 * @type {(context: Context, move: string) => Scene}
 */
function refute({ practice: { beat, isGraded }, game, layout }, move) {
  const after = extend(game, move);
  if (!isGraded) return { board: boardOf(after, layout), next: { action: actions.miss(move) } };
  const [state, judgement] = [engine.state(after), engine.judge(game, move, { level: PERFECT, squares: true })];
  const values = state?.result ? null : state && engine.values(after);
  if (!judgement || values === undefined) return { board: boardOf(after, layout) };
  const line = values?.line.slice(0, REFUTATION_PLIES) ?? [];
  const more = { marks: beat === 0 ? [crossedOut(game, move)] : [], isHypothetical: beat > 0 };
  const text = sentences(t('page_gives_result_away'), judgement.text);
  return {
    board: boardOf(extend(after, ...line.slice(0, beat)), layout, more),
    message: { text, mood: 'bad' },
    next: {
      action: beat < line.length ? actions.showBeat(beat + 1) : actions.takeBack,
      delay: stepDelay(beat, line, text),
    },
  };
}

/** @type {Record<Practice['step'], (context: Context) => Scene>} */
const STEPS = {
  find,
  retry: find,
  other: find,
  shown: find,

  attempt(context) {
    const { world, practice, game, layout } = context;
    const values = engine.values(game);
    const { move, verdict } = values?.moves.find(({ move }) => move === practice.move) ?? {};
    if (!values || !move)
      return { board: boardOf(game, layout), next: values === undefined ? undefined : { action: actions.takeBack } };
    if (verdict === 'blunder') return refute(context, move);
    const [board, state] = [boardOf(extend(game, move), layout), engine.state(extend(game, move))];
    if (!state) return { board };
    const expected = soundChildren(world, values);
    const child = expected.find((child) => world.study.tree[child].move === move);
    if (child !== undefined || expected.length === 0 || winnerOf(state) === practice.side) {
      return { board, next: { action: actions.succeed(child) } };
    }
    return {
      board,
      message: { text: t('page_also_good'), mood: 'hint' },
      next: { action: actions.acceptOther, delay: LINE_STEP_MS },
    };
  },

  right({ world, practice: { move }, game, layout }) {
    const comment = move ? undefined : world.study.tree[world.study.at].comment;
    const delay = actions.replyOf(world) === undefined ? stepDelay(0, [], comment ?? '') : LINE_STEP_MS;
    return {
      board: boardOf(move ? extend(game, move) : game, layout),
      message: { text: t('page_right_move'), mood: 'good', remarks: remarksOf(comment) },
      next: { action: actions.proceed, delay },
    };
  },

  done({ world: { study, player }, practice, game, layout }) {
    const [keys, knowledge] = [[...new Set(questionsOf(study, practice).map(({ key }) => key))], knowledgeOf(player)];
    const known = keys.filter((key) => isKnown(knowledge, key)).length;
    const comesBack = keys.some((key) => knowledge.mistakes.has(key));
    const text =
      keys.length === 0
        ? t('page_nothing_to_practise')
        : sentences(t('page_practice_done', { known, total: keys.length }), comesBack && t('page_will_come_back'));
    return {
      board: boardOf(practice.move ? extend(game, practice.move) : game, layout, {
        celebrates: known > 0 && known === keys.length,
      }),
      message: { text, picture: icon('practise') },
    };
  },
};
