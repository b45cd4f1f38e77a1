// The entry point of `engine.js`, which runs in a Web Worker. The Worker normally runs the engine. To build a
// tablebase, the engine starts this same script in a second Worker, which is named `SOLVER_NAME` and runs the solver
// instead.

import { instantiate } from './module.js';
import { runSolver, SOLVER_NAME } from './solver.js';
import { loadTable } from './tables.js';

/**
 * The base URL for fetching the site's files. When this script is embedded in `index.html`, it runs from a Blob URL,
 * which cannot serve as a base. In that case the page passes the site's URL as the Worker's name, which is empty
 * if the page has no folder on a web server.
 */
const SITE_URL = PACKED_MODULE ? self.name : location.href;

/**
 * Returns the bytes of the WebAssembly module. If the module is embedded in this script, it is decompressed. Otherwise
 * it is downloaded.
 */
async function readModule() {
  if (PACKED_MODULE) {
    const text = atob(PACKED_MODULE);
    const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    // The bytes are turned into a stream with a `Response` and not a Blob, because WebKit does not let a Worker read a
    // Blob if the page was opened as a local file.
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

  // The engine works in short slices, each in its own event-loop task, so that commands can arrive between slices. A
  // `MessageChannel` schedules the next slice, because `setTimeout` would add a delay of 4 ms to every slice.
  const { port1, port2 } = new MessageChannel();
  let isScheduled = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function wake() {
    if (!isScheduled) port2.postMessage(null);
    isScheduled = true;
  }
  function work() {
    /** The longest delay that `setTimeout` accepts. A longer delay overflows, and the timer fires immediately. */
    const MAX_DELAY_MS = 2 ** 31 - 1;
    isScheduled = false;
    clearTimeout(timer);
    // `work` runs one slice of the engine's work, and returns the milliseconds to wait before the next slice. The
    // result is infinite if the engine is idle, and negative after `quit`.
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
