// Checks that the second tap of a double tap does nothing, on every control of every screen.
// Each screen is tested at one of three sizes. ZLAPMY_LWA_TEST_SCALE=2 tests it at two, and 3 or more at all three.
import { tapAt, expect, pauseTimers, test } from './fixtures.js';
import { TEST_SCALE } from '../page/support/random.js';
import { SCREENS } from './screens.js';

const SIZES = [
  { width: 320, height: 568 },
  { width: 360, height: 560 },
  { width: 390, height: 664 },
];
const PAUSES_MS = [100, 200, 300];

/**
 * Runs in the page. Defines `aimAt(index)`, which restores the current screen and locates one of its controls, and
 * `seen()`, which returns the page's state. Both import the page's `loop.js`, so they cannot run on the bundled site.
 */
async function prepare() {
  const { dispatch } = await import(new URL('loop.js', location.href));
  const world = () => {
    let now;
    dispatch((world) => ((now = world), {}));
    return now;
  };
  const settle = async () => {
    await window.tapHasEnded();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (document.body.hasAttribute('data-waiting'));
  };
  await settle();
  const start = world();
  // The board's squares and a list's moves are many and alike, so only one with each set of CSS classes is tested.
  const controls = () => {
    const all = (document.querySelector('dialog') ?? document).querySelectorAll(
      'button, a, summary, input:not([type=file]), .chart',
    );
    const kind = (control) =>
      control.matches('[data-place], .step, .entry-move') ? control.className.replace(/row-./, '') : control;
    return [...new Map([...all].map((control) => [kind(control), control])).values()];
  };
  window.seen = async () => (await settle(), JSON.stringify(world()));
  window.aimAt = async (index) => {
    dispatch(() => start);
    await settle();
    const control = controls()[index];
    control?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const box = control?.getBoundingClientRect();
    const name = control?.ariaLabel ?? control?.closest('label')?.textContent ?? control?.textContent;
    return control && { name, x: box.x + box.width / 2, y: box.y + box.height / 2, before: JSON.stringify(start) };
  };
}

for (const [number, [screen, reach]] of Object.entries(SCREENS).entries()) {
  const sizes = SIZES.map((_, offset) => SIZES[(number + offset) % SIZES.length]).slice(0, TEST_SCALE);
  test(`each control of "${screen}" does what one tap meant`, async ({ board, page }) => {
    await page.addInitScript(pauseTimers);
    await reach(board);
    await page.evaluate(prepare);
    let effects = 0;
    for (const [round, size] of sizes.entries()) {
      await page.setViewportSize(size);
      for (let index = 0, control; (control = await page.evaluate((index) => window.aimAt(index), index)); index++) {
        let afterOne;
        const look = () => page.evaluate(() => window.seen());
        await tapAt(page, control, [PAUSES_MS[(round + index) % 3]], async () => (afterOne = await look()));
        expect(JSON.parse(await look()), `${control.name} at ${size.width}`).toEqual(JSON.parse(afterOne));
        effects += afterOne !== control.before;
      }
    }
    expect(effects, 'first taps that have done something').toBeGreaterThanOrEqual(sizes.length);
  });
}

test('tapping Forward quickly steps once for each tap', async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.1a2b.1d1c.3a3b.1c1b&ply=0');
  await board.awaitsMove();
  const { x, y } = await board.button('Forward').boundingBox();
  await tapAt(page, { x: x + 20, y: y + 20 }, [200, 200, 200]);
  await expect(page).toHaveURL(/ply=4$/);
});

test('a later tap counts', async ({ board, page }) => {
  await board.resume({ moves: ['2c2b', '1a2b', '1d1c'] });
  await board.awaitsMove();
  const { x, y } = await board.button('Undo').boundingBox();
  await tapAt(page, { x: x + 20, y: y + 20 }, [200, 450]);
  expect(await board.played()).toEqual(['2c2b']);
});

test('six quick taps on Undo take back six moves, also from the end of a game', async ({ board, page }) => {
  await board.resume({ moves: ['1d1c', '3a3b', '1c1d', '3b3a', '2c2b', '3a3b', '2b2a+'] });
  await expect(board.button('Play again')).toBeVisible();
  const { x, y } = await board.button('Undo').boundingBox();
  await tapAt(page, { x: x + 5, y: y + 20 }, Array(5).fill(300));
  expect(await board.played()).toEqual(['1d1c']);
});
