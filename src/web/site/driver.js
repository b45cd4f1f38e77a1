// Runs the WebAssembly module as an engine or as a solver. Browsers and Node.js share this code: `worker.js` connects
// it to a Web Worker, and `src/web/npm/node-worker.js` connects it to a worker thread.

/** @import { TableSources } from './tables.js' */
import { instantiate, messageOf } from './module.js';
import { loadTable } from './tables.js';

/**
 * What the engine needs from the browser or from Node.js.
 * @typedef {object} Platform
 * @property {(line: string) => void} onLine receives each line of the engine's output
 * @property {() => void} onQuit is called when the engine has sent its last line after `quit`
 * @property {(error: unknown) => void} onCrash is called if the module fails while a table is being loaded
 * @property {(task: () => void) => void} defer runs `task` as soon as the waiting commands have been received
 * @property {TableSources} tables
 * @property {string} [tableFolder] the folder that holds the tables. It is absent in a browser.
 */
/**
 * A message from the solver. A number is the progress, from 0 to 1. The last message is either the bytes of the table's
 * file, or a string with an error message.
 * @typedef {number | string | Uint8Array<ArrayBuffer>} SolverMessage
 */

/** The longest delay that `setTimeout` accepts. A longer delay overflows, and the timer fires immediately. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/**
 * Starts an engine, and returns a function that passes one or more command lines to that engine.
 * @param {WebAssembly.Module} compiled
 * @param {Platform} platform
 */
export async function runEngine(compiled, { onLine, onQuit, onCrash, defer, tables, tableFolder }) {
  const engine = await instantiate(compiled, {
    onLine,
    onTableRequest: (number, fileName) =>
      queueMicrotask(() => loadTable(engine, { number, fileName }, tables, wake).catch(onCrash)),
  });
  if (tableFolder) engine.useTableFolder(tableFolder);

  // The engine works in short slices, each in its own event-loop task, so that commands can arrive between slices.
  let isScheduled = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function wake() {
    if (!isScheduled) defer(work);
    isScheduled = true;
  }
  function work() {
    isScheduled = false;
    clearTimeout(timer);
    // `work` runs one slice of the engine's work, and returns the milliseconds to wait before the next slice. The
    // result is infinite if the engine is idle, and negative after `quit`.
    const delay = engine.work();
    if (delay < 0) onQuit();
    else if (delay === 0) wake();
    else if (delay < Infinity) timer = setTimeout(wake, Math.min(Math.ceil(delay), MAX_DELAY_MS));
  }
  return (/** @type {string} */ commands) => {
    engine.send(commands);
    wake();
  };
}

/**
 * Builds the table that `number` identifies. Solving needs a lot of memory, and WebAssembly's memory never shrinks. So
 * this function is called in a separate Worker, which is terminated afterwards to free that memory.
 * @param {Promise<WebAssembly.Module>} compiled
 * @param {number} number
 * @param {(message: SolverMessage, transfer: ArrayBuffer[]) => void} post
 */
export async function runSolver(compiled, number, post) {
  try {
    const solver = await instantiate(await compiled, {
      onProgress: (done) => post(done, []),
      onResult: (bytes) => post(bytes, [bytes.buffer]),
    });
    solver.solve(number);
  } catch (error) {
    // When a small allocation fails, Rust aborts without a message, and JavaScript sees only a `RuntimeError`.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    post(isTrap ? `the solver has stopped, probably for lack of memory (${error.message})` : messageOf(error), []);
  }
}
