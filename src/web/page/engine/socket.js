// The line to this tab's engine. It sends one batch of commands at a time, and each batch says all that it depends on.
// So after a lost connection the batch is simply sent again, to a new engine.

/** @import { Link, Outage } from '../host.js' */
import { openEngine, PATIENCE_MS, SILENCE } from '../host.js';

/** @typedef {'open' | Outage} Connection */
/** @typedef {{ status: 'opening' | 'building' | 'ready' | 'failed' | 'off', percent: number }} Table */
/** @typedef {{ lines: string[], table: Table }} Reply */
/** @typedef {{ commands: string[], signal: AbortSignal, resolve: (reply: Reply) => void }} Batch */

const RETRY_MS = 1000;
/** An engine that owes a reply and has said nothing for this long is asked whether it is still there. */
const QUIET_MS = 2000;

/** @type {Batch[]} */
const queue = [];
/** @type {Batch | undefined} */
let sent;
/** @type {string[]} */
let lines = [];
/** @type {Link | undefined} */
let link;
/** @type {number | undefined} */
let watchdog;
/** Gives the current engine up, and soon tries another. */
let abandonEngine = () => {};

/** @param {(connection: Connection) => void} onChange */
export function connect(onChange) {
  /** @param {Outage} outage */
  const onOutage = (outage) => {
    opened.close();
    clearTimeout(watchdog);
    if (sent) queue.unshift(sent);
    link = sent = undefined;
    lines = [];
    onChange(outage);
    setTimeout(connect, RETRY_MS, onChange);
  };
  /** @param {string} line */
  const onLine = (line) => {
    if (link) return receiveLine(line);
    if (line !== 'usiok') return;
    clearTimeout(watchdog);
    link = opened;
    onChange('open');
    sendNext();
  };
  const opened = openEngine(onLine, onOutage);
  abandonEngine = () => onOutage(SILENCE);
  restartWatchdog();
}

/** A program that hangs, or a connection that died while a laptop slept, never says so. */
function restartWatchdog() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    link?.send('isready');
    watchdog = setTimeout(abandonEngine, PATIENCE_MS);
  }, QUIET_MS);
}

/**
 * The engine's reply to `commands`. After `signal` it may never come.
 * @param {string[]} commands
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export function exchange(commands, signal) {
  return new Promise((resolve) => {
    queue.push({ commands, signal, resolve });
    sendNext();
  });
}

function sendNext() {
  while (link && !sent && queue.length > 0) {
    const batch = queue.shift();
    if (!batch || batch.signal.aborted) continue;
    sent = batch;
    // `table` never fails, so its reply marks the end.
    link.send([...batch.commands, 'table'].join('\n'));
    batch.signal.addEventListener('abort', sendStop);
    restartWatchdog();
  }
}

function sendStop() {
  link?.send('stop');
}

/** @param {string} line */
function receiveLine(line) {
  if (!sent || line === '') return;
  if (!line.startsWith('table ')) {
    lines.push(line);
    return restartWatchdog();
  }
  clearTimeout(watchdog);
  sent.signal.removeEventListener('abort', sendStop);
  sent.resolve({ lines, table: JSON.parse(line.slice('table '.length)) });
  sent = undefined;
  lines = [];
  sendNext();
}
