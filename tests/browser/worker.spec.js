// Tests `engine.js`: the engine as a Web Worker for other people's pages.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { expect, test } from './fixtures.js';
import { launchOptions } from './program.js';
import { SITE, SITE_WITH_TABLES } from './site.js';
import { CACHE } from './tables.js';

/** A handicap game. With fewer pieces, its table is solved much faster than the table of the normal game. */
const SMALL = 'position sfen 1l1/1c1/1C1/ELG w - 1';
const EXACT = /^values .*"exact":true/;

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const digestOf = (...names) => sha256(readFileSync(path.join(...names)));

/**
 * Loads an empty page from the site's origin, starts an engine in it, and returns a function that talks to the engine.
 * If `blob` is given, the Worker starts from a Blob with the text `blob.script`, and has the type `blob.type`.
 */
async function openEngine(page, { url, edits }, blob = undefined) {
  edits['example.html'] = () => '';
  await page.goto(`${url}example.html`);
  await page.evaluate((blob) => {
    const script = blob ? URL.createObjectURL(new Blob([blob.script], { type: 'text/javascript' })) : 'engine.js';
    const worker = new Worker(script, { type: blob?.type });
    URL.revokeObjectURL(script);
    window.ask = (commands, last) =>
      new Promise((resolve, reject) => {
        const lines = [];
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.onmessage = ({ data }) => lines.push(data) && last.test(data) && resolve(lines);
        commands.forEach((command) => worker.postMessage(command));
      });
  }, blob);
  /** Posts each of `commands`, and returns the engine's lines up to the first that matches the pattern `last`. */
  return (last, ...commands) => page.evaluate(([commands, last]) => window.ask(commands, last), [commands, last]);
}

/**
 * Returns the SHA-256 of each table in IndexedDB. Then damages each table, if `damage` is `flipped`, `cut` or `text`.
 */
function storedTables(page, damage) {
  return page.evaluate(async (damage) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('zlapmy-lwa'));
    const store = () => database.transaction('tables', 'readwrite').objectStore('tables');
    const digests = {};
    for (const name of await done(store().getAllKeys())) {
      const bytes = await done(store().get(name));
      const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
      digests[name] = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
      new Uint8Array(bytes)[bytes.byteLength >> 1] ^= 1;
      if (damage) await done(store().put({ flipped: bytes, cut: bytes.slice(0, 99), text: 'text' }[damage], name));
    }
    database.close();
    return digests;
  }, damage);
}

/** Counts the solvers that were started. Every Worker fetches `engine.wasm` once, and is an engine or a solver. */
const countSolvers = (host, engines) => host.requests.filter((name) => name === 'engine.wasm').length - engines;

test('the example page plays a move', async ({ page, serve }) => {
  await page.goto(`${(await serve(SITE_WITH_TABLES)).url}example.html`);
  await expect(page.locator('#log')).toContainText(/usiok.*score mate 73 .*bestmove 1a2b/s);
});

for (const variant of ['zlapmylwa', 'dobutsu']) {
  test(`every reference value under ${variant} is exact, from a table that was fetched`, async ({ page, serve }) => {
    const host = await serve(SITE_WITH_TABLES);
    const ask = await openEngine(page, host);
    const text = readFileSync(path.join(import.meta.dirname, `../data/${variant}-values.tsv`), 'utf8');
    const rows = text.trim().split('\n').slice(1);
    const commands = rows.map((row) => `position sfen ${row.split('\t')[0]}\nvalues`);
    const lines = await ask(/^table /, `setoption name USI_Variant value ${variant}`, ...commands, 'table');
    const spell = ({ move, value, exact }) => `${move}=${exact && value}`;
    const found = lines.slice(0, -1).map((line) => JSON.parse(line.slice('values '.length)).moves.map(spell).sort());
    expect(found).toEqual(rows.map((row) => row.split('\t')[2].split(' ').sort()));
    expect(countSolvers(host, 1)).toBe(0);
  });
}

test("every table that the module solves has the program's bytes", () => {
  const names = readdirSync(path.join(SITE_WITH_TABLES, 'tables'));
  expect(names).toHaveLength(54);
  for (const name of names) expect(digestOf(SITE_WITH_TABLES, 'tables', name), name).toBe(digestOf(CACHE, name));
});

