// What leaves the page: a file, or a link.

/** @import { Action } from '../state/world.js' */
import { say } from '../words.js';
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
 * @param {(copy: Copy) => Action} tell
 */
export function linkControls(label, link, copy, tell) {
  const address = new URL(link, location.href).href;
  const field = h('input', { type: 'text', readonly: true, value: address, on: { focus: (input) => input.select() } });
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(address);
      return tell('done');
    } catch {
      // A page that came over the home network has no clipboard.
      /** @type {HTMLElement | null} */ (document.querySelector('dialog [readonly]'))?.focus();
      return tell('failed');
    }
  };
  return [
    h('label', { class: 'entry' }, label, field),
    row(button('link', say('page_copy'), false, { on: { click: copyLink } })),
    h(
      'p',
      { class: 'note', role: 'status' },
      copy !== 'untried' && say(copy === 'done' ? 'page_copied' : 'page_copy_yourself'),
    ),
  ];
}
