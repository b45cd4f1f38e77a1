// A game out of Study: as a file, which the engine writes, or as a link.

/** @import { SaveDialog, Study } from '../state/study.js' */
/** @import { Dialog } from '../ui/screen.js' */
import * as engine from '../engine/commands.js';
import { MOST_LINK_LENGTH, studyLink } from '../game/link.js';
import { changeDialog, closeDialog } from '../state/study.js';
import { changing } from '../state/world.js';
import { button, checkCard, note, row } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { say } from '../words.js';

export const showSaveDialog = changing('study', { dialog: { name: 'save', hasNotes: false, copy: 'untried' } });

/**
 * @param {Study} study
 * @param {SaveDialog} dialog
 * @returns {Dialog}
 */
export function saveDialog(study, { hasNotes, copy }) {
  /** @param {'pgn' | 'kif'} format */
  const fileButton = (format) => {
    const text = engine.exportRecord(study, format, hasNotes)?.text;
    const on = text ? { click: () => download(`${study.variant}.${format}`, text) } : undefined;
    return button('save', format.toUpperCase(), false, { on });
  };
  const link = studyLink(study);
  return {
    title: say('page_save_game'),
    content: [
      row(fileButton('pgn'), fileButton('kif')),
      checkCard([say('page_with_notes')], hasNotes, (hasNotes) => changeDialog({ hasNotes })),
      ...(link.length > MOST_LINK_LENGTH ? [note(say('page_link_too_long'))] : linkControls(link, copy)),
    ],
    close: closeDialog,
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} link
 * @param {SaveDialog['copy']} copy
 */
function linkControls(link, copy) {
  const address = new URL(link, location.href).href;
  const field = h('input', { type: 'text', readonly: true, value: address, on: { focus: (input) => input.select() } });
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(address);
      return changeDialog({ copy: 'done' });
    } catch {
      // A page that came over the home network has no clipboard.
      /** @type {HTMLElement | null} */ (document.querySelector('dialog [readonly]'))?.focus();
      return changeDialog({ copy: 'failed' });
    }
  };
  return [
    h('label', { class: 'entry' }, say('page_link'), field),
    row(button('link', say('page_copy'), false, { on: { click: copyLink } })),
    h(
      'p',
      { class: 'note', role: 'status' },
      copy !== 'untried' && say(copy === 'done' ? 'page_copied' : 'page_copy_yourself'),
    ),
  ];
}
