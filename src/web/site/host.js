// Takes the place of `src/web/page/host.js` in the site, which has no server: all is inside `index.html`.

/** @import * as Host from '../page/host.js' */
import { startSolver } from './solver.js';
import { trusted } from './trust.js';

/** A child can begin long before the table is there, and need not know of it. */
export const SHOWS_EVERY_BUILD = false;

/** @type {typeof Host.SILENCE} */
export const SILENCE = 'crashed';

/** A Worker hears nothing while its coach thinks, and a phone may take long over that. */
export const PATIENCE_MS = 30_000;

/** @type {typeof Host.pictureUrl} */
export const pictureUrl = (name) => `data:image/svg+xml,${encodeURIComponent(PAGE_FILES[name])}`;

/** @type {typeof Host.readCatalogue} */
export const readCatalogue = async (name) => JSON.parse(PAGE_FILES[name]);

/** The engine's script stands in the page as plain text. */
const ENGINE = URL.createObjectURL(
  new Blob([document.getElementById('engine')?.textContent ?? ''], { type: 'text/javascript' }),
);

/** @type {typeof Host.openEngine} */
export function openEngine(hear, lose) {
  const worker = new Worker(trusted(ENGINE), { name: new URL('.', location.href).href });
  /** @type {Worker[]} */
  const solvers = [];
  let hasSpoken = false;
  worker.onmessage = ({ data }) => {
    hasSpoken = true;
    if (typeof data === 'string') hear(data);
    else solvers.push(startSolver(ENGINE, data));
  };
  worker.onerror = (event) => {
    event.preventDefault();
    console.error(`The engine has stopped: ${event.message}`);
    lose(hasSpoken ? 'crashed' : 'unsupported');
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
