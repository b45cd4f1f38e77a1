// Tests boards that are embedded in an article: frames that hold a link to a study or a puzzle.
import AxeBuilder from '@axe-core/playwright';
import { puzzleLink } from '../../src/web/page/game/link.js';
import { expect, PUZZLE, storedGame, test } from './fixtures.js';
import { SITE } from './site.js';

/** A study with few pieces, so that its table loads quickly. */
const studyLink = (move, more = '') => `#study?v=2&variant=zlapmylwa&sfen=1l1/3/3/ELG+b+-+1&moves=${move}${more}`;

/**
 * Opens an article with a frame for each of `links`, and returns a `Board` for each frame. The article is served in
 * place of the site's `example.html`, and the frames come from the site at `siteUrl`.
 */
async function openArticle(board, links, { siteUrl = board.server.url, size = [340, 520] } = {}) {
  const { page } = board;
  const frames = links.map(
    (link) => `<iframe title="A board" width="${size[0]}" height="${size[1]}" src="${siteUrl}${link}"></iframe>`,
  );
  const body = `<body style="margin: 0">${frames.join('')}`;
  board.server.edits['example.html'] = () => body;
  await page.goto(`${board.server.url}example.html`);
  return links.map((_, index) => new board.constructor(page.locator('iframe').nth(index).contentFrame()));
}

/** Returns everything that the site's origin has stored, except for IndexedDB, which holds the tables. */
const storedBy = (page) =>
  page.evaluate(async () => ({
    items: { ...localStorage, ...sessionStorage },
    caches: await caches.keys(),
    serviceWorkers: (await navigator.serviceWorker.getRegistrations()).length,
  }));

const toolsOf = (frame) => frame.page.locator('.tool');

test('three frames keep their own positions over ten reloads, and store nothing', async ({ board, page }) => {
  const links = [studyLink('1d1c'), studyLink('3d2c'), puzzleLink(PUZZLE)];
  const [first, second, third] = await openArticle(board, links);
  const entries = await page.evaluate(() => history.length);
  await first.move('2a3a');
  await first.has('3a', '.*lion');
  await second.has('2a', '.*lion');
  await third.move('G*2b');
  expect(await page.evaluate(() => history.length)).toBe(entries);
  for (let visit = 0; visit < 10; visit++) {
    await page.reload();
    await Promise.all([first.has('1c', '.*giraffe'), second.has('2c', '.*elephant'), third.has('1b', '.*lion')]);
    await Promise.all([first.has('2a', '.*lion'), first.has('2c', 'empty'), third.has('2b', 'empty')]);
  }
  expect(await storedBy(page)).toEqual({ items: {}, caches: [], serviceWorkers: 0 });
});

test("a study has few controls, leaves the visitor's data alone, and links to the whole page", async ({
  board,
  page,
  context,
}) => {
  await board.open('#play', { ...storedGame({ moves: ['2c2b'] }), 'fish.player': { id: 5 } });
  await board.settles();
  const [frame] = await openArticle(board, [studyLink('1d1c.2a3a', '&comment1=Quiet&ply=1')]);
  const { items } = await storedBy(page);
  await expect(frame.message).toContainText(/wins in .*Quiet/);
  await expect(toolsOf(frame)).toHaveText(['Start', 'Back', 'Forward', 'End', 'Flip']);
  await expect(frame.page.locator('nav, dialog, button.seat, .chart, .panel > *')).toHaveCount(0);
  await frame.button('Forward').click();
  await frame.move('2d2c');
  await frame.has('2c', '.*lion');
  expect((await storedBy(page)).items).toEqual(items);

  const opened = context.waitForEvent('page');
  await frame.page.getByRole('link', { name: 'Open the whole page' }).click();
  const whole = await opened;
  await expect(whole.locator('nav')).toBeVisible();
  expect(whole.url()).toContain('moves=1d1c.2a3a.2d2c&comment1=Quiet&ply=3');
});

