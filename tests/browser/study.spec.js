import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { START_SFEN } from '../../src/web/page/game/notation.js';
import { gameAlong } from '../../src/web/page/game/record.js';
import { mainLine } from '../../src/web/page/game/tree.js';
import { expect, test } from './fixtures.js';
import { CACHE } from './tables.js';

test.use({ viewport: { width: 1280, height: 800 } });

const RECORDS = path.join(import.meta.dirname, '../data/records');
const GAME = '#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b.2b2a%2B&ply=0';

const ANNOTATED = `[Event "Liga"]
[Site "Kraków"]
[Date "2026.05.04"]
[White "Małgosia"]
[Black "Jaś"]
[Variant "zlapmylwa"]
{Start & <b>go</b>} 1. Cxb3? {chciwie} (1. Gc2 {spokojnie} Ga3 (1... Cxb2)) Exb3 2. Gc2 0-1`;

async function linkOf(board) {
  await board.button('Save').click();
  const link = await board.page.getByLabel('A link to this game').inputValue();
  await board.page.keyboard.press('Escape');
  return link;
}

const mainMoves = (page) => page.locator('.move-list > div > :not(.side-line) .step');
const sideMoves = (page) => page.locator('.side-line .step');

for (const variant of ['zlapmylwa', 'dobutsu']) {
  test(`the list and the board show the reference values under ${variant}`, async ({ board, page }) => {
    const rows = readFileSync(path.join(RECORDS, `../${variant}-values.tsv`), 'utf8')
      .trim()
      .split('\n')
      .slice(1, 9);
    for (const [sfen, , moves] of rows.map((row) => row.split('\t'))) {
      await board.open(`#study?${new URLSearchParams({ v: 1, variant, sfen })}`);
      await page.getByLabel('Show all moves').check();
      const spell = (value) => (value === 0 ? '=' : (value > 0 ? '+' : '−') + Math.ceil(Math.abs(value) / 2));
      const expected = moves
        .split(' ')
        .map((entry) => entry.split('='))
        .map(([move, value]) => `${move} ${spell(+value)}`)
        .sort();
      const listed = () =>
        page
          .locator('.entry-move')
          .evaluateAll((all) => all.map((entry) => `${entry.dataset.move} ${entry.lastChild.textContent}`).sort());
      const marked = () =>
        page
          .locator('.label')
          .evaluateAll((all) => all.map((mark) => `${mark.dataset.move} ${mark.textContent}`).sort());
      await expect.poll(listed).toEqual(expected);
      await expect.poll(marked).toEqual(expected);
    }
  });
}

test('buttons, keys, the list and the chart step through a game', { tag: '@site' }, async ({ board, page }) => {
  await board.open(GAME);
  await expect(board.message).toHaveText('Forest to move. Sky wins in 38 moves.');
  await board.button('Forward').click();
  await expect(page).toHaveURL(/ply=1$/);
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.comment')).toContainText("Now your opponent's chick on 2b can catch your lion.");
  await page.keyboard.press('End');
  await expect(board.message).toHaveText("Forest wins! Sky's lion has been caught.");
  await page.locator('.chart svg').click({ position: { x: 3, y: 20 } });
  await board.has('3a', 'giraffe');
  await page.getByRole('button', { name: '2. giraffe 3b??' }).click();
  await expect(board.message).toContainText('Forest to move. Forest can win at once.');
  expect((await page.locator('.chart path.first').getAttribute('d')).match(/M/g)).toHaveLength(2);
});

test('a side line survives a reload, and leads back to the game', async ({ board, page }) => {
  await board.open(GAME);
  await board.move('2c2b');
  await expect(page).toHaveURL(/2b2a%2B&ply=1$/);
  await board.drag('1a', '2b');
  await expect(page).toHaveURL(/2b2a%2B&line=1.1a2b&ply=4$/);
  await expect(board.message).toContainText('36 moves');
  await page.locator('.line .step').nth(2).click();
  await expect(page).toHaveURL(/ply=7$/);
  await page.reload();
  await board.button('Back to the game').click();
  await expect(page).toHaveURL(/moves=2c2b.3a3b.2b2a%2B&line=.*&ply=1$/);
});

