// Turns touch, mouse and keyboard input on the board into presses on squares and on the pieces in the players' hands.

/** @import { Place } from '../game/notation.js' */
/** @import { Listener } from './screen.js' */
import { COLUMNS } from '../game/notation.js';
import { perform } from './dom.js';

/** A pointer that moves further than this is dragging a piece. A shorter movement counts as a tap. */
const DRAG_THRESHOLD_PIXELS = 8;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Listener | undefined} */
let listener;
/**
 * The piece that a pointer is holding, from `pointerdown` until the pointer is released.
 * @type {{ from: HTMLElement, down: PointerEvent, picture: HTMLElement,
 *   wasSelected: boolean, hasMoved: boolean } | undefined}
 */
let drag;
/**
 * Whether `pointerdown` has already handled the tap, so that the `click` event that follows must be ignored. Keyboards
 * and screen readers send only the `click`.
 */
let isClickHandled = false;

/**
 * Sets the handler for input on the board.
 * @param {Listener | undefined} next `undefined` makes the board ignore input
 */
export function listen(next) {
  listener = next;
}

/** @type {(element: EventTarget | null) => HTMLElement | null} */
const placeAt = (element) => (element instanceof Element ? element.closest('[data-place]') : null);

/** @param {HTMLElement} place */
const isSelected = (place) => place.classList.contains('selected');

/** @param {HTMLElement} place */
const press = (place) => perform(listener?.press(/** @type {Place} */ (place.dataset.place)));

addEventListener('pointerdown', (down) => {
  const from = placeAt(down.target);
  // Most taps are handled right here. But a touch on an empty place that is not a legal target may be the start of a
  // scroll, so that case waits for the `click` event.
  const actsAtOnce = !!from && !from.matches('.empty:not(.reachable)');
  isClickHandled = actsAtOnce;
  // If a thumb is resting elsewhere on the screen, the tapping finger is not the primary pointer. So non-primary
  // pointers are accepted too, unless another pointer is already holding a piece.
  if (!actsAtOnce || down.button !== 0 || (drag && !down.isPrimary)) return;
  const wasSelected = isSelected(from);
  press(from);
  const picture = from.querySelector('img');
  drag = isSelected(from) && picture ? { from, down, picture, wasSelected, hasMoved: false } : undefined;
});

addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
  if (drag?.down.pointerId !== pointerId) return;
  const [x, y] = [clientX - drag.down.clientX, clientY - drag.down.clientY];
  drag.hasMoved ||= Math.hypot(x, y) > DRAG_THRESHOLD_PIXELS;
  if (!drag.hasMoved) return;
  drag.picture.classList.add('dragged');
  drag.picture.style.translate = `${x}px ${y}px`;
});

/** @param {PointerEvent} up */
function release(up) {
  if (drag?.down.pointerId !== up.pointerId) return;
  const { from, picture, wasSelected, hasMoved } = drag;
  drag = undefined;
  const to = up.type === 'pointerup' && placeAt(document.elementFromPoint(up.clientX, up.clientY));
  if (hasMoved && to && to !== from && isSelected(from)) press(to);
  else if (wasSelected && !hasMoved) perform(listener?.deselect);
  picture.classList.remove('dragged');
  picture.style.translate = '';
}

addEventListener('pointerup', release);
addEventListener('pointercancel', release);

addEventListener('click', ({ target, detail }) => {
  const place = placeAt(target);
  const isHandled = isClickHandled && detail > 0;
  isClickHandled = false;
  if (!place || isHandled) return;
  if (isSelected(place)) perform(listener?.deselect);
  else press(place);
});

addEventListener('keydown', (event) => {
  const place = placeAt(event.target);
  if (place && event.key === 'Escape') perform(listener?.deselect);
  const squares = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.field .square')]);
  const step = ARROWS[event.key];
  if (!step || !place || !squares.includes(place) || event.altKey) return;
  event.preventDefault();
  const index = squares.indexOf(place);
  const column = (index % COLUMNS) + step[0];
  if (column >= 0 && column < COLUMNS) squares[index + step[0] + COLUMNS * step[1]]?.focus();
});

// Cancelling `mousedown` stops a click from focusing a square. A focused square would capture the arrow keys, which
// Study uses to step through moves. Cancelling `contextmenu` stops a long press from opening the browser's menu.
for (const type of ['mousedown', 'contextmenu']) {
  addEventListener(type, (event) => placeAt(event.target) && event.preventDefault());
}
