// A second tap, soon after the first, does nothing: on every control of every screen.
// Each screen is tried at one of the sizes, or at all if ZLAPMY_LWA_ALL_SIZES is set.
import { drum, expect, holdTime, test } from './fixtures.js';
import { SCREENS } from './screens.js';

const SIZES = [
  { width: 320, height: 568 },
  { width: 360, height: 560 },
  { width: 390, height: 664 },
];
const PAUSES_MS = [100, 200, 300];

/** Runs in the page. It takes the page's own module, which only the program serves, to go back to this screen at once. */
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
  // One of each kind stands for the places of the board, and for the moves of a list.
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
  const sizes = process.env.ZLAPMY_LWA_ALL_SIZES ? SIZES : [SIZES[number % SIZES.length]];
  test(`each control of "${screen}" does what one tap meant`, { tag: '@server' }, async ({ board, page }) => {
    await page.addInitScript(holdTime);
    await reach(board);
    await page.evaluate(prepare);
    let effects = 0;
    for (const [round, size] of sizes.entries()) {
      await page.setViewportSize(size);
      for (let index = 0, control; (control = await page.evaluate((index) => window.aimAt(index), index)); index++) {
        let afterOne;
        const look = () => page.evaluate(() => window.seen());
        await drum(page, control, [PAUSES_MS[(round + index) % 3]], async () => (afterOne = await look()));
        expect(JSON.parse(await look()), `${control.name} at ${size.width}`).toEqual(JSON.parse(afterOne));
        effects += afterOne !== control.before;
      }
    }
    expect(effects, 'first taps that have done something').toBeGreaterThanOrEqual(sizes.length);
  });
}

test('drumming on Forward steps once for each tap', async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.1a2b.1d1c.3a3b.1c1b&ply=0');
  await board.awaitsMove();
  const { x, y } = await board.button('Forward').boundingBox();
  await drum(page, { x: x + 20, y: y + 20 }, [200, 200, 200]);
  await expect(page).toHaveURL(/ply=4$/);
});

test('a later tap counts', async ({ board, page }) => {
  await board.resume({ moves: ['2c2b', '1a2b', '1d1c'] });
  await board.awaitsMove();
  const { x, y } = await board.button('Undo').boundingBox();
  await drum(page, { x: x + 20, y: y + 20 }, [200, 200, 450]);
  expect(await board.played()).toEqual(['2c2b']);
});
