// Bundles the board and the engine's WebAssembly module into the static site and the npm package.
// `.ci/site` writes FOLDER/licences.txt, and then runs this script as: node build.js MODULE FOLDER [--tables]

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Resvg } from '@resvg/resvg-js';
import * as esbuild from 'esbuild';
import { instantiate } from '../../src/web/site/module.js';
import { writePackage } from './npm-package.js';

const ROOT = path.join(import.meta.dirname, '../..');
const PAGE = path.join(ROOT, 'src/web/page');
const SITE = path.join(ROOT, 'src/web/site');
const BROWSERS = ['chrome110', 'firefox121', 'safari16.4'];
const ICON = 'first-lion.svg';
const BACKGROUND = '#fff3cf';
/**
 * The site's version is a hash of the bundles, so they are built with this placeholder, which is replaced afterwards.
 */
const VERSION_PLACEHOLDER = 'version-to-be-known';

const [modulePath, folder, flag] = process.argv.slice(2);
const binary = readFileSync(modulePath);
const compiled = await WebAssembly.compile(binary);
const hasTables = flag === '--tables';

/** @type {(name: string, content: string | Uint8Array) => void} */
const write = (name, content) => writeFileSync(path.join(folder, name), content);

/** @type {(content: string | Uint8Array, encoding: 'hex' | 'base64') => string} */
const sha256 = (content, encoding) => createHash('sha256').update(content).digest(encoding);

/**
 * Returns the files that the Rust code generates for the page (animal tiles and translations), by name.
 * @returns {Promise<Record<string, string>>}
 */
async function generatePageFiles() {
  let json = '';
  const onResult = (/** @type {Uint8Array} */ bytes) => (json = new TextDecoder().decode(bytes));
  (await instantiate(compiled, { onResult })).generatePageFiles();
  return JSON.parse(json);
}

const pageFiles = await generatePageFiles();

/**
 * Removes the page's need for a server: replaces its `host.js` with the site's, and inlines the generated pictures.
 * @type {esbuild.Plugin}
 */
const withoutServer = {
  name: 'without-server',
  setup(build) {
    build.onResolve({ filter: /\/host\.js$/ }, () => ({ path: path.join(SITE, 'host.js') }));
    build.onResolve({ filter: /\.svg$/ }, ({ path }) => (path in pageFiles ? { path, namespace: 'generated' } : null));
    build.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => ({
      contents: pageFiles[path],
      loader: 'dataurl',
    }));
  },
};

/**
 * Returns the file `entry` and everything that it imports as one minified text. `src/web/site/built.d.ts` describes the
 * `constants`.
 * @param {string} entry
 * @param {esbuild.Format} format
 * @param {Record<string, unknown>} constants
 */
async function bundle(entry, format, constants = {}) {
  const all = Object.entries({ VERSION: VERSION_PLACEHOLDER, HAS_TABLES: hasTables, ...constants });
  const { outputFiles } = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: 'utf8',
    format,
    target: BROWSERS,
    loader: { '.svg': 'dataurl' },
    define: Object.fromEntries(all.map(([name, value]) => [name, JSON.stringify(value)])),
    plugins: [withoutServer],
  });
  return outputFiles[0].text;
}

/**
 * The engine's script, with the WebAssembly module embedded in it. `PACKED_MODULE` is declared as a variable, because
 * esbuild's `define` would copy the whole module into every place that uses the name.
 */
const packedEngine =
  `const PACKED_MODULE="${gzipSync(binary, { level: 9 }).toString('base64')}";` +
  (await bundle(path.join(SITE, 'worker.js'), 'iife'));

/** Returns the site's `index.html`: the board's page with its styles, its scripts and the engine inlined. */
async function buildPage() {
  const template = readFileSync(path.join(PAGE, 'index.html'), 'utf8');
  const sheets = [...template.matchAll(/rel="stylesheet" href="(.+?)"/g)].map(([, name]) => path.join(PAGE, name));
  const style = (await Promise.all(sheets.map((sheet) => bundle(sheet, 'esm')))).join('');
  const script = await bundle(path.join(SITE, 'page.js'), 'esm', { PAGE_FILES: pageFiles });
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script, 'base64')}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${sha256(style, 'base64')}'`,
    "img-src 'self' data:",
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    'trusted-types zlapmy-lwa',
  ];
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />`,
    `<meta name="generator" content="zlapmy-lwa ${VERSION_PLACEHOLDER}" />`,
    `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(pageFiles[ICON])}" />`,
    `<style>${style}</style>`,
    `<script type="module">${script}</script>`,
    // The page starts its Worker from this text.
    `<script type="text/plain" id="engine">${packedEngine}</script>`,
  ];
  return template.replace(/<link.*<\/script>/s, () => head.join('\n'));
}

/**
 * Returns the home-screen icon as a PNG: the lion's tile, with a margin because phones crop icons to their own shape.
 * @param {number} size
 */
function icon(size) {
  const svg = pageFiles[ICON].replace('viewBox="0 0 100 100"', 'viewBox="-30 -30 160 160"');
  const options = { background: BACKGROUND, font: { loadSystemFonts: false } };
  return new Resvg(svg, { ...options, fitTo: { mode: 'width', value: size } }).render().asPng();
}

function writeManifest() {
  const icons = [192, 512].map((size) => {
    const src = `icon-${size}.png`;
    write(src, icon(size));
    return { src, sizes: `${size}x${size}`, type: 'image/png', purpose: 'any maskable' };
  });
  const name = 'Złapmy Lwa!';
  const manifest = { name, start_url: 'index.html', display: 'standalone', background_color: BACKGROUND, icons };
  write('manifest.json', JSON.stringify(manifest));
}

/**
 * Writes every table into `tables/`. The WebAssembly module solves them, so building the site needs no native build.
 */
async function writeTables() {
  /** @type {string[]} */
  const names = [];
  let name = '';
  const solver = await instantiate(compiled, {
    onTableRequest: (number, fileName) => (names[number] = fileName),
    onResult: (bytes) => write(path.join('tables', name), bytes),
  });
  solver.wantAllTables();
  mkdirSync(path.join(folder, 'tables'), { recursive: true });
  for (const number of names.keys()) {
    name = names[number];
    solver.solve(number);
  }
}

const texts = {
  'index.html': await buildPage(),
  'engine.js': await bundle(path.join(SITE, 'worker.js'), 'iife', { PACKED_MODULE: '' }),
  'offline.js': await bundle(path.join(SITE, 'offline.js'), 'iife'),
};
const version = sha256(Object.values(texts).join(''), 'hex').slice(0, 16);

mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(texts)) write(name, text.replaceAll(VERSION_PLACEHOLDER, version));
write('engine.wasm', binary);
write('example.html', readFileSync(path.join(ROOT, 'docs/examples/engine.html')));
writeManifest();
const licences = readFileSync(path.join(folder, 'licences.txt'), 'utf8');
await writePackage(path.join(folder, 'package'), { binary, packedEngine, licences, browsers: BROWSERS });
if (hasTables) await writeTables();
