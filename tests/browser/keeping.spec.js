// The user's work survives reloads, a lost connection, slow replies, and damaged storage or links.
// `tests/page` tests the storage's own logic, and the other kinds of damage.
import { expect, pauseTimers, PUZZLE, storedGame, test } from './fixtures.js';

test('a reload keeps the game and the settings', { tag: '@site' }, async ({ board, page }) => {
  await board.resume();
  await board.move('2c2b');
  await board.button('Coach').tap();
  await page.reload();
  await board.has('2b', 'chick, Forest');
  await expect(board.button('Coach')).toHaveAttribute('aria-pressed', 'true');
  await expect(board.notice).toHaveCount(0);
});

const LOST_GAME = { moves: ['2c2b', '3a3b', '2b2a+'], side: 'second', twoPeople: false };

for (const [moment, reach] of Object.entries({
  async 'a move that the coach has taken back'(board) {
    await board.resume({ ...LOST_GAME, moves: ['2c2b'] });
    await board.button('Coach').tap();
    await board.move('3a3b');
    await board.runTimers();
    await board.runTimers();
    await expect(board.message).toContainText('taken back');
    await board.has('3a', 'giraffe');
  },
  async 'a mistake in Learn'(board) {
    await board.resume(LOST_GAME);
    await board.button('Learn').tap();
    await board.runTimers();
    await board.has('3b', 'giraffe');
  },
  async "a puzzle's solution"(board) {
    await board.openPuzzle();
    await board.button('Solution').tap();
    await board.runTimers();
    await board.has('2b', 'giraffe');
  },
  async 'a position in the editor'(board) {
    await board.open('#study');
    await board.button('Set up a position').tap();
    await board.tap('1d', '1b', '2a');
  },
  async 'the second game of a file'(board) {
    await board.open('#study');
    await board.paste('[White "Ala"]\n1. Gc2 *\n\n[White "Ola"]\n1. Cxb3 *');
    await board.button('Next game').tap();
    await expect(board.page.getByLabel('Game number')).toHaveValue('2');
  },
})) {
  test(`${moment} outlasts a reload, another language and another view`, async ({ board, page }) => {
    await page.addInitScript(pauseTimers);
    await reach(board);
    const screen = async () => (await board.settles(), page.locator('main > :not([aria-live])').allInnerTexts());
    const squares = () => page.locator('.table').ariaSnapshot();
    const before = [await screen(), await squares()];
    const view = await page.locator('nav [aria-current]').textContent();
    await page.reload();
    for (const language of ['日本語', 'English']) await board.chooseLanguage(language);
    for (const name of [view === 'Play' ? 'Study' : 'Play', view]) await board.view(name);
    expect([await screen(), await squares()]).toEqual(before);
  });
}

test('a move that was taken back stays so when another tab turns the coach off', async ({ board, page }) => {
  await page.addInitScript(pauseTimers);
  await board.resume({ ...LOST_GAME, moves: ['2c2b'] });
  await board.button('Coach').tap();
  await board.move('3a3b');
  await expect(board.button('Try again')).toBeVisible();
  await page.evaluate(() =>
    localStorage.setItem(
      'zlapmy-lwa.device',
      localStorage['zlapmy-lwa.device'].replace('"coach":true', '"coach":false'),
    ),
  );
  await page.reload();
  await expect(board.button('Try again')).toBeVisible();
  expect(await board.played()).toEqual(['2c2b']);
});

test('Back closes a dialog, and passes one that was closed otherwise', { tag: '@site' }, async ({ board, page }) => {
  await board.open();
  await board.view('Puzzles');
  await board.button('Difficulty').tap();
  await page.reload();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page).toHaveTitle(/^Puzzles/);
  await board.button('The rules').tap();
  await board.button('Close').tap();
  await page.goBack();
  await expect(page).toHaveTitle(/^Play/);
});

