// News that belongs to no view: the table's progress, a lost connection, trouble with storage or a link.

/** @import { Connection, Table } from '../engine/socket.js' */
import { fill, html, set } from './dom.js';
import { SHOWS_EVERY_BUILD } from '../host.js';
import { icon } from './pictures.js';
import { ending } from '../engine/answers.js';
import { say } from './words.js';

const connection = html('p', { class: 'notice', hidden: true });
const meter = html('progress', { max: 100 });
const caption = html('span');
const progress = html('label', { class: 'progress', hidden: true }, meter, caption);
const alerts = html('div', { role: 'alert' }, connection);
export const notices = html('aside', { class: 'notices' }, progress, alerts);

let hasTableFailed = false;
/** @type {AbortSignal | undefined} the end of the latest scene that had to wait for a table */
let waitingScene;

/** From now on the table's progress shows, for as long as the current scene lasts. */
export function revealProgress() {
  waitingScene = ending();
}

/** @param {string} text stays until it is closed */
export function notify(text) {
  const close = html('button', { 'aria-label': say('page_close'), click: () => notice.remove() }, icon('no'));
  const notice = html('p', { class: 'notice' }, html('span', {}, text), close);
  if (![...alerts.children].some((earlier) => earlier.textContent === text)) alerts.append(notice);
}

/** @param {Connection} state */
export function showConnection(state) {
  const lost = location.pathname === '/' ? 'page_lost' : 'page_lost_token';
  const outages = { lost, crowded: 'page_crowded', crashed: 'page_crashed', unsupported: 'page_unsupported' };
  const text = state === 'open' ? '' : say(outages[state]);
  if (connection.textContent !== text) fill(set(connection, { hidden: !text }), text && html('span', {}, text));
}

/** @param {Table} table */
export function showTable({ status, percent }) {
  set(progress, { hidden: status !== 'building' || (!SHOWS_EVERY_BUILD && waitingScene?.aborted !== false) });
  set(meter, { value: percent });
  fill(caption, say('page_solving', { percent }));
  if (status === 'failed' && !hasTableFailed) notify(say('page_no_table'));
  hasTableFailed ||= status === 'failed';
}