test('the first game of every sample record opens from its file', { tag: '@site' }, async ({ board, page }) => {
  const samples = readdirSync(RECORDS).filter((name) => !name.endsWith('.expected'));
  expect(samples.length).toBeGreaterThan(20);
  await board.open('#study');
  for (const name of samples) {
    const expected = readFileSync(path.join(RECORDS, name.replace(/\.\w+$/, '.expected')), 'utf8');
    // Some records do not name their rule set, so select the expected one first.
    await board.button('Language and settings').click();
    await page
      .getByRole('dialog')
      .getByLabel(expected.startsWith('dobutsu') ? 'Japanese:' : 'Polish:')
      .check();
    await board.button('Close').click();
    await board.button('Open').click();
    await page.getByLabel('choose a file').setInputFiles(path.join(RECORDS, name));
    await expect(page.getByRole('dialog'), name).toBeHidden();
    const study = await board.stored('study');
    const { variant, moves } = gameAlong(study, mainLine(study.tree));
    const start = study.start === 'startpos' ? START_SFEN : study.start;
    const plain = (line) => line.replace(/ \d+\t/, '\t').trim();
    expect(plain([variant, start, moves.join(' ')].join('\t')), name).toBe(plain(expected.split('\n')[0]));
  }
});

test('any game of a record can be chosen, and what is skipped is said', async ({ board, page }) => {
  await board.open('#study');
  await board.paste('Our club\n[White "Ala"]\n1. Gc2 (1. La2) *\n\n[White "Ola"]\n1. Cxb3 *');
  await expect(page.locator('.about')).toContainText(/Ala – Sky.*Line 1, “Our club”: This text belongs to no game/);
  await board.button('Next game').click();
  await expect(page.locator('.about h2')).toHaveText('Ola – Sky');
  await page.getByLabel('Game number, from 1 to 2').fill('1');
  await page.keyboard.press('Enter');
  await expect(page.locator('.about h2')).toHaveText('Ala – Sky');
  await page.goBack();
  await expect(page.locator('.about h2')).toHaveText('Ola – Sky');
  await expect(page.getByLabel('Game number')).toHaveValue('2');
});

test('a record that cannot be read gets its cause, and the game stays', { tag: '@site' }, async ({ board, page }) => {
  await board.open(GAME);
  await board.paste('2c2b 2b2a');
  await expect(page.getByRole('dialog')).toContainText(
    'Line 1, “2b2a”: This move cannot be played there. The player who is to move has no such animal there.',
  );
  await expect(page.getByRole('textbox')).toHaveValue('2c2b 2b2a');
  await page.getByRole('textbox').fill('https://lishogi.org/abcd1234');
  await board.button('Open').click();
  await expect(page.getByRole('dialog')).toContainText('export the game as KIF');
  const huge = { name: 'huge.pgn', mimeType: 'text/plain', buffer: Buffer.alloc(2 << 20, ' ') };
  await page.getByLabel('choose a file').setInputFiles(huge);
  await expect(page.getByRole('dialog')).toContainText('over 1 MB');
  expect((await board.stored('study')).tree).toHaveLength(4);
});

for (const format of ['PGN', 'KIF']) {
  test(`a game saved as ${format} opens as the same`, { tag: '@site' }, async ({ board, page }) => {
    await board.open('#study');
    await board.paste(ANNOTATED);
    await expect(page.locator('.about')).toHaveText('Małgosia – Jaś (0-1)Liga · Kraków · 2026.05.04');
    const link = await linkOf(board);
    await board.button('Save').click();
    const [download] = await Promise.all([page.waitForEvent('download'), board.button(format).click()]);
    expect(download.suggestedFilename()).toMatch(
      new RegExp(`^Małgosia-Jaś-\\d{4}-\\d\\d-\\d\\d-\\d{6}\\.${format.toLowerCase()}$`),
    );
    await page.keyboard.press('Escape');
    await board.button('New game').click();
    await board.paste(readFileSync(await download.path(), 'utf8'));
    await expect(page.locator('.about h2')).toHaveText('Małgosia – Jaś (0-1)');
    expect(await linkOf(board)).toBe(link);
  });
}

test(
  'the editor sets up a position with both hands, which can then be played',
  { tag: '@site' },
  async ({ board, page }) => {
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
    await expect(board.message).toContainText('There are too many of one animal: elephant.');
    await expect(board.button('Done')).toBeDisabled();
    await board.tap('E*');
    await board.button('Remove').click();
    await board.button('Done').click();
    await expect(page.locator('.entry-move').first()).toBeVisible();
    await expect(page.locator('code')).toHaveText('1le/2+C/3/ELG w Gc 1');
    await board.button('Play from here').click();
    await expect(board.message).toContainText('Your turn.');
    await board.has('1b', 'hen, Forest');
  },
);

test('the editor refuses a position without the lion of the side to move', async ({ board }) => {
  await board.open('#study');
  await board.button('Set up a position').click();
  await board.tap('2d');
  await board.button('Remove').click();
  await expect(board.message).toContainText('Forest needs exactly one lion.');
  await expect(board.button('Done')).toBeDisabled();
});

