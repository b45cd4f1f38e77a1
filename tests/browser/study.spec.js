import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures.js';

test.use({ viewport: { width: 1280, height: 800 } });

const RECORDS = path.join(import.meta.dirname, '../data/records');
const GAME = '#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b.2b2a%2B&ply=0';

async function paste(board, text) {
  await board.button('Open').click();
  await board.page.getByRole('textbox').fill(text);
  await board.page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
}

for (const variant of ['zlapmylwa', 'dobutsu']) {
  test(`the list and the board show the reference values under ${variant}`, async ({ board, page }) => {
    const rows = readFileSync(path.join(RECORDS, `../${variant}-values.tsv`), 'utf8')
      .trim()
      .split('\n')
      .slice(1, 9);
    for (const [sfen, , moves] of rows.map((row) => row.split('\t'))) {
      await board.open(`#study?${new URLSearchParams({ v: 1, variant, sfen })}`);
      const spell = (value) => (value === 0 ? '=' : value > 0 ? `+${value}` : `−${-value}`);
      const expected = moves
        .split(' ')
        .map((entry) => entry.split('='))
        .map(([move, value]) => `${move} ${spell(+value)}`)
        .sort();
      const listed = () =>
        page
          .locator('.entry-move')
          .evaluateAll((all) => all.map((entry) => entry.textContent.replace(/^\S+ /, '')).sort());
      const marked = () =>
        page
          .locator('.label')
          .evaluateAll((all) => all.map((mark) => `${mark.dataset.move} ${mark.textContent}`).sort());
      await expect.poll(listed).toEqual(expected);
      await expect.poll(marked).toEqual(expected);
    }
  });
}

test('buttons, keys, the list and the chart step through a game', async ({ board, page }) => {
  await board.open(GAME);
  await expect(board.message).toHaveText('Forest to move. Sky wins in 76 plies.');
  await board.button('Forward').click();
  await expect(page).toHaveURL(/ply=1$/);
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.comment')).toContainText("Now your opponent's chick on 2b can catch your lion.");
  await page.keyboard.press('End');
  await expect(board.message).toHaveText("Forest wins! Sky's lion has been caught.");
  await page.locator('.chart g').first().click();
  await board.has('3a', 'giraffe');
  await page.getByRole('button', { name: '2. 3a3b??' }).click();
  await expect(board.message).toHaveText('Forest to move. Forest can win at once.');
  await expect(page.locator('.chart .bar.first')).toHaveCount(2);
});

test('a side line survives a reload, and leads back to the game', async ({ board, page }) => {
  await board.open(GAME);
  await board.move('2c2b');
  await expect(page).toHaveURL(/2b2a%2B&ply=1$/);
  await board.drag('1a', '2b');
  await expect(page).toHaveURL(/moves=2c2b.1a2b&ply=2$/);
  await expect(board.message).toContainText('72 plies');
  await page.locator('.line .step').nth(2).click();
  await expect(page).toHaveURL(/ply=5$/);
  await page.reload();
  await board.button('Back to the game').click();
  await expect(page).toHaveURL(/moves=2c2b.3a3b.2b2a%2B&ply=1$/);
});

test('the first game of every sample record opens from its file', async ({ board, page }) => {
  const samples = readdirSync(RECORDS).filter((name) => !name.endsWith('.expected'));
  expect(samples.length).toBeGreaterThan(20);
  for (const name of samples) {
    const expected = readFileSync(path.join(RECORDS, name.replace(/\.\w+$/, '.expected')), 'utf8');
    // Not every record names its rules.
    await board.open(`#study?v=1&variant=${expected.split('\t')[0]}`);
    await board.button('Open').click();
    await page.getByLabel('choose a file').setInputFiles(path.join(RECORDS, name));
    await expect(page.getByRole('dialog'), name).toBeHidden();
    const { variant, start, moves } = await board.stored('study');
    const plain = (line) => line.replace(/ \d+\t/, '\t').trim();
    expect(plain([variant, start, moves.join(' ')].join('\t')), name).toBe(plain(expected.split('\n')[0]));
  }
});

test('any game of a record can be chosen, and what is skipped is said', async ({ board, page }) => {
  await board.open('#study');
  await paste(board, '[White "Ala"]\n1. Gc2 (1. La2) *\n\n[White "Ola"]\n1. Cxb3 *');
  await expect(page.locator('.about')).toContainText(/Ala – Sky.*skipped 1 side line/);
  await board.button('Next game').click();
  await expect(page.locator('.about h2')).toHaveText('Ola – Sky');
  await page.getByLabel('Game number, from 1 to 2').fill('1');
  await page.keyboard.press('Enter');
  await expect(page.locator('.about h2')).toHaveText('Ala – Sky');
  await page.goBack();
  await expect(page.locator('.about h2')).toHaveText('Ola – Sky');
});