test('a short puzzle in an article of another origin needs no table', async ({ board, serve }) => {
  const host = await serve(SITE);
  const workers = [];
  board.page.on('worker', (worker) => workers.push(worker));
  const [frame] = await openArticle(board, [puzzleLink(PUZZLE)], { siteUrl: host.url });
  await expect(frame.message).toContainText('Win in 2');
  await expect(toolsOf(frame)).toHaveText(['Hint', 'Solution', 'Try again']);
  await frame.button('Hint').click();
  await expect(frame.message).toHaveAttribute('data-mood', 'hint');
  await frame.move('G*2b');
  await frame.move('2b1b');
  await expect(frame.message).toContainText('Solved');
  await frame.button('Try again').click();
  await frame.move('C*2c');
  await expect(frame.message).toHaveAttribute('data-mood', /bad|hint/);
  // A solver would be a second Worker.
  expect(workers).toHaveLength(1);
});

test('two studies solve their table once', async ({ board, page }) => {
  board.server.folder = SITE;
  let workers = 0;
  page.on('worker', () => workers++);
  const frames = await openArticle(board, [studyLink('1d1c'), studyLink('3d2c')]);
  for (const frame of frames) await expect(frame.message).toContainText(/wins in \d+ moves/);
  // Each frame has an engine, and one of the frames has a solver.
  expect(workers).toBe(3);
});

test('a puzzle that needs the table gets it', async ({ board }) => {
  const game = { variant: 'zlapmylwa', start: 'startpos', moves: ['2c2b'] };
  const [frame] = await openArticle(board, [puzzleLink({ game, kind: 'mistake', played: '3a3b', level: 20 })]);
  await frame.move('1a2b');
  await expect(frame.message).toContainText('Solved');
});

test('a bad link shows no other game, and a frame without a link shows the whole page', async ({ board, page }) => {
  const links = [studyLink('1d3a'), '#puzzles?v=9', `?lang=pl${studyLink('1d1c')}`, '#play'];
  const [study, puzzle, polish, whole] = await openArticle(board, links);
  for (const frame of [study, puzzle]) {
    await expect(frame.message).toContainText('The link to this board is damaged');
    await expect(frame.page.locator('.table .square:not(.empty), .notice')).toHaveCount(0);
  }
  await expect(whole.page.locator('nav')).toBeVisible();

  await polish.has('1c', '.*żyrafa');
  const setLink = (frame, link) => (frame.src = frame.src.replace(/#.*/, link));
  await page.locator('iframe').nth(2).evaluate(setLink, studyLink('3d2c'));
  await polish.has('2c', '.*słoń');
});

test.describe(() => {
  test.use({ needsPainting: true, viewport: { width: 1400, height: 640 } });

  for (const size of [
    [320, 520],
    [640, 400],
  ]) {
    test(`the boards fit frames of ${size.join('×')}, and are accessible`, async ({ board, page }, { outputDir }) => {
      const study = studyLink('1d1c.2a3a', `&line=1.2a1a&comment1=${'A+long+comment.+'.repeat(30)}&ply=1`);
      for (const frame of await openArticle(board, [study, puzzleLink(PUZZLE)], { size })) {
        await frame.awaitsMove();
        await frame.settles();
        const overflow = (root) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
        expect(await frame.page.locator('html').evaluate(overflow)).toEqual([0, 0]);
        for (const tool of await toolsOf(frame).all()) await expect(tool).toBeInViewport({ ratio: 1 });
        expect((await frame.place('2b').boundingBox()).width).toBeGreaterThanOrEqual(44);
      }
      await page.screenshot({ path: `${outputDir}/article.png` });
      const { violations } = await new AxeBuilder({ page }).include('iframe').withTags(['wcag2a', 'wcag2aa']).analyze();
      expect(violations).toEqual([]);
    });
  }
});
