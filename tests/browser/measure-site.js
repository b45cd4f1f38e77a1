// The site's benchmark. docs/performance.md has the results. Usage: npm run measure-site -- SITE PROGRAM
// SITE must be built without `--tables`. The solve in the browser is compared with PROGRAM's solve on one thread.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { launchOptions } from './program.js';
import { report } from './report.js';
import { serveSite } from './site.js';

const RUNS = 5;
const [site, program] = process.argv.slice(2).map((name) => path.resolve(process.env.INIT_CWD ?? '.', name));
const folder = mkdtempSync(path.join(tmpdir(), 'site-'));
const host = await serveSite(site);
let profiles = 0;

/** Starts Chromium with a profile on the disk. A private window would keep its storage in memory, and be too fast. */
const launch = (profile = profiles++) =>
  chromium.launchPersistentContext(path.join(folder, `profile-${profile}`), launchOptions());

/** Runs in each Worker. Sends the page the size of the WebAssembly memory whenever that size has changed. */
function watchMemory() {
  const channel = new BroadcastChannel('memory');
  const [instantiate, post] = [WebAssembly.instantiate, self.postMessage];
  let memory;
  let size;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    memory = instance.exports.memory;
    return instance;
  };
  self.postMessage = (...args) => {
    if (memory && size !== memory.buffer.byteLength)
      channel.postMessage([self.name || 'engine', (size = memory.buffer.byteLength)]);
    post(...args);
  };
}
host.edits['engine.js'] = (script) => `(${watchMemory})();${script}`;

/**
 * Runs in the page. Starts an engine, and defines `ask`, which returns the time until a matching reply and the reply.
 */
function startEngine() {
  const worker = new Worker('engine.js');
  window.memory = {};
  new BroadcastChannel('memory').onmessage = ({ data: [name, size] }) => (window.memory[name] = size);
  window.ask = (commands, last) =>
    new Promise((resolve, reject) => {
      const began = performance.now();
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data }) => {
        if (data.includes('string error')) reject(new Error(data));
        else if (last.test(data)) resolve([performance.now() - began, data]);
      };
      worker.postMessage(commands);
    });
  return window.ask('values', /^values .*"exact":true/);
}

/**
 * Runs in the page. Times a hint, a puzzle and a reply at each move of some games, and then times `stop` in searches.
 */
async function timeAnswers() {
  const times = { 'a reply': [], 'a hint': [], values: [], 'a puzzle': [], 'stop to bestmove': [] };
  const time = async (name, commands, last) => {
    const [took, line] = await window.ask(commands, last);
    times[name].push(took);
    return line;
  };
  for (let ply = 0; ply < 300; ply++) {
    await window.ask(`setoption name Skill_Level value ${ply % 21}\nisready`, /^readyok/);
    await time('a hint', 'hint', /^hint/);
    await time('values', 'values', /^values/);
    await time('a puzzle', `puzzle grade ${1 + (ply % 5)}`, /^puzzle/);
    const [, move] = (await time('a reply', 'go movetime 500', /^bestmove/)).split(' ');
    const [, state] = await window.ask(`move ${move}\nstate`, /^state/);
    if (!state.includes('"result":null')) await window.ask('position startpos\nisready', /^readyok/);
  }
  await window.ask('setoption name Tablebase value false\nsetoption name Skill_Level value 20\nisready', /^readyok/);
  for (let count = 0; count < 20; count++) {
    await window.ask('position startpos\ngo infinite\nisready', /^readyok/);
    await new Promise((resolve) => setTimeout(resolve, 10 * count));
    await time('stop to bestmove', 'stop', /^bestmove/);
  }
  await window.ask('setoption name Tablebase value true\nisready', /^readyok/);
  return times;
}

