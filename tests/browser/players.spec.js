// Several players on one device, and the adaptive opponent, whose strength follows each player's results.
import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';

const openPlayers = (board) => board.page.getByRole('button', { name: 'Change the player' }).tap();

async function openForGrownUps(board) {
  await openPlayers(board);
  await board.page.getByText('For grown-ups').tap();
}

const everything = (page) => page.evaluate(() => ({ ...localStorage }));

/** Replaces the moves of the stored game against the adaptive opponent, and reloads the page to show them. */
async function setGame(board, id, side, moves) {
  const play = await board.stored('play');
  play.match = { ...play.match, id, side, hasCounted: false, game: { ...play.match.game, moves } };
  await board.page.evaluate((play) => sessionStorage.setItem('zlapmy-lwa.sun.play', JSON.stringify(play)), play);
  await board.page.reload();
}

test('the opponent goes a step up after a win, once, and a step down after a loss', async ({ board, page }) => {
  await board.open();
  await expect(page.getByRole('img', { name: 'at step 1 of 24' })).toBeVisible();
  await setGame(board, 1, 'first', ['2c2b', '3a3b']);
  for (const isFirstTime of [true, false]) {
    await board.move('2b2a');
    await expect(board.message).toContainText('You win!');
    await expect(page.locator('.rise')).toHaveText(isFirstTime ? ['2'] : []);
    await board.button(isFirstTime ? 'Undo' : 'Play again').tap();
  }
  await expect(page.getByRole('img', { name: 'at step 2 of 24' })).toBeVisible();
  await setGame(board, 2, 'second', ['2c2b', '3a3b', '2b2a+']);
  await board.button('Play again').tap();
  await expect(page.getByRole('img', { name: 'at step 1 of 24' })).toBeVisible();
});

test('the challenge seats the person second, against the perfect player', async ({ board, page }) => {
  await board.open();
  await board.button('New game').tap();
  await page.getByLabel('Challenge').check();
  await board.button('Start').tap();
  await expect(board.message).toContainText('Your turn.');
  expect((await board.stored('play')).match).toMatchObject({
    side: 'second',
    opponent: { kind: 'challenge', strength: 20 },
  });
});

test('each player has their own game and lessons, and a new tab asks who is there', async ({ board }) => {
  await board.resume({ moves: ['1d1c'] });
  await openPlayers(board);
  await board.button('New player: Fish').tap();
  await board.move('1d1c');
  await expect(board.message).toContainText('Well done!');
  await board.view('Play');
  await board.has('1d', 'giraffe');

  const other = await board.anotherTab();
  await other.open('');
  await other.button('Sun').tap();
  await other.has('1c', 'giraffe');
  expect((await other.stored('player')).lessons).toEqual({});
  await board.page.reload();
  await expect(board.page.getByRole('button', { name: 'You: Fish' })).toBeVisible();
});

test(
  'a player is removed only after the sum, and comes back from a file',
  { tag: '@site' },
  async ({ board, page }) => {
    await board.open('#play', {
      puzzles: { rung: 4, solved: 12, puzzle: null },
      play: { variant: 'dobutsu', start: 'startpos', moves: ['2c2b'], side: 'first', twoPeople: true, level: 0 },
    });
    await board.button('New game').tap();
    await board.button('Start').tap();
    await board.move('1d1c');
    await expect.poll(async () => (await board.played()).length).toBe(2);
    const other = await board.anotherTab();
    await other.open();
    await other.awaitsMove();
    const [player, moves] = [await board.stored('player'), await board.played()];
    await openForGrownUps(board);
    const [download] = await Promise.all([page.waitForEvent('download'), board.button('Save to a file: Sun').tap()]);
    await page.getByLabel('7 times 12').fill('19');
    await expect(board.button('Remove: Sun')).toBeDisabled();
    await page.getByLabel('7 times 12').fill('84');
    await board.button('Remove: Sun').tap();
    expect(JSON.stringify(await everything(page))).not.toMatch(/2c2b|1d1c/);
    await other.has('1d', 'giraffe');

    await page.getByText('For grown-ups').tap();
    // Reformat the file as a Windows editor might: indented, with CRLF line ends and a byte-order mark.
    const text = JSON.stringify(JSON.parse(readFileSync(await download.path(), 'utf8')), null, 2).replaceAll(
      '\n',
      '\r\n',
    );
    await page
      .getByLabel('Add a player')
      .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(`\ufeff${text}`) });
    await expect(page.getByRole('dialog')).toContainText('The player is back.');
    expect([await board.stored('player'), await board.played()]).toEqual([
      { ...player, id: expect.any(Number) },
      moves,
    ]);
    await board.button('Close').tap();
    await board.button('New game').tap();
    await expect(page.getByText('Earlier games: 1')).toBeVisible();
  },
);

test('a file overwrites nobody, and a damaged one changes nothing', async ({ board, page }) => {
  await board.resume({ moves: ['1d1c'] });
  await openForGrownUps(board);
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('Save to a file: Sun').tap()]);
  const text = readFileSync(await download.path(), 'utf8');
  const restore = (text) =>
    page
      .getByLabel('Add a player')
      .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
  const before = await everything(page);
  for (const [damaged, news] of [
    [text.slice(0, -9), 'it is damaged'],
    [text.replace('"version":1', '"version":2'), 'a newer release'],
  ]) {
    await restore(damaged);
    await expect(page.locator('.complaint')).toContainText(news);
    expect(await everything(page)).toEqual(before);
  }
  for (let players = 2; players <= 6; players++) {
    await restore(text);
    await expect(page.locator('.players:not(.free) button')).toHaveCount(players);
  }
  await restore(text);
  await expect(page.locator('.complaint')).toContainText('There are 6 players already.');
});

test('the link to a puzzle waits for the answer to who is there', async ({ board }) => {
  await board.open();
  await openPlayers(board);
  await board.button('New player: Moon').tap();
  const other = await board.anotherTab();
  await other.open('#puzzles?v=1&variant=dobutsu&kind=mistake&moves=2c2b&played=3a3b');
  await other.button('Sun').tap();
  await expect(other.message).toContainText('The crossed move');
  expect(await other.page.evaluate(() => JSON.parse(localStorage['zlapmy-lwa.moon.player']).posed)).toBe(0);
});
