// Several tabs at once: they share the settings and the player's progress, but each tab keeps its own games.
import { expect, test } from './fixtures.js';

test('settings follow at once', { tag: '@site' }, async ({ board }) => {
  await board.open();
  const other = await board.anotherTab();
  await other.open();
  await other.button('Coach').tap();
  await other.button('Sounds, and reading aloud').tap();
  await other.chooseLanguage('Polski');
  await expect(board.button('Trener')).toHaveAttribute('aria-pressed', 'true');
  await board.button('Dźwięki i czytanie na głos').tap();
  await expect(other.button('Dźwięki i czytanie na głos')).toHaveAttribute('aria-pressed', 'false');
});

test('each tab keeps its game and its study, and a closed tab leaves them to be had back', async ({ board, page }) => {
  await board.resume({ moves: ['2c2b'] });
  await board.awaitsMove();
  const other = await board.anotherTab();
  await other.open();
  await other.move('2a2b');
  await board.move('1a2b');
  await other.view('Study');
  await other.move('2d3c');
  await board.view('Study');
  await board.move('1d1c');
  for (const [tab, square, moves] of [
    [other, '3c', ['2c2b', '2a2b']],
    [board, '1c', ['2c2b', '1a2b']],
  ]) {
    await tab.page.reload();
    await tab.has(square, '\\w+, Forest');
    expect(await tab.played()).toEqual(moves);
  }
  await other.page.close();
  await board.button('Open').tap();
  await page.getByText('Earlier games: 1').tap();
  await page.locator('.earlier button').tap();
  await board.has('3c', 'lion');
});

test('the difficulty that is chosen holds, whatever another tab has done since', async ({ board, page }) => {
  await board.open('#puzzles');
  await board.button('Difficulty').tap();
  const other = await board.anotherTab();
  await other.open('#puzzles');
  await other.button('Difficulty').tap();
  await other.page.getByLabel('Difficulty 5 of 5').last().check();
  await other.button('Start').tap();
  await page.getByLabel('Difficulty 1 of 5').last().tap();
  await board.button('Start').tap();
  // The message is not checked: whether the puzzle is a win or a defence depends on how many the two tabs have posed.
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('img', { name: 'Difficulty 1 of 5' })).toBeVisible();
  expect((await board.stored('player')).rung).toBe(0);
});

test("Back leads to a tab's own study, and not to what another has made of it", async ({ board, page }) => {
  await board.open('#study');
  await board.move('2c2b');
  const other = await board.anotherTab();
  await other.open('#study');
  await board.move('1a2b');
  await board.button('New game').tap();
  await other.move('2a2b');
  await page.goBack();
  await board.has('2b', 'elephant');
});
