// Gets a table for the engine: from the browser's storage, else from the site, else from the solver.

/** @import { Module } from './module.js' */
import { causeOf, solve } from './solver.js';
import * as storage from './storage.js';

/** @typedef {{ number: number, fileName: string, site: string }} Wanted */
/** @typedef {(done: number) => void} Report */

/** The name of the lock under which tables are made, and of the channel on which its holder reports. */
const BUILD = 'zlapmy-lwa.build';
/** Another tab, or a download, that makes no progress for so long is given up. */
const PATIENCE_MS = 10_000;

/**
 * Reports each step to the `engine`, and then the end, whatever goes wrong.
 * @param {Module} engine
 * @param {Wanted} wanted
 * @param {() => void} wake has the engine look at the table's status again
 */
export async function supply(engine, wanted, wake) {
  const { number, fileName, site } = wanted;
  const mayFetch = HAS_TABLES && site.startsWith('http');
  /** @type {Report} */
  const show = (done) => {
    engine.setProgress(number, done);
    wake();
  };

  const openStored = async () => {
    const bytes = await storage.read(fileName).catch(() => undefined);
    if (!bytes) return false;
    if (engine.checkTable(number, bytes, false)) return true;
    // If this fails, the worst that follows is a second report of the damage.
    await storage.remove(fileName).catch(() => {});
    return false;
  };

  /** @param {Report} report */
  const make = async (report) => {
    // Another tab may have stored it while this one waited.
    if (await openStored()) return;
    let bytes = mayFetch
      ? await download(new URL(`tables/${fileName}`, site), report).catch(() => undefined)
      : undefined;
    if (!bytes || !engine.checkTable(number, bytes, true)) {
      engine.announceBuild(number);
      bytes = await solve(number, report);
      if (!engine.checkTable(number, bytes, false)) throw new Error('the solver has made no table');
    }
    await storage.write(fileName, bytes);
  };

  try {
    if (!(await openStored())) {
      if (!mayFetch) engine.announceBuild(number);
      show(0);
      await inTurn(fileName, show, make);
    }
    engine.endLoad(number);
  } catch (error) {
    engine.endLoad(number, causeOf(error));
  }
  wake();
}

/**
 * Does `make` once no other engine of this site is making a table, since each solve takes much memory.
 *
 * It does not wait for an engine that stands still, as one in a frozen tab does, or where the browser has no locks.
 * @param {string} fileName
 * @param {Report} show hears this table's progress, whichever engine makes it
 * @param {(report: Report) => Promise<void>} make
 */
async function inTurn(fileName, show, make) {
  const channel = new BroadcastChannel(BUILD);
  const { signal, keepAlive } = watchdog();
  channel.onmessage = ({ data }) => {
    keepAlive();
    if (data.fileName === fileName) show(data.done);
  };
  let hasBegun = false;
  const begin = () => {
    hasBegun = true;
    channel.onmessage = null;
    return make((done) => {
      channel.postMessage({ fileName, done });
      show(done);
    });
  };
  try {
    await navigator.locks.request(BUILD, { signal }, begin);
  } catch (error) {
    if (hasBegun) throw error;
    await begin();
  } finally {
    channel.close();
  }
}

/**
 * @param {URL} url
 * @param {Report} report
 */
async function download(url, report) {
  const { signal, keepAlive } = watchdog();
  // The storage keeps the table, so the browser's cache need not.
  const response = await fetch(url, { signal, cache: 'no-store' });
  if (!response.ok || !response.body) return undefined;
  const expected = Number(response.headers.get('Content-Length')) || Infinity;
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      keepAlive();
      report(Math.min(received / expected, 1));
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** A signal that aborts once `keepAlive` has not been called for a while. */
function watchdog() {
  const controller = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const keepAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  };
  keepAlive();
  return { signal: controller.signal, keepAlive };
}
