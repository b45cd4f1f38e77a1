import { expect, pauseTimers, test } from './fixtures.js';

test.beforeEach(({ page }) => page.addInitScript(pauseTimers));

test('a first visit offers the lessons, and one tap plays instead, also the next time', async ({ board, page }) => {
  await board.open('');
  await expect(page.locator('.sticker-hand')).toBeVisible();
  await board.button('Play a game').tap();
  await expect(board.message).toContainText('Your turn.');
  const later = await board.anotherTab();
  await later.open('');
  await expect(later.message).toContainText('Your turn.');
});

test('the hand alone leads through every lesson', async ({ board, page }) => {
  await board.open('#lessons');
  const hand = page.locator('[data-place]:has(.sticker-hand)');
  for (;;) {
    await board.awaitsMove();
    if ((await hand.count()) === 0) await board.button('Show me').tap();
    for (let taps = 0; taps < 2; taps++) await hand.tap();
    await expect(board.message).toContainText('Well done!');
    const onward = await page.locator('.tool.main').allTextContents();
    if (onward[0] === 'Play a game') break;
    await (onward.length > 0 ? board.button('Next').tap() : board.runTimers());
  }
  await board.button('All lessons').tap();
  await expect(page.locator('.stages .icon-star')).toHaveCount(40);
  await expect(page.locator('.icon-no-star')).toHaveCount(0);
});

test('a wrong move shows what would follow, and earns no star', { tag: '@site' }, async ({ board, page }) => {
  await board.open('#lessons');
  await board.button('All lessons').tap();
  await page.getByRole('button', { name: 'Save it!' }).tap();
  await board.move('1c1b');
  await board.runTimers();
  await expect(page.locator('[data-imagined] .pin-net')).toBeVisible();
  await board.runTimers();
  await board.has('1c', 'chick');
  await expect(page.getByRole('img', { name: 'Stars: 0 of 3' })).toBeVisible();
});

test('the lessons follow the rules that are chosen for a game', async ({ board, page }) => {
  await board.open();
  await board.button('New game').tap();
  await page.getByText('More').tap();
  await page.getByLabel('Japanese').check();
  await board.button('Start').tap();
  await board.view('Lessons');
  await board.button('All lessons').tap();
  await page.getByRole('button', { name: 'Bring your lion safely' }).tap();
  await board.move('1b2a');
  await expect(board.message).toHaveText('Look what happens then.');
});

test('a child who taps only impossible squares gets the hand', async ({ board, page }) => {
  await board.open('#lessons', { 'sun.player': { id: 1, lessons: { chick: 1 } } });
  await board.tap('2b');
  await expect(page.locator('.sticker-hand')).toHaveCount(0);
  await board.tap('1c', '2b');
  await expect(board.place('1b').locator('.sticker-hand')).toBeVisible();
});
