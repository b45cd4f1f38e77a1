// What earlier releases stored still opens. Each sample holds what such a release wrote, and the board that it showed.
// The tests in `tests/page` check the migrated data in detail.
import { readFileSync } from 'node:fs';
import { expect, RELEASED, test } from './fixtures.js';

const SAMPLES = JSON.parse(readFileSync(new URL('../data/board-storage-1.json', import.meta.url)));

const squares = (page) =>
  page
    .locator('[data-place]')
    .evaluateAll((all) => all.map((place) => place.ariaLabel.replace(/, (attacked|pod atakiem)/, '')).join('; '));

function open(board, { address, storage }) {
  const parts = Object.entries(storage).map(([key, text]) => [key.replace('zlapmy-lwa.', ''), text]);
  return board.open(address, Object.fromEntries(parts));
}

for (const [name, sample] of Object.entries(SAMPLES)) {
  test(`${name} opens as it was, also in a later tab`, async ({ board, page }) => {
    await open(board, sample);
    await board.awaitsMove();
    expect(await squares(page)).toBe(sample.squares);
    const later = await board.anotherTab();
    await later.open(sample.address.split('?')[0]);
    await later.awaitsMove();
    expect(await squares(later.page)).toBe(sample.squares);
    await expect(board.notice).toHaveCount(0);
  });
}

test('the storage of 0.1.0 shows each child what that release showed', { tag: '@site' }, async ({ board, page }) => {
  const { localStorage: storage, shown } = RELEASED.storage['two children'];
  await open(board, { address: '#play', storage });
  for (const [name, { play, earlier }] of [
    ['Moon', shown.moon],
    ['Sun', shown.sun],
  ]) {
    await board.button(name).tap();
    await expect.poll(() => squares(page)).toBe(play);
    await board.button('New game').tap();
    await page.getByText('Earlier games').tap();
    const patterns = earlier.map((entry) => new RegExp(entry.split(' | ').slice(0, 2).join('.*')));
    await expect(page.locator('.earlier button')).toHaveText(patterns);
    await board.button('Close').tap();
    if (name === 'Moon') await page.locator('button.seat').tap();
  }
  await board.view('Puzzles');
  await expect.poll(() => squares(page)).toBe(shown.sun.puzzles);
  await expect(board.notice).toHaveCount(0);
});

test('the links of 0.1.0 show what that release showed', async ({ board, page }) => {
  for (const { address, squares: expected } of Object.values(RELEASED.links)) {
    await board.open(address);
    await expect.poll(() => squares(page), { message: address }).toBe(expected);
  }
  await expect(board.notice).toHaveCount(0);
});
