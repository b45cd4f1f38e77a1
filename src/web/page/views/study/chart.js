// A bar chart of who is winning after each move of the current line.

/** @import { MoveValue } from '../../engine/commands.js' */
/** @import { Side } from '../../game/notation.js' */
import { goTo } from '../../actions/study.js';
import { other } from '../../game/notation.js';
import { h } from '../../ui/dom.js';
import { lionTile } from '../../ui/pictures.js';
import { t } from '../../words.js';
import { nearness, provenPlies } from './values.js';

const HALF_HEIGHT = 10;
/** The chart always has room for at least this many bars, so that the bars of a short game are not too wide. */
const MIN_BARS = 16;

/**
 * Returns the chart. A bar points up if the first player is winning and down if the second is, and a longer bar means a
 * quicker win. Clicking a bar goes to its move.
 * @param {number[]} line the nodes of the line
 * @param {MoveValue[]} moveValues the values of the line's moves, or an empty array if they are not known yet
 * @param {number} ply the number of moves played to reach the position on the board
 * @param {Side} opener the side that makes the line's first move
 */
export function chart(line, moveValues, ply, opener) {
  const width = Math.max(line.length, MIN_BARS);
  const paths = { first: '', second: '', even: '', blunder: '' };
  for (const [index, moveValue] of moveValues.entries()) {
    const value = provenPlies(moveValue);
    const mover = index % 2 === 0 ? opener : other(opener);
    const winner = value ? (value > 0 ? mover : other(mover)) : 'even';
    const height = value ? nearness(value) * HALF_HEIGHT : 1;
    const top = { first: -height, second: 0, even: -height / 2 }[winner];
    paths[winner] += `M${index + 0.1} ${top}h0.8v${height}h-0.8z`;
    if (moveValue.verdict === 'blunder') paths.blunder += `M${index + 0.5} ${winner === 'first' ? 2 : -8}l0.4 6h-0.8z`;
  }
  /** @type {(plot: Element, click: MouseEvent) => import('../../ui/dom.js').Outcome} */
  const click = (plot, { x }) => {
    const box = plot.getBoundingClientRect();
    const node = line[Math.min(Math.floor(((x - box.left) / box.width) * width), line.length - 1)];
    return node !== undefined && goTo(node);
  };
  return h(
    'div',
    { class: 'chart', role: 'img', 'aria-label': t('page_chart') },
    lionTile('first'),
    lionTile('second'),
    h(
      'svg',
      { viewBox: `0 ${-HALF_HEIGHT} ${width} ${2 * HALF_HEIGHT}`, preserveAspectRatio: 'none', on: { click } },
      h('path', { class: 'axis', d: `M0 0H${width}` }),
      ply > 0 && h('rect', { class: 'current', x: ply - 1, y: -HALF_HEIGHT, width: 1, height: 2 * HALF_HEIGHT }),
      ...Object.entries(paths).map(([kind, d]) => d && h('path', { class: kind, d })),
    ),
  );
}
