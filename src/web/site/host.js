// The static site's replacement for `src/web/page/host.js`. The site has no server, so the engine runs in a Web Worker,
// and the pictures and translations are embedded in `index.html`.

/** @import * as Host from '../page/host.js' */
import { FOLDER } from './folder.js';
import { startSolver } from './solver.js';
import { trustedUrl } from './trusted-types.js';

/**
 * A child can play while the tablebase is being built, so the progress bar is shown only if a view is waiting for it.
 */
export const SHOWS_EVERY_BUILD = false;

/** @type {typeof Host.OUTAGE_ON_TIMEOUT} */
export const OUTAGE_ON_TIMEOUT = 'crashed';

/**
 * How long the engine may take to answer `isready`. The limit is high because the engine cannot answer while it runs a
 * coach command, and such commands are slow on a phone.
 */
export const READY_TIMEOUT_MS = 30_000;

/** A Web Worker does not freeze while it is idle, and a check every few seconds would use a phone's battery. */
export const CHECKS_IDLE_ENGINE = false;

/** @type {typeof Host.readFile} */
export const readFile = async (name) => PAGE_FILES[name];

/** A Blob URL for the engine's script, which `index.html` holds as plain text in the element `#engine`. */
const ENGINE_URL = URL.createObjectURL(
  new Blob([document.getElementById('engine')?.textContent ?? ''], { type: 'text/javascript' }),
);

/** @type {typeof Host.openEngine} */
export function openEngine(onLine, onOutage) {
  /** @type {Worker} */
  let worker;
  try {
    // The URL of the site's folder is passed to the Worker as the Worker's name. See `SITE_URL` in `worker.js`.
    worker = new Worker(trustedUrl(ENGINE_URL), { name: FOLDER });
  } catch (error) {
    console.error(`The engine cannot start: ${error}`);
    const timer = setTimeout(onOutage, 0, 'unsupported');
    return { send() {}, close: () => clearTimeout(timer) };
  }
  /** @type {Worker[]} */
  const solvers = [];
  let hasStarted = false;
  worker.onmessage = ({ data }) => {
    hasStarted = true;
    // A string is a line of the engine's output. Any other message asks the page to start a second Worker, which builds
    // a tablebase.
    if (typeof data === 'string') onLine(data);
    else solvers.push(startSolver(ENGINE_URL, data));
  };
  worker.onerror = (event) => {
    event.preventDefault();
    console.error(`The engine has stopped: ${event.message}`);
    onOutage(hasStarted ? 'crashed' : 'unsupported');
  };
  worker.postMessage('usi');
  return {
    send: (text) => worker.postMessage(text),
    close() {
      worker.onmessage = worker.onerror = null;
      [worker, ...solvers].forEach((started) => started.terminate());
    },
  };
}
