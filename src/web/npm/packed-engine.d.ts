// `.ci/bundler/npm-package.js` writes the module `packed-engine.js`.

/** The text of the engine's script, with the WebAssembly module embedded in it. */
declare const script: string;
export default script;
