// Where a browser gets its tables: from IndexedDB, from the site's folder `tables`, or from a solver in a Web Worker.

/** @import { SolveRequest } from './solver.js' */
/** @import { OnProgress, TableSources } from './tables.js' */
import * as storage from './storage.js';
import { receiveTable } from './tables.js';

/**
 * The name of the Web Lock that a tab holds while it downloads or solves a table. The tab sends its progress to the
 * other tabs on a `BroadcastChannel` of the same name.
 */
const BUILD_LOCK = 'zlapmy-lwa.build';
/**
 * How long a download, or another tab that is building a tablebase, may report no progress before it counts as stalled.
 */
const STALL_TIMEOUT_MS = 10_000;

/**
 * @param {string} site a URL in the site's folder
 * @param {(request: SolveRequest) => void} requestSolver starts the Worker that builds a table
 * @returns {TableSources}
 */
export const browserTables = (site, requestSolver) => ({
  read: storage.read,
  write: storage.write,
  discard: storage.remove,
  withBuildLock,
  download:
    HAS_TABLES && site.startsWith('http')
      ? (fileName, onProgress) => download(new URL(`tables/${fileName}`, site), onProgress)
      : undefined,
  solve(number, onProgress) {
    const { port1, port2: port } = new MessageChannel();
    requestSolver({ number, port });
    const table = receiveTable((listener) => (port1.onmessage = ({ data }) => listener(data)), onProgress);
    return table.finally(() => port1.close());
  },
});

/**
 * Calls `build` while holding a lock that all tabs share. Building a tablebase needs a lot of memory, so only one tab
 * at a time should do it.
 *
 * `build` is called without the lock in two cases. The browser may lack or forbid Web Locks or `BroadcastChannel`, as
 * Firefox does when cookies are blocked. Or the tab that holds the lock may have stopped reporting progress, for
 * example because the browser has frozen it.
 * @param {string} fileName
 * @param {OnProgress} showProgress receives this table's progress, whether this tab or another is building the table
 * @param {(onProgress: OnProgress) => Promise<void>} build
 */
async function withBuildLock(fileName, showProgress, build) {
  /** @type {BroadcastChannel | undefined} */
  let channel;
  let hasBegun = false;
  const begin = () => {
    hasBegun = true;
    if (channel) channel.onmessage = null;
    return build((done) => {
      channel?.postMessage({ fileName, done });
      showProgress(done);
    });
  };
  try {
    const { signal, keepAlive } = watchdog();
    channel = new BroadcastChannel(BUILD_LOCK);
    channel.onmessage = ({ data }) => {
      keepAlive();
      if (data.fileName === fileName) showProgress(data.done);
    };
    await navigator.locks.request(BUILD_LOCK, { signal }, begin);
  } catch (error) {
    if (hasBegun) throw error;
    await begin();
  } finally {
    channel?.close();
  }
}

/**
 * Downloads a table's file. Returns `undefined` if the server answers with an error, and throws if the download stalls.
 * @param {URL} url
 * @param {OnProgress} onProgress
 */
async function download(url, onProgress) {
  const { signal, keepAlive } = watchdog();
  // The table will be stored in IndexedDB, so a second copy in the HTTP cache would only waste space.
  const response = await fetch(url, { signal, cache: 'no-store' });
  if (!response.ok || !response.body) return undefined;
  const expected = Number(response.headers.get('Content-Length')) || Infinity;
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      keepAlive();
      onProgress(Math.min(received / expected, 1));
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** Returns an abort `signal` that fires when `keepAlive` has not been called for `STALL_TIMEOUT_MS`. */
function watchdog() {
  const controller = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const keepAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), STALL_TIMEOUT_MS);
  };
  keepAlive();
  return { signal: controller.signal, keepAlive };
}
