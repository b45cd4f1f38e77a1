import { expect, PUZZLE as puzzle, test } from './fixtures.js';

test('three successes lead to harder puzzles', async ({ board, page }) => {
  await board.open('#puzzles');
  for (let solved = 0; solved < 4; solved++) {
    await expect(board.message).toContainText(solved === 2 ? 'Find the only move' : 'Win in');
    await expect(page.getByRole('img', { name: `Difficulty ${solved < 3 ? 1 : 2} of 5` })).toBeVisible();
    const { solution } = (await board.stored('puzzles')).puzzle;
    for (const move of solution.filter((_, ply) => ply % 2 === 0)) await board.move(move);
    await expect(board.message).toContainText('Solved!');
    await board.button('Next').tap();
  }
  expect(await board.stored('player')).toMatchObject({ solved: 4, rung: 4 });
});

test('a wrong move is taken back, and makes the next puzzles easier', async ({ board, page }) => {
  await board.openPuzzle({ solved: 9 });
  for (const attempt of [1, 2]) {
    await board.move('3c2d');
    await expect(board.message, `attempt ${attempt}`).toContainText('That does not win.');
    await expect(board.message).toContainText('Try another move. Win in 2 moves.');
    await board.has('3c', '\\w+, Forest');
  }
  await expect(page.getByRole('img', { name: 'Difficulty 2 of 5' }), "the stars are the puzzle's").toBeVisible();
  await board.button('Skip').tap();
  await expect(board.message).toContainText('Win in one move.');
  expect(await board.stored('player')).toMatchObject({ solved: 9, rung: 1 });
});

test('a slower win costs nothing', async ({ board }) => {
  await board.openPuzzle();
  await board.move('G*3a');
  await expect(board.message).toContainText('There is a quicker way.');
  expect((await board.stored('player')).rung).toBe(3);
});

test('the solution is played out on request', async ({ board, page }) => {
  await board.openPuzzle();
  await board.button('Solution').tap();
  await expect(page.locator('.pin-crown')).toBeVisible();
  expect(await board.stored('player')).toMatchObject({ solved: 0, rung: 1 });
});

test('a reload in the middle keeps the puzzle', async ({ board, page }) => {
  await board.openPuzzle();
  await board.move(puzzle.solution[0]);
  await expect(board.message).toContainText('Right!');
  await page.reload();
  await board.move(puzzle.solution[2]);
  await expect(board.message).toContainText('Solved!');
});

test('the difficulty and the rules can be chosen', async ({ board, page }) => {
  await board.open('#puzzles');
  await board.button('Difficulty').click();
  await page.getByLabel('Difficulty 4 of 5').last().check();
  await page.getByText('Themes, rules and a link').click();
  await page.getByLabel('Japanese').check();
  await board.button('Start').click();
  await expect(board.message).toContainText(/Win in \d+ moves/);
  expect(await board.stored('player')).toMatchObject({ rung: 9, setup: { variant: 'dobutsu' } });
  await expect(page.locator('.captions')).toHaveText('Japanese rules');
  await board.view('Play');
  await board.button('New game').click();
  await board.button('Start').click();
  await expect(page.locator('.captions')).toHaveText('Japanese rules');
});

test('a hint says what the next one costs', async ({ board }) => {
  await board.openPuzzle();
  await board.button('Hint').tap();
  await expect(board.message).toContainText('The next hint shows the move');
  expect((await board.stored('player')).rung).toBe(3);
  await board.button('Hint').tap();
  expect((await board.stored('player')).rung).toBe(1);
});

test('by keyboard, Next follows the last move', async ({ board, page }) => {
  await board.openPuzzle({ found: 2 });
  await board.awaitsMove();
  for (const place of ['2b', '1b']) await board.place(place).press('Enter');
  await expect(board.message).toContainText('Solved!');
  await expect(page.locator(':focus-visible')).toHaveText('Next');
});

