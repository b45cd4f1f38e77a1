// Checks every screen at every size and in every language: everything fits, controls and text are large enough, and the
// accessibility checker axe finds no problem.
// The screenshots in `test-results` are for people to look at.
import AxeBuilder from '@axe-core/playwright';
import { expect, pauseTimers, test } from './fixtures.js';
import { SCREENS } from './screens.js';

const SIZES = {
  'small phone': [320, 568],
  'small phone on its side': [568, 320],
  phone: [360, 640],
  'phone on its side': [640, 360],
  'upright tablet': [768, 1024],
  'tablet on its side': [1024, 768],
  desktop: [1440, 900],
};

/** Runs in the page. Lists the elements that are out of view, cut off, overlapped or too small. */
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
  const isOverlapped = ({ nextElementSibling: next }, box) => {
    const other = next?.textContent && next.getBoundingClientRect();
    return other && other.top < box.bottom && other.bottom > box.top;
  };
  const hasSmallLetters = (element) =>
    [...element.childNodes].some((node) => node instanceof Text) && parseFloat(getComputedStyle(element).fontSize) < 12;
  return [
    ...all('.field, .hand, .chart, .captions, .message, .tool, header > *, dialog > *', isOutside, 'out of view'),
    ...all('.message:not(:has(.comment + .comment)), .tool, .button, .step, nav a', overflows, 'cut off'),
    ...all('.content, .panel', (element) => element.scrollWidth > element.clientWidth, 'too wide'),
    ...all('.panel > *, .content > :not(:empty)', isOverlapped, 'overlapped'),
    ...all('button, a, input, summary', (_, box) => Math.min(box.width, box.height) < 43.9, 'too small'),
    ...all('body *:not(.unseen, h1)', hasSmallLetters, 'small letters'),
    ...(document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : []),
  ];
}

test.use({ reducedMotion: 'reduce', needsPainting: true });

for (const [screen, reach] of Object.entries(SCREENS)) {
  test(`the screen "${screen}" fits everywhere`, async ({ board, page }, info) => {
    await page.addInitScript(pauseTimers);
    await reach(board);
    for (const language of ['en', 'pl', 'ja']) {
      await board.setLanguage(language);
      for (const [size, [width, height]] of Object.entries(SIZES)) {
        await page.setViewportSize({ width, height });
        await board.settles();
        const where = `${size}, ${language}`;
        if (size.startsWith('small')) await page.screenshot({ path: info.outputPath(`${where}.png`) });
        expect.soft(await page.evaluate(flaws), where).toEqual([]);
      }
      expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    }
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
}
