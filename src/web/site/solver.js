// Starts the Web Worker that builds (solves) a tablebase.

/** @import { SolverMessage } from './driver.js' */
import { trustedUrl } from './trusted-types.js';

/** The name of a solver's Worker. `worker.js` checks the name to decide whether to run as a solver or as an engine. */
export const SOLVER_NAME = 'zlapmy-lwa solver';

/**
 * A request to build the tablebase that `number` identifies. `port` receives the solver's messages.
 * @typedef {{ number: number, port: MessagePort }} SolveRequest
 */

/**
 * Returns a Blob URL from which a Worker can run the script `text`.
 * @param {string} text
 */
export const scriptUrl = (text) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));

/**
 * Starts a Worker that builds a tablebase, and forwards the Worker's messages to the request's `port`. Terminates the
 * Worker after its last message.
 * @param {string} script the address of the engine's script
 * @param {SolveRequest} request
 */
export function startSolver(script, { number, port }) {
  const worker = new Worker(trustedUrl(script), { name: SOLVER_NAME });
  /** @param {SolverMessage} message */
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
