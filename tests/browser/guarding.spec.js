// The board's security: the server's limits, requests from other origins, and markup in a user's text.
// `tests/suite/program/board.rs` tests the server's answers to plain HTTP requests.
import { once } from 'node:events';
import { createServer } from 'node:http';
import WebSocket from 'ws';
import { expect, test } from './fixtures.js';

/** Opens the engine's WebSocket as a tab would, but without a browser. */
async function connect({ url }) {
  const socket = new WebSocket(`${url}engine`, { origin: new URL(url).origin });
  const tab = { socket, received: '', closed: new Promise((resolve) => socket.on('close', resolve)) };
  socket.on('message', (text) => (tab.received += text));
  await once(socket, 'open');
  socket.on('error', () => {});
  return tab;
}

async function ask(tab, command) {
  tab.received = '';
  tab.socket.send(`${command}\nisready`);
  await expect.poll(() => tab.received, { intervals: [5] }).toContain('readyok');
  return tab.received;
}

test('a tab names no path, and its hash and threads are capped', async ({ start }, info) => {
  const tab = await connect(await start());
  for (const name of ['TablebasePath', 'usi_tablebasepath']) {
    expect(await ask(tab, `setoption name ${name} value ${info.outputPath('x')}`)).toMatch(/error: .*TablebasePath/);
  }
  expect(await ask(tab, 'setoption name USI_Hash value 4096')).toMatch(/error: .*Hash.* 16/);
  expect(await ask(tab, 'setoption name Threads value 64')).toMatch(/error: .*Threads.* 2/);
  tab.socket.send(`xboard\noption TablebasePath=${info.outputPath('x')}`);
  await expect.poll(() => tab.received).toContain('TablebasePath');
});

for (const [what, message, code] of [
  ['too long', 'x'.repeat(5 << 20), 1009],
  ['too many lines', 'state\n'.repeat(2001), 1008],
  ['not text', Buffer.from('state'), 1003],
]) {
  test(`a message that is ${what} ends its own tab alone`, async ({ start }) => {
    const server = await start();
    const [bystander, tab] = [await connect(server), await connect(server)];
    tab.socket.send(message);
    // If the client is still sending when the server closes, the client may see 1006 (abnormal) instead of the code.
    expect(code === 1009 ? [code, 1006] : [code]).toContain(await tab.closed);
    expect(await ask(bystander, 'state')).toContain('gle/1c1/1C1/ELG');
  });
}

test('the 65th tab waits until another, even one that is searching, is closed', async ({ board }) => {
  const tabs = [];
  while (tabs.length < 64) tabs.push(await connect(board.server));
  await ask(tabs[0], 'setoption name Tablebase value false\ngo movetime 1000000');
  await board.open();
  await expect(board.notice).toContainText('Too many boards are open.');
  tabs[0].socket.terminate();
  await board.awaitsMove();
  await expect(board.notice).toHaveCount(0);
});

test('with --listen the page works under its token, and not without', async ({ board, start, request }) => {
  board.server = await start(['--port', '0', '--listen', '127.0.0.1', '--lang', 'pl']);
  await board.open();
  await board.move('1d1c');
  await board.has('1c', 'żyrafa');
  const { origin } = new URL(board.server.url);
  expect((await request.get(origin)).status()).toBe(403);
  await expect(connect({ url: `${origin}/` })).rejects.toThrow('403');
});

test('a page of another origin gets no socket, no script and no frame', async ({ start, page }) => {
  const { url } = await start();
  const other = createServer((_, response) => response.end('another site')).listen(0, '127.0.0.1');
  await once(other, 'listening');
  await page.goto(`http://127.0.0.1:${other.address().port}/`);
  const outcomes = await page.evaluate(async (url) => {
    const outcome = (target) =>
      new Promise((tell) =>
        ['open', 'load', 'error'].forEach((type) => target.addEventListener(type, () => tell(type))),
      );
    const load = (tag, src) => outcome(document.body.appendChild(Object.assign(document.createElement(tag), { src })));
    await load('iframe', url);
    return [await outcome(new WebSocket(`${url.replace('http', 'ws')}engine`)), await load('script', `${url}host.js`)];
  }, url);
  other.close();
  expect(outcomes).toEqual(['error', 'error']);
  expect(page.frames()[1].url()).not.toBe(url);
});

test('a name from a record or a link stays text', { tag: '@site' }, async ({ board, page }) => {
  const name = '<img src=x onerror=alert(1)> {$side}';
  await board.open(`#study?${new URLSearchParams({ v: 1, variant: 'dobutsu', first: name, second: '"}\nquit' })}`);
  await expect(page.locator('.about bdi').first()).toHaveText(name);
  await board.button('Save').tap();
  await Promise.all([page.waitForEvent('download'), board.button('PGN').tap()]);
  await page.keyboard.press('Escape');
  await board.button('Open').tap();
  await page.getByRole('textbox').fill(`[Black "${name}"]\n1. Gc2 (<b>x</b>) *`);
  await board.button('Open').tap();
  await expect(page.locator('.about bdi').last()).toHaveText(name);
  await expect(page.locator('.about')).toContainText('<b>x</b>');
  await expect(page.locator('.about :is(img:not(.tile), b)')).toHaveCount(0);
});

test.describe('the Content-Security-Policy', () => {
  test.use({ allowed: /TrustedHTML|Content Security Policy/ });

  test('lets no markup into the page', { tag: '@site' }, async ({ board, page }) => {
    await board.open();
    await expect(page.evaluate(() => (document.body.innerHTML = '<b>'))).rejects.toThrow('TrustedHTML');
  });
});
