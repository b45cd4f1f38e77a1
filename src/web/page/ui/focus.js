// Keeps the keyboard's focus where it is of use, and in view, while the page is drawn anew.

/** @type {Element | null} what had the focus when the dialog opened */
let opener = null;
let usesKeys = false;

addEventListener('keydown', () => (usesKeys = true), { capture: true });
addEventListener('pointerdown', () => (usesKeys = false), { capture: true });

/** @type {(selector: string) => HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/** @param {() => void} draw */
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
 * What is to get the focus, unless it may stay where it is.
 * @param {Element | null} before
 * @param {Element | null} dialog
 * @param {boolean} hadDialog
 * @param {boolean} hadMainTool
 */
function chooseFocus(before, dialog, hadDialog, hadMainTool) {
  if (dialog) return dialog.contains(document.activeElement) ? null : find('dialog .content');
  const fallback = find('.tool.main') ?? find('.tool') ?? find('nav [aria-current]');
  if (hadDialog) return opener?.isConnected ? opener : fallback;
  if (!before?.isConnected) return fallback;
  // The list of moves follows the board, and would scroll any other move out of view.
  if (before.matches('.course .step')) return find('.course [aria-current]') ?? find('.course .step');
  // Once there is nothing more to do on the board, the way on is one key away.
  return !hadMainTool && before.closest('.table') ? find('.tool.main') : null;
}
