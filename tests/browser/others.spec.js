// Solves a table and wins a game in a browser that Playwright does not drive: `npm run others -- firefox|webkit SITE`.
// It needs Firefox and `geckodriver`, or `WebKitWebDriver` and a display.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { serveSite } from './site.js';

const PORT = 4455;
const BROWSERS = {
  firefox: ['geckodriver', { 'moz:firefoxOptions': { args: ['-headless'] } }],
  webkit: ['WebKitWebDriver', {}],
};
const [driverName, capabilities] = BROWSERS[process.argv[2]];
const folder = path.resolve(process.env.INIT_CWD ?? '.', process.argv[3]);

async function command(route, body, method = 'POST') {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${route}`, {
    method,
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  assert(response.ok, JSON.stringify(value));
  return value;
}

/** Runs in the page, on Study: how long after the start of the visit the first exact value shows. */
async function awaitValue() {
  while (!/−76$/.test(document.querySelector('.entry-move')?.textContent)) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  const game = { version: 1, variant: 'zlapmylwa', start: 'startpos', moves: [], side: 'second', twoPeople: false };
  localStorage.setItem('zlapmy-lwa.play', JSON.stringify({ ...game, level: 0 }));
  return Math.round(performance.now());
}

/** The same for the text of the message, once it matches `pattern`. */
async function awaitMessage(pattern) {
  for (;;) {
    const text = document.querySelector('.message')?.textContent ?? '';
    if (new RegExp(pattern).test(text)) return text;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

async function tryPage(session, url) {
  const run = (code, ...args) =>
    command(`${session}/execute/async`, { script: `(${code})(arguments[0]).then([...arguments].at(-1))`, args });
  const find = async (value) =>
    `${session}/element/${Object.values(await command(`${session}/element`, { using: 'xpath', value }))[0]}`;
  const click = async (selector) => command(`${await find(selector)}/click`, {});
  const visit = async (view) => {
    await command(`${session}/url`, { url: 'about:blank' });
    await command(`${session}/url`, { url: `${url}?lang=en#${view}` });
  };

  for (const which of ['first', 'second']) {
    await visit('study');
    console.log(`${url}: an exact value after ${await run(awaitValue)} ms, on the ${which} visit`);
  }
  await visit('play');
  let moves = 0;
  for (; (await run(awaitMessage, 'Your turn|You win')).includes('Your turn'); moves++) {
    for (const answer of ['Look at', 'Try this']) {
      await sleep(600);
      await click('//button[contains(., "Hint")]');
      await run(awaitMessage, answer);
    }
    const move = await command(`${await find('//*[@data-move]')}/attribute/data-move`, undefined, 'GET');
    for (const place of [move.slice(0, 2).toLowerCase(), move.slice(2, 4)]) await click(`//*[@data-place="${place}"]`);
    await run(awaitMessage, "computer's turn|You win");
  }
  console.log(`${url}: the hints won a game in ${moves} moves`);
}

const driver = spawn(driverName, [`--port=${PORT}`], { stdio: 'ignore' });
const host = await serveSite(folder);
try {
  await sleep(1000);
  const alwaysMatch = { ...capabilities, timeouts: { script: 120_000 } };
  const session = `/${(await command('', { capabilities: { alwaysMatch } })).sessionId}`;
  try {
    await tryPage(session, pathToFileURL(path.join(folder, 'index.html')).href);
    await tryPage(session, host.url);
  } finally {
    await command(session, undefined, 'DELETE');
  }
} finally {
  driver.kill();
  await host.stop();
}
