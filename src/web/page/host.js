// How the page reaches its engine, pictures and labels when `zlapmy-lwa board` serves it. The static site has no
// server, and replaces this module with `src/web/site/host.js`.

/**
 * Why the engine is unavailable. With the server: `lost` (no connection) or `crowded` (too many open tabs). On the
 * static site: `crashed` (the Web Worker died) or `unsupported` (the Web Worker cannot start).
 * @typedef {'lost' | 'crowded' | 'crashed' | 'unsupported'} Outage
 */
/**
 * An open connection to an engine.
 * @typedef {{ send: (text: string) => void, close: () => void }} Link
 */

/** The WebSocket close code with which the server refuses a tab when too many are open. */
const TRY_AGAIN_LATER = 1013;

/** Whether to show the progress bar while a tablebase is built, even if nothing on the screen needs that tablebase. */
export const SHOWS_EVERY_BUILD = true;

/**
 * The reason that the page reports when the engine stops responding.
 * @type {Outage}
 */
export const OUTAGE_ON_TIMEOUT = 'lost';

/** How long the engine may take to answer `isready` before it is considered unresponsive. */
export const READY_TIMEOUT_MS = 3000;

/** Whether to keep checking that the engine responds while the page has no question for it. */
export const CHECKS_IDLE_ENGINE = true;

/**
 * Returns the text of one of the page's generated files: the picture of a piece, or the labels of a language.
 * @param {string} name a file name such as `first-lion.svg` or `words-en.json`
 */
export async function readFile(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`cannot load ${name}: status ${response.status}`);
  return response.text();
}

/**
 * Starts an engine and sends it `usi`. Neither callback is called after `close`.
 * @param {(line: string) => void} onLine receives each line of the engine's output
 * @param {(outage: Outage) => void} onOutage is called when the connection fails or ends
 * @returns {Link}
 */
export function openEngine(onLine, onOutage) {
  const listening = new AbortController();
  const { signal } = listening;
  /** @type {WebSocket | undefined} */
  let socket;
  const open = () => {
    socket = new WebSocket(new URL('engine', location.href).href.replace(/^http/, 'ws'));
    socket.addEventListener('open', () => socket?.send('usi'), { signal });
    socket.addEventListener('message', ({ data }) => data.split('\n').forEach(onLine), { signal });
    socket.addEventListener('close', ({ code }) => onOutage(code === TRY_AGAIN_LATER ? 'crowded' : 'lost'), { signal });
  };
  // After each failed WebSocket connection, Firefox waits longer before it allows the next, up to a minute. To avoid
  // such failures, the page first checks with an HTTP request that the server is up.
  fetch('.', { method: 'HEAD', cache: 'no-store', signal })
    .catch(() => undefined)
    .then((response) => signal.aborted || (response?.ok ? open() : onOutage('lost')));
  return {
    send: (text) => socket?.send(text),
    close() {
      listening.abort();
      socket?.close();
    },
  };
}
