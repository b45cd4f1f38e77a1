// Downloading a file, and copying a link to the clipboard.

/** @import { Action } from '../state/world.js' */
import { t } from '../words.js';
import { button, row } from './controls.js';
import { h } from './dom.js';

/**
 * The result of the latest attempt to copy a link to the clipboard.
 * @typedef {'untried' | 'done' | 'failed'} Copy
 */

/**
 * Makes the browser download `text` as a file called `name`.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns a read-only field with a link, a button that copies it, and a status line.
 * @param {string} label
 * @param {string} link
 * @param {Copy} copy
 * @param {(copy: Copy) => Action} onCopy returns the action that records whether copying succeeded
 */
export function linkControls(label, link, copy, onCopy) {
  const address = new URL(link, location.href).href;
  const field = h('input', { type: 'text', readonly: true, value: address, on: { focus: (input) => input.select() } });
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(address);
      return onCopy('done');
    } catch {
      // The clipboard API is missing on a page served by plain HTTP over a home network. Focusing the field selects the
      // link, so that the user can copy it.
      /** @type {HTMLElement | null} */ (document.querySelector('dialog [readonly]'))?.focus();
      return onCopy('failed');
    }
  };
  return [
    h('label', { class: 'entry' }, label, field),
    row(button('link', t('page_copy'), false, { on: { click: copyLink } })),
    h(
      'p',
      { class: 'note', role: 'status' },
      copy !== 'untried' && t(copy === 'done' ? 'page_copied' : 'page_copy_yourself'),
    ),
  ];
}
