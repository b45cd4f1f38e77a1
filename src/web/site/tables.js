// Loads a tablebase for the engine. It first looks for a stored table, then tries to download the table, and as a last
// resort builds it with the solver.

/** @import { SolverMessage } from './driver.js' */
/** @import { Module } from './module.js' */
import { messageOf } from './module.js';

/** @typedef {(done: number) => void} OnProgress receives the finished fraction, from 0 to 1 */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/**
 * How a browser or Node.js stores and obtains tables. A table is named by its file name, such as `dobutsu-v1.tb`.
 * @typedef {object} TableSources
 * @property {(name: string) => Promise<Uint8Array | undefined>} read returns `undefined` if the table is not stored
 * @property {(name: string, bytes: Bytes) => Promise<unknown>} write
 * @property {(name: string) => Promise<unknown>} discard keeps `read` from returning a damaged table again
 * @property {(name: string, showProgress: OnProgress, build: (onProgress: OnProgress) => Promise<void>) =>
 *   Promise<void>} withBuildLock waits while another tab or process is building the table, and then calls `build`
 * @property {(name: string, onProgress: OnProgress) => Promise<Bytes | undefined>} [download] is absent if no server
 *   offers tables
 * @property {(number: number, onProgress: OnProgress) => Promise<Bytes>} solve
 */

/**
 * Loads the requested tablebase, and reports the progress to `engine`. At the end it always calls `engine.endLoad`,
 * with an error message if the load failed.
 * @param {Module} engine
 * @param {{ number: number, fileName: string }} request
 * @param {TableSources} sources
 * @param {() => void} wake schedules the engine to run, so that it notices the table's new status
 */
export async function loadTable(engine, { number, fileName }, sources, wake) {
  /** @type {OnProgress} */
  const showProgress = (done) => {
    engine.setProgress(number, done);
    wake();
  };

  const openStored = async () => {
    const bytes = await sources.read(fileName).catch(() => undefined);
    if (!bytes) return false;
    if (engine.checkTable(number, bytes, false)) return true;
    // The stored table is damaged. If discarding it fails, the only harm is that the damage is reported again.
    await sources.discard(fileName).catch(() => {});
    return false;
  };

  /** @param {OnProgress} onProgress */
  const build = async (onProgress) => {
    // Another tab or process may have stored the table while this engine waited for the lock.
    if (await openStored()) return;
    let bytes = await sources.download?.(fileName, onProgress).catch(() => undefined);
    if (!bytes || !engine.checkTable(number, bytes, true)) {
      engine.announceBuild(number);
      bytes = await sources.solve(number, onProgress);
      if (!engine.checkTable(number, bytes, false)) throw new Error('the solver has made no table');
    }
    await sources.write(fileName, bytes);
  };

  try {
    if (!(await openStored())) {
      if (!sources.download) engine.announceBuild(number);
      showProgress(0);
      await sources.withBuildLock(fileName, showProgress, build);
    }
    engine.endLoad(number);
  } catch (error) {
    engine.endLoad(number, messageOf(error));
  }
  wake();
}

/**
 * Listens to a solver's messages, and returns the bytes of the table that the solver builds.
 * @param {(listener: (message: SolverMessage) => void) => void} listen registers a listener for the solver's messages
 * @param {OnProgress} onProgress
 * @returns {Promise<Bytes>}
 */
export const receiveTable = (listen, onProgress) =>
  new Promise((resolve, reject) =>
    listen((message) => {
      if (typeof message === 'number') onProgress(message);
      else if (typeof message === 'string') reject(new Error(message));
      else resolve(message);
    }),
  );
