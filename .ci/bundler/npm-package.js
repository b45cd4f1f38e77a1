// Writes the npm package, which `docs/npm.md` describes.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';

const ROOT = path.join(import.meta.dirname, '../..');
const SOURCE = path.join(ROOT, 'src/web/npm');

/** Returns the content of the package's `package.json`. The name, the version and the licence come from the crate. */
function manifest() {
  const cargo = readFileSync(path.join(ROOT, 'Cargo.toml'), 'utf8');
  const field = (/** @type {string} */ name) => JSON.parse(new RegExp(`^${name} = (.*)`, 'm').exec(cargo)?.[1] ?? '');
  return {
    ...Object.fromEntries(['name', 'version', 'license', 'keywords'].map((name) => [name, field(name)])),
    description: 'A perfect-play engine for Złapmy Lwa! and Dōbutsu shogi, for Node.js and browsers',
    type: 'module',
    types: './index.d.ts',
    exports: {
      '.': { types: './index.d.ts', node: './node.js', default: './browser.js' },
      './package.json': './package.json',
    },
    engines: { node: '>=20.11' },
  };
}

/**
 * @param {string} folder the package's folder, whose old content is deleted
 * @param {object} parts
 * @param {Uint8Array} parts.binary the WebAssembly module
 * @param {string} parts.packedEngine the engine's script, with the WebAssembly module embedded in it
 * @param {string} parts.licences the text of the licences
 * @param {string[]} parts.browsers the oldest supported browsers, as esbuild names them
 */
export async function writePackage(folder, { binary, packedEngine, licences, browsers }) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  /** @type {esbuild.BuildOptions} */
  const options = { absWorkingDir: SOURCE, outdir: folder, bundle: true, format: 'esm' };
  await esbuild.build({ ...options, entryPoints: ['node.js', 'node-worker.js'], platform: 'node', target: 'node20' });
  await esbuild.build({ ...options, entryPoints: ['browser.js'], external: ['./packed-engine.js'], target: browsers });
  const files = {
    'package.json': `${JSON.stringify(manifest(), null, 2)}\n`,
    'packed-engine.js': `export default ${JSON.stringify(packedEngine)};\n`,
    'engine.wasm': binary,
    'licences.txt': licences,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  for (const name of ['index.d.ts', 'README.md']) copyFileSync(path.join(SOURCE, name), path.join(folder, name));
}
