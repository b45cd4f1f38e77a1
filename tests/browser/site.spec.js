// What only the static site does: running from one file, offline use, updates, and restarting a crashed engine.
import { copyFileSync, mkdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, PUZZLE, test } from './fixtures.js';
import { SITE } from './site.js';

const movesPlayed = (board, count) => expect.poll(async () => (await board.played()).length).toBe(count);
const version = async (page) => (await page.locator('meta[name=generator]').getAttribute('content')).split(' ').at(-1);
const keptVersions = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split(' ').at(-1)));
const isInstalled = (page) => page.evaluate(async () => void (await navigator.serviceWorker.ready));

test('index.html alone, from a disk, plays at once and then has exact values', async ({
  board,
  context,
  page,
}, info) => {
  // The solve competes with other tests for CPU, so the wait for it has no timeout except the test's own.
  test.slow();
  const file = info.outputPath('Złapmy Lwa (1).html');
  mkdirSync(info.outputDir, { recursive: true });
  copyFileSync(`${SITE}/index.html`, file);
  await context.setOffline(true);
  board.server = { url: pathToFileURL(file).href };
  await board.open();
  await board.move('1d1c');
  await movesPlayed(board, 2);
  // This check must not wait, because the progress bar would disappear anyway once the table is solved.
  expect(await page.getByRole('progressbar').isVisible()).toBe(false);

  await board.open('#study?v=1&variant=zlapmylwa');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(page.locator('.entry-move').first()).toContainText('−38', { timeout: 0 });
  await expect(page.getByRole('progressbar')).toBeHidden();

  let workers = 0;
  page.on('worker', () => workers++);
  await page.reload();
  await expect(page.locator('.entry-move').first()).toContainText('−38');
  expect(workers).toBe(1);
});

test('a hint, the coach and easy puzzles do not wait for a table that another tab never finishes', async ({
  board,
  page,
}) => {
  await page.addInitScript(() => {
    const name = 'zlapmy-lwa.build';
    navigator.locks.request(name, () => new Promise(() => {}));
    const channel = new BroadcastChannel(name);
    setInterval(() => channel.postMessage({ done: 0 }), 500);
  });
  await board.resume({ twoPeople: false, level: 3 });
  await board.button('Hint').tap();
  await expect(board.message).toContainText('None of your moves loses quickly.');

  await board.open('#puzzles');
  await expect(board.message).toContainText('Win in one move');

  await board.open(`#puzzles?v=1&variant=zlapmylwa&kind=win&sfen=${encodeURIComponent(PUZZLE.game.start)}`);
  await expect(board.message).toContainText('Win in 2 moves');
  await board.move(PUZZLE.solution[0]);
  await expect(board.message).toContainText(/Right!|Win in one move/);

  await board.open('#study');
  await expect(page.getByRole('progressbar')).toBeVisible();
});

test('a served site can be installed, and then works with its host away', async ({ board, context, page }) => {
  await board.open('#study');
  await expect(page.locator('.entry-move').first()).toContainText('−38');
  await isInstalled(page);
  expect(board.server.requests.filter((name) => name === 'index.html')).toHaveLength(1);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual([]);

  await board.server.stop();
  for (const address of ['index.html#study', '?from=home#study']) {
    await board.open(address);
    await expect(page.locator('.entry-move').first()).toContainText('−38');
  }
});

test('a new version replaces the old one, and keeps the game and the table', async ({ board, page }) => {
  await board.resume({ moves: ['1d1c'] });
  await board.button('Hint').tap();
  await expect(board.message).toContainText('Look at your');
  // A hint does not wait for the table, but Study's values do. They appear only after the table has been stored.
  await board.view('Study');
  await expect(page.locator('.entry-move').first()).toContainText('−38');
  await board.view('Play');
  await isInstalled(page);
  const old = await version(page);

  board.server.folder = SITE;
  await page.reload();
  await expect.poll(() => keptVersions(page)).toEqual([expect.not.stringMatching(old)]);
  let workers = 0;
  page.on('worker', () => workers++);
  await board.server.stop();
  await page.reload();
  expect(await version(page)).not.toBe(old);
  await board.has('1c', 'giraffe');
  // The page has also remembered the first hint, so this tap gives the second.
  await board.button('Hint').tap();
  await expect(board.message).toContainText('Try this');
  expect(workers).toBe(1);
});

