// Solves a table in a Worker of its own. WebAssembly's memory never shrinks, so only the end of that Worker frees it.

import { instantiate } from './module.js';
import { trusted } from './trust.js';

/** The name of such a Worker. */
export const SOLVER = 'zlapmy-lwa solver';

/**
 * A table's number, and the port that hears the solver's progress and then the file or the cause of a failure.
 * @typedef {{ number: number, port: MessagePort }} Order
 */

/**
 * The engine's side: the file of the table with this `number`.
 * @param {number} number
 * @param {(done: number) => void} report
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export function solve(number, report) {
  return new Promise((resolve, reject) => {
    const { port1, port2: port } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      if (typeof data === 'number') return report(data);
      port1.close();
      if (typeof data === 'string') reject(new Error(data));
      else resolve(data);
    };
    // On a disk, neither Chromium nor WebKit lets a Worker start another from the page's Blob. So the page does that.
    if (PACKED_MODULE) postMessage({ number, port }, { transfer: [port] });
    else startSolver(location.href, { number, port });
  });
}

/**
 * Starts the Worker for an order, and ends it once it has its result.
 * @param {string} script the address of the engine's script
 * @param {Order} order
 */
export function startSolver(script, { number, port }) {
  const worker = new Worker(trusted(script), { name: SOLVER });
  /** @param {number | string | Uint8Array<ArrayBuffer>} news */
  const pass = (news) => {
    if (typeof news !== 'number') worker.terminate();
    port.postMessage(news, typeof news === 'object' ? [news.buffer] : []);
  };
  worker.onmessage = ({ data }) => pass(data);
  worker.onerror = (event) => {
    // Otherwise it would count as the engine's own error.
    event.preventDefault();
    pass(event.message || 'the solver could not be started');
  };
  worker.postMessage(number);
  return worker;
}

/**
 * The solver's side. It hears a table's number, and posts what the order's port is to hear.
 * @param {Promise<BufferSource>} binary
 */
export async function runSolver(binary) {
  const asked = new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));
  try {
    const solver = await instantiate(await binary, {
      reportProgress: (done) => postMessage(done),
      deliver: (bytes) => postMessage(bytes, { transfer: [bytes.buffer] }),
    });
    solver.solve(await asked);
  } catch (error) {
    // A small allocation that fails has no message: it only traps.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    postMessage(isTrap ? `the solver has stopped, probably for lack of memory (${error.message})` : causeOf(error));
  }
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error && error.message) || String(error);
