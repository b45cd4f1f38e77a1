// Whatever keeps the game from running, the page says what is wrong and what to do.
import { expect, test } from './fixtures.js';

const EXPLANATION = /The game has not started.*JavaScript.*Gra się nie uruchomiła/s;

test.describe('with scripts forbidden', () => {
  test.use({ javaScriptEnabled: false });

  test('the page explains what it needs', { tag: '@site' }, async ({ board, page }) => {
    await page.goto(board.server.url);
    await expect(page.locator('.failure')).toBeVisible();
    await expect(page.locator('.failure')).toHaveText(EXPLANATION);
  });
});

test.describe('after an error', () => {
  // Playwright reports a syntax error as an empty text.
  test.use({ allowed: /a fault|toReversed|^$/ });

  test('in parsing the script, as in an old browser, the page explains what it needs', async ({ board, page }) => {
    await page.route('**/loop.js', (route) => route.fulfill({ contentType: 'text/javascript', body: 'a ?!? b' }));
    await board.open();
    await expect(page.locator('.failure')).toBeVisible();
    await expect(page.locator('.failure')).toHaveText(EXPLANATION);
  });

  test(
    'in drawing, the page names the error, and starting afresh keeps the game',
    { tag: '@site' },
    async ({ board, page }) => {
      // The page needs this method to draw a board with the second player at the bottom.
      await page.addInitScript(() => delete Array.prototype.toReversed);
      await board.resume({ moves: ['1d1c'], side: 'second' });
      await expect(page.locator('.failure')).toHaveText(/cannot be shown.*Safari 16.4.*toReversed/);
      await board.button('Start afresh').tap();
      await board.button('New game').tap();
      await expect(page.getByText('Earlier games: 1')).toBeVisible();
    },
  );

  test('that nothing catches, the game stays, with a notice', async ({ board, page }) => {
    await board.open();
    await board.awaitsMove();
    await page.evaluate(() => {
      setTimeout(() => {
        throw new Error('a fault');
      });
    });
    await expect(board.notice).toHaveText(/Something went wrong.*a fault/);
    await board.button('Close').tap();
    await board.move('1d1c');
  });
});
