// Pictures and sheets of puzzles. The printed pages in `test-results` are for people to look at.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, PUZZLE, slowTaps, test } from './fixtures.js';
import { CACHE } from './tables.js';
import { openBrowser } from './webdriver.js';

const PAPER_CM = { A4: { width: 21, height: 29.7 }, Letter: { width: 21.59, height: 27.94 } };

test.use({ needsPainting: true });

/** Saves a PDF, and returns the text of each of its pages. */
function pagesOf(pdf, path) {
  writeFileSync(path, pdf);
  return execFileSync('pdftotext', [path, '-'], { encoding: 'utf8' }).split('\f').slice(0, -1);
}

/** Checks a sheet of 12 puzzles. A split page would add a page, or part a page's title from its last lines. */
function expectWholePages(pages) {
  expect(pages.map((text) => /Puzzles/.test(text))).toEqual([true, true, true, true]);
  expect(pages.map((text) => text.match(/Polish rules/g)?.length ?? 0)).toEqual([6, 6, 0, 0]);
}

function sheetFile(info) {
  const args = ['puzzles', '--html', '--count', '12', '--lang', 'en', '--seed', '1'];
  const env = { ...process.env, ZLAPMY_LWA_CACHE: CACHE };
  writeFileSync(info.outputPath('sheet.html'), execFileSync(process.env.ZLAPMY_LWA, args, { env }));
  return pathToFileURL(info.outputPath('sheet.html')).href;
}

const svgOf = async (image) => decodeURIComponent(await image.getAttribute('src'));

test('Chromium prints a sheet without splitting a page', { tag: '@site' }, async ({ board, page }, info) => {
  const print = async (source) => {
    for (const format of Object.keys(PAPER_CM))
      expectWholePages(pagesOf(await page.pdf({ format }), info.outputPath(`${source}, ${format}.pdf`)));
  };
  await board.openPuzzle();
  await board.button('Difficulty').click();
  await board.button('Print').click();
  await page.getByLabel('12').check();
  await expect(page.locator('.printout img')).toHaveCount(4);
  await print('the page');
  await page.goto(sheetFile(info));
  await print('the program');
});

test('Firefox prints a sheet without splitting a page', async ({ start }, info) => {
  const browser = await openBrowser('Firefox');
  const print = async (source) => {
    for (const [format, size] of Object.entries(PAPER_CM))
      expectWholePages(pagesOf(await browser.print(size), info.outputPath(`${source}, ${format}.pdf`)));
  };
  try {
    await browser.visit(`${(await start()).url}?lang=en#puzzles`);
    await browser.find('.listening');
    await browser.run(slowTaps);
    for (const control of ['.tool:has(.icon-star)', '.button:has(.icon-print)', '.card:nth-child(2) [name=count]'])
      await browser.click(control);
    await browser.find('.printout img:nth-child(4)');
    await print('the page');
    await browser.visit(sheetFile(info));
    await print('the program');
  } finally {
    await browser.close();
  }
});

test("a sheet can have a player's own mistakes, under the player's name", async ({ board, page }) => {
  const mistake = { game: { variant: 'dobutsu', start: 'startpos', moves: ['2c2b'] }, played: '3a3b', due: 99 };
  const player = { id: 1, name: '<i>Ola', mistakes: [mistake] };
  await board.open('#puzzles', { 'sun.player': player, 'sun.puzzle': { puzzle: PUZZLE, found: 0 } });
  await board.button('Difficulty').click();
  await board.button('Print').click();
  await page.getByLabel("This player's mistakes").check();
  await expect.poll(() => svgOf(page.locator('.preview'))).toMatch(/&lt;i&gt;Ola[^]*data-sfen="gle\/1C1\/3\/ELG w C/);
  expect(await svgOf(page.locator('.printout img').last())).toContain('1. elephant 2b');
});

test('Study saves the position as the picture that the program draws', async ({ board, page }) => {
  await board.open('#study?v=1&variant=dobutsu&moves=2c2b.1a2b&ply=1');
  await board.button('Save').click();
  await page.getByText('Options for the picture').click();
  await page.getByLabel('Title').fill('<b> & "c"');
  await page.getByLabel('as arrows').check();
  await board.settles();
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('Picture').click()]);
  const sfen = 'gle/1c1/1C1/ELG b - 1 moves 2c2b';
  const args = ['diagram', '--lang', 'en', '--sfen', sfen, '--title', '<b> & "c"', '--arrows', '1a2b'];
  expect(download.suggestedFilename()).toMatch(/\.svg$/);
  expect(readFileSync(await download.path(), 'utf8')).toBe(execFileSync(process.env.ZLAPMY_LWA, args).toString());
});