test('the other rules are refused for a game that breaks them', async ({ board, page }) => {
  await board.open('#study?v=1&variant=dobutsu&moves=2c2b.1a2b.2d3c');
  await page.getByLabel('Polish').click();
  await expect(board.notice).toContainText('a move that those rules do not allow');
  await expect(page.getByLabel('Japanese')).toBeChecked();
});

test("the board's own link opens, whatever server it came from", async ({ board }) => {
  await board.open('#study');
  await board.paste(` http://192.168.1.5:8434/oldtoken/${GAME.replace('ply=0', 'ply=1')}\n`);
  await board.has('2b', 'chick, Forest');
});

test('a game that goes on after a repetition has its panel', async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2d1c.2a3b.1c2d.3b2a.2d1c.2a3b.1c2d.3b2a.2d1c.2a3b');
  await expect(page.locator('.move-list .step')).toHaveCount(10);
});

test("the browser's Back button brings back a side line with its game", async ({ board, page }) => {
  await board.open(GAME);
  await board.move('1d1c');
  await expect(board.button('Back to the game')).toBeEnabled();
  await board.button('New game').click();
  await board.has('1d', 'giraffe');
  await page.goBack();
  await board.button('Back to the game').click();
  await expect(page).toHaveURL(/moves=2c2b.3a3b.2b2a%2B&line=0.1d1c&ply=0$/);
});

test('the arrow keys still step after a move by the mouse', async ({ board, page }) => {
  await board.open('#study');
  await board.drag('1d', '1c');
  await board.has('1c', 'giraffe');
  await page.keyboard.press('ArrowLeft');
  await board.has('1d', 'giraffe');
});

test('playing from a position leaves the last game one tap away', async ({ board }) => {
  await board.resume({ moves: ['1d1c'] });
  await board.view('Study');
  await board.button('Play from here').click();
  await expect(board.message).toContainText('Your turn.');
  await board.button('Last game').click();
  expect(await board.played()).toEqual(['1d1c']);
});

test('every line that is entered stays, and can be promoted, commented on and deleted', async ({ board, page }) => {
  await board.open('#study');
  for (const move of ['2c2b', '2a2b']) await board.move(move);
  await board.button('Back').click();
  for (const move of ['1a2b', '1d1c']) await board.move(move);
  await expect(page.locator('.captions')).toContainText('Side line');
  await board.button('Start').click();
  await board.move('1d1c');
  await expect(mainMoves(page)).toHaveText([/chick 2b/, /lion 2b/]);
  await expect(sideMoves(page)).toHaveText([/1\. giraffe 1c/, /2\. elephant 2b/, /3\. giraffe 1c/]);

  await sideMoves(page).last().click();
  await board.button('Promote the line').click();
  await expect(mainMoves(page)).toHaveText([/chick 2b/, /elephant 2b/, /giraffe 1c/]);
  await board.button('Comment').click();
  await page.getByRole('textbox').fill('<i>mine</i>');
  await page.keyboard.press('Escape');
  await expect(board.message).toContainText('<i>mine</i>');
  for (const key of ['ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
  await board.has('2b', 'lion');
  for (const name of ['Delete the line', 'Undo']) await board.button(name).click();
  await board.has('2b', 'lion');
  await board.button('Delete the line').click();
  await expect(sideMoves(page)).toHaveText([/1\. giraffe 1c/]);

  await board.button('Open').click();
  await page.getByText('Earlier games: 1').click();
  await expect(page.locator('.earlier button')).toContainText(
    'Side lines: 2 · Comments: 1 · This version has: 2. lion 2b',
  );
  await page.locator('.earlier button').click();
  await expect(sideMoves(page)).toHaveText([/giraffe 1c/, /lion 2b/]);
});

test("moves after the end are not the players' own, and the game's move leads back to it", async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.1a2b&first=Ala&second=Ola&result=0-1');
  await board.move('1d1c');
  await expect(mainMoves(page)).toHaveCount(2);
  await expect(sideMoves(page)).toHaveText([/elephant 2b/, /giraffe 1c/]);
  await board.button('Save').click();
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('PGN').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('1. Cxb3 Exb3 (1... Exb3 2. Gc2) 0-1');
  await page.keyboard.press('Escape');
  for (let steps = 0; steps < 2; steps++) await board.button('Back').click();
  await board.move('1a2b');
  await expect(mainMoves(page).last()).toHaveAttribute('aria-current');
});

test('a link carries the whole tree, the players and the tags', async ({ board, page, browser }) => {
  await board.open('#study');
  await board.paste(ANNOTATED);
  await sideMoves(page).last().click();
  const link = await linkOf(board);
  const friend = new board.constructor(await browser.newPage(), board.server);
  await friend.page.goto(link);
  await friend.awaitsMove();
  await friend.settles();
  expect(await friend.page.locator('.desk').innerText()).toBe(await page.locator('.desk').innerText());
  await friend.button('Start').click();
  await expect(friend.message).toContainText('Start & <b>go</b>');
  await friend.page.close();
});

test("a saved game can have the coach's notes", { tag: '@site' }, async ({ board, page }) => {
  await board.open(`${GAME}&second=Ola`);
  await board.button('Save').click();
  await page.getByLabel("Add the coach's notes").check();
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('PGN').click()]);
  const text = readFileSync(await download.path(), 'utf8');
  expect(text).toMatch(/Ga3\?\?\s\{[^}]*Ola[^}]*catch\s+your\s+lion/);
  await page.keyboard.press('Escape');
  await board.paste(text);
  await page.locator('.move-list .blunder').click();
  await board.settles();
  await expect(page.locator('.comment'), 'the coach does not repeat a saved note').toHaveText([
    /^Coach's note for Ola/,
  ]);
});

