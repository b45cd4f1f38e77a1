// Draws the arrows and the labels that show moves on top of the board.

/** @import { Place } from '../game/notation.js' */
/** @import { Mark } from './screen.js' */
import { COLUMNS, isSlot, pieceNamed, target } from '../game/notation.js';
import { h } from './dom.js';
import { tile, tileFile } from './pictures.js';

/** @typedef {{ x: number, y: number }} Point */
/**
 * An arrow or label for a move (a `Mark`), plus the centres of the move's start and end squares. `start` is `undefined`
 * for a drop.
 * @typedef {Mark & { start: Point | undefined, end: Point }} Placed
 */

/** The width of a square, in the units of the overlay's SVG. */
const CELL = 100;

/**
 * Returns the layer that lies over the board and shows `marks`.
 * @param {Mark[]} marks
 * @param {Place[]} squares all squares in screen order, row by row
 */
export function overlay(marks, squares) {
  /** @param {Place} square */
  const centre = (square) => {
    const index = squares.indexOf(square);
    return { x: ((index % COLUMNS) + 0.5) * CELL, y: (Math.floor(index / COLUMNS) + 0.5) * CELL };
  };
  const placed = marks.map((mark) => ({
    ...mark,
    start: isSlot(mark.from) ? undefined : centre(mark.from),
    end: centre(target(mark.move)),
  }));
  const shapes = placed.map((mark) => (mark.start ? arrow(mark, mark.start) : !mark.label && ring(mark)));
  const labelled = placed.filter((mark) => mark.label);
  return h(
    'div',
    { class: 'overlay', 'aria-hidden': 'true' },
    h('svg', { viewBox: '0 0 300 400' }, ...shapes, ...placed.filter((mark) => mark.isCrossed).map(cross)),
    ...labelled.map((mark) => (mark.start ? stepLabel(mark, mark.start) : dropLabel(mark, labelled))),
  );
}

/**
 * @param {Placed} mark
 * @param {Point} start
 */
function arrow({ end, move, kind, strength = 1 }, start) {
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - 6;
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return h('path', {
    class: `arrow ${kind}`,
    'data-move': move,
    d: `M28 -5H${tip - 20}V-13L${tip} 0L${tip - 20} 13V5H28z`,
    opacity: strength,
    transform: `translate(${start.x} ${start.y}) rotate(${angle})`,
  });
}

/** @param {Placed} mark */
const ring = ({ from, move, kind, end }) =>
  h(
    'g',
    { 'data-move': move, transform: `translate(${end.x} ${end.y})` },
    h('circle', { class: `ring ${kind}`, r: 41 }),
    h('image', { href: tileFile(pieceNamed(from)), x: -27, y: -27, width: 54, height: 54, opacity: 0.75 }),
  );

/** @param {Placed} mark */
const cross = ({ end }) =>
  h(
    'g',
    { class: 'cross', transform: `translate(${end.x + 26} ${end.y + 26})` },
    h('circle', { r: 18 }),
    h('path', { d: 'M-9 -9L9 9M9 -9L-9 9' }),
  );

/**
 * @param {Placed} mark
 * @param {Point} start
 */
function stepLabel(mark, start) {
  const { end } = mark;
  // Two diagonal arrows can cross at their midpoints, so a diagonal's label is placed nearer its tip.
  const along = start.x !== end.x && start.y !== end.y ? 0.74 : 0.44;
  return label(mark, { x: start.x + along * (end.x - start.x), y: start.y + along * (end.y - start.y) });
}

/**
 * Returns the label of a drop. The labels of several drops on the same square are stacked in a column.
 * @param {Placed} mark
 * @param {Placed[]} all
 */
function dropLabel(mark, all) {
  const sameSquareDrops = all.filter(({ start, move }) => !start && target(move) === target(mark.move));
  return label(mark, mark.end, sameSquareDrops.indexOf(mark) - (sameSquareDrops.length - 1) / 2);
}

/**
 * Returns the text label for a move, centred on a point of the board. A drop's label also shows the dropped piece.
 * @param {Placed} mark
 * @param {Point} point
 * @param {number} below shifts the label down by this many label heights
 */
const label = ({ kind, label, move, from }, { x, y }, below = 0) =>
  h(
    'span',
    { class: `label ${kind}`, 'data-move': move, style: `left: ${x / 3}%; top: ${y / 4}%; --below: ${below}` },
    isSlot(from) && tile(pieceNamed(from)),
    label,
  );
