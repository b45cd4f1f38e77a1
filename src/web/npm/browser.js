// The npm package's entry point for browsers.
//
// The engine's script and its WebAssembly module come as one string, in `packed-engine.js`. Bundlers differ in how they
// treat Workers and `.wasm` files inside a dependency, but every bundler can follow an `import`.

import { startEmbeddedEngine } from '../site/embedded-engine.js';
import { messageOf } from '../site/module.js';
import { scriptUrl } from '../site/solver.js';
import { connect } from './client.js';

/** @type {string | undefined} the Blob URL of the engine's script, which all engines of the page share */
let script;

/** @type {typeof import('./index.js').startEngine} */
export async function startEngine(options = {}) {
  const packed = await import('./packed-engine.js').catch((cause) => {
    const cure = 'Publish that file, or the chunk that your bundler has made of it, together with the page.';
    throw new Error(`cannot load packed-engine.js of zlapmy-lwa (${messageOf(cause)}). ${cure}`, { cause });
  });
  const url = (script ??= scriptUrl(packed.default));
  return connect((listener) => startEmbeddedEngine(url, '', listener), options).catch((cause) => {
    const cure = "A Content-Security-Policy must allow blob: in worker-src, and 'wasm-unsafe-eval' in script-src.";
    throw new Error(`cannot run packed-engine.js of zlapmy-lwa (${messageOf(cause)}). ${cure}`, { cause });
  });
}