async function measureEngine() {
  const [native, browser] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const env = { ...process.env, ZLAPMY_LWA_CACHE: path.join(folder, `cache-${run}`) };
    const began = performance.now();
    execFileSync(program, ['solve', '--threads', '1'], { env, stdio: 'ignore' });
    native.push(performance.now() - began);

    const context = await launch();
    const page = await context.newPage();
    await page.goto(`${host.url}manifest.json`);
    // Let the browser finish starting, so that it does not compete with the solve for CPU.
    await page.waitForTimeout(2000);
    browser.push((await page.evaluate(startEngine))[0]);
    if (run === RUNS - 1) {
      for (const [name, times] of Object.entries(await page.evaluate(timeAnswers))) report(name, times);
      const reportMemory = async () => {
        for (const [name, size] of Object.entries(await page.evaluate(() => window.memory)))
          console.log(`the memory of the ${name}: ${(size / 1e6).toFixed(0)} MB`);
      };
      await page.evaluate(fillCaches).then(reportMemory);
      report('the course', await page.evaluate(timeCourses));
      await reportMemory();
    }
    await context.close();
  }
  const ratio = report('the first exact answer', browser) / report('the native solve on one thread', native);
  console.log(`their ratio: ${ratio.toFixed(2)}`);
}

/**
 * Starts a browser, opens `view`, and returns the time from the start of the page load until `selector` matches.
 * `script` runs in the page before the page's own scripts.
 */
async function visit(profile, view, selector, script = () => {}) {
  const context = await launch(profile);
  const page = await context.newPage();
  await page.addInitScript(script);
  await page.goto(host.url + view, { waitUntil: 'commit' });
  const found = await page.waitForFunction(
    (selector) => document.querySelector(selector) && performance.now(),
    selector,
  );
  const time = await found.jsonValue();
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  await context.close();
  return time;
}

/** Runs in the page. Stores a new game against level 3, and taps the button Hint as soon as that is possible. */
function askForHint() {
  const game = { variant: 'zlapmylwa', start: 'startpos', moves: ['2c2b', '1a2b'] };
  const state = { id: 2, game, side: 'first', opponent: { kind: 'fixed', strength: 3 } };
  localStorage.setItem('zlapmy-lwa.sun.player', JSON.stringify({ version: 2, id: 1, home: 'play', lessons: {} }));
  localStorage.setItem('zlapmy-lwa.sun.game.1-1', JSON.stringify({ version: 1, savedAt: 1, state }));
  const timer = setInterval(() => {
    const button = document.querySelector('.table.listening') && document.querySelector('button:has(.icon-hint)');
    if (button) clearInterval(timer);
    button?.click();
  }, 10);
}

/** Times the answers that a first visit gets by search, while the table is still being solved. */
async function measureFirstAnswers() {
  const winInThree = `#puzzles?v=1&variant=zlapmylwa&sfen=${encodeURIComponent('1l1/gec/CEG/1L1 w - 1')}`;
  for (const [name, ...visited] of [
    ['a hint at level 3', '#play', '.message[data-mood=hint]', askForHint],
    ['a puzzle', '#puzzles', '.table.listening'],
    ['a linked win in three', winInThree, '.table.listening'],
  ]) {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await visit(profiles++, ...visited));
    report(`a first visit to ${name}`, times);
  }
}

/** Runs in the page. Makes enough probes under both rule sets to fill the engine's caches of decoded values. */
async function fillCaches() {
  for (const variant of ['dobutsu', 'zlapmylwa']) {
    await window.ask(`position startpos\nsetoption name USI_Variant value ${variant}\nvalues`, /^values/);
    for (let count = 0; count < 10; count++) await window.ask('puzzle theme zugzwang grade 4', /^puzzle/);
  }
}

/** Runs in the page. Returns the time that the course of each rule set takes. */
async function timeCourses() {
  const time = async (variant) =>
    (await window.ask(`setoption name USI_Variant value ${variant}\ncourse`, /^course/))[0];
  return [await time('dobutsu'), await time('zlapmylwa')];
}

async function measurePage() {
  const [first, later] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    host.requests = [];
    first.push(await visit(profiles++, '#play', '.table.listening'));
  }
  const compressed = host.requests.map((name) => gzipSync(readFileSync(path.join(site, name))).length);
  console.log(`a first visit loads ${host.requests.join(', ')}: ${compressed.reduce((a, b) => a + b)} bytes as gzip`);
  console.log(`index.html: ${readFileSync(path.join(site, 'index.html')).length} bytes`);
  report('a first visit to a playable board', first);
  for (let run = 0; run <= RUNS; run++) later.push(await visit('kept', '#study', '.entry-move.loss'));
  report('a later visit to an exact value', later.slice(1));
}

await measureEngine();
await measurePage();
await measureFirstAnswers();
await host.stop();
rmSync(folder, { recursive: true });
