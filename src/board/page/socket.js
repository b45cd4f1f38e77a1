// The line to this tab's engine. It sends one batch of commands at a time, and each batch says all that it depends on.
// So after a lost connection the batch is simply sent again, to a new engine.

/** @typedef {'open' | 'lost' | 'crowded'} Connection */
/** @typedef {{ status: 'opening' | 'building' | 'ready' | 'failed' | 'off', percent: number }} Table */
/** @typedef {{ lines: string[], table: Table }} Answer */
/** @typedef {{ commands: string[], signal: AbortSignal, resolve: (answer: Answer) => void }} Batch */

const TRY_AGAIN_LATER = 1013;
const RETRY_MS = 1000;
/** No batch takes this long. A connection that died while a laptop slept may never say so. */
const PATIENCE_MS = 30_000;

/** @type {Batch[]} */
const waiting = [];
/** @type {Batch | undefined} */
let sent;
/** @type {string[]} */
let lines = [];
/** @type {WebSocket | undefined} */
let socket;
/** @type {number | undefined} */
let watchdog;
/** Gives the current socket up, and soon tries another. */
let abandon = () => {};

/** @param {(connection: Connection) => void} report */
export function connect(report) {
  const opened = new WebSocket(new URL('engine', location.href).href.replace(/^http/, 'ws'));
  const listening = new AbortController();
  const { signal } = listening;
  /** @param {Connection} state */
  const lose = (state) => {
    listening.abort();
    opened.close();
    clearTimeout(watchdog);
    if (sent) waiting.unshift(sent);
    [socket, sent, lines] = [undefined, undefined, []];
    report(state);
    setTimeout(connect, RETRY_MS, report);
  };
  /** @param {string} line */
  const hear = (line) => {
    if (socket) return take(line);
    if (line !== 'usiok') return;
    socket = opened;
    report('open');
    sendNext();
  };
  abandon = () => lose('lost');
  opened.addEventListener('open', () => opened.send('usi'), { signal });
  opened.addEventListener('message', ({ data }) => data.split('\n').forEach(hear), { signal });
  opened.addEventListener('close', ({ code }) => lose(code === TRY_AGAIN_LATER ? 'crowded' : 'lost'), { signal });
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
  while (socket && !sent && waiting.length > 0) {
    const batch = waiting.shift();
    if (!batch || batch.signal.aborted) continue;
    sent = batch;
    // `table` never fails, so its reply marks the end.
    socket.send([...batch.commands, 'table'].join('\n'));
    batch.signal.addEventListener('abort', hurry);
    watchdog = setTimeout(abandon, PATIENCE_MS);
  }
}

function hurry() {
  socket?.send('stop');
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
