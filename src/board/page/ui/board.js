// The one board with its two hands: what stands where, and which places are picked out.

/** @import { Child } from './dom.js' */
/** @import { Place, Position, Side } from '../game/notation.js' */
import { animate, fill, html, set, svg } from './dom.js';
import { HAND_ANIMALS, isSlot, origin, other, pieceNamed, SIDES, slot, SQUARES, target } from '../game/notation.js';
import { tile } from './pictures.js';
import { animalName, say, sideName } from './words.js';

/** @typedef {'selected' | 'reachable' | 'danger' | 'last' | 'attacked' | 'hinted'} Flag */
/** @typedef {{ picture: Child[], name: string }} Seat who plays a side */

export const SLIDE_MS = 280;
/** @type {Partial<Record<Flag, string>>} */
const SPOKEN_FLAGS = {
  reachable: 'page_reachable',
  danger: 'page_danger',
  attacked: 'page_attacked',
  hinted: 'page_hinted',
};
/** @type {Flag[]} */
const FLAGS = ['selected', 'reachable', 'danger', 'last', 'attacked', 'hinted'];

/** @param {Side} side */
const slots = (side) => HAND_ANIMALS.map((animal) => slot(side, animal));

/** @type {Record<Place, HTMLButtonElement>} */
export const buttons = Object.fromEntries(
  [...SQUARES, ...SIDES.flatMap(slots)].map((place) => [
    place,
    html('button', { class: isSlot(place) ? 'slot' : `square row-${place[1]}`, 'data-place': place }),
  ]),
);
/** Lies over the squares, each of which is 100 of its units wide. */
export const overlay = svg('svg', { class: 'overlay', viewBox: '0 0 300 400', 'aria-hidden': 'true' });

const seats = {
  first: html('div', { class: 'seat', role: 'img' }),
  second: html('div', { class: 'seat', role: 'img' }),
};
/** @param {Side} side */
const makeHand = (side) =>
  html('div', { class: `hand ${side}`, role: 'group' }, seats[side], ...slots(side).map((place) => buttons[place]));
const hands = { first: makeHand('first'), second: makeHand('second') };
const field = html('div', { class: 'field', role: 'group' });
export const table = html('div', { class: 'table' });

/** @type {Position} */
let shown = { turn: 'first', pieces: new Map() };
/** The squares row by row, as they lie on the screen. */
let squares = /** @type {Place[]} */ ([]);

export const squaresOnScreen = () => squares;

/**
 * @param {Side} bottom
 * @param {Record<Side, Seat>} players
 * @param {{ coordinates: boolean, editing?: boolean }} look
 */
export function arrange(bottom, players, { coordinates, editing = false }) {
  if (document.body.dataset.bottom !== bottom) {
    document.body.dataset.bottom = bottom;
    squares = bottom === 'first' ? SQUARES : [...SQUARES].reverse();
    fill(table, hands[other(bottom)], fill(field, ...squares.map((square) => buttons[square]), overlay), hands[bottom]);
  }
  table.classList.toggle('coordinates', coordinates);
  table.classList.toggle('editing', editing);
  set(field, { 'aria-label': say('page_board') });
  for (const side of SIDES) {
    set(hands[side], { 'aria-label': say('page_hand', { side: sideName(side) }) });
    fill(set(seats[side], { 'aria-label': players[side].name, title: players[side].name }), ...players[side].picture);
  }
}

/**
 * Shows `position`, and nothing else.
 * @param {Position} position
 * @param {string} [lastMove]
 */
export function draw(position, lastMove) {
  shown = position;
  fill(overlay);
  set(table, { 'data-turn': position.turn, 'data-winner': false, 'data-imagined': false });
  for (const [place, button] of Object.entries(buttons)) {
    const piece = position.pieces.get(place);
    const ghost = isSlot(place) && tile(pieceNamed(place));
    fill(
      button,
      piece ? tile(piece) : ghost,
      piece && piece.count > 1 && html('span', { class: 'count' }, String(piece.count)),
    );
    button.classList.toggle('empty', !piece);
    button.classList.remove(...FLAGS);
  }
  flag('last', lastMove ? [origin(lastMove, other(position.turn)), target(lastMove)] : []);
}

/**
 * As `draw`, but the animal slides to its square, unless it was dragged there, and its prey to the hand.
 * @param {Position} position
 * @param {string} move
 * @returns {boolean} whether there was a prey
 */
export function drawMove(position, move) {
  const [mover, to] = [other(position.turn), target(move)];
  const [from, prey] = [origin(move, mover), shown.pieces.get(to)];
  const start = (buttons[from].querySelector('.tile') ?? buttons[from]).getBoundingClientRect();
  draw(position, move);
  slide(start, to);
  if (prey) slide(buttons[to].getBoundingClientRect(), slot(mover, prey.animal));
  return prey !== undefined;
}

/**
 * @param {DOMRect} start
 * @param {Place} place
 */
function slide(start, place) {
  const picture = buttons[place]?.querySelector('.tile');
  if (!picture) return;
  const end = picture.getBoundingClientRect();
  const [x, y] = [start.left + start.right - end.left - end.right, start.top + start.bottom - end.top - end.bottom];
  animate(
    picture,
    { translate: [`${x / 2}px ${y / 2}px`, '0 0'], scale: [start.width / end.width, 1], zIndex: [3, 3] },
    SLIDE_MS,
  );
}

/** @param {Place} place */
export function shake(place) {
  animate(
    buttons[place].querySelector('.tile') ?? buttons[place],
    { translate: ['0', '-7%', '7%', '-4%', '0'] },
    SLIDE_MS,
  );
}

/**
 * Gives `name` to these places, and takes it from all others.
 * @param {Flag} name
 * @param {Place[]} places
 */
export function flag(name, places) {
  for (const [place, button] of Object.entries(buttons)) {
    button.classList.toggle(name, places.includes(place));
    set(button, { 'aria-label': spokenName(place), 'aria-pressed': String(button.classList.contains('selected')) });
  }
}

/** @param {Place} place */
function spokenName(place) {
  const piece = shown.pieces.get(place);
  const what = isSlot(place)
    ? say('page_held', { animal: animalName(pieceNamed(place).animal), count: piece?.count ?? 0 })
    : `${place}: ${piece ? `${animalName(piece.animal)}, ${sideName(piece.side)}` : say('page_empty')}`;
  const remarks = Object.entries(SPOKEN_FLAGS).filter(([name]) => buttons[place].classList.contains(name));
  return [what, ...remarks.map(([, id]) => say(id))].join(', ');
}

/** @param {Side} side */
export function lionOf(side) {
  return SQUARES.filter(
    (square) => shown.pieces.get(square)?.animal === 'lion' && shown.pieces.get(square)?.side === side,
  );
}
