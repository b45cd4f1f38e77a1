// The script behind `engine.js`. A Worker that runs it is an engine, or else the solver that an engine has started.

import { instantiate } from './module.js';
import { runSolver, SOLVER } from './solver.js';
import { supply } from './tables.js';

/** The engine inside `index.html` is made from a Blob, which has no folder. So the page gives its address as the name. */
const SITE = PACKED_MODULE ? self.name : location.href;

async function readModule() {
  if (PACKED_MODULE) {
    const text = atob(PACKED_MODULE);
    const packed = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
    // No Blob is used for this, since on a disk WebKit lets no Worker read one.
    return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  }
  // The version keeps an older module in the browser's cache from meeting this script.
  const response = await fetch(new URL(`engine.wasm?v=${VERSION}`, SITE));
  if (!response.ok) throw new Error(`cannot load engine.wasm: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Ends this Worker with an `error` event, which a rejected promise alone would not send.
 * @param {unknown} error
 */
function die(error) {
  reportError(error);
  close();
}

async function runEngine() {
  /** @type {MessageEvent[]} */
  const early = [];
  onmessage = (message) => early.push(message);

  const engine = await instantiate(await readModule(), {
    say: (line) => postMessage(line),
    wantTable: (number, fileName) =>
      queueMicrotask(() => supply(engine, { number, fileName, site: SITE }, wake).catch(die)),
  });

  // Each slice is a task of its own, so that commands are heard in between. A timer would add 4 ms to each.
  const { port1, port2 } = new MessageChannel();
  let isDue = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function wake() {
    if (!isDue) port2.postMessage(null);
    isDue = true;
  }
  function work() {
    /** A longer delay would make the timer fire at once. */
    const LONGEST_DELAY_MS = 2 ** 31 - 1;
    isDue = false;
    clearTimeout(timer);
    const delay = engine.work();
    if (delay < 0) close();
    else if (delay === 0) wake();
    else if (delay < Infinity) timer = setTimeout(wake, Math.min(Math.ceil(delay), LONGEST_DELAY_MS));
  }
  /** @param {MessageEvent} message */
  function hear({ data }) {
    engine.send(String(data));
    wake();
  }

  // After an error the module's state is unknown, so it must not be called again.
  onerror = () => void close();
  port1.onmessage = work;
  onmessage = hear;
  early.forEach(hear);
}

(self.name === SOLVER ? runSolver(readModule()) : runEngine()).catch(die);
