// Starts the copy of the engine's script that has the WebAssembly module embedded in it. The site's `index.html` and
// the npm package both hold that copy as a string, and so need no other file.

import { startSolver } from './solver.js';
import { trustedUrl } from './trusted-types.js';

/**
 * Receives what happens in an engine's Worker.
 * @typedef {object} Listener
 * @property {(line: string) => void} onLine receives each line of the engine's output
 * @property {(message: string) => void} onError is called if the engine cannot start or has crashed
 * @property {() => void} [onQuit] is called when the engine has sent its last line after `quit`
 */

/**
 * Starts an engine in a Web Worker. Throws if the browser forbids the Worker. `listener` is not called after `close`.
 * @param {string} script a Blob URL for the engine's script
 * @param {string} folder the URL of the site's folder, from which tables may be downloaded, or an empty string
 * @param {Listener} listener
 */
export function startEmbeddedEngine(script, folder, { onLine, onError, onQuit }) {
  // The folder is passed to the Worker as the Worker's name. See `SITE_URL` in `worker.js`.
  const worker = new Worker(trustedUrl(script), { name: folder });
  /** @type {Worker[]} */
  const solvers = [];
  worker.onmessage = ({ data }) => {
    // A string is a line of the engine's output, and `null` follows the last line. Any other message asks the page to
    // start a second Worker, which builds a tablebase.
    if (typeof data === 'string') onLine(data);
    else if (data === null) onQuit?.();
    else solvers.push(startSolver(script, data));
  };
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message || 'the browser has refused the Worker');
  };
  return {
    send: (/** @type {string} */ text) => worker.postMessage(text),
    close() {
      worker.onmessage = worker.onerror = null;
      [worker, ...solvers].forEach((started) => started.terminate());
    },
  };
}
