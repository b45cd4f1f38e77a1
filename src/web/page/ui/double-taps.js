// Ignores accidental double taps: a tap that comes soon after another tap, in the same place, does nothing.
//
// This applies to the whole page, even if the first tap has put a different control under the finger. The exception is
// a control with the attribute `data-repeats`, such as Undo or the button for the next move. On such a control, a third
// quick tap shows that the user means to tap repeatedly. The ignored second tap is then replayed, and all further taps
// count.

const DOUBLE_TAP_MS = 400;
/** Two taps are in the same place if they are within the same control, or closer together than this. */
const NEAR_PIXELS = 24;

/**
 * A tap: the control that it hit, that control's rectangle, and its number in a series of quick taps (1 for the first).
 * @typedef {{ control: Element | null, box: DOMRect | undefined, count: number }} Press
 */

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
  const isTyping = control === earlier?.control && !!control?.matches('textarea, [type=text], [type=number]');
  isIgnored = earlier !== undefined && !isTyping;
  // A repeated tap clicks the first tap's control, even if the controls have shifted under the finger since then.
  const repeated = isWithin(down, earlier?.box) && earlier?.control?.matches('[data-repeats]') && earlier.control;
  if (repeated instanceof HTMLElement && repeated.isConnected) {
    if (press.count === 3) repeated.click();
    if (press.count >= 3) repeated.click();
  }
  // An ignored tap is recorded with the first tap's control and rectangle, so that later taps are still compared with
  // the first tap's control.
  if (earlier && isIgnored) press = { ...earlier, count: press.count };
  if (isIgnored) down.stopPropagation();
}

/** @type {(point: PointerEvent, box: DOMRect | undefined) => boolean} */
const isWithin = ({ x, y }, box) => !!box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @type {(point: PointerEvent, tap: NonNullable<typeof lastTap>) => boolean} */
const isNear = (point, tap) => isWithin(point, tap.box) || Math.hypot(point.x - tap.x, point.y - tap.y) < NEAR_PIXELS;

/** @param {PointerEvent} up */
function onPointerUp(up) {
  // If the pointer is released outside the control where it went down, this was a drag. The control's rectangle is then
  // forgotten, so that a quick tap on that control does not count as a double tap.
  const box = isWithin(up, press?.box) ? press?.box : undefined;
  lastTap = press && { ...press, box, x: up.x, y: up.y, time: up.timeStamp };
}

/** @param {UIEvent} event */
function blockIfIgnored(event) {
  // A click with `detail` 0 comes from the keyboard, and a click long after the last tap comes from a screen reader.
  // Neither is blocked.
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
