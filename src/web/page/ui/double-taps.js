// The one rule for second taps: a tap that comes soon after another, in the same place, does nothing.
//
// It holds for the whole page, whatever the first tap has put under the finger. Only a control that is marked
// `data-repeats` may be drummed on: a third tap shows that each one is meant, and makes up for the second.

const DOUBLE_TAP_MS = 400;
/** How far from the first tap a second may land, if it is not within the same control. */
const NEAR_PIXELS = 24;

/** @typedef {{ control: Element | null, box: DOMRect | undefined, count: number }} Press `count` taps in a row end with it */

/** @type {Press | undefined} */
let press;
/** @type {(Press & { x: number, y: number, time: number }) | undefined} */
let lastTap;
let isIgnored = false;

/** @param {PointerEvent} down */
function onPointerDown(down) {
  const control = down.target instanceof Element ? down.target.closest('button, a, summary, input, textarea') : null;
  const earlier =
    lastTap && down.timeStamp - lastTap.time < DOUBLE_TAP_MS && isNear(down, lastTap) ? lastTap : undefined;
  press = { control, box: control?.getBoundingClientRect(), count: (earlier?.count ?? 0) + 1 };
  const isSameControl = control !== null && control === earlier?.control;
  const isTyping = isSameControl && control.matches('textarea, [type=text], [type=number]');
  const isRepeating = isSameControl && control.hasAttribute('data-repeats') && press.count > 2;
  isIgnored = earlier !== undefined && !isTyping && !isRepeating;
  if (isRepeating && press.count === 3 && control instanceof HTMLElement) control.click();
  // While the taps are ignored, the place that counts stays the first one's.
  if (earlier && isIgnored) press = { ...earlier, count: press.count };
  if (isIgnored) down.stopPropagation();
}

/** @type {(point: PointerEvent, box: DOMRect | undefined) => boolean} */
const isWithin = ({ x, y }, box) => !!box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @type {(point: PointerEvent, tap: NonNullable<typeof lastTap>) => boolean} */
const isNear = (point, tap) => isWithin(point, tap.box) || Math.hypot(point.x - tap.x, point.y - tap.y) < NEAR_PIXELS;

/** @param {PointerEvent} up */
function onPointerUp(up) {
  // A drag ends far from the control on which it began.
  const box = isWithin(up, press?.box) ? press?.box : undefined;
  lastTap = press && { ...press, box, x: up.x, y: up.y, time: up.timeStamp };
}

/** @param {UIEvent} event */
function blockIfIgnored(event) {
  // A click without a count comes from a key, and a late one from a screen reader.
  const isFromTap =
    event.type !== 'click' || (event.detail > 0 && event.timeStamp - (lastTap?.time ?? 0) < DOUBLE_TAP_MS);
  if (!isIgnored || !isFromTap) return;
  if (event.cancelable) event.preventDefault();
  event.stopPropagation();
}

export function ignoreSecondTaps() {
  const first = { capture: true, passive: false };
  addEventListener('pointerdown', onPointerDown, first);
  addEventListener('pointerup', onPointerUp, first);
  for (const type of /** @type {const} */ (['touchstart', 'mousedown', 'click']))
    addEventListener(type, blockIfIgnored, first);
}
