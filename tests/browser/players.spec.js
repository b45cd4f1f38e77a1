// Several players on one device, and the adaptive opponent, whose strength follows each player's results.
import { readFileSync } from 'node:fs';
import { CLUB, expect, RELEASED, storedGame, test } from './fixtures.js';

const openPlayers = (board) => board.page.getByRole('button', { name: 'Change the player' }).tap();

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
  await board.addPlayer('fish');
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
      ...storedGame({ variant: 'dobutsu', moves: ['2c2b'] }),
      'sun.player': { id: 1, solved: 12 },
    });
    await board.button('New game').tap();
    await board.button('Start').tap();
    await board.move('1d1c');
    await expect.poll(async () => (await board.played()).length).toBe(2);
    const other = await board.anotherTab();
    await other.open();
    await other.awaitsMove();
    const [player, moves] = [await board.stored('player'), await board.played()];
    await board.openForGrownUps();
    const [download] = await Promise.all([page.waitForEvent('download'), board.button('Save to a file: Sun').tap()]);
    await page.getByLabel('7 times 12').fill('19');
    for (const name of ['Remove: Sun', 'New player: Moon']) await expect(board.button(name)).toBeDisabled();
    await page.getByLabel('7 times 12').fill('84');
    await board.button('Remove: Sun').tap();
    expect(JSON.stringify(await everything(page))).not.toMatch(/2c2b|1d1c/);
    await other.has('1d', 'giraffe');

    await expect(page.getByRole('dialog')).toContainText('Removed: Sun.');
    await expect(board.button('Remove: Sun')).toBeDisabled();
    // Reformat the file as a Windows editor might: indented, with CRLF line ends and a byte-order mark.
    const text = JSON.stringify(JSON.parse(readFileSync(await download.path(), 'utf8')), null, 2).replaceAll(
      '\n',
      '\r\n',
    );
    await board.restore(`\ufeff${text}`);
    await expect(page.getByRole('dialog')).toContainText('The player is back: Sun.');
    expect([await board.stored('player'), await board.played()]).toEqual([
      { ...player, id: expect.any(Number), joinedIds: [player.id] },
      moves,
    ]);
    await board.button('Close').tap();
    await board.button('New game').tap();
    await expect(page.getByText('Earlier games: 1')).toBeVisible();
  },
);

test('a file whose picture is in use leads to a question, and a damaged file changes nothing', async ({
  board,
  page,
}) => {
  await board.resume({ moves: ['1d1c'] });
  await board.openForGrownUps();
  const before = await everything(page);
  await board.restore(RELEASED.files.sun.slice(0, -9));
  await expect(page.locator('.complaint')).toContainText('it is damaged');
  expect(await everything(page)).toEqual(before);

  await page.getByLabel('7 times 12').fill('84');
  await board.restore(RELEASED.files.sun);
  await board.button('The same child: join both as Sun').tap();
  await expect(page.locator('.outcome')).toHaveText('What the file holds has been added to this player: Sun.');
  await expect(board.button('Remove: Sun')).toBeDisabled();
  await board.restore(RELEASED.files.moon);
  await expect(page.locator('.outcome')).toHaveText('The player is back: Moon.');
  await board.restore(RELEASED.files.sun);
  await expect(page.locator('.outcome')).toContainText('already here');
  await expect(page.locator('.players:not(.free) button')).toHaveCount(2);
});

test('a study belongs to the player who is chosen for its link, and Back does not show it to the next', async ({
  board,
}) => {
  await board.open();
  await board.addPlayer('moon');
  const other = await board.anotherTab();
  await other.open('#study?v=1&variant=dobutsu&moves=1d1c');
  await other.button('Sun').tap();
  await other.has('1c', 'giraffe');
  await openPlayers(other);
  await other.button('Moon').tap();
  await other.has('1d', 'giraffe');
  await other.page.goBack();
  await expect(other.page).not.toHaveURL(/1d1c/);
  await other.has('1d', 'giraffe');
  expect(Object.keys(await everything(other.page)).filter((key) => key.includes('.study.'))).toEqual([
    expect.stringContaining('sun'),
  ]);
});

test('the link to a puzzle waits for the answer to who is there', async ({ board }) => {
  await board.open();
  await board.addPlayer('moon');
  const other = await board.anotherTab();
  await other.open('#puzzles?v=1&variant=dobutsu&kind=mistake&moves=2c2b&played=3a3b');
  await other.button('Sun').tap();
  await expect(other.message).toContainText('The crossed move');
  expect(await other.page.evaluate(() => JSON.parse(localStorage['zlapmy-lwa.moon.player']).posed)).toBe(0);
});

test('the overview shows twelve players at once on a laptop, and a name stays text', async ({ board, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await board.open('#play', CLUB);
  await page.getByText('For grown-ups').click();
  await board.button('All players at a glance').click();
  const entries = page.locator('.overview li');
  await expect(entries).toContainText(Array.from({ length: 12 }, (_, solved) => `Puzzles solved: ${solved},`));
  await expect(entries.last()).toContainText('Lessons: 1 of 13');
  await expect(entries.last()).toBeInViewport({ ratio: 1 });
  await page.getByLabel('Name: Umbrella').pressSequentially('<b>Ola K');
  await page.reload();
  await page.locator('dialog .close').click();
  await page.locator('button.seat').click();
  await expect(page.locator('.players button').last()).toHaveText('<b>Ola K');
  expect((await board.stored('umbrella.player')).solved).toBe(11);
});
