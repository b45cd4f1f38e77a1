// The entry point of `engine.js`, which runs in a Web Worker. The Worker normally runs the engine. To build a
// tablebase, the engine starts this same script in a second Worker, which is named `SOLVER_NAME` and runs the solver
// instead.

/** @import { SolveRequest } from './solver.js' */
import { browserTables } from './browser-tables.js';
import { runEngine, runSolver } from './driver.js';
import { messageOf } from './module.js';
import { scriptUrl, SOLVER_NAME, startSolver } from './solver.js';

/**
 * The address of this script. It differs from `location.href` if the Worker began with another script that imported
 * this one, which is how a page loads a Worker from another origin. A Worker has no `document.currentScript`, so the
 * address is read from the first frame of a stack trace, such as `at https://example.org/engine.js:1:20`.
 */
const SCRIPT_URL = /(?:blob:)?[\w-]+:\/\/\S+(?=:\d+:\d+\)?$)/m.exec(new Error().stack ?? '')?.[0] ?? location.href;

/**
 * The base URL for fetching the site's files. When this script is embedded in `index.html`, it runs from a Blob URL,
 * which cannot serve as a base. In that case the page passes the site's URL as the Worker's name, which is empty
 * if the page has no folder on a web server.
 */
const SITE_URL = PACKED_MODULE ? self.name : SCRIPT_URL;

/** Decompresses and compiles the WebAssembly module that is embedded in this script. */
async function unpackModule() {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  // The bytes are turned into a stream with a `Response` and not a Blob, because WebKit does not let a Worker read a
  // Blob if the page was opened as a local file.
  const unpacked = new Response(new Response(packed).body?.pipeThrough(new DecompressionStream('gzip')));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

/** Downloads and compiles `engine.wasm`, which must be in the same folder as this script. */
async function downloadModule() {
  if (/^(blob|data):/.test(SITE_URL)) {
    throw new Error(
      'cannot find engine.wasm, because engine.js was copied into a Blob and has no folder. ' +
        'Let the Blob import engine.js from its address instead.',
    );
  }
  const url = new URL('engine.wasm', SITE_URL);
  try {
    // The version in the URL prevents the browser from using an older `engine.wasm` from its cache.
    const response = await fetch(`${url}?v=${VERSION}`);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    const cure =
      url.origin === location.origin
        ? 'With a bundler, put both files in its public folder, or use the npm package.'
        : 'Its server must send the header Access-Control-Allow-Origin.';
    throw new Error(`cannot load ${url} (${messageOf(cause)}). Copy engine.wasm beside engine.js. ${cure}`, { cause });
  }
}

/**
 * Starts the Worker that builds a tablebase.
 * @param {SolveRequest} request
 */
function requestSolver(request) {
  // The embedded copy of this script asks the page to start the solver's Worker. It cannot always do that itself: in a
  // page opened as a local file, Chromium and WebKit do not let one Worker start another from the page's Blob URL.
  if (PACKED_MODULE) postMessage(request, { transfer: [request.port] });
  else if (new URL(SCRIPT_URL).origin === location.origin) startSolver(SCRIPT_URL, request);
  else startSolver(scriptUrl(`importScripts(${JSON.stringify(SCRIPT_URL)})`), request);
}

/**
 * Closes this Worker, and sends the page an `error` event. A rejected promise would not send that event.
 * @param {unknown} error
 */
function crash(error) {
  reportError(error);
  close();
}

/** @param {Promise<WebAssembly.Module>} compiled */
async function serveEngine(compiled) {
  /** @type {MessageEvent[]} the commands that arrive while the module is still loading */
  const early = [];
  onmessage = (message) => early.push(message);

  // A `MessageChannel` schedules the next slice of work, because `setTimeout` would add a delay of 4 ms to every slice.
  const { port1, port2 } = new MessageChannel();
  const send = await runEngine(await compiled, {
    onLine: (line) => postMessage(line),
    onQuit() {
      // `embedded-engine.js` expects this message. Other pages expect only lines from `engine.js`.
      if (PACKED_MODULE) postMessage(null);
      close();
    },
    onCrash: crash,
    defer(task) {
      port1.onmessage = task;
      port2.postMessage(null);
    },
    tables: browserTables(SITE_URL, requestSolver),
  });
  // After an error the WebAssembly module's state is unknown, so the Worker closes instead of calling it again.
  onerror = () => void close();
  /** @param {MessageEvent} message */
  const onCommand = ({ data }) => send(String(data));
  onmessage = onCommand;
  early.forEach(onCommand);
}

const loadModule = PACKED_MODULE ? unpackModule : downloadModule;
if (self.name === SOLVER_NAME) onmessage = ({ data }) => runSolver(loadModule(), data, postMessage);
else serveEngine(loadModule()).catch(crash);