test('a bad game does not stand in the way of the others', async ({ board, page }) => {
  await board.open('#study');
  await board.paste(
    ['1. Cxb3 Lxa1', '[FEN "3/3/3/3 w - - 0 1"]\n1. Gc2', '1. Gc2']
      .map((game) => `[Event "x"]\n${game} *\n\n`)
      .join(''),
  );
  await expect(page.locator('.about')).toContainText('Line 2, “Lxa1”: This move cannot be played there.');
  await expect(mainMoves(page)).toHaveCount(1);
  await board.button('Next game').click();
  await expect(page.locator('.about')).toContainText('Forest needs exactly one lion.');
  await board.button('Next game').click();
  await expect(mainMoves(page)).toHaveText([/giraffe 1c/]);
  await expect(page.locator('.complaint')).toHaveCount(0);
});

test('an error comes in the language of the page, with the button that cures it', async ({ board, page }) => {
  await board.open('#study');
  await board.paste('2c2b 1a2b 2d3c');
  await expect(board.button('Open the moves before it')).toBeVisible();
  await board.setLanguage('pl');
  await expect(page.locator('.complaint')).toContainText(
    'Wiersz 1, „2d3c”: Tego ruchu nie da się tam zagrać. Polskie zasady',
  );
  await board.button('Czytaj według zasad japońskich').click();
  await expect(mainMoves(page)).toHaveCount(3);
  await expect(page.locator('.captions')).toHaveText('Zasady japońskie');
});

test('a file that is dropped on the dialog is opened', async ({ board, page }) => {
  await board.open('#study');
  await board.button('Open').click();
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['1d1c 3a3b'], 'game.txt'));
    return data;
  });
  await page.getByRole('textbox').dispatchEvent('drop', { dataTransfer });
  await expect(mainMoves(page)).toHaveCount(2);
});

test('the turning point and the end of a resigned game are named, and the good moves come first', async ({
  board,
  page,
}) => {
  await board.open('#study?v=1&variant=dobutsu&moves=2c2b.1a2b.3d2c.3a3b.2c1b&second=Ola&result=0-1');
  await expect(board.message).toContainText('The game ended here. Sky (Ola) wins!');
  await expect(page.locator('.label')).toHaveText([/^\+/, /^\+/]);
  await page.getByLabel('Show all moves').check();
  await expect(page.locator('.label')).toHaveCount(15);
  // Forest was lost from the start, so losing much sooner is a mistake but not a turning point.
  await expect(page.getByText('No move of the game changed its result.')).toBeVisible();
  await expect(page.locator('.move-list .mistake')).toHaveText('5. elephant 1b?');
  await board.open(GAME);
  await board.button('Turning point: 2. giraffe 3b, by Sky').click();
  await expect(page.locator('.move-list [aria-current]')).toContainText('??');
});

test('a long list of moves keeps the current one in view', async ({ board, page }) => {
  const sideLines = Array(120).fill('&line=0.2c2b').join('');
  await board.open(`#study?v=2&variant=zlapmylwa&moves=1d1c.3a3b${sideLines}&ply=0`);
  await board.awaitsMove();
  for (const [key, text] of [
    ['End', '2. giraffe 3b'],
    ['ArrowLeft', '1. giraffe 1c'],
  ]) {
    await page.keyboard.press(key);
    await expect(page.locator('.move-list [aria-current]')).toContainText(text);
    await expect(page.locator('.move-list [aria-current]')).toBeInViewport({ ratio: 0.9 });
  }
  await expect(sideMoves(page)).toHaveCount(120);
});