test('a theme can be chosen, and a puzzle has a link', { tag: '@site' }, async ({ board, page, browser }) => {
  await board.open('#puzzles');
  await board.button('Difficulty').click();
  await page.getByText('Themes, rules and a link').click();
  await page.getByLabel('Save your lion').check();
  await board.button('Start').click();
  await expect(board.message).toContainText('your lion is attacked! Find the only move');
  await expect(page).toHaveURL(/#puzzles\?v=1.*kind=defence/);
  const friend = new board.constructor(await browser.newPage({ hasTouch: true }), board.server);
  await friend.page.goto(page.url());
  await friend.move((await board.stored('puzzles')).puzzle.solution[0]);
  await expect(friend.message).toHaveText('Solved! That was the only move.');
  await friend.open('#puzzles?v=1&variant=dobutsu&kind=win');
  await expect(friend.notice).toContainText('This link holds no puzzle');
  await friend.page.close();
});

// `tests/page/puzzles.test.js` tests the later intervals.
test('a mistake of a game becomes a puzzle, and comes back after five other puzzles', async ({ board }) => {
  await board.resume({ moves: ['2c2b', '3a3b', '2b2a+'], side: 'second', twoPeople: false });
  await expect(board.message).toContainText('The computer wins');
  await board.view('Puzzles');
  const returns = [];
  for (let posed = 0; posed < 7; posed++) {
    await expect.poll(async () => (await board.stored('player')).posed).toBe(posed + 1);
    const isMistake = (await board.stored('puzzles')).puzzle.kind === 'mistake';
    if (isMistake) {
      returns.push(posed);
      // Any move that saves the lion is accepted.
      await board.move('2a1b');
      await expect(board.message).toContainText('Solved!');
    }
    await board.button(isMistake ? 'Next' : 'Skip').tap();
  }
  expect(returns).toEqual([0, 6]);
  expect(await board.stored('player')).toMatchObject({ mistakes: [{ successes: 2 }], rung: 0, solved: 2 });
});

test('a game in Study can be learnt from', { tag: '@site' }, async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b.1d1c&first=Ala');
  await board.button('Practise the mistakes: Forest (Ala)').tap();
  await expect(board.message).toContainText('The crossed move was a mistake.');
  await expect(page.locator('.arrow.loss')).toHaveAttribute('data-move', '1d1c');
  await board.move('2b2a');
  await expect(board.message).toContainText('Solved!');
});

test("a mistake beyond the player's lookahead is practised on request", async ({ board, page }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.2a2b.1d1c.2b2a');
  await board.button('Practise the mistakes: Sky').tap();
  await expect(page.locator('.arrow.loss')).toHaveCount(1);
});

test("moves that came from Study are not the player's own", async ({ board }) => {
  await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.3a3b.1d1c.3b3c');
  await board.button('Play from here').tap();
  await board.move('2b2a');
  await expect(board.message).toHaveText(/^You win!(?!.*step)/);
  await board.view('Puzzles');
  await expect(board.message).toContainText('Win in one move.');
});

test(
  'a threatened try is shown at once, and the hint of a defence is about the danger',
  { tag: '@site' },
  async ({ board, page }) => {
    const arrows = () => page.locator('.overlay .arrow.loss');
    await board.open('#puzzles?v=1&variant=zlapmylwa&kind=defence&sfen=3/2E/e1l/LC1+b+Ggc+1');
    await expect(board.message).toContainText('is about to reach your home row! Find the only move');
    await expect(board.place('1d').locator('.sticker-flag')).toBeVisible();
    await expect(arrows()).toHaveAttribute('data-move', '1c1d');
    await board.button('Hint').tap();
    await expect(board.message).toHaveText(/^Watch out: .* home row! Look at your elephant/);
    await expect(arrows()).toHaveAttribute('data-move', '1c1d');

    await board.open('#puzzles?v=1&variant=zlapmylwa&kind=defence&sfen=3/1l1/1g1/1CL+b+ECge+1');
    await expect(board.message).toHaveText('Find the only move that does not lose.');
    await board.button('Hint').tap();
    await expect(board.message).toHaveText(/^Watch out: every move but one loses in 2 moves!/);
    await expect(page.locator('.overlay .loss')).toHaveCount(1);
  },
);

test('a puzzle that the player has seen is not repeated by a new engine', async ({ board, page }) => {
  // With a fixed seed, every new engine starts with the same puzzle.
  await page.routeWebSocket(/engine$/, (route) => {
    const server = route.connectToServer();
    route.onMessage((text) => server.send(text === 'usi' ? 'setoption name Seed value 7\nusi' : text));
  });
  await board.open('#puzzles', { 'sun.player': { id: 1, puzzles: { theme: 'win' } } });
  const starts = new Set();
  for (let posed = 1; posed <= 3; posed++) {
    await expect.poll(async () => (await board.stored('player')).posed).toBe(posed);
    starts.add((await board.stored('puzzles')).puzzle.game.start);
    await page.reload();
    await board.awaitsMove();
    await board.button('Skip').tap();
  }
  expect(starts.size).toBe(3);
});

test('the move that lost a game comes back first, and a capture that was missed again does not', async ({
  board,
  page,
}) => {
  const moves = ['2c2b', '3a3b', '1d1c', '3b3a', '1c1d', '3a3b', '2d3c', '3b3c'];
  await board.resume({ variant: 'dobutsu', moves, twoPeople: false });
  await expect(board.message).toContainText('The computer wins');
  await board.view('Puzzles');
  await expect(page.locator('.arrow.loss')).toHaveAttribute('data-move', '2d3c');
  expect((await board.stored('player')).mistakes).toHaveLength(1);
});
