// The coach's review after a game. It is a series of pages with remarks and mistakes, and the user can retry each
// mistake.

/** @import { CoachOptions, Judgement } from '../../engine/commands.js' */
/** @import { Game, Side } from '../../game/notation.js' */
/** @import { Play, Review } from '../../state/play.js' */
/** @import { Message, Screen, Tool } from '../../ui/screen.js' */
/** @import { BoardLayout } from '../shared/game-display.js' */
import { advanceReview, resume, showReview } from '../../actions/play.js';
import * as engine from '../../engine/commands.js';
import { cut, extend, SIDES } from '../../game/notation.js';
import { isPerson } from '../../state/play.js';
import { sentences, sideName, t } from '../../words.js';
import { adviceArrow, boardOf, crossedOut, LINE_STEP_MS, refutationLine, stepDelay } from '../shared/game-display.js';
import { moveInput } from '../shared/move-input.js';

/** @typedef {{ game: Game, message: Message }} Remark */
/** @typedef {{ ply: number, level: number, mistake?: Judgement & { parts: string[] } }} MistakePage */
/**
 * @typedef {object} Mistake
 * @property {Game} before the game before the mistake
 * @property {Judgement} mistake
 * @property {string} explanation the text that explains why the move was bad
 * @property {string} answer the text shown with the better move
 * @property {CoachOptions} coachOptions
 */
/** @typedef {Pick<Screen, 'board' | 'message' | 'next'> & { isSettled?: boolean }} Scene */

/**
 * @param {Play} play
 * @param {Review} review
 * @param {BoardLayout} layout
 * @param {CoachOptions} coachOptions
 * @returns {Omit<Screen, 'rules'>}
 */
export function reviewScreen(play, review, layout, coachOptions) {
  const { game } = play.match;
  const reviews = engine.review(game, coachOptions);
  const sides = SIDES.filter((side) => isPerson(play.match, side));
  const pages = reviews ? sides.flatMap((side) => pagesOf(game, reviews[side], sides.length > 1 && side)) : [];
  const page = pages[review.page];
  /** @type {Tool} */
  const leave = { icon: 'no', label: t('page_close'), act: resume };
  const waiting = { board: boardOf(game, layout), tools: [leave] };
  if (!page) return { ...waiting, next: reviews === undefined ? undefined : { action: resume } };

  const isLast = review.page === pages.length - 1;
  /** @type {(isSettled?: boolean) => Tool} */
  const nextTool = (isSettled) => ({
    icon: isLast && isSettled ? 'yes' : 'next',
    label: t(!isSettled ? 'page_skip' : isLast ? 'page_done' : 'page_next'),
    act: isLast ? resume : showReview(review.page + 1),
    isMain: isSettled,
  });
  if ('message' in page) return { ...page, board: boardOf(page.game, layout), tools: [leave, nextTool(true)] };
  const mistake = mistakeOf(game, page, coachOptions);
  if (!mistake) return { ...waiting, tools: [leave, nextTool()] };
  const scene = STEPS[review.step](mistake, review, layout, play);
  /** @type {Tool[]} */
  const tools = [
    leave,
    { icon: 'again', label: t('page_replay'), act: showReview(review.page) },
    { icon: 'eye', label: t('page_solution'), act: showReview(review.page, 'solution') },
    nextTool(scene.isSettled),
  ];
  return { ...scene, tools };
}

/**
 * Returns the pages of one side's review: praise and a summary, followed by one page for each mistake.
 * @param {Game} game
 * @param {engine.Review} review
 * @param {Side | false} side the side to name at the start of each remark, or `false` if only one side is reviewed
 * @returns {(Remark | MistakePage)[]}
 */
