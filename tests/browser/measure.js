// The board's benchmark, for Linux. docs/performance.md has the results. Usage: npm run measure -- PROGRAM
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import WebSocket from 'ws';
import { launchOptions, startBoard } from './program.js';
import { report } from './report.js';

const program = path.resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
const folder = mkdtempSync(path.join(tmpdir(), 'board-'));
const cache = path.join(folder, 'tables');
const browser = await chromium.launch(launchOptions());

function usage({ pid }) {
  const field = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  const megabytes = (name) => ((field(name) * 1024) / 1e6).toFixed(1);
  return `${megabytes('VmRSS')} MB (peak ${megabytes('VmHWM')} MB), ${field('Threads')} threads`;
}

const newPage = () => browser.newPage({ viewport: { width: 768, height: 1024 }, hasTouch: true });
const playable = (page) => page.waitForFunction(() => document.querySelector('.table.listening'));

/** Times `zlapmy-lwa board` from its start to a playable board. The browser is already running, with an empty cache. */
async function start(name, cacheOf) {
  const times = [];
  for (let run = 0; run < 5; run++) {
    const [page, began] = [await newPage(), performance.now()];
    const server = await startBoard(program, cacheOf(run));
    await page.goto(`${server.url}#play`, { waitUntil: 'commit' });
    await playable(page);
    times.push(performance.now() - began);
    await Promise.all([page.close(), server.stop()]);
  }
  report(`the command to a playable board, ${name}`, times);
}

/**
 * Runs in the page. Records the time from a touch until the legal moves are drawn, and until the computer replies. The
 * page's deliberate pause before a reply is subtracted.
 */
function observe() {
  const PAUSE_MS = 500;
  const times = (window.times = { marks: [], replies: [] });
  const table = document.querySelector('.table');
  let [touched, turn] = [0, table.dataset.turn];
  addEventListener('pointerdown', ({ timeStamp }) => {
    touched = timeStamp;
    if (table.querySelector('.reachable'))
      requestAnimationFrame(() => setTimeout(() => times.marks.push(performance.now() - timeStamp)));
  });
  new MutationObserver(() => {
    if (turn === 'second' && table.dataset.turn === 'first') times.replies.push(performance.now() - touched - PAUSE_MS);
    turn = table.dataset.turn;
  }).observe(table, { attributeFilter: ['data-turn'] });
}

/** Plays random moves by touch, game after game. */
async function playInPage(server) {
  const page = await newPage();
  await page.goto(`${server.url}#play`);
  await playable(page);
  await page.evaluate(observe);
  const tapAny = async (selector) => {
    const places = await page.locator(selector).all();
    // The page would ignore an earlier tap as the second half of a double tap.
    if (places.length > 0) await sleep(410);
    await places[Math.floor(Math.random() * places.length)]?.tap();
    return places.length > 0;
  };
  for (let moves = 0; moves < 30;) {
    await page.locator('.table.listening, .tool.main').waitFor();
    if (await tapAny('.tool.main')) {
      await playable(page);
    } else if (
      (await tapAny('[data-place]:not(.empty, .selected):has(> .tile.first)')) &&
      (await tapAny('.reachable'))
    ) {
      moves++;
    }
  }
  const { marks, replies } = await page.evaluate(() => window.times);
  report('a tap to its marks', marks);
  report('a move to the start of the reply, less the pause', replies);
  const sizes = await page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
  console.log(`all that the page loads: ${(sizes.reduce((a, b) => a + b) / 1000).toFixed(0)} KB`);
  await page.close();
}

/**
 * Returns a link to a study of 1,000 legal moves: a game of 500 plies without a repetition, and a variation at each
 * ply.
 */
async function largeTree(server) {
  const tab = await openTab(server);
  const json = async (commands, word) => JSON.parse(new RegExp(`^${word} (.*)`, 'm').exec(await tab.ask(commands))[1]);
  const [moves, sideLines, seen] = [[], [], new Set()];
  await tab.ask('handicap second chick');
  const { sfen } = await json('state', 'state');
  while (moves.length < 500) {
    const choices = (await json('values', 'values')).moves;
    const fresh = [];
    for (const { move } of choices.filter(({ value }) => Math.abs(value) > 20 || value === 0)) {
      // The server closes a tab that sends too many commands in a second.
      await sleep(4);
      const reached = (await json(`move ${move}\nstate\nundo`, 'state')).sfen.replace(/\d+$/, '');
      if (!seen.has(reached)) fresh.push([move, reached]);
    }
    if (fresh.length === 0) {
      await tab.ask('undo');
      [moves, sideLines].forEach((list) => list.pop());
      continue;
    }
    const [move, reached] = fresh[Math.floor(Math.random() * fresh.length)];
    seen.add(reached);
    sideLines.push(['line', `${moves.length}.${(choices.find((choice) => choice.move !== move) ?? choices[0]).move}`]);
    moves.push(move);
    await tab.ask(`move ${move}`);
  }
  await tab.close();
  const fields = Object.entries({ v: 2, variant: 'zlapmylwa', sfen, moves: moves.join('.'), ply: 400 });
  return `#study?${new URLSearchParams([...fields, ...sideLines])}`;
}