test('UCI is spoken too, and a bad line gets an error', async ({ page, serve }) => {
  const ask = await openEngine(page, await serve(SITE_WITH_TABLES));
  expect(await ask(/^uciok/, 'uci')).toContainEqual(expect.stringMatching(/^option name UCI_Variant/));
  expect((await ask(/^bestmove/, 'position startpos moves b2b3', 'go')).at(-1)).toMatch(/^bestmove c4b3/);
  for (const bad of ['position startpos moves b2b4', 'setoption name Threads value 2', { not: 'text' }, '\ud800']) {
    expect(await ask(/^readyok/, bad, 'isready')).toEqual([expect.stringMatching(/^info string error/), 'readyok']);
  }
});

test('a search has the scores of the native program', async ({ page, serve }) => {
  const commands = ['setoption name Tablebase value false', 'position startpos', 'go depth 9'];
  const ask = await openEngine(page, await serve(SITE));
  const native = execFileSync(process.env.ZLAPMY_LWA, { input: commands.join('\n'), encoding: 'utf8' }).split('\n');
  const scores = (lines) => lines.flatMap((line) => / score cp \S+/.exec(line) ?? []);
  expect(scores(native).length).toBeGreaterThan(0);
  expect(scores(await ask(/^bestmove/, ...commands)).at(-1)).toBe(scores(native).at(-1));
});

test('an endless search answers isready, and ends on stop or ponderhit', async ({ page, serve }) => {
  const ask = await openEngine(page, await serve(SITE));
  await ask(/^usiok/, 'usi', 'setoption name Tablebase value false', 'position startpos');
  for (const [go, end] of [
    ['go infinite', 'stop'],
    ['go ponder byoyomi 50', 'stop'],
    ['go ponder byoyomi 50', 'ponderhit'],
  ]) {
    const lines = [...(await ask(/^info depth 1[2-9] /, go)), ...(await ask(/^readyok/, 'isready'))];
    expect(lines.join('\n')).not.toContain('bestmove');
    await ask(/^bestmove \w{4}/, end);
  }
});

test('a go on a clock is answered while the table is solved', async ({ page, serve }) => {
  const ask = await openEngine(page, await serve(SITE));
  await ask(/^bestmove \w{4}/, 'position startpos', 'go btime 100 wtime 100');
  expect((await ask(/^table /, 'table')).at(-1)).toMatch(/"opening"|"building"/);
});

test('two tabs solve a table once, in a Worker that ends, and a later visit finds it', async ({ context, serve }) => {
  const host = await serve(SITE);
  const pages = [await context.newPage(), await context.newPage()];
  const engines = await Promise.all(pages.map((page) => openEngine(page, host)));
  await Promise.all(engines.map((ask) => ask(EXACT, SMALL, 'values')));
  await expect.poll(() => pages.flatMap((page) => page.workers()).length).toBe(2);
  const [[name, digest]] = Object.entries(await storedTables(pages[0]));
  expect(digest).toBe(digestOf(CACHE, name));

  const ask = await openEngine(pages[0], host);
  expect(await ask(EXACT, SMALL, 'values')).toHaveLength(1);
  expect(countSolvers(host, 3)).toBe(1);
});

test('a tab takes over the table of one that is closed in the middle of it', async ({ context, serve }) => {
  const host = await serve(SITE);
  const [closed, open] = [await context.newPage(), await context.newPage()];
  const [askClosed, askOpen] = [await openEngine(closed, host), await openEngine(open, host)];
  await askClosed(/^table /, 'position startpos', 'table');
  await expect.poll(() => countSolvers(host, 2)).toBe(1);
  await askOpen(/building/, SMALL, 'table');
  await closed.close();
  await askOpen(EXACT, 'values');
});

for (const damage of ['flipped', 'cut', 'text']) {
  test(`a stored table that is damaged (${damage}) is reported and replaced`, async ({ page, serve }) => {
    const host = await serve(SITE_WITH_TABLES);
    await (
      await openEngine(page, host)
    )(EXACT, SMALL, 'values');
    const intact = await storedTables(page, damage);
    const lines = await (await openEngine(page, host))(EXACT, SMALL, 'values');
    expect(lines[0]).toMatch(/^info string the table file .*IndexedDB.* is damaged/);
    expect(await storedTables(page)).toEqual(intact);
  });
}

