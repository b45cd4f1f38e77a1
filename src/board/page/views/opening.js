// A game in or out: pasted, from a file, to a file or as a link. The engine reads and writes the records.

/** @import { Studied } from '../game/link.js' */
import { button, group, openDialog, radioCards } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import { studyLink } from '../game/link.js';
import { followLink } from '../state/study.js';
import { alongside, within } from '../engine/answers.js';
import { say } from '../ui/words.js';

/** @typedef {{ content: Blob, game: number, rows: string }} Source a text with any number of games, and how to read it */

/** In percent codes this still fits into one command. */
const MOST_BYTES = 1 << 20;
/** @type {Record<string, string>} */
const ROWS = { '': 'page_rows_auto', top: 'page_rows_top', bottom: 'page_rows_bottom' };

/**
 * @param {Source} source
 * @param {import('../game/notation.js').Variant} variant for a record that names none
 * @returns {Promise<engine.Imported | Studied | string>} the game, or why there is none
 */
export async function readRecord(source, variant) {
  if (source.content.size > MOST_BYTES) return say('page_file_too_large');
  const buffer = await within(source.content.arrayBuffer().catch(() => undefined));
  if (!buffer) return say('page_file_unreadable');
  const text = new TextDecoder().decode(buffer).trim();
  const [, query] = /^\S*#study\?(\S*)$/.exec(text) ?? [];
  if (query !== undefined) return (await followLink(query)) ?? say('page_bad_link');
  const isBareLink = /^https?:[^\s?#]*$/.test(text);
  const explain = engine.refused((cause) => say(isBareLink ? 'page_link_without_moves' : 'page_bad_record', { cause }));
  const game = await engine.importGame(variant, new Uint8Array(buffer), source).catch(explain);
  const isTooLong = typeof game !== 'string' && game.moves.length > engine.MOST_PLIES;
  return isTooLong ? say('page_game_too_long', { plies: engine.MOST_PLIES }) : game;
}

/** @param {(source: Source) => Promise<string | undefined>} load says what is wrong, if anything */
export function openRecordDialog(load) {
  let rows = '';
  const text = html('textarea', { rows: 6, spellcheck: 'false', autofocus: true });
  const file = html('input', { type: 'file', change: () => file.files?.[0] && submit(file.files[0]) });
  const complaint = html('p', { class: 'complaint', role: 'alert' });
  /** @param {Blob} content */
  const submit = (content) =>
    alongside(async () => {
      const fault = await load({ content, game: 1, rows });
      if (!fault) return dialog.close();
      complaint.textContent = fault;
      file.value = '';
    });
  const ends = Object.keys(ROWS);
  const rowCards = radioCards(
    ends,
    (end) => [say(ROWS[end])],
    rows,
    (end) => (rows = end),
  );
  const content = [
    html('label', { class: 'entry' }, say('page_paste'), text),
    complaint,
    html('label', { class: 'entry' }, say('page_choose_file'), file),
    html('details', {}, html('summary', {}, say('page_more')), group(say('page_rows'), ...rowCards)),
  ];
  const dialog = openDialog(
    say('page_open_game'),
    content,
    button('open', say('page_open'), () => submit(new Blob([text.value])), true),
  );
}

/** @param {Studied} studied */
export function openSaveDialog(studied) {
  /** @param {'pgn' | 'kif'} format */
  const download = async (format) => {
    const { text } = await engine.exportGame(studied, format, studied);
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    html('a', { href, download: `${studied.variant}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const address = new URL(studyLink(studied), location.href).href;
  const link = html('input', { type: 'text', readonly: true, value: address, focus: () => link.select() });
  const outcome = html('p', { class: 'note', role: 'status' });
  const copy = async () => {
    link.select();
    // A page that came over the home network has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    outcome.textContent = say(isCopied ? 'page_copied' : 'page_copy_yourself');
  };
  openDialog(say('page_save_game'), [
    html(
      'div',
      { class: 'actions' },
      button('save', 'PGN', () => alongside(() => download('pgn'))),
      button('save', 'KIF', () => alongside(() => download('kif'))),
    ),
    html('label', { class: 'entry' }, say('page_link'), link),
    html('div', { class: 'actions' }, button('link', say('page_copy'), copy)),
    outcome,
  ]);
}
