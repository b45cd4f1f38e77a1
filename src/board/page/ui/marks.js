// Arrows and labels over the board.

/** @import { Place } from '../game/notation.js' */
import { overlay, squaresOnScreen } from './board.js';
import { fill, svg } from './dom.js';
import { COLUMNS, isSlot, pieceNamed, target } from '../game/notation.js';
import { tileFile } from './pictures.js';

/**
 * @typedef {object} Mark
 * @property {Place} from
 * @property {string} move
 * @property {'win' | 'draw' | 'loss' | 'unknown' | 'advice'} kind
 * @property {number} [strength] from 0 to 1
 * @property {string} [label]
 * @property {boolean} [isCrossed] it is a move not to make
 */

const CELL = 100;
const LABEL_HEIGHT = 19;

/** @param {Place} square */
function centre(square) {
  const index = squaresOnScreen().indexOf(square);
  return { x: ((index % COLUMNS) + 0.5) * CELL, y: (Math.floor(index / COLUMNS) + 0.5) * CELL };
}

/** @param {Mark[]} marks in place of those that are there */
export function drawMarks(marks) {
  const labelled = marks.filter((mark) => mark.label);
  const shapes = marks.map((mark) => (isSlot(mark.from) ? !mark.label && ring(mark) : arrow(mark)));
  const labels = labelled.map((mark) => (isSlot(mark.from) ? dropLabel(mark, labelled) : stepLabel(mark)));
  fill(overlay, ...shapes, ...labels, ...marks.filter((mark) => mark.isCrossed).map(cross));
}

/** @param {Mark} mark */
function arrow({ from, move, kind, strength = 1 }) {
  const [a, b] = [centre(from), centre(target(move))];
  const [tip, angle] = [Math.hypot(b.x - a.x, b.y - a.y) - 6, (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI];
  const d = `M28 -5H${tip - 20}V-13L${tip} 0L${tip - 20} 13V5H28z`;
  return svg('path', {
    class: `arrow ${kind}`,
    'data-move': move,
    d,
    opacity: strength,
    transform: `translate(${a.x} ${a.y}) rotate(${angle})`,
  });
}

/** @param {Mark} mark */
function ring({ from, move, kind }) {
  const { x, y } = centre(target(move));
  return svg(
    'g',
    { 'data-move': move, transform: `translate(${x} ${y})` },
    svg('circle', { class: `ring ${kind}`, r: 41 }),
    svg('image', { href: tileFile(pieceNamed(from)), x: -27, y: -27, width: 54, height: 54, opacity: 0.75 }),
  );
}

/** @param {Mark} mark */
function cross({ move }) {
  const { x, y } = centre(target(move));
  const [d, transform] = ['M-9 -9L9 9M9 -9L-9 9', `translate(${x + 26} ${y + 26})`];
  return svg('g', { class: 'cross', transform }, svg('circle', { r: 18 }), svg('path', { d }));
}

/** @param {Mark} mark */
function stepLabel(mark) {
  const [a, b] = [centre(mark.from), centre(target(mark.move))];
  // Two diagonals cross at their middles.
  const along = a.x !== b.x && a.y !== b.y ? 0.68 : 0.54;
  return label(mark, a.x + along * (b.x - a.x), a.y + along * (b.y - a.y));
}

/**
 * The drops on one square stand in a column, each with its animal.
 * @param {Mark} mark
 * @param {Mark[]} all
 */
function dropLabel(mark, all) {
  const rivals = all.filter(({ from, move }) => isSlot(from) && target(move) === target(mark.move));
  const { x, y } = centre(target(mark.move));
  const group = label(mark, x + LABEL_HEIGHT / 2, y + (rivals.indexOf(mark) - (rivals.length - 1) / 2) * LABEL_HEIGHT);
  const size = { width: LABEL_HEIGHT, height: LABEL_HEIGHT };
  group.append(svg('image', { href: tileFile(pieceNamed(mark.from)), x: -36, y: -LABEL_HEIGHT / 2, ...size }));
  return group;
}

/**
 * @param {Mark} mark
 * @param {number} x
 * @param {number} y
 */
function label({ kind, label = '', move }, x, y) {
  const width = Math.max(32, 8 * label.length + 4);
  return svg(
    'g',
    { class: `label ${kind}`, transform: `translate(${x} ${y})`, 'data-move': move },
    svg('rect', {
      x: -width / 2,
      y: 1 - LABEL_HEIGHT / 2,
      width,
      height: LABEL_HEIGHT - 2,
      rx: kind === 'win' ? 9 : 2,
    }),
    svg('text', { y: 4.5 }, label),
  );
}
