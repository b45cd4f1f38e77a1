// Builds (solves) a tablebase in a separate Web Worker. Solving needs a lot of memory, and WebAssembly's memory never
// shrinks. So the only way to free that memory is to terminate the Worker.

import { instantiate } from './module.js';
import { trustedUrl } from './trusted-types.js';

/** The name of a solver's Worker. `worker.js` checks the name to decide whether to run as a solver or as an engine. */
export const SOLVER_NAME = 'zlapmy-lwa solver';

/**
 * A request to build the tablebase that `number` identifies. `port` first receives progress messages, which are numbers
 * from 0 to 1. Its last message is either the bytes of the tablebase's file, or a string with an error message.
 * @typedef {{ number: number, port: MessagePort }} SolveRequest
 */

/**
 * Starts a Worker that builds the tablebase identified by `number`, and returns the bytes of the tablebase's file. This
 * function is called in the engine's Worker.
 * @param {number} number
 * @param {(done: number) => void} onProgress
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export function solve(number, onProgress) {
  return new Promise((resolve, reject) => {
    const { port1, port2: port } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      if (typeof data === 'number') return onProgress(data);
      port1.close();
      if (typeof data === 'string') reject(new Error(data));
      else resolve(data);
    };
    // If this engine is the copy embedded in `index.html`, it asks the page to start the solver's Worker. It cannot
    // always do that itself: in a page opened as a local file, Chromium and WebKit do not let one Worker start another
    // from the page's Blob URL.
    if (PACKED_MODULE) postMessage({ number, port }, { transfer: [port] });
    else startSolver(location.href, { number, port });
  });
}

/**
 * Starts a Worker that builds a tablebase, and forwards the Worker's messages to the request's `port`. Terminates the
 * Worker after its last message.
 * @param {string} script the address of the engine's script
 * @param {SolveRequest} request
 */
export function startSolver(script, { number, port }) {
  const worker = new Worker(trustedUrl(script), { name: SOLVER_NAME });
  /** @param {number | string | Uint8Array<ArrayBuffer>} message */
  const forward = (message) => {
    if (typeof message !== 'number') worker.terminate();
    port.postMessage(message, typeof message === 'object' ? [message.buffer] : []);
  };
  worker.onmessage = ({ data }) => forward(data);
  worker.onerror = (event) => {
    // An unhandled error would propagate to the engine's Worker, and be reported as a crash of the engine.
    event.preventDefault();
    forward(event.message || 'the solver could not be started');
  };
  worker.postMessage(number);
  return worker;
}

/**
 * The main function of the Worker that builds a tablebase. It receives a number that identifies the tablebase. It posts
 * progress messages, and finally either the tablebase's file or an error message.
 * @param {Promise<BufferSource>} binary
 */
export async function runSolver(binary) {
  const tableNumber = new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));
  try {
    const solver = await instantiate(await binary, {
      onProgress: (done) => postMessage(done),
      onResult: (bytes) => postMessage(bytes, { transfer: [bytes.buffer] }),
    });
    solver.solve(await tableNumber);
  } catch (error) {
    // When a small allocation fails, Rust aborts without a message, and JavaScript sees only a `RuntimeError`.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    postMessage(isTrap ? `the solver has stopped, probably for lack of memory (${error.message})` : messageOf(error));
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error && error.message) || String(error);
