// The line to this tab's engine. It sends one batch of commands at a time, and each batch says all that it depends on.
// So after a lost connection the batch is simply sent again, to a new engine.

/** @import { Link, Outage } from '../host.js' */
import { openEngine, SILENCE } from '../host.js';

/** @typedef {'open' | Outage} Connection */
/** @typedef {{ status: 'opening' | 'building' | 'ready' | 'failed' | 'off', percent: number }} Table */
/** @typedef {{ lines: string[], table: Table }} Answer */
/** @typedef {{ commands: string[], signal: AbortSignal, resolve: (answer: Answer) => void }} Batch */

const RETRY_MS = 1000;
/** No batch takes this long. A connection that died while a laptop slept may never say so. */
const PATIENCE_MS = 30_000;

/** @type {Batch[]} */
const waiting = [];
/** @type {Batch | undefined} */
let sent;
/** @type {string[]} */
let lines = [];
/** @type {Link | undefined} */
let link;
/** @type {number | undefined} */
let watchdog;
/** Gives the current engine up, and soon tries another. */
let abandon = () => {};

/** @param {(connection: Connection) => void} report */
export function connect(report) {
  /** @param {Outage} outage */
  const lose = (outage) => {
    opened.close();
    clearTimeout(watchdog);
    if (sent) waiting.unshift(sent);
    [link, sent, lines] = [undefined, undefined, []];
    report(outage);
    setTimeout(connect, RETRY_MS, report);
  };
  /** @param {string} line */
  const hear = (line) => {
    if (link) return take(line);
    if (line !== 'usiok') return;
    link = opened;
    report('open');
    sendNext();
  };
  const opened = openEngine(hear, lose);
  abandon = () => lose(SILENCE);
}

/**
 * The engine's answer to `commands`. After `signal` it may never come.
 * @param {string[]} commands
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export function exchange(commands, signal) {
  return new Promise((resolve) => {
    waiting.push({ commands, signal, resolve });
    sendNext();
  });
}

function sendNext() {
  while (link && !sent && waiting.length > 0) {
    const batch = waiting.shift();
    if (!batch || batch.signal.aborted) continue;
    sent = batch;
    // `table` never fails, so its reply marks the end.
    link.send([...batch.commands, 'table'].join('\n'));
    batch.signal.addEventListener('abort', hurry);
    watchdog = setTimeout(abandon, PATIENCE_MS);
  }
}

function hurry() {
  link?.send('stop');
}

/** @param {string} line */
function take(line) {
  if (!sent || line === '') return;
  if (!line.startsWith('table ')) return void lines.push(line);
  clearTimeout(watchdog);
  sent.signal.removeEventListener('abort', hurry);
  sent.resolve({ lines, table: JSON.parse(line.slice('table '.length)) });
  [sent, lines] = [undefined, []];
  sendNext();
}
