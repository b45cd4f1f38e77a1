// Loads a tablebase for the engine. It first looks in the browser's storage, then tries to download the tablebase from
// the site, and as a last resort builds it with the solver.

/** @import { Module } from './module.js' */
import { messageOf, solve } from './solver.js';
import * as storage from './storage.js';

/** @typedef {{ number: number, fileName: string, site: string }} TableRequest `site` is a URL in the site's folder */
/** @typedef {(done: number) => void} OnProgress receives the finished fraction, from 0 to 1 */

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
 * Loads the requested tablebase, and reports the progress to `engine`. At the end it always calls `engine.endLoad`,
 * with an error message if the load failed.
 * @param {Module} engine
 * @param {TableRequest} request
 * @param {() => void} wake schedules the engine to run, so that it notices the table's new status
 */
export async function loadTable(engine, request, wake) {
  const { number, fileName, site } = request;
  const mayFetch = HAS_TABLES && site.startsWith('http');
  /** @type {OnProgress} */
  const showProgress = (done) => {
    engine.setProgress(number, done);
    wake();
  };

  const openStored = async () => {
    const bytes = await storage.read(fileName).catch(() => undefined);
    if (!bytes) return false;
    if (engine.checkTable(number, bytes, false)) return true;
    // The stored table is damaged. If deleting it fails, the only harm is that the damage is reported again.
    await storage.remove(fileName).catch(() => {});
    return false;
  };

  /** @param {OnProgress} onProgress */
  const build = async (onProgress) => {
    // Another tab may have stored the table while this tab waited for the lock.
    if (await openStored()) return;
    let bytes = mayFetch
      ? await download(new URL(`tables/${fileName}`, site), onProgress).catch(() => undefined)
      : undefined;
    if (!bytes || !engine.checkTable(number, bytes, true)) {
      engine.announceBuild(number);
      bytes = await solve(number, onProgress);
      if (!engine.checkTable(number, bytes, false)) throw new Error('the solver has made no table');
    }
    await storage.write(fileName, bytes);
  };

  try {
    if (!(await openStored())) {
      if (!mayFetch) engine.announceBuild(number);
      showProgress(0);
      await withBuildLock(fileName, showProgress, build);
    }
    engine.endLoad(number);
  } catch (error) {
    engine.endLoad(number, messageOf(error));
  }
  wake();
}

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
