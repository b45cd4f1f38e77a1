// After a game: the coach's review, and each mistake to try again.

/** @import { Judgement, Pupil } from '../../engine/commands.js' */
/** @import { Game, Side } from '../../game/notation.js' */
/** @import { Play, Review } from '../../state/play.js' */
/** @import { Message, Screen, Tool } from '../../ui/screen.js' */
/** @import { Seating } from '../shared/game-display.js' */
import * as engine from '../../engine/commands.js';
import { cut, extend, SIDES } from '../../game/notation.js';
import { advanceReview, isPerson, resume, showReview } from '../../state/play.js';
import { say, sideName } from '../../words.js';
import { advice, BEAT_MS, beatLength, boardOf, crossedOut, punishment } from '../shared/game-display.js';
import { takeTurn } from '../shared/move-input.js';

/** @typedef {{ game: Game, message: Message }} Remark */
/** @typedef {{ ply: number, level: number, mistake?: Judgement & { parts: string[] } }} MistakePage */
/** @typedef {{ before: Game, mistake: Judgement, story: string, answer: string, pupil: Pupil }} Mistake */
/** @typedef {Pick<Screen, 'board' | 'message' | 'next'> & { isSettled?: boolean }} Scene */

/**
 * @param {Play} play
 * @param {Review} review
 * @param {Seating} seating
 * @param {Pupil} pupil
 * @returns {Omit<Screen, 'rules'>}
 */
export function reviewScreen(play, review, seating, pupil) {
  const { game } = play.match;
  const reviews = engine.review(game, pupil);
  const sides = SIDES.filter((side) => isPerson(play.match, side));
  const pages = reviews ? sides.flatMap((side) => pagesOf(game, reviews[side], sides.length > 1 && side)) : [];
  const page = pages[review.page];
  /** @type {Tool} */
  const leave = { icon: 'no', label: say('page_close'), act: resume };
  const waiting = { board: boardOf(game, seating), tools: [leave] };
  if (!page) return { ...waiting, next: reviews === undefined ? undefined : { action: resume } };

  const isLast = review.page === pages.length - 1;
  /** @type {(isSettled?: boolean) => Tool} */
  const onward = (isSettled) => ({
    icon: isLast && isSettled ? 'yes' : 'next',
    label: say(!isSettled ? 'page_skip' : isLast ? 'page_done' : 'page_next'),
    act: isLast ? resume : showReview(review.page + 1),
    isMain: isSettled,
  });
  if ('message' in page) return { ...page, board: boardOf(page.game, seating), tools: [leave, onward(true)] };
  const mistake = mistakeOf(game, page, pupil);
  if (!mistake) return { ...waiting, tools: [leave, onward()] };
  const scene = STEPS[review.step](mistake, review, seating, play);
  /** @type {Tool[]} */
  const tools = [
    leave,
    { icon: 'again', label: say('page_replay'), act: showReview(review.page) },
    { icon: 'eye', label: say('page_solution'), act: showReview(review.page, 'solution') },
    onward(scene.isSettled),
  ];
  return { ...scene, tools };
}

/**
 * @param {Game} game
 * @param {engine.Review} review
 * @param {Side | false} side whose it is, if that must be said
 * @returns {(Remark | MistakePage)[]}
 */
function pagesOf(game, { text, praise, standard, mistakes, more_mistakes, level }, side) {
  const whose = side ? `${sideName(side)}: ` : '';
  /** @type {Remark[]} */
  const remarks = [];
  if (praise) remarks.push({ game: cut(game, praise.ply), message: { text: whose + praise.text, mood: 'good' } });
  // Otherwise it would only announce the mistakes.
  if (side || standard !== 'mistakes') remarks.push({ game, message: { text: whose + text } });
  const told = mistakes.map((mistake) => ({ ply: mistake.ply, level, mistake }));
  return [...remarks, ...told, ...more_mistakes.map((ply) => ({ ply, level }))];
}

/**
 * @param {Game} game
 * @param {MistakePage} page
 * @param {Pupil} pupil
 * @returns {Mistake | undefined}
 */
function mistakeOf(game, { ply, level, mistake }, { squares }) {
  const before = cut(game, ply - 1);
  const pupil = { level, squares };
  if (mistake) return { before, mistake, story: mistake.parts.slice(0, 2).join(' '), answer: mistake.parts[2], pupil };
  const judged = engine.judge(before, game.moves[ply - 1], pupil);
  return judged ? { before, mistake: judged, story: judged.text, answer: say('page_best_move'), pupil } : undefined;
}

/** @type {Record<Review['step'], (mistake: Mistake, review: Review, seating: Seating, play: Play) => Scene>} */
const STEPS = {
  replay({ before, mistake, story }, { page, beat }, seating) {
    const follows = punishment(before, mistake);
    const line = [mistake.move, ...(follows ?? [])];
    const marks = beat === 0 ? [crossedOut(before, mistake.move)] : [];
    const action = beat < line.length ? advanceReview : showReview(page, 'retry');
    return {
      board: boardOf(extend(before, ...line.slice(0, beat)), seating, { marks, isImagined: beat > 1 }),
      message: { text: story, mood: 'bad' },
      next: follows && { action, delay: beatLength(beat, line, story) },
    };
  },

  retry({ before, mistake }, { page }, seating, { turn }) {
    const { board, message } = takeTurn('play', turn, before, (move) => showReview(page, 'attempt', move));
    return {
      board: boardOf(before, seating, { ...board, marks: [crossedOut(before, mistake.move)] }),
      message: message ?? { text: say('page_find_better'), mood: 'hint' },
    };
  },

  attempt({ before, mistake, pupil }, { page, move, beat }, seating) {
    const after = extend(before, move ?? mistake.move);
    const attempt = engine.judge(before, move ?? mistake.move, pupil);
    if (attempt?.good_enough) {
      // The text praises a move only for being best or nearly so. With exact values, one that is good enough beats the mistake.
      const isExact = [attempt, mistake].every((it) => it.game_value !== null && it.best_game_value !== null);
      const text = attempt.verdict !== 'best' && isExact ? `${say('page_mended')} ${attempt.text}` : attempt.text;
      return { board: boardOf(after, seating), message: { text, mood: 'good' }, isSettled: true };
    }
    const line = attempt && punishment(before, attempt);
    if (!attempt || !line) return { board: boardOf(after, seating) };
    const action = beat < line.length ? advanceReview : showReview(page, 'retry');
    return {
      board: boardOf(extend(after, ...line.slice(0, beat)), seating, { isImagined: beat > 0 }),
      message: { text: attempt.text, mood: 'bad' },
      next: { action, delay: beatLength(beat, line, attempt.text) },
    };
  },

  solution: ({ before, mistake: { best_move }, answer }, { beat }, seating) => ({
    board:
      beat > 0
        ? boardOf(extend(before, best_move), seating)
        : boardOf(before, seating, { marks: [advice(before, best_move)] }),
    message: { text: answer, mood: 'hint' },
    next: beat > 0 ? undefined : { action: advanceReview, delay: 2 * BEAT_MS },
    isSettled: true,
  }),
};
