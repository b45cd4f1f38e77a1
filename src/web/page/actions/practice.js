// The actions for practising a study. They also update the player's progress.

/** @import { Side } from '../game/notation.js' */
/** @import { Practice } from '../state/practice.js' */
/** @import { Action, World } from '../state/world.js' */
import { PERFECT, SIDES } from '../game/notation.js';
import { gameAlong, positionsIn } from '../game/record.js';
import { mainLine, pathTo, START } from '../game/tree.js';
import { rescheduled, withMistakes } from '../state/mistakes.js';
import { withLearnt } from '../state/player.js';
import { isDue, isNew, knowledgeOf, practiceKey, questionsOf } from '../state/practice.js';
import { NEW_TURN } from '../state/turn.js';
import { sequence, update } from '../state/world.js';

/** @type {Omit<Practice, 'side' | 'from' | 'passed'>} */
const NEW_QUESTION = { step: 'find', move: null, beat: 0, isGraded: false };

/** @type {(changes: Partial<Practice>) => Action} */
const change = (changes) =>
  update('study', ({ practice }) => ({ practice: practice && { ...practice, ...changes }, turn: NEW_TURN }));

/** @type {(node: number) => Action} */
const ask = (at) => sequence(update('study', { at }), change(NEW_QUESTION));

/**
 * Starts practising the moves of `side` after the node `from`. Only new positions and mistakes that are due are asked.
 * If there are none, everything is asked.
 * @param {Side} side
 * @param {number} from
 * @param {number} [firstQuestion] the key of a position to ask first, even if it is known
 * @returns {Action}
 */
export const startPractice = (side, from, firstQuestion) => (world, now) => {
  const { study, player } = world;
  const [questions, knowledge] = [questionsOf(study, { side, from }), knowledgeOf(player)];
  const wanted = questions.filter(({ key }) => isNew(knowledge, key) || isDue(knowledge, key));
  const asked = wanted.length > 0 ? wanted : questions;
  const first = questions.find(({ key }) => key === firstQuestion) ?? asked[0];
  const passed = questions.filter((question) => !asked.includes(question)).map(({ node }) => node);
  /** @type {Practice} */
  const practice = { side, from, passed, ...NEW_QUESTION, step: first ? 'find' : 'done' };
  return update('study', { practice, at: first?.node ?? from, bottom: side, turn: NEW_TURN, dialog: null })(world, now);
};

/**
 * Starts practising if the study is an exercise, such as a puzzle or a chapter of the course. An exercise names the
 * person's side in the tag `PracticeSide`. The tag `OpeningPlies` may count the moves before the first question.
 * @type {(firstQuestion?: number) => Action}
 */
export const startExercise = (firstQuestion) => (world, now) => {
  const { tags, tree } = world.study;
  const side = SIDES.find((side) => side === tags.PracticeSide);
  const from = mainLine(tree)[Number(tags.OpeningPlies) - 1] ?? START;
  return side ? startPractice(side, from, firstQuestion)(world, now) : {};
};

export const stopPractice = update('study', { practice: null, turn: NEW_TURN });

/** @type {(move: string) => Action} */
export const attempt = (move) => change({ step: 'attempt', move, beat: 0 });

/** @type {(beat: number) => Action} */
export const showBeat = (beat) => change({ beat });

/**
 * Records the answer to the current question in the player's progress. Only the first answer to a question counts.
 * @param {'found' | 'missed' | 'neither'} result `neither` costs nothing, and gains nothing
 * @param {string | null} played the wrong move
 * @returns {Action}
 */
function grade(result, played = null) {
  return (world, now) => {
    const { study } = world;
    if (!study.practice || study.practice.isGraded) return {};
    const player = { ...world.player, posed: world.player.posed + 1 };
    const key = practiceKey(study.variant, positionsIn(study)[study.at]);
    const earlier = knowledgeOf(player).mistakes.get(key);
    if (result === 'missed') {
      const game = earlier?.game ?? gameAlong(study, pathTo(study.tree, study.at));
      // An earlier mistake in this position may be in its mirror image, so it keeps its own move.
      const mistakes = withMistakes(player.mistakes, [earlier ?? { game, played, level: PERFECT }]);
      player.mistakes = rescheduled({ ...player, mistakes }, game, () => 0);
      player.learnt = player.learnt.filter((other) => other !== key);
    } else if (earlier && (earlier.due < player.posed || earlier.successes === 0)) {
      player.mistakes = rescheduled(player, earlier.game, (successes) => successes + Number(result === 'found'));
    }
    if (result === 'found') player.learnt = withLearnt(player.learnt, [key]);
    const passed = [...new Set([...study.practice.passed, study.at])];
    return sequence(() => ({ player }), change({ isGraded: true, passed }))(world, now);
  };
}

/** @type {(move: string) => Action} */
export const miss = (move) => grade('missed', move);

export const takeBack = change({ step: 'retry', move: null, beat: 0 });

/** Takes back a move that keeps the result but is not the study's move, and shows the study's move instead. */
export const acceptOther = sequence(grade('neither'), change({ step: 'other', move: null }));

export const reveal = sequence(grade('missed'), change({ step: 'shown', move: null, beat: 0 }));

/**
 * Accepts the person's move.
 * @param {number | undefined} child the node that has the move, or `undefined` if the tree does not have it
 */
export const succeed = (child) =>
  child === undefined
    ? sequence(grade('found'), change({ step: 'right' }))
    : sequence(grade('found'), update('study', { at: child }), change({ step: 'right', move: null }));

/**
 * Returns the node that the computer's reply leads to, or `undefined` if no question is left in the current line.
 * @param {World} world
 */
export function replyOf({ study }) {
  const { tree, at, practice } = study;
  if (practice?.step !== 'right' || practice.move !== null) return;
  const depth = pathTo(tree, at).length;
  const open = questionsOf(study, { side: practice.side, from: at }).find(
    ({ node }) => !practice.passed.includes(node),
  );
  return open && pathTo(tree, open.node)[depth];
}

/**
 * Goes on to the next question, and skips the current one if it is unanswered.
 *
 * The current line is played to its end first. Then comes a mistake that is due, and then the next line. At the end,
 * each position that has just been missed is asked once more.
 * @type {Action}
 */
export const proceed = sequence(grade('neither'), (world, now) => {
  const next = replyOf(world) ?? startOfNextLine(world);
  return (next === undefined ? change({ step: 'done' }) : ask(next))(world, now);
});

/** @param {World} world */
function startOfNextLine({ study, player }) {
  const { practice, tree, at } = study;
  if (!practice) return;
  const knowledge = knowledgeOf(player);
  const isAnswered = practice.step === 'right';
  const latest = isAnswered && practice.move === null ? tree[at].parent : at;
  const questions = questionsOf(study, practice).filter(({ node }) => node !== latest);
  // A skipped question leads to no repetition, so that skipping always reaches the end.
  const repeated = isAnswered ? questions : [];
  const next =
    repeated.find(({ key }) => isDue(knowledge, key)) ??
    questions.find(({ node }) => !practice.passed.includes(node)) ??
    repeated.find(({ key }) => knowledge.mistakes.get(key)?.successes === 0);
  return next?.node;
}
