// After a game: the coach's review, and each mistake to try again.

/** @import { Judgement, Pupil } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Tool } from '../ui/stage.js' */
import * as engine from '../engine/commands.js';
import { askMove } from './turn.js';
import { cut, extend } from '../game/notation.js';
import { enter, pause } from '../engine/answers.js';
import { BEAT_MS, playOut, pointAt, refute, show } from './showing.js';
import { offer, tell } from '../ui/stage.js';
import { say, sideName } from '../ui/words.js';

/**
 * @typedef {object} Lesson
 * @property {Game} before
 * @property {Judgement} mistake
 * @property {string} played
 * @property {string} follows
 * @property {string} answer
 * @property {Pupil} pupil
 */
/** @typedef {{ next: (isMain: boolean) => Tool, leave: Tool }} Ways from one page of the review to another */

/**
 * @param {Game} game
 * @param {Side[]} sides whose moves are reviewed
 * @param {Pupil} pupil
 * @param {() => void} leave
 */
export function teach(game, sides, pupil, leave) {
  /** @type {((ways: Ways) => Promise<void>)[]} */
  const pages = [];
  /** @param {number} index */
  const turnTo = (index) => {
    const isLast = index === pages.length - 1;
    /** @type {Ways} */
    const ways = {
      next: (isMain) => ({
        icon: isLast && isMain ? 'yes' : 'next',
        label: say(!isMain ? 'page_skip' : isLast ? 'page_done' : 'page_next'),
        act: isLast ? leave : () => turnTo(index + 1),
        isMain,
      }),
      leave: { icon: 'no', label: say('page_close'), act: leave },
    };
    enter(() => pages[index](ways));
  };
  enter(async () => {
    const reviews = await engine.review(game, pupil);
    for (const side of sides) {
      const [{ text, praise, standard }, whose] = [reviews[side], sides.length > 1 ? `${sideName(side)}: ` : ''];
      if (praise) pages.push((ways) => remark(cut(game, praise.ply), whose + praise.text, 'good', ways));
      // Otherwise it would only announce the lessons.
      if (whose || standard !== 'mistakes') pages.push((ways) => remark(game, whose + text, 'plain', ways));
      for (const lesson of await lessonsOf(game, reviews[side], pupil)) pages.push((ways) => replay(lesson, ways));
    }
    turnTo(0);
  });
}

/**
 * @param {Game} game
 * @param {engine.Review} review
 * @param {Pupil} pupil
 */
async function lessonsOf(game, { mistakes, more_mistakes, level }, { squares }) {
  const pupil = { level, squares };
  /** @type {Lesson[]} */
  const lessons = mistakes.map((mistake) => {
    const [played, follows, answer] = mistake.parts;
    return { before: cut(game, mistake.ply - 1), mistake, played, follows, answer, pupil };
  });
  for (const ply of more_mistakes) {
    const before = cut(game, ply - 1);
    const mistake = await engine.judge(before, game.moves[ply - 1], pupil);
    lessons.push({ before, mistake, played: '', follows: mistake.text, answer: say('page_best_move'), pupil });
  }
  return lessons;
}

/**
 * @param {Game} game
 * @param {string} text
 * @param {'good' | 'plain'} mood
 * @param {Ways} ways
 */
async function remark(game, text, mood, ways) {
  await show(game);
  tell(text, mood);
  offer(ways.leave, ways.next(true));
}

/**
 * @param {Lesson} lesson
 * @param {Ways} ways
 * @param {boolean} isSettled
 */
function offerTools(lesson, ways, isSettled) {
  offer(
    ways.leave,
    { icon: 'again', label: say('page_replay'), act: () => enter(() => replay(lesson, ways)) },
    { icon: 'eye', label: say('page_solution'), act: () => enter(() => reveal(lesson, ways)) },
    ways.next(isSettled),
  );
}

/**
 * @param {Lesson} lesson
 * @param {Ways} ways
 */
async function replay(lesson, ways) {
  const { before, mistake, played, follows } = lesson;
  offerTools(lesson, ways, false);
  pointAt(mistake.move, (await show(before)).turn, 'loss');
  tell(`${played} ${follows}`.trim(), 'bad');
  await playOut(before, [mistake.move]);
  await refute(before, mistake);
  await retry(lesson, ways, follows);
}

/**
 * @param {Lesson} lesson
 * @param {Ways} ways
 * @param {string} story of the last attempt
 */
async function retry(lesson, ways, story) {
  const { before, mistake, pupil } = lesson;
  const state = await show(before);
  pointAt(mistake.move, state.turn, 'loss');
  tell(`${say('page_find_better')} ${story}`, 'hint');
  const move = await askMove(before, state);
  await show(extend(before, move), { slide: true });
  const attempt = await engine.judge(before, move, pupil);
  // The text praises a move only for being best or nearly so. With exact values, one that is good enough beats the mistake.
  const isExact = [attempt, mistake].every((it) => it.game_value !== null && it.best_game_value !== null);
  const isMended = attempt.good_enough && attempt.verdict !== 'best' && isExact;
  tell(isMended ? `${say('page_mended')} ${attempt.text}` : attempt.text, attempt.good_enough ? 'good' : 'bad');
  if (attempt.good_enough) return offerTools(lesson, ways, true);
  await refute(before, attempt);
  await retry(lesson, ways, attempt.text);
}

/**
 * @param {Lesson} lesson
 * @param {Ways} ways
 */
async function reveal(lesson, ways) {
  const { before, mistake, answer } = lesson;
  offerTools(lesson, ways, true);
  pointAt(mistake.best_move, (await show(before)).turn);
  tell(answer, 'hint');
  await pause(BEAT_MS);
  await playOut(before, [mistake.best_move]);
}
