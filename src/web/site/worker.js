// The entry point of `engine.js`, which runs in a Web Worker. The Worker is normally an engine. To solve a table, the
// engine runs this same script in a second Worker, whose name is `SOLVER_NAME`.

import { instantiate } from './module.js';
import { runSolver, SOLVER_NAME } from './solver.js';
import { loadTable } from './tables.js';

/**
 * The URL against which the site's files are resolved. The engine inside `index.html` runs from a Blob URL, which has
 * no folder, so the page passes the site's URL as the Worker's name.
 */
const SITE_URL = PACKED_MODULE ? self.name : location.href;

/**
 * Returns the bytes of the WebAssembly module: unpacked from this script if it contains them, and otherwise fetched.
 */
async function readModule() {
  if (PACKED_MODULE) {
    const text = atob(PACKED_MODULE);
    const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    // The stream comes from a `Response`, because WebKit does not let a Worker read a Blob in a page opened from a
    // disk.
    return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  }
  // The version in the URL prevents the browser from using an older `engine.wasm` from its cache.
  const response = await fetch(new URL(`engine.wasm?v=${VERSION}`, SITE_URL));
  if (!response.ok) throw new Error(`cannot load engine.wasm: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Closes this Worker, and sends the page an `error` event. A rejected promise would not send that event.
 * @param {unknown} error
 */
function crash(error) {
  reportError(error);
  close();
}

async function runEngine() {
  /** @type {MessageEvent[]} the commands that arrive while the module is still loading */
  const early = [];
  onmessage = (message) => early.push(message);

  const engine = await instantiate(await readModule(), {
    onLine: (line) => postMessage(line),
    onTableRequest: (number, fileName) =>
      queueMicrotask(() => loadTable(engine, { number, fileName, site: SITE_URL }, wake).catch(crash)),
  });

  // The engine works in short slices, each in its own event-loop task, so that commands can arrive between slices.
  // A `MessageChannel` schedules the next slice, because `setTimeout` would add 4 ms to each.
  const { port1, port2 } = new MessageChannel();
  let isScheduled = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function wake() {
    if (!isScheduled) port2.postMessage(null);
    isScheduled = true;
  }
  function work() {
    /** `setTimeout` overflows on a longer delay, and then fires immediately. */
    const MAX_DELAY_MS = 2 ** 31 - 1;
    isScheduled = false;
    clearTimeout(timer);
    // The milliseconds until the next slice: infinite if the engine is idle, and negative after `quit`.
    const delay = engine.work();
    if (delay < 0) close();
    else if (delay === 0) wake();
    else if (delay < Infinity) timer = setTimeout(wake, Math.min(Math.ceil(delay), MAX_DELAY_MS));
  }
  /** @param {MessageEvent} message */
  function onCommand({ data }) {
    engine.send(String(data));
    wake();
  }

  // After an error the WebAssembly module's state is unknown, so the Worker closes instead of calling it again.
  onerror = () => void close();
  port1.onmessage = work;
  onmessage = onCommand;
  early.forEach(onCommand);
}

(self.name === SOLVER_NAME ? runSolver(readModule()) : runEngine()).catch(crash);
