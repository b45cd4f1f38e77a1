// All that the page needs of the place that it runs in. This is for `zlapmy-lwa board`; the site has `src/web/site/host.js`.

/**
 * Why there is no engine: the program is away, or has too many tabs; the Worker has died, or cannot start.
 * @typedef {'lost' | 'crowded' | 'crashed' | 'unsupported'} Outage
 */
/** @typedef {{ send: (text: string) => void, close: () => void }} Link */

const TRY_AGAIN_LATER = 1013;

/** Whether a table's progress shows even while nothing waits for it. */
export const SHOWS_EVERY_BUILD = true;

/** @type {Outage} what it means if the engine falls silent */
export const SILENCE = 'lost';

/** How long an engine may take to say that it is there. */
export const PATIENCE_MS = 3000;

/** @param {string} name of a tile */
export const pictureUrl = (name) => name;

/**
 * @param {string} name of a catalogue
 * @returns {Promise<Record<string, string>>}
 */
export const readCatalogue = async (name) => (await fetch(name)).json();

/**
 * Starts an engine, and sends it `usi`. Neither listener is called after `close`.
 * @param {(line: string) => void} onLine
 * @param {(outage: Outage) => void} onOutage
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
  // After each socket that fails, Firefox delays the next for longer, up to a minute. So a request goes ahead.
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