test('a version that is only half uploaded leaves the old one in place', async ({ board, page }) => {
  await board.open();
  await isInstalled(page);
  const old = await version(page);
  board.server.folder = SITE;
  board.server.edits['index.html'] = (bytes) => bytes.subarray(0, bytes.length >> 1);
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 20));
  });
  await page.reload();
  await board.awaitsMove();
  expect(await version(page)).toBe(old);
});

test('an offline cache that the browser has cleared is filled again', async ({ board, page }) => {
  await board.open();
  await isInstalled(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await expect.poll(() => page.evaluate(async () => !!(await caches.match('index.html')))).toBe(true);
  await board.server.stop();
  await page.reload();
  await board.awaitsMove();
});

test('a folder that is served without its slash works offline too', async ({ board, page }) => {
  await page.goto(`${board.server.url.slice(0, -1)}#play`);
  // `serviceWorker.ready` would wait for ever, because the page was loaded from outside the service worker's folder.
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistration())?.active?.state))
    .toBe('activated');
  await board.server.stop();
  await page.reload();
  await board.awaitsMove();
});

test('the game runs at a blob: address', async ({ board, page }) => {
  await page.goto(`${board.server.url}example.html`);
  const address = await page.evaluate(async () => {
    const blob = new Blob([await (await fetch('index.html')).text()], { type: 'text/html' });
    return URL.createObjectURL(blob);
  });
  const [popup] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate((address) => void open(address), address),
  ]);
  await new board.constructor(popup).awaitsMove();
});

test.describe('if the engine dies', () => {
  test.use({ allowed: /engine has stopped|a fault/ });

  test('the page starts another, and keeps the game', async ({ board, page }) => {
    await board.open();
    await board.move('1d1c');
    await movesPlayed(board, 2);
    // The hint must be the command that crashes the engine, so wait until no other is pending.
    await board.awaitsMove();
    await board.settles();
    await page.workers()[0].evaluate(
      () =>
        void (self.onmessage = () => {
          throw new Error('a fault');
        }),
    );
    await board.button('Hint').tap();
    await expect(board.notice).toContainText('is being started again');
    await expect(board.message).toContainText('Look at your');
    expect(await board.played()).toEqual(['1d1c', expect.any(String)]);
    await expect(board.notice).toHaveCount(0);
  });

  test('at every start, the page says so, and soon stops trying', async ({ board, page }) => {
    await page.clock.install();
    await page.addInitScript(() => {
      window.starts = 0;
      window.Worker = function () {
        window.starts++;
        throw new Error('a fault');
      };
    });
    await board.open();
    await expect(board.notice).toContainText('cannot run in this browser');
    await page.clock.runFor('02:00');
    expect(await page.evaluate(() => window.starts)).toBe(4);
  });

  test('in silence, it is given up for another', async ({ board, page }) => {
    await page.clock.install();
    await board.resume();
    await board.awaitsMove();
    const [silent] = page.workers();
    await silent.evaluate(() => void (self.onmessage = null));
    await board.move('1d1c');
    await expect(async () => {
      await page.clock.fastForward('01:00');
      expect(page.workers()).not.toContain(silent);
    }).toPass();
    await expect(board.message).toHaveText('Sky to move. Tap an animal to see where it can go.');
  });
});

test.describe('the Content-Security-Policy', () => {
  test.use({ allowed: /Content Security Policy|TrustedScript/ });

  test('lets the page run no other script, and reach no other site', async ({ board, page, serve }) => {
    const elsewhere = await serve(SITE);
    await board.open();
    await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), elsewhere.url)).rejects.toThrow();
    await expect(page.evaluate(() => (document.createElement('script').text = '1'))).rejects.toThrow('TrustedScript');
    expect(elsewhere.requests).toEqual([]);
  });
});
