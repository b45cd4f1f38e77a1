// Nothing is lost.
import { expect, test } from './fixtures.js';

test('a reload keeps the game and the settings', async ({ board, page }) => {
  await board.resume();
  await board.move('2c2b');
  await board.button('Coach').tap();
  await page.reload();
  await board.has('2b', 'chick, Forest');
  await expect(board.button('Coach')).toHaveAttribute('aria-pressed', 'true');
  await expect(board.notice).toHaveCount(0);
});

test('what format 1 stored opens', async ({ board, page }) => {
  await board.open('', {
    settings:
      '{"version":1,"language":"pl","sound":false,"coach":true,"coordinates":true,"variant":"dobutsu","level":5,' +
      '"twoPeople":false,"side":"second","handicap":["chick"],"givesHandicap":false}',
    play: '{"version":1,"variant":"dobutsu","start":"startpos","moves":["1d1c"],"side":"second","twoPeople":false,"level":5}',
    puzzles: '{"version":1,"rung":4,"solved":12,"puzzle":null}',
    study:
      '{"version":1,"variant":"dobutsu","start":"startpos","moves":["2d3c"],"first":"Ala","second":null,"result":"0-1",' +
      '"ply":1,"main":null,"bottom":"first"}',
  });
  await board.has('1c', 'żyrafa, Las');
  await board.view('Zagadki');
  await expect(page.getByRole('img', { name: 'Rozwiązane: 12' })).toBeVisible();
  await board.view('Analiza');
  await expect(page.locator('.about')).toHaveText('Ala – Niebo (0-1)');
  await expect(board.notice).toHaveCount(0);
});

test.describe('while the server is away', { tag: '@server' }, () => {
  test.use({ allowed: /WebSocket connection/ });

  test('the page says so, and a move made meanwhile is played after a restart', async ({ board, start }) => {
    await board.open();
    await board.awaitsMove();
    await board.server.stop();
    await expect(board.notice).toContainText('The connection to the program is lost.');
    await board.move('1d1c');
    await start(['--port', board.server.port]);
    await board.has('1c', 'giraffe, Forest');
    await expect.poll(async () => (await board.stored('play')).moves.length).toBe(2);
    await expect(board.notice).toHaveCount(0);
  });
});

/** Holds the engine's replies back from the first that matches `slow`, until the returned function is called. */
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

test("the computer's slow move does not land after an undo", { tag: '@server' }, async ({ board, page }) => {
  const replies = await holdReplies(page, /^bestmove/m);
  await board.open();
  await board.move('1d1c');
  await replies.caught();
  await board.button('Undo').tap();
  replies.release();
  await board.has('1d', 'giraffe');
  await board.button('Hint').tap();
  await expect(board.message).toContainText('Look at your');
  expect((await board.stored('play')).moves).toEqual([]);
});

test('slow values do not land on the next position', { tag: '@server' }, async ({ board, page }) => {
  const replies = await holdReplies(page, /^values/m);
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b&ply=0');
  await replies.caught();
  await board.button('End').tap();
  await board.message.evaluate((message) => {
    window.said = [];
    new MutationObserver(() => window.said.push(message.textContent)).observe(message, { childList: true });
  });
  replies.release();
  await expect(page.locator('.entry-move').first()).toContainText('2b2a+ +1');
  expect(await page.evaluate(() => window.said)).toEqual(['Forest to move. Forest can win at once.']);
});

test("the last position's list plays no move in the next", { tag: '@server' }, async ({ board, page }) => {
  const replies = await holdReplies(page, /^state .*gle\/1C1/m);
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b&ply=0');
  await expect(page.locator('.entry-move').first()).toBeVisible();
  await board.button('Forward').tap();
  await replies.caught();
  await page.locator('.entry-move').first().tap();
  replies.release();
  await board.has('2b', 'chick, Forest');
  expect(await board.stored('study')).toMatchObject({ moves: ['2c2b', '3a3b'], ply: 1 });
});

