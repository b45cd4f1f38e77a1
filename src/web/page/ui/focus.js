// Keeps the keyboard focus on a useful, visible element when the page is redrawn.

/**
 * The element that had the focus when the dialog opened.
 * @type {Element | null}
 */
let opener = null;
let usesKeys = false;

addEventListener('keydown', () => (usesKeys = true), { capture: true });
addEventListener('pointerdown', () => (usesKeys = false), { capture: true });

/** @type {(selector: string) => HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/**
 * Calls `draw`, opens any new dialog, and then moves the focus if it needs to move.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const before = document.activeElement;
  const hadDialog = find('dialog') !== null;
  const hadMainTool = find('.tool.main') !== null;
  draw();
  const dialog = document.querySelector('dialog');
  if (dialog && !hadDialog) opener = before === document.body ? null : before;
  if (dialog && !dialog.open) dialog.showModal();

  const nextFocus = chooseFocus(before, dialog, hadDialog, hadMainTool);
  if (nextFocus instanceof HTMLElement) nextFocus.focus({ preventScroll: true });
  if (usesKeys && document.activeElement !== document.body)
    document.activeElement?.scrollIntoView({ block: 'nearest' });
}

/**
 * Returns the element to focus after a redraw, or `null` if the focus can stay where it is.
 * @param {Element | null} before the element that had the focus before the redraw
 * @param {Element | null} dialog
 * @param {boolean} hadDialog
 * @param {boolean} hadMainTool
 */
function chooseFocus(before, dialog, hadDialog, hadMainTool) {
  if (dialog) return dialog.contains(document.activeElement) ? null : find('dialog .content');
  const fallback = find('.tool.main') ?? find('.tool') ?? find('nav [aria-current]');
  if (hadDialog) return opener?.isConnected ? opener : fallback;
  if (!before?.isConnected) return fallback;
  // The move list scrolls to the current move, so the focus must follow it to stay visible.
  if (before.matches('.move-list .step')) return find('.move-list [aria-current]') ?? find('.move-list .step');
  // If the focus is on the board when a highlighted button such as "Next" appears, the focus moves to that button. The
  // user can then press Enter to continue.
  return !hadMainTool && before.closest('.table') ? find('.tool.main') : null;
}