test('a game that was replaced, or undone, is among the earlier games', async ({ board, page }) => {
  await board.resume({ moves: ['2c2b', '1a2b', '1d1c'] });
  for (let taps = 0; taps < 3; taps++) await board.button('Undo').tap();
  await board.move('2d3c');
  await board.button('New game').tap();
  await board.button('Start').tap();
  await board.move('2c2b');
  await board.button('New game').tap();
  await page.getByText('Earlier games: 2').tap();
  await page.getByRole('button', { name: 'Moves: 3' }).tap();
  expect(await board.played()).toEqual(['2c2b', '1a2b', '1d1c']);
});

test('an earlier game says who won', async ({ board, page }) => {
  await board.resume(LOST_GAME);
  for (const name of ['Play again', 'New game']) await board.button(name).tap();
  await page.getByText('Earlier games: 1').tap();
  await expect(page.locator('.earlier')).toContainText('The computer won.');
});

test('the browser is asked to keep the storage once there is something to keep', async ({ board, page }) => {
  await page.addInitScript(() => {
    window.requests = 0;
    navigator.storage.persist = async () => ++window.requests;
  });
  await board.open('');
  await board.awaitsMove();
  expect(await page.evaluate(() => window.requests)).toBe(0);
  for (const move of ['1d1c', '1c1b']) await board.move(move);
  expect(await page.evaluate(() => window.requests)).toBe(1);
});

test.describe('while the server is away', () => {
  test.use({ allowed: /WebSocket connection|ERR_CONNECTION_REFUSED/ });

  test('the page says so, and a move made meanwhile is played after a restart', async ({ board, page, start }) => {
    await board.open();
    await board.awaitsMove();
    await board.server.stop();
    await expect(board.notice).toContainText('The connection to the program is lost.');
    await expect(board.button('Hint')).toBeDisabled();
    await board.move('1d1c');
    await board.has('1c', 'giraffe, Forest');
    await board.view('Study');
    await board.has('1d', 'giraffe, Forest');
    await board.view('Play');
    // `decode` fails if a picture cannot be loaded.
    await page.locator('.table img').evaluateAll((all) => Promise.all(all.map((picture) => picture.decode())));
    await start(['--port', board.server.port]);
    await expect.poll(async () => (await board.played()).length).toBe(2);
    await expect(board.notice).toHaveCount(0);
  });
});

/**
 * Delays the engine's replies, starting with the first that matches the pattern `slow`. Returns two functions: `caught`
 * waits until a reply is being delayed, and `release` delivers all of them.
 */
async function holdReplies(page, slow) {
  const held = [];
  let tab;
  let isOver = false;
  await page.routeWebSocket(/engine$/, (route) => {
    tab = route;
    route.connectToServer().onMessage((text) => {
      if (!isOver && (held.length > 0 || slow.test(text))) held.push(text);
      else route.send(text);
    });
  });
  const release = () => {
    isOver = true;
    held.forEach((text) => tab.send(text));
  };
  return { caught: () => expect.poll(() => held.length).toBeGreaterThan(0), release };
}

test("the computer's slow move does not land after an undo", async ({ board, page }) => {
  const replies = await holdReplies(page, /^bestmove/m);
  await board.open();
  await board.move('1d1c');
  await replies.caught();
  await board.button('Undo').tap();
  replies.release();
  await board.has('1d', 'giraffe');
  await board.button('Hint').tap();
  await expect(board.message).toContainText('Look at your');
  expect(await board.played()).toEqual([]);
});

test('slow values do not land on the next position', async ({ board, page }) => {
  const replies = await holdReplies(page, /^values/m);
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b&ply=0');
  await replies.caught();
  await board.button('End').tap();
  await board.message.evaluate((message) => {
    window.said = [];
    new MutationObserver(() => window.said.push(message.textContent)).observe(message, {
      childList: true,
      subtree: true,
    });
  });
  replies.release();
  await expect(page.locator('.entry-move').first()).toContainText('2a+ +1');
  expect(await page.evaluate(() => window.said)).not.toContainEqual(expect.stringContaining('76'));
});

test("the last position's list plays no move in the next", async ({ board, page }) => {
  const replies = await holdReplies(page, /^state .*gle\/1C1/m);
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b&ply=0');
  await expect(page.locator('.entry-move').first()).toBeVisible();
  // Both clicks come in one task, so the second one meets the list that is still shown.
  await page.evaluate(() =>
    ['.tool:has(.icon-forward)', '.entry-move'].forEach((it) => document.querySelector(it).click()),
  );
  await replies.caught();
  replies.release();
  await board.has('2b', 'chick, Forest');
  await expect(page).toHaveURL(/moves=2c2b.3a3b&ply=1$/);
});

