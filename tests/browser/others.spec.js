// Plays a game, a puzzle and a study in Firefox and in WebKit. Each browser loads the board in three ways: from the
// program, from a web server with the site, and from `index.html` on a disk.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, slowTaps, test } from './fixtures.js';
import { SITE, SITE_WITH_TABLES } from './site.js';
import { BROWSERS, openBrowser } from './webdriver.js';

/** Runs in the page. Returns the screenshot's colour near a square's upper left corner, which no animal covers. */
async function colourAt(square, screenshot) {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(screenshot), (c) => c.charCodeAt(0))]));
  const pen = Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('2d');
  const { x, y } = document.querySelector(`[data-place="${square}"]`).getBoundingClientRect();
  pen.drawImage(picture, -Math.round((x + 3) * devicePixelRatio), -Math.round((y + 3) * devicePixelRatio));
  return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}

for (const name of BROWSERS) {
  test(`a game, a puzzle and a study in ${name}`, async ({ start, serve }, info) => {
    test.setTimeout(600_000);
    const allViews = [playGames, solvePuzzle, study];
    const visits = [
      ['the program', (await start()).url, allViews],
      // From a disk the page cannot download a table, so the browser solves it.
      ['a disk', pathToFileURL(`${SITE}/index.html`).href, allViews],
      // This is the same page as on the disk. Study alone covers the differences: downloading the table, and reloading.
      ['a web server', (await serve(SITE_WITH_TABLES)).url, [study]],
    ];
    const browser = await openBrowser(name);
    try {
      for (const [source, url, views] of visits) {
        await test.step(`from ${source}`, async () => {
          const user = userOf(browser, (view) => info.outputPath(`${view} from ${source}.png`));
          await browser.visit(`${url}?lang=en#play`);
          await user.find('.listening');
          await user.run(slowTaps);
          for (const useView of views) await useView(user);
          expect(await user.text('[role=alert]')).toBe('');
        });
      }
    } finally {
      await browser.close();
    }
  });
}

for (const name of BROWSERS) {
  // `engine.js` reads its own address from a stack trace, and each browser has its own format for those.
  test(`engine.js from another origin solves a table in ${name}`, async ({ serve }) => {
    const [own, other] = [await serve(SITE), await serve(SITE)];
    own.edits['example.html'] = () => '';
    other.headers['Access-Control-Allow-Origin'] = '*';
    const browser = await openBrowser(name);
    try {
      await browser.visit(`${own.url}example.html`);
      const reply = await browser.run((url) => {
        const script = new Blob([`import '${url}engine.js'`], { type: 'text/javascript' });
        const engine = new Worker(URL.createObjectURL(script), { type: 'module' });
        engine.postMessage('position sfen 1l1/3/3/ELG w - 1\nvalues');
        return new Promise((resolve) => {
          engine.onmessage = ({ data }) => /^values|cannot/.test(data) && resolve(data);
          engine.onerror = ({ message }) => resolve(message);
        });
      }, other.url);
      expect(reply).toMatch(/^values .*"exact":true/);
    } finally {
      await browser.close();
    }
  });
}

test('Firefox with cookies blocked gets its table, and says that nothing is saved', async ({ serve }) => {
  const BLOCK_ALL_COOKIES = 2;
  const browser = await openBrowser('Firefox', { 'network.cookie.cookieBehavior': BLOCK_ALL_COOKIES });
  try {
    const user = userOf(browser);
    // This handicap game has a small table, which the browser solves quickly.
    await browser.visit(`${(await serve(SITE)).url}?lang=en#study?v=1&variant=zlapmylwa&sfen=1l1/3/1C1/ELG+w+-+1`);
    await user.says(/Forest wins in 4 moves/);
    expect(await user.text('[role=alert]')).toBe(
      'This browser does not let the page keep anything. You can play, but a reload starts afresh.',
    );
    expect(await user.text('.entry-move b')).toBe('−4');
  } finally {
    await browser.close();
  }
});

/** Returns the browser's functions, with helpers for the board. `pathOf` returns the path for a view's screenshot. */
function userOf(browser, pathOf) {
  const { click, find, run } = browser;
  const text = (selector) => run((selector) => document.querySelector(selector)?.textContent, selector);
  const says = (pattern) => expect.poll(() => text('.message'), { timeout: 120_000, intervals: [20] }).toMatch(pattern);
  const tool = (icon) => click(`.tool:has(.icon-${icon}):not([aria-disabled])`);
  const move = async (move) => {
    await find('.listening');
    const isSecond = await run(() => document.querySelector('.table').dataset.turn === 'second');
    for (const place of [(isSecond ? move.toLowerCase() : move).slice(0, 2), move.slice(2, 4)])
      await click(`[data-place="${place}"]`);
  };
  const colour = async (square) => run(colourAt, square, (await browser.screenshot()).toString('base64'));
  const isTinted = async (square, flag, plain) => {
    await find(`[data-place="${square}"].${flag}`);
    const distance = async () => Math.hypot(...(await colour(square)).map((part, index) => part - plain[index]));
    await expect.poll(distance, { message: `the tint of ${flag}` }).toBeGreaterThan(30);
  };
  const saveScreenshot = async (view) => writeFileSync(pathOf(view), await browser.screenshot());
  return { ...browser, text, says, tool, move, colour, isTinted, saveScreenshot };
}

async function playGames({ click, find, says, tool, move, colour, isTinted, saveScreenshot }) {
  await tool('plus');
  await click('.card:has(.icon-people) input');
  await click('dialog .main');
  await find('.listening');
  const plain = { '2c': await colour('2c'), '2a': await colour('2a'), '2b': await colour('2b') };
  await click('[data-place="2c"]');
  await isTinted('2c', 'selected', plain['2c']);
  await click('[data-place="2b"]');
  await isTinted('2c', 'last', plain['2c']);
  await isTinted('2a', 'attacked', plain['2a']);
  await move('3a3b');
  await tool('hint');
  await says(/You can catch/);
  await isTinted('2b', 'hinted', plain['2b']);
  await move('2b2a');
  await says(/Forest wins!/);
  await saveScreenshot('game');
  await tool('play');
  await tool('plus');
  await click('.card:has(.icon-computer) input');
  await click('dialog .main');
  await move('1d1c');
  await says(/^Your turn\./);
}

async function solvePuzzle({ click, run, says, move, saveScreenshot }) {
  await click('a[href="#puzzles"]');
  await says(/Win in one move/);
  await move(await run(() => JSON.parse(sessionStorage.getItem('zlapmy-lwa.sun.puzzles')).puzzle.solution[0]));
  await says(/Solved!/);
  await saveScreenshot('puzzle');
}

async function study({ click, reload, text, says, tool, move, saveScreenshot }) {
  await click('a[href="#study"]');
  await says(/Sky wins in 38 moves/);
  for (const step of ['2c2b', '1a2b']) await move(step);
  await tool('back');
  await move('2a2b');
  await reload();
  await says(/Forest wins in \d+ moves/);
  expect(await text('.side-line')).toContain('lion 2b');
  await saveScreenshot('study');
}