test('a record that cannot be read gets its cause, and the game stays', async ({ board, page }) => {
  await board.open(GAME);
  await paste(board, '2c2b 2b2a');
  await expect(page.getByRole('dialog')).toContainText(/cannot be read: .*line 1.*2b2a/);
  await expect(page.getByRole('textbox')).toHaveValue('2c2b 2b2a');
  await page.getByRole('textbox').fill('https://lishogi.org/abcd1234');
  await board.button('Open').click();
  await expect(page.getByRole('dialog')).toContainText('export the game as KIF');
  const huge = { name: 'huge.pgn', mimeType: 'text/plain', buffer: Buffer.alloc(2 << 20, ' ') };
  await page.getByLabel('choose a file').setInputFiles(huge);
  await expect(page.getByRole('dialog')).toContainText('over 1 MB');
  expect((await board.stored('study')).moves).toHaveLength(3);
});

for (const format of ['PGN', 'KIF']) {
  test(`a game saved as ${format} opens as the same`, async ({ board, page }) => {
    await board.open(`${GAME}&first=Ma%C5%82gosia&second=Ja%C5%9B`);
    await board.button('Save').click();
    const [download] = await Promise.all([page.waitForEvent('download'), board.button(format).click()]);
    expect(download.suggestedFilename()).toBe(`zlapmylwa.${format.toLowerCase()}`);
    await page.keyboard.press('Escape');
    await board.button('New game').click();
    await paste(board, readFileSync(await download.path(), 'utf8'));
    await expect(page.locator('.about h2')).toHaveText('Małgosia – Jaś (1-0)');
    expect(await board.stored('study')).toMatchObject({ variant: 'zlapmylwa', moves: ['2c2b', '3a3b', '2b2a+'] });
  });
}

test('the editor sets up a position with both hands, which can then be played', async ({ board, page }) => {
  await board.open('#study');
  await board.button('Set up a position').click();
  await board.drag('2c', 'e*');
  await board.tap('3a', 'G*');
  await board.tap('2b');
  await board.button('Remove').click();
  await board.tap('1b');
  await board.button('hen, Sky').click();
  await board.tap('1b');
  await board.button('Other side').click();
  await board.button('To move: Forest').click();
  await board.tap('E*');
  await board.button('Done').click();
  await expect(board.message).toContainText(/This position cannot be played: .*elephant/);
  await board.tap('E*');
  await board.button('Remove').click();
  await board.button('Done').click();
  await expect(page.locator('.entry-move').first()).toBeVisible();
  await expect(page.locator('code')).toHaveText('1le/2+C/3/ELG w Gc 1');
  await board.button('Play from here').click();
  await expect(board.message).toContainText('Your turn.');
  await board.has('1b', 'hen, Forest');
});

test('the other rules are refused for a game that breaks them', async ({ board, page }) => {
  await board.open('#study?v=1&variant=dobutsu&moves=2c2b.1a2b.2d3c');
  await page.getByLabel('Polish').click();
  await expect(board.notice).toContainText('not legal under those rules');
  await expect(page.getByLabel('Japanese')).toBeChecked();
});

test("the board's own link opens, whatever server it came from", async ({ board }) => {
  await board.open('#study');
  await paste(board, ` http://192.168.1.5:8434/oldtoken/${GAME.replace('ply=0', 'ply=1')}\n`);
  await board.has('2b', 'chick, Forest');
});

test('a game that goes on after a repetition has its panel', async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2d1c.2a3b.1c2d.3b2a.2d1c.2a3b.1c2d.3b2a.2d1c.2a3b');
  await expect(page.locator('.course .step')).toHaveCount(10);
});

test("the browser's Back button brings back a side line with its game", async ({ board, page }) => {
  await board.open(GAME);
  await board.move('1d1c');
  await expect(board.button('Back to the game')).toBeVisible();
  await board.button('New game').click();
  await board.has('1d', 'giraffe');
  await page.goBack();
  await board.button('Back to the game').click();
  await expect(page).toHaveURL(/moves=2c2b.3a3b.2b2a%2B&ply=0$/);
});

test('the arrow keys still step after a move by the mouse', async ({ board, page }) => {
  await board.open('#study');
  await board.drag('1d', '1c');
  await board.has('1c', 'giraffe');
  await page.keyboard.press('ArrowLeft');
  await board.has('1d', 'giraffe');
});

test('a position that is being set up outlasts the language switch', async ({ board }) => {
  await board.open('#study');
  await board.button('Set up a position').click();
  await board.drag('1d', '1b');
  await board.button('PL: po polsku').click();
  await expect(board.button('Gotowe')).toBeVisible();
  await board.has('1b', 'żyrafa');
});

test('playing from a position asks before it ends a game', async ({ board, page }) => {
  await board.resume({ moves: ['1d1c'] });
  await board.view('Study');
  await board.button('Play from here').click();
  await expect(page.getByRole('dialog')).toContainText('A game is under way');
  expect((await board.stored('play')).moves).toEqual(['1d1c']);
  await board.button('Start').click();
  await expect(board.message).toContainText('Your turn.');
  expect((await board.stored('play')).moves).toEqual([]);
});