function pagesOf(game, { text, praise, standard, mistakes, more_mistakes, level }, side) {
  const whose = side ? `${sideName(side)}: ` : '';
  /** @type {Remark[]} */
  const remarks = [];
  if (praise) remarks.push({ game: cut(game, praise.ply), message: { text: whose + praise.text, mood: 'good' } });
  // A summary that only says "there were mistakes" is skipped. But when both sides are reviewed it is kept, because it
  // shows where each side's review begins.
  if (side || standard !== 'mistakes') remarks.push({ game, message: { text: whose + text } });
  const explained = mistakes.map((mistake) => ({ ply: mistake.ply, level, mistake }));
  return [...remarks, ...explained, ...more_mistakes.map((ply) => ({ ply, level }))];
}

/**
 * @param {Game} game
 * @param {MistakePage} page
 * @param {CoachOptions} coachOptions
 * @returns {Mistake | undefined}
 */
function mistakeOf(game, { ply, level, mistake }, { squares }) {
  const before = cut(game, ply - 1);
  const coachOptions = { level, squares };
  if (mistake)
    return {
      before,
      mistake,
      explanation: sentences(...mistake.parts.slice(0, 2)),
      answer: mistake.parts[2],
      coachOptions,
    };
  const judged = engine.judge(before, game.moves[ply - 1], coachOptions);
  return judged
    ? { before, mistake: judged, explanation: judged.text, answer: t('page_best_move'), coachOptions }
    : undefined;
}

/** @type {Record<Review['step'], (mistake: Mistake, review: Review, layout: BoardLayout, play: Play) => Scene>} */
const STEPS = {
  replay({ before, mistake, explanation }, { page, beat }, layout) {
    const follows = refutationLine(before, mistake);
    const line = [mistake.move, ...(follows ?? [])];
    const marks = beat === 0 ? [crossedOut(before, mistake.move)] : [];
    const action = beat < line.length ? advanceReview : showReview(page, 'retry');
    return {
      board: boardOf(extend(before, ...line.slice(0, beat)), layout, { marks, isHypothetical: beat > 1 }),
      message: { text: explanation, mood: 'bad' },
      next: follows && { action, delay: stepDelay(beat, line, explanation) },
    };
  },

  retry({ before, mistake }, { page }, layout, { turn }) {
    const { board, message } = moveInput('play', turn, before, (move) => showReview(page, 'attempt', move));
    return {
      board: boardOf(before, layout, { ...board, marks: [crossedOut(before, mistake.move)] }),
      message: message ?? { text: t('page_find_better'), mood: 'hint' },
    };
  },

  attempt({ before, mistake, coachOptions }, { page, move, beat }, layout) {
    const after = extend(before, move ?? mistake.move);
    const attempt = engine.judge(before, move ?? mistake.move, coachOptions);
    if (attempt?.good_enough) {
      // The coach's text praises a move only if it is best or nearly best. For any other acceptable move, the page adds
      // that the move improves on the mistake. That is certain only if both moves' values are known exactly.
      const isExact = [attempt, mistake].every((it) => it.value !== null && it.best_value !== null);
      const text = attempt.verdict !== 'best' && isExact ? sentences(t('page_mended'), attempt.text) : attempt.text;
      return { board: boardOf(after, layout), message: { text, mood: 'good' }, isSettled: true };
    }
    const line = attempt && refutationLine(before, attempt);
    if (!attempt || !line) return { board: boardOf(after, layout) };
    const action = beat < line.length ? advanceReview : showReview(page, 'retry');
    return {
      board: boardOf(extend(after, ...line.slice(0, beat)), layout, { isHypothetical: beat > 0 }),
      message: { text: attempt.text, mood: 'bad' },
      next: { action, delay: stepDelay(beat, line, attempt.text) },
    };
  },

  solution: ({ before, mistake: { best_move }, answer }, { beat }, layout) => ({
    board:
      beat > 0
        ? boardOf(extend(before, best_move), layout)
        : boardOf(before, layout, { marks: [adviceArrow(before, best_move)] }),
    message: { text: answer, mood: 'hint' },
    next: beat > 0 ? undefined : { action: advanceReview, delay: 2 * LINE_STEP_MS },
    isSettled: true,
  }),
};