test('a server that freezes between moves is noticed', async ({ board, page }) => {
  let isFrozen = false;
  await page.routeWebSocket(/engine$/, (route) =>
    route.connectToServer().onMessage((text) => isFrozen || route.send(text)),
  );
  await page.clock.install();
  await board.resume();
  await board.awaitsMove();
  isFrozen = true;
  await expect(async () => {
    await page.clock.fastForward(3000);
    await expect(board.notice).toContainText('The connection to the program is lost.', { timeout: 100 });
  }).toPass();
});

test('a connection that dies in silence is given up for a new one', async ({ board, page }) => {
  let connections = 0;
  await page.routeWebSocket(/engine$/, (route) => {
    const isFirst = connections++ === 0;
    route.connectToServer().onMessage((text) => (isFirst && /^(state|table|readyok)/m.test(text)) || route.send(text));
  });
  await page.clock.install();
  await board.open();
  await expect(async () => {
    await page.clock.fastForward(3000);
    expect(connections).toBeGreaterThan(1);
  }).toPass();
  await board.awaitsMove();
});

for (const [damage, view, stored] of [
  ['cut short', '#play', { 'sun.game.1-1': '{"version":1,"state":{"id' }],
  ['with an illegal move', '#play', storedGame({ moves: ['2c2a'] })],
  ['with an illegal solution', '#puzzles', { 'sun.puzzle': { puzzle: { ...PUZZLE, solution: ['2c2a'] } } }],
]) {
  test(`storage that is ${damage} gives a fresh start and a message, once`, async ({ board, page }) => {
    await board.open(view, stored);
    await expect(board.notice).toContainText('could not be read');
    await board.awaitsMove();
    const part = Object.keys(stored).at(-1);
    expect(await page.evaluate(() => Object.keys(localStorage))).toContainEqual(
      expect.stringMatching(`${part}.unread$`),
    );
    await page.reload();
    await board.awaitsMove();
    await expect(board.notice).toHaveCount(0);
  });
}

for (const [state, text, spoil] of [
  [
    'forbidden',
    'does not let the page keep anything',
    () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('denied') }),
  ],
  [
    'full',
    'has no room left',
    () =>
      (Storage.prototype.setItem = () => {
        throw new DOMException('full', 'QuotaExceededError');
      }),
  ],
]) {
  test(`with storage ${state} the game goes on, with a message`, { tag: '@site' }, async ({ board, page }) => {
    await page.addInitScript(spoil);
    await board.open();
    await board.move('1d1c');
    await board.has('1c', 'giraffe');
    await expect(board.notice).toContainText(text);
    await board.button('Close').tap();
    await expect(board.notice).toHaveCount(0);
  });
}

for (const query of [
  'v=3&variant=dobutsu',
  'v=2&variant=dobutsu&moves=2c2b&line=0.2c2a',
  'v=1&variant=dobutsu&moves=2c2a',
]) {
  test(`the link ${query} gets a message, and the last game stays`, async ({ board }) => {
    await board.open('#study?v=1&variant=zlapmylwa&moves=1d1c');
    await board.awaitsMove();
    await board.open(`#study?${query}`);
    await expect(board.notice).toContainText('This link is damaged');
    await expect(board.page).toHaveURL(/moves=1d1c/);
    await board.button('New game').tap();
    await expect(board.notice).toHaveCount(0);
  });
}

test('a reload that overtakes a change of the address keeps the study', async ({ board, page }) => {
  await board.open('#study');
  await board.move('1d1c');
  await expect(page).toHaveURL(/ply=1$/);
  // When a reload interrupts a change of the address, Chromium leaves the old address with no history state.
  await page.evaluate(() => history.replaceState(null, '', '#study?v=1&variant=zlapmylwa&ply=0'));
  await page.reload();
  await board.awaitsMove();
  await expect(page).toHaveURL(/ply=1$/);
  await board.has('1c', 'giraffe');
});
