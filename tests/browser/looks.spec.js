// Each screen at each size and in each language: it fits, its targets are large, and axe finds nothing.
// The screenshots in `test-results` are for people to look at.
import AxeBuilder from '@axe-core/playwright';
import { ENDINGS, expect, test } from './fixtures.js';

const SIZES = {
  phone: [360, 640],
  'phone on its side': [640, 360],
  'upright tablet': [768, 1024],
  'tablet on its side': [1024, 768],
  desktop: [1440, 900],
};
const STUDY = '#study?v=1&variant=dobutsu&moves=2c2b.1a2b.3d2c.2b3c.2d3c.3a3b.3c3b.2a3b&ply=4&first=Ala&second=Ola';

/** What is out of view, cut off or too small to touch. */
function flaws() {
  const root = document.querySelector('dialog') ?? document;
  const name = (element) => element.getAttribute('aria-label') ?? (element.textContent || element.className);
  const all = (selector, isFlawed, flaw) =>
    [...root.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility() && isFlawed(element, element.getBoundingClientRect()))
      .map((element) => `${flaw}: ${name(element)}`);
  const isOutside = (_, box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight + 0.5;
  const overflows = (element) =>
    element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  const isOverlapped = ({ nextElementSibling: next }, box) =>
    next?.hasChildNodes() && next.getBoundingClientRect().top < box.bottom;
  return [
    ...all('.field, .hand, .message, .tool, header > *, dialog > *', isOutside, 'out of view'),
    ...all('.message, .tool, .button, nav a', overflows, 'cut off'),
    ...all('.panel > *, .content > :not(:empty)', isOverlapped, 'overlapped'),
    ...all('button, a, input, summary', (_, box) => Math.min(box.width, box.height) < 43.9, 'too small'),
    ...(document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : []),
  ];
}

for (const [size, [width, height]] of Object.entries(SIZES)) {
  for (const locale of ['en', 'pl']) {
    test.describe(() => {
      test.use({ viewport: { width, height }, locale, reducedMotion: 'reduce' });

      test(`every screen fits the ${size} in ${locale}`, async ({ board, page }, info) => {
        const tool = (index) => page.locator('.tool').nth(index);
        const check = async (screen) => {
          await page.screenshot({ path: info.outputPath(`${screen}.png`) });
          expect.soft(await page.evaluate(flaws), screen).toEqual([]);
          expect(await page.evaluate(() => document.getAnimations().length), screen).toBe(0);
          if (size !== (locale === 'pl' ? 'phone' : 'desktop')) return;
          const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
          expect
            .soft(
              violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
              screen,
            )
            .toEqual([]);
        };
        const checkDialog = async (screen, opener) => {
          await opener.click();
          for (const more of await page.locator('summary').all()) await more.click();
          await check(screen);
          await page.keyboard.press('Escape');
        };

        await board.open();
        await board.tap('2d');
        await check('play');
        await checkDialog('new game', tool(0));
        await checkDialog('rules', page.locator('header button').first());
        for (const [ending, game] of Object.entries(ENDINGS).reverse()) {
          await page.evaluate((game) => {
            const usual = {
              version: 1,
              variant: 'zlapmylwa',
              start: 'startpos',
              moves: [],
              side: 'first',
              twoPeople: true,
              level: 0,
            };
            localStorage.setItem('zlapmy-lwa.play', JSON.stringify({ ...usual, ...game }));
          }, game);
          await page.reload();
          await board.move(game.last);
          await expect(page.locator('.tool.main')).toBeVisible();
          await check(ending);
        }
        await tool(2).click();
        while ((await page.locator('.tool').count()) === 4) await page.waitForTimeout(20);
        while ((await page.locator('.tool').count()) === 2) await tool(1).press('Enter');
        await board.awaitsMove();
        await check('lesson');

        await board.open('#puzzles');
        await expect(page.locator('.goal')).toBeVisible();
        await check('puzzle');
        await checkDialog('difficulty', tool(0));

        await board.open(STUDY);
        await expect(page.locator('.chart')).toBeVisible();
        await check('study');
        await checkDialog('open', tool(4));
        await checkDialog('save', tool(5));
        await page.locator('.panel .button').first().click();
        await board.tap('2a');
        await check('editor');
        await board.tap('2a');
        await checkDialog('palette', board.place('1b'));
      });
    });
  }
}
