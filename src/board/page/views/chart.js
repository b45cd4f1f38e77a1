// The course of a game: a chart of its value, and its moves with their verdicts.

/** @import { Worth } from '../engine/commands.js' */
/** @import { Side } from '../game/notation.js' */
import { html, svg } from '../ui/dom.js';
import { other } from '../game/notation.js';
import { urgency, valueText } from './values.js';
import { say, sideName } from '../ui/words.js';

/** @typedef {{ moves: string[], ply: number, opener: Side, worths: Worth[] }} Course */

const SIGNS = { best: '', good: '?!', blunder: '??' };
const [WIDTH, HALF_HEIGHT] = [320, 40];
/** A short game's bars are no wider than those of a game of this length. */
const FEWEST_BARS = 16;

/**
 * @param {Course} course
 * @param {(ply: number) => void} goTo
 */
export function moveList({ moves, ply, worths }, goTo) {
  const entries = moves.map((move, index) => {
    const verdict = worths[index].verdict;
    const attributes = {
      class: `step ${verdict}`,
      'data-key': `ply ${index}`,
      'aria-current': index + 1 === ply && 'step',
    };
    return html(
      'button',
      { ...attributes, click: () => goTo(index + 1) },
      html('small', {}, `${index + 1}. `),
      move + SIGNS[verdict],
    );
  });
  return html('div', { class: 'list course', role: 'group', 'aria-label': say('page_course') }, ...entries);
}

/**
 * A bar goes up where the first player wins, and is the longer the nearer the end.
 * @param {Course} course
 * @param {(ply: number) => void} goTo
 */
export function chart({ moves, ply, opener, worths }, goTo) {
  const width = WIDTH / Math.max(moves.length, FEWEST_BARS);
  const bars = worths.map((worth, index) => {
    const mover = index % 2 === 0 ? opener : other(opener);
    const winner = worth.value ? (worth.value > 0 ? mover : other(mover)) : undefined;
    const height = worth.value ? urgency(worth.value) * (HALF_HEIGHT - 2) : 4;
    const y = winner === 'first' ? -height : winner === 'second' ? 0 : -height / 2;
    return svg(
      'g',
      { transform: `translate(${index * width} 0)`, click: () => goTo(index + 1) },
      svg('title', {}, `${index + 1}. ${moves[index]} ${valueText(worth)}`),
      svg('rect', {
        class: index + 1 === ply ? 'column current' : 'column',
        y: -HALF_HEIGHT,
        width,
        height: 2 * HALF_HEIGHT,
      }),
      svg('rect', { class: `bar ${winner ?? 'even'}`, x: 0.1 * width, y, width: 0.8 * width, height }),
      worth.verdict === 'blunder' &&
        svg('path', { class: 'blunder', d: `M${width / 2} ${winner === 'first' ? 4 : -12}l4 8h-8z` }),
    );
  });
  return svg(
    'svg',
    {
      class: 'chart',
      viewBox: `0 ${-HALF_HEIGHT} ${WIDTH} ${2 * HALF_HEIGHT}`,
      role: 'img',
      'aria-label': say('page_chart'),
    },
    svg('path', { class: 'axis', d: `M0 0H${WIDTH}` }),
    ...bars,
    svg('text', { x: 3, y: 10 - HALF_HEIGHT }, sideName('first')),
    svg('text', { x: 3, y: HALF_HEIGHT - 4 }, sideName('second')),
  );
}
