// The script of a worker thread in Node.js. The thread normally runs the engine. To build a table, the engine starts
// this same script in a second thread, whose `workerData` is the number of that table.

/** @import { MessagePort } from 'node:worker_threads' */
/** @import { TableSources } from '../site/tables.js' */
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { runEngine, runSolver } from '../site/driver.js';
import { messageOf } from '../site/module.js';
import { receiveTable } from '../site/tables.js';
import { folderStorage } from './table-folder.js';

const parent = /** @type {MessagePort} */ (parentPort);

async function loadModule() {
  const file = fileURLToPath(new URL('engine.wasm', import.meta.url));
  try {
    return await WebAssembly.compile(await readFile(file));
  } catch (cause) {
    throw new Error(`cannot load ${file} (${messageOf(cause)})`, { cause });
  }
}

/** @type {Promise<unknown>} resolves when the latest solver's thread has ended */
let latestSolver = Promise.resolve();

/**
 * Builds a table in a new thread. A solve takes well over 100 MB, so this function waits for the previous solve first.
 * @type {TableSources['solve']}
 */
function solve(number, onProgress) {
  const table = latestSolver.then(() => {
    const solver = new Worker(new URL(import.meta.url), { workerData: number });
    return receiveTable((listener) => {
      solver.on('message', listener).on('error', (error) => listener(messageOf(error)));
    }, onProgress).finally(() => solver.terminate());
  });
  latestSolver = table.catch(() => {});
  return table;
}

if (typeof workerData === 'number') {
  await runSolver(loadModule(), workerData, (message, transfer) => parent.postMessage(message, transfer));
} else {
  const { tableFolder } = workerData;
  const send = await runEngine(await loadModule(), {
    onLine: (line) => parent.postMessage(line),
    onQuit: () => parent.postMessage(null),
    // An uncaught error ends the thread, and reaches the main thread as an `error` event.
    onCrash(error) {
      throw error;
    },
    defer: setImmediate,
    tables: { ...folderStorage(tableFolder), solve },
    tableFolder,
  });
  parent.on('message', send);
}
