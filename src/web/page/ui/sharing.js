// What leaves the page: a file, or a link.

/** @import { Action } from '../state/world.js' */
import { t } from '../words.js';
import { button, row } from './controls.js';
import { h } from './dom.js';

/** @typedef {'untried' | 'done' | 'failed'} Copy how copying a link has gone */

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} label
 * @param {string} link
 * @param {Copy} copy
 * @param {(copy: Copy) => Action} onCopy
 */
export function linkControls(label, link, copy, onCopy) {
  const address = new URL(link, location.href).href;
  const field = h('input', { type: 'text', readonly: true, value: address, on: { focus: (input) => input.select() } });
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(address);
      return onCopy('done');
    } catch {
      // A page that came over the home network has no clipboard.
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
