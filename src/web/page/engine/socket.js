// The connection to this tab's engine. Commands are sent in batches, one batch at a time. Each batch sets its own
// position and options, so after a lost connection it can simply be sent again to a new engine.

/** @import { Link, Outage } from '../host.js' */
import { CHECKS_IDLE_ENGINE, openEngine, READY_TIMEOUT_MS, OUTAGE_ON_TIMEOUT } from '../host.js';

/** @typedef {'open' | Outage} Connection */
/**
 * The status of a tablebase, as in the reply to the `table` command.
 * @typedef {{ status: 'opening' | 'building' | 'ready' | 'failed' | 'off', percent: number }} Table
 */
/** @typedef {{ lines: string[], table: Table }} Reply */
/** @typedef {{ commands: string[], signal: AbortSignal, resolve: (reply: Reply) => void }} Batch */

const RETRY_MS = 1000;
/**
 * How many times in a row a Web Worker is restarted without having answered anything. The wait doubles each time. After
 * the last attempt the page reports that the engine cannot run.
 */
const MAX_RESTARTS = 3;
/** If the engine sends nothing for this long while a reply is pending, the page pings it with `isready`. */
const QUIET_MS = 2000;

/** @type {Batch[]} */
const queue = [];
/**
 * The batch whose reply is pending.
 * @type {Batch | undefined}
 */
let sent;
/**
 * The lines received so far of the engine's reply to the current batch of commands.
 * @type {string[]}
 */
let lines = [];
/** @type {Link | undefined} */
let link;
/** @type {number | undefined} */
let watchdog;
/** How many times the engine's Web Worker has failed since its last reply. */
let failures = 0;
/** Closes the connection to an unresponsive engine, and schedules a new connection. */
let abandonEngine = () => {};

/**
 * Connects to an engine, and reconnects after a failure. The page waits for a server indefinitely, but it restarts a
 * Web Worker only `MAX_RESTARTS` times in a row.
 * @param {(connection: Connection) => void} onChange is called each time the connection opens or fails
 */
export function connect(onChange) {
  /** @param {Outage} outage */
  const onOutage = (outage) => {
    opened.close();
    clearTimeout(watchdog);
    if (sent) queue.unshift(sent);
    link = sent = undefined;
    lines = [];
    const isWorker = outage === 'crashed' || outage === 'unsupported';
    if (isWorker && failures === MAX_RESTARTS) return onChange('unsupported');
    setTimeout(connect, isWorker ? RETRY_MS * 2 ** failures++ : RETRY_MS, onChange);
    onChange(outage);
  };
  /** @param {string} line */
  const onLine = (line) => {
    if (link) return receiveLine(line);
    if (line !== 'usiok') return;
    clearTimeout(watchdog);
    link = opened;
    // The page reads only the animals' letters, even after a link has given the engine a position in other letters.
    link.send('setoption name Piece_Letters value animals');
    onChange('open');
    sendNext();
  };
  const opened = openEngine(onLine, onOutage);
  abandonEngine = () => onOutage(OUTAGE_ON_TIMEOUT);
  restartWatchdog();
}

/**
 * Restarts the timer that detects an unresponsive engine. The timer is needed because no `close` event arrives when the
 * program hangs, or when the connection dies while a laptop sleeps.
 */
function restartWatchdog() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    link?.send('isready');
    watchdog = setTimeout(abandonEngine, READY_TIMEOUT_MS);
  }, QUIET_MS);
}

/**
 * Queues a batch of commands, and resolves with the engine's reply. If `signal` is aborted, the promise may never
 * resolve.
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
    // Every batch ends with the `table` command. That command always gets a reply, which marks the end of the output.
    link.send([...batch.commands, 'table'].join('\n'));
    batch.signal.addEventListener('abort', sendStop);
    restartWatchdog();
  }
  if (link && !sent && CHECKS_IDLE_ENGINE) {
    clearTimeout(watchdog);
    watchdog = setTimeout(checkIdleEngine, QUIET_MS);
  }
}

/**
 * Sends an empty batch, and gives up on the engine if no reply comes. So a frozen server is noticed between moves too.
 */
function checkIdleEngine() {
  exchange([], new AbortController().signal);
  clearTimeout(watchdog);
  watchdog = setTimeout(abandonEngine, READY_TIMEOUT_MS);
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
  failures = 0;
  sent.signal.removeEventListener('abort', sendStop);
  sent.resolve({ lines, table: JSON.parse(line.slice('table '.length)) });
  sent = undefined;
  lines = [];
  sendNext();
}
