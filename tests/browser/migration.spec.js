// What the release with version 1 of the storage and of the links wrote, as it wrote it, and the board that it showed.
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

  if (!sample.address.includes('?')) continue;
  test(`the link to ${name} opens its position`, async ({ board, page }) => {
    await board.open(sample.address);
    await board.awaitsMove();
    expect((await squares(page)).split('; ').sort()).toEqual(sample.squares.split('; ').sort());
  });
}

test('the opponent and the settings are kept', async ({ board }) => {
  await open(board, SAMPLES['a game with a handicap, in Polish']);
  await expect(board.button('Trener')).toHaveAttribute('aria-pressed', 'true');
  expect((await board.stored('play')).match).toMatchObject({
    game: { variant: 'dobutsu' },
    opponent: { strength: 5 },
    side: 'second',
  });
  expect(await board.stored('device')).toMatchObject({ coordinates: true });
  expect((await board.stored('player')).setup).toMatchObject({
    handicap: ['giraffe'],
    opponent: { kind: 'fixed', strength: 5 },
  });
});

test('the ladder is kept, and a spoilt puzzle stays so', async ({ board }) => {
  await open(board, SAMPLES['a puzzle that is half solved']);
  await board.button('Solution').tap();
  expect(await board.stored('player')).toMatchObject({ rung: 7, solved: 1 });
});

test('the game of a side line is kept, with its players', async ({ board, page }) => {
  await open(board, SAMPLES['a side line in a study']);
  await expect(page.locator('.about h2')).toHaveText('Małgosia – Jaś & syn (0-1)');
  await expect(page.locator('.course > div > div')).toHaveText([/2c2b.*1a2b/, /2a2b.*C\*3c/, /1d1c/]);
});

test("moves after the end stay out of the players' game", async ({ board, page }) => {
  await open(board, SAMPLES['moves after the end of a resigned game']);
  await expect(page.locator('.course > div > :not(.side-line) .step')).toHaveText(['1. 2c2b']);
  await expect(page.locator('.side-line .step')).toHaveCount(3);
});
