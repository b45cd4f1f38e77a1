// Fingers, the mouse and the keyboard on the board, as presses on its places.

/** @import { Place } from '../game/notation.js' */
import { buttons, squaresOnScreen, table } from './board.js';
import { COLUMNS } from '../game/notation.js';
import { ending } from '../engine/answers.js';

/**
 * @typedef {object} Listener
 * @property {(place: Place) => boolean} press also the end of a drag; says whether an animal is now in the hand
 * @property {() => void} letGo the person has changed their mind
 */

/** A finger that moves less than this many pixels is tapping. */
const SLACK = 8;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Listener | undefined} */
let listener;
/** @type {{ place: Place, down: PointerEvent, picture: HTMLElement, wasSelected: boolean, hasMoved: boolean } | undefined} */
let grip;
/** Whether a pointer has dealt with the click to come. Keys and screen readers send only the click. */
let isClickSpent = false;

/** @param {Listener | undefined} next hears the board until the scene ends */
export function listen(next) {
  listener = next;
  table.classList.toggle('listening', next !== undefined);
  if (next) ending().addEventListener('abort', stopListening);
}

const stopListening = () => listen(undefined);

/** @param {EventTarget | null} element */
const placeOf = (element) =>
  element instanceof Element ? element.closest('[data-place]')?.getAttribute('data-place') : null;

/** @param {Place} place */
const isSelected = (place) => buttons[place].classList.contains('selected');

table.addEventListener('pointerdown', (down) => {
  const place = placeOf(down.target);
  // Any other empty place waits for the click: the finger may only mean to scroll.
  const actsAtOnce = !!place && !buttons[place].matches('.empty:not(.reachable)');
  isClickSpent = actsAtOnce;
  // A thumb may rest elsewhere on the screen, so any finger counts, but only one holds an animal.
  if (!actsAtOnce || down.button !== 0 || (grip && !down.isPrimary)) return;
  const [wasSelected, picture] = [isSelected(place), buttons[place].querySelector('img')];
  grip = listener?.press(place) && picture ? { place, down, picture, wasSelected, hasMoved: false } : undefined;
});

addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
  if (grip?.down.pointerId !== pointerId) return;
  const [x, y] = [clientX - grip.down.clientX, clientY - grip.down.clientY];
  grip.hasMoved ||= Math.hypot(x, y) > SLACK;
  if (!grip.hasMoved) return;
  grip.picture.classList.add('dragged');
  grip.picture.style.translate = `${x}px ${y}px`;
});

/** @param {PointerEvent} up */
function release(up) {
  if (grip?.down.pointerId !== up.pointerId) return;
  const { place, picture, wasSelected, hasMoved } = grip;
  grip = undefined;
  const to = up.type === 'pointerup' && placeOf(document.elementFromPoint(up.clientX, up.clientY));
  const isCarried = hasMoved && to && to !== place && isSelected(place);
  if (isCarried) listener?.press(to);
  else if (wasSelected && !hasMoved) listener?.letGo();
  // A move ends the listening. Its animal stays where it was dropped until the board is drawn again.
  const wasMove = isCarried && listener === undefined;
  if (wasMove) return;
  picture.classList.remove('dragged');
  picture.style.translate = '';
}

addEventListener('pointerup', release);
addEventListener('pointercancel', release);

table.addEventListener('click', ({ target, detail }) => {
  const [place, isSpent] = [placeOf(target), isClickSpent && detail > 0];
  isClickSpent = false;
  if (!place || isSpent) return;
  if (isSelected(place)) listener?.letGo();
  else listener?.press(place);
});

table.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') listener?.letGo();
  const [step, index] = [ARROWS[event.key], squaresOnScreen().indexOf(placeOf(event.target) ?? '')];
  if (!step || index < 0 || event.altKey) return;
  event.preventDefault();
  const column = (index % COLUMNS) + step[0];
  if (column >= 0 && column < COLUMNS) buttons[squaresOnScreen()[index + step[0] + COLUMNS * step[1]]]?.focus();
});

// A click leaves the focus alone, and with it the arrow keys.
table.addEventListener('mousedown', (event) => event.preventDefault());
// A child's long press would open the browser's menu.
table.addEventListener('contextmenu', (event) => event.preventDefault());
