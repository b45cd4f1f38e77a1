// The static site's replacement for `src/web/page/host.js`. The site has no server, so the engine runs in a Web Worker,
// and the pictures and translations are embedded in `index.html`.

/** @import * as Host from '../page/host.js' */
import { startEmbeddedEngine } from './embedded-engine.js';
import { FOLDER } from './folder.js';
import { scriptUrl } from './solver.js';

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
const ENGINE_URL = scriptUrl(document.getElementById('engine')?.textContent ?? '');

/** @type {typeof Host.openEngine} */
export function openEngine(onLine, onOutage) {
  let hasStarted = false;
  try {
    const link = startEmbeddedEngine(ENGINE_URL, FOLDER, {
      onLine(line) {
        hasStarted = true;
        onLine(line);
      },
      onError(message) {
        console.error(`The engine has stopped: ${message}`);
        onOutage(hasStarted ? 'crashed' : 'unsupported');
      },
    });
    link.send('usi');
    return link;
  } catch (error) {
    console.error(`The engine cannot start: ${error}`);
    const timer = setTimeout(onOutage, 0, 'unsupported');
    return { send() {}, close: () => clearTimeout(timer) };
  }
}
