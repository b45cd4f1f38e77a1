// The npm package's entry point for Node.js.

import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../site/module.js';
import { connect } from './client.js';
import { defaultTableFolder } from './table-folder.js';

/** @type {typeof import('./index.js').startEngine} */
export async function startEngine(options = {}) {
  const workerData = { tableFolder: path.resolve(options.tableFolder || defaultTableFolder()) };
  return connect(({ onLine, onError, onQuit }) => {
    // Without `execArgv`, the thread would inherit the process's flags. Some, such as `--input-type`, keep it from
    // starting.
    const worker = new Worker(new URL('node-worker.js', import.meta.url), { workerData, execArgv: [] });
    worker.on('message', (line) => (line === null ? onQuit?.() : onLine(line)));
    worker.on('error', (error) => onError(messageOf(error)));
    return {
      send: (text) => worker.postMessage(text),
      close: () => void worker.removeAllListeners('message').terminate(),
    };
  }, options).catch((cause) => {
    const cure = 'Install the package again. If you bundle code for Node.js, leave zlapmy-lwa out of the bundle.';
    throw new Error(`cannot start zlapmy-lwa: ${messageOf(cause)}. ${cure}`, { cause });
  });
}