test('the marks and the turning point are those of `analyze`', async ({ board, page }) => {
  const moves = '2c2b 1a2b 1d1c 3a3b 1c1b 2a1b';
  const env = { ...process.env, ZLAPMY_LWA_CACHE: CACHE };
  const report = execFileSync(process.env.ZLAPMY_LWA, ['analyze', '--lang', 'en'], {
    input: moves,
    env,
    encoding: 'utf8',
  });
  const verdicts = [...report.matchAll(/^ *\d+ .* (best|good|mistake|blunder)\b/gm)].map(([, verdict]) => verdict);
  await board.open(`#study?v=1&variant=zlapmylwa&moves=${moves.replaceAll(' ', '.')}`);
  await expect(mainMoves(page)).toHaveClass(verdicts.map((verdict) => `step ${verdict}`));
  await expect(mainMoves(page).nth(4)).toHaveText('5. giraffe 1b?');
  expect(report).toContain('No move changed the result.');
  await expect(page.getByText('No move of the game changed its result.')).toBeVisible();
});

test('a game of a file keeps its notes when the user steps away and back, and the arrow keys keep stepping', async ({
  board,
  page,
}) => {
  await board.open('#study');
  await board.paste('[White "Ala"]\n1. Gc2 Ga3 2. Gc1 *\n\n[White "Ola"]\n1. Cxb3 *');
  await board.button('Comment').click();
  await page.getByRole('textbox').fill('mine');
  await board.button('Done').click();
  await board.button('Next game').click();
  await expect(page.locator('.about h2')).toHaveText('Ola – Sky');
  await board.button('Previous game').click();
  await expect(page.locator('.comment')).toHaveText('mine');
  for (const [ply, field] of ['Show all moves', 'Polish', 'Game number'].entries()) {
    await page.getByLabel(field).click();
    await page.keyboard.press('ArrowRight');
    await expect(page.locator('.move-list [aria-current]'), field).toContainText(`${ply + 1}.`);
  }
  await expect(page.getByLabel('Polish')).toBeChecked();
});

test("the browser's Back button closes the editor, and keeps its position", async ({ board, page }) => {
  await board.open(GAME);
  await board.button('Set up a position').click();
  await board.tap('1d', '1b');
  await page.goBack();
  await board.has('1d', 'giraffe');
  await board.button('Go on setting up your position').click();
  await board.has('1b', 'giraffe');
});

test('on a phone, the current move and the values of its replies stay in view', async ({ board, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await board.open(
    '#study?v=1&variant=zlapmylwa&first=Ala&moves=2c2b.1a2b.3d2c.3a3b.2c3b.2a3b.2d3d.E*2c.3d2d.2b3c.2d1c.C*1b&ply=0',
  );
  for (let ply = 1; ply <= 12; ply++) {
    await board.button('Forward').tap();
    await board.settles();
    await expect(page.locator('.move-list [aria-current]')).toContainText(`${ply}.`);
    for (const part of ['.move-list [aria-current]', '.field', '.message', '.entry-move']) {
      await expect(page.locator(part).first(), `${part} at ply ${ply}`).toBeInViewport({ ratio: 0.95 });
    }
  }
  await board.button('Play from here').scrollIntoViewIfNeeded();
  await expect(page.locator('.move-list [aria-current]')).toBeInViewport({ ratio: 0.95 });
});

test("a KIF file's clock times are saved again, and the page says that PGN cannot hold them", async ({
  board,
  page,
}) => {
  const lines = ['1 ２二ひよこ(23) ( 0:03/00:00:03)', '2 同　ぞう(11) ( 0:05/00:00:05)', '3 投了 ( 0:09/00:00:12)'];
  await board.open('#study');
  await board.paste(`手数----指手---------消費時間--\n${lines.join('\n')}`);
  await expect(mainMoves(page)).toHaveCount(2);
  await page.reload();
  await board.button('Save').click();
  await expect(page.getByText(/PGN file will not hold.*clock times/)).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('KIF').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/03\/00:00:03.*05\/00:00:05.*投了.*09\/00:00:12/s);
});

test("a link in lishogi's letters does not change the letters of later games", async ({ board, page }) => {
  await board.open('#study?v=1&variant=dobutsu&sfen=rkb/1p1/1P1/BKR+b+-+1');
  await board.settles();
  await page.evaluate(() => (location.hash = '#study?v=1&variant=dobutsu&moves=2c2b.1a2b'));
  await expect(page.getByRole('button', { name: 'chick ↓2c' }).first()).toBeAttached();
});