test('a table with wrong values and a matching checksum of its own is not stored', async ({ page, serve }) => {
  const host = await serve(SITE_WITH_TABLES);
  const CHECKSUM_AT = 12;
  const forge = (bytes) => {
    bytes[bytes.length >> 1] ^= 1;
    // The last eight bytes of a gzip file begin with the CRC-32 of its content.
    gzipSync(bytes.subarray(CHECKSUM_AT + 4))
      .subarray(-8, -4)
      .copy(bytes, CHECKSUM_AT);
    return bytes;
  };
  for (const name of readdirSync(CACHE)) host.edits[`tables/${name}`] = forge;
  const lines = await (await openEngine(page, host))(EXACT, 'position sfen 1l1/3/1C1/ELG w - 1', 'values');
  expect(lines[0]).toContain('it was calculated wrongly');
  const [[name, digest]] = Object.entries(await storedTables(page));
  expect(digest).toBe(digestOf(CACHE, name));
});

test("a site's table that is damaged is reported, and solved instead", async ({ page, serve }) => {
  const host = await serve(SITE_WITH_TABLES);
  for (const name of readdirSync(CACHE)) host.edits[`tables/${name}`] = () => '<p>Not found';
  const lines = await (await openEngine(page, host))(EXACT, SMALL, 'values');
  expect(lines[0]).toMatch(/^info string the table file .*tables.* is damaged/);
  expect(countSolvers(host, 1)).toBe(1);
});

for (const [state, spoil] of [
  ['forbidden', 'indexedDB.open = navigator.locks.request = () => { throw new Error("forbidden") };'],
  ['full', 'IDBObjectStore.prototype.put = () => { throw new Error("full") };'],
]) {
  test(`with storage ${state} the engine says so, and plays from memory`, async ({ page, serve }) => {
    const host = await serve(SITE);
    host.edits['engine.js'] = (script) => spoil + script;
    const lines = await (await openEngine(page, host))(EXACT, SMALL, 'values');
    expect(lines.join('\n')).toContain(`${state}; playing from a table in memory`);
  });
}

test('without the memory for a solve the engine says so, and searches', async ({ serve }) => {
  const { args, ...options } = launchOptions();
  const browser = await chromium.launch({ ...options, args: [...args, '--js-flags=--wasm-max-mem-pages=1500'] });
  const ask = await openEngine(await browser.newPage(), await serve(SITE));
  const lines = await ask(/^bestmove \w{4}/, 'position startpos', 'go depth 5');
  expect(lines.join('\n')).toMatch(/cannot build the .* table: .*memory.*; playing by search/);
  expect(await ask(/^table /, 'table')).toEqual([expect.stringContaining('"failed"')]);
  await browser.close();
});

test('a module that does not load is an error of the Worker, which names the file and the cure', async ({
  page,
  serve,
}) => {
  const host = await serve(SITE);
  // A development server answers a request for a missing file with its HTML page.
  for (const edit of [(bytes) => bytes.subarray(0, 1000), () => '<!doctype html>']) {
    host.edits['engine.wasm'] = edit;
    const failure = (await openEngine(page, host))(/^usiok/, 'usi');
    await expect(failure).rejects.toThrow(/cannot load \S+engine\.wasm .*WebAssembly.* Copy engine\.wasm beside/);
  }
  const copy = await openEngine(page, host, { script: readFileSync(path.join(SITE, 'engine.js'), 'utf8') });
  await expect(copy(/^usiok/, 'usi')).rejects.toThrow(/cannot find engine\.wasm.* import engine\.js/);
});

for (const [type, load] of [
  ['classic', (url) => `importScripts('${url}')`],
  ['module', (url) => `import '${url}'`],
]) {
  test(`a ${type} Worker loads the engine from another origin, and solves a table`, async ({ page, serve }) => {
    const [own, other] = [await serve(SITE), await serve(SITE)];
    other.headers['Access-Control-Allow-Origin'] = '*';
    const blob = { type, script: load(`${other.url}engine.js`) };
    await (
      await openEngine(page, own, blob)
    )(EXACT, SMALL, 'values');
    expect(own.requests.join()).not.toContain('engine');
    expect(countSolvers(other, 1)).toBe(1);

    await page.route('**/engine.wasm*', (route) => route.abort());
    const failure = (await openEngine(page, own, blob))(/^usiok/, 'usi');
    await expect(failure).rejects.toThrow(/cannot load \S+engine\.wasm .*Access-Control-Allow-Origin/);
  });
}