test('an undo that does not show yet is not done twice', { tag: '@server' }, async ({ board, page }) => {
  const replies = await holdReplies(page, /^state .*gle\/1C1/m);
  await board.resume({ moves: ['2c2b', '1a2b'] });
  await board.awaitsMove();
  for (let taps = 0; taps < 3; taps++) await board.button('Undo').tap();
  replies.release();
  await board.has('2b', 'chick, Forest');
  expect((await board.stored('play')).moves).toEqual(['2c2b']);
});

test("an older tab does not undo another's settings", async ({ board, page, context }) => {
  await board.open();
  await board.awaitsMove();
  await page.evaluate(() => addEventListener('storage', () => (window.hasHeard = true)));
  const other = new board.constructor(await context.newPage(), board.server);
  await other.open();
  await other.button('Coach').tap();
  await page.waitForFunction(() => window.hasHeard);
  await board.button('Sounds, and reading aloud').tap();
  await board.move('1d1c');
  await board.has('1c', 'giraffe');
  expect(await board.stored('settings')).toMatchObject({ coach: true, sound: true });
});

test('a connection that dies in silence is given up for a new one', { tag: '@server' }, async ({ board, page }) => {
  let connections = 0;
  await page.routeWebSocket(/engine$/, (route) => {
    const isFirst = connections++ === 0;
    route.connectToServer().onMessage((text) => (isFirst && /^(state|table) /m.test(text)) || route.send(text));
  });
  await page.clock.install();
  await board.open();
  await expect(async () => {
    await page.clock.fastForward('01:00');
    expect(connections).toBeGreaterThan(1);
  }).toPass();
  await board.has('2d', 'lion');
});

const game = { variant: 'zlapmylwa', start: 'startpos', moves: ['2c2b'], side: 'first', twoPeople: true, level: 0 };
const puzzle = { ...game, start: 'gle/1c1/1C1/ELG b - 1', moves: [], solution: ['2c2a'] };
for (const [damage, view, stored] of [
  ['cut short', '', { play: '{"version":1,"moves":["2c' }],
  ['null', '', { settings: 'null' }],
  ['of a later version', '', { play: { ...game, version: 2 } }],
  ['of the wrong shape', '', { play: { ...game, moves: '2c2b' } }],
  ['with a command in it', '', { play: { ...game, moves: ['2c2b\nquit'] } }],
  ['with an illegal move', '', { play: { ...game, moves: ['2c2a'] } }],
  ['with an illegal solution', '#puzzles', { puzzles: { rung: 1, solved: 1, puzzle } }],
  ['with a ply past the end', '#study', { study: { ...game, ply: 5 } }],
]) {
  test(`storage that is ${damage} gives a fresh start and a message, once`, async ({ board, page }) => {
    await board.open(view, stored);
    await expect(board.notice).toContainText('could not be read');
    await board.awaitsMove();
    const [part] = Object.keys(stored);
    expect(await page.evaluate((key) => localStorage.getItem(key), `zlapmy-lwa.${part}.unread`)).toBeTruthy();
    await page.reload();
    await board.awaitsMove();
    await expect(board.notice).toHaveCount(0);
  });
}

for (const [state, spoil] of [
  ['forbidden', () => Object.defineProperty(window, 'localStorage', { get: () => JSON.parse('denied') })],
  ['full', () => (Storage.prototype.setItem = () => JSON.parse('full'))],
]) {
  test(`with storage ${state} the game goes on, with a message`, async ({ board, page }) => {
    await page.addInitScript(spoil);
    await board.open();
    await board.move('1d1c');
    await board.has('1c', 'giraffe');
    await expect(board.notice).toContainText('does not let the page keep anything');
    await board.button('Close').tap();
    await expect(board.notice).toHaveCount(0);
  });
}

for (const query of [
  'v=2&variant=dobutsu',
  'v=1&variant=chess',
  'v=1&variant=dobutsu&moves=2c2a',
  'v=1&variant=dobutsu&sfen=startpos%0Aquit',
  '%',
]) {
  test(`the link ${query} gets a message, and the last game stays`, async ({ board }) => {
    await board.open('#study?v=1&variant=zlapmylwa&moves=1d1c');
    await board.has('1c', 'giraffe');
    await board.open(`#study?${query}`);
    await expect(board.notice).toContainText('This link is damaged');
    await expect(board.page).toHaveURL(/moves=1d1c/);
  });
}
