// Storage of version 1 still opens. Each sample holds what a release with that version wrote, and the board that it
// showed. `tests/page/migration.test.js` checks the migrated data in detail.
import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';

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