/** Runs in the page. Returns the time from a key press until the new position is drawn, with its values and comment. */
async function timeKey(key) {
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  while (document.body.hasAttribute('data-waiting')) await new Promise((resolve) => setTimeout(resolve));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}

async function stepInTree(server) {
  const page = await newPage();
  await page.goto(server.url + (await largeTree(server)));
  await page.locator('body:not([data-waiting]) .listening').waitFor();
  for (const [name, keys] of [
    ['along its line', ['ArrowRight']],
    ['into a side line, or back', ['ArrowDown', 'ArrowUp', 'ArrowRight']],
  ]) {
    const times = [];
    for (let step = 0; step < 45; step++) {
      await sleep(300);
      times.push(await page.evaluate(timeKey, keys[step % keys.length]));
    }
    report(`a step in a tree of 1,000 moves, ${name}`, times);
  }
  await page.close();
}

/** Opens the engine's WebSocket as a tab would, but without a browser, so that only the server is measured. */
async function openTab({ url }) {
  const socket = new WebSocket(`${url}engine`, { origin: new URL(url).origin });
  await once(socket, 'open');
  const ask = (commands) =>
    new Promise((resolve) => {
      let heard = '';
      socket.removeAllListeners('message').on('message', (text) => /^table /m.test((heard += text)) && resolve(heard));
      socket.send(`${commands}\ntable`);
    });
  return { ask, close: () => (socket.close(), once(socket, 'close')) };
}

/**
 * Times replies in 20 tabs at once. Each tab plays against itself at a different level, with a hint before each move.
 */
async function playInTabs(server, variants) {
  const times = [];
  const tabs = await Promise.all(Array.from({ length: 20 }, () => openTab(server)));
  const play = async (tab, index) => {
    await tab.ask(
      `setoption name USI_Variant value ${variants[index % variants.length]}\nsetoption name Skill_Level value ${index + 1}`,
    );
    for (let ply = 0; ply < 100; ply++) {
      await tab.ask('hint');
      const began = performance.now();
      const [, move] = /^bestmove (\S+)/m.exec(await tab.ask(`go movetime ${index === 19 ? 500 : 90}`));
      const isOver = !(await tab.ask(`move ${move}\nstate`)).includes('"result":null');
      times.push(performance.now() - began);
      if (isOver) await tab.ask('position startpos');
      await sleep(100 * Math.random());
    }
  };
  await Promise.all(tabs.map(play));
  report('a reply, with 20 tabs', times);
  console.log(`with 20 tabs: ${usage(server)}`);
  await Promise.all(tabs.map((tab) => tab.close()));
}

async function churn(server) {
  for (let round = 1; round <= 4; round++) {
    for (let count = 0; count < 1000; count++) {
      const tab = await openTab(server);
      await tab.ask('hint\ngo movetime 90');
      await tab.close();
    }
    await sleep(500);
    console.log(`after ${round},000 tabs: ${usage(server)}`);
  }
}

const VARIANTS = ['zlapmylwa', 'dobutsu'];
await start('empty cache', (run) => path.join(folder, `empty-${run}`));
const builder = await startBoard(program, cache);
for (const variant of VARIANTS) {
  const tab = await openTab(builder);
  await tab.ask(`setoption name USI_Variant value ${variant}\nhint`);
  await sleep(3000);
  await tab.close();
}
console.log(`after solving both rule sets: ${usage(builder)}`);
await builder.stop();
await start('table cached', () => cache);
const server = await startBoard(program, cache);
await playInPage(server);
await stepInTree(server);
await playInTabs(server, VARIANTS);
await sleep(500);
console.log(`with no tab: ${usage(server)}`);
await churn(server);
await Promise.all([server.stop(), browser.close()]);
rmSync(folder, { recursive: true });
