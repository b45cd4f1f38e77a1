import { expect, PUZZLE as puzzle, test } from './fixtures.js';

test('three successes lead to harder puzzles', async ({ board, page }) => {
  await board.open('#puzzles');
  for (let solved = 0; solved < 4; solved++) {
    await expect(board.message).toContainText('Win in');
    await expect(page.getByRole('img', { name: `Difficulty ${solved < 3 ? 1 : 2} of 5` })).toBeVisible();
    const { solution } = (await board.stored('puzzles')).puzzle;
    for (const move of solution.filter((_, ply) => ply % 2 === 0)) await board.move(move);
    await expect(board.message).toContainText('Solved!');
    await board.button('Next').tap();
  }
  expect(await board.stored('progress')).toMatchObject({ solved: 4, rung: 4 });
});

test('a wrong move is taken back, and makes the next puzzles easier', async ({ board, page }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 9, puzzle } });
  for (const attempt of [1, 2]) {
    await board.move('3c2d');
    await expect(board.message, `attempt ${attempt}`).toContainText('That does not win.');
    await expect(board.message).toContainText('Try another move. Win in 2 moves.');
    await board.has('3c', '\\w+, Forest');
  }
  await expect(page.getByRole('img', { name: 'Difficulty 2 of 5' }), "the stars are the puzzle's").toBeVisible();
  await board.button('Skip').tap();
  await expect(board.message).toContainText('Win in one move.');
  expect(await board.stored('progress')).toMatchObject({ solved: 9, rung: 1 });
});

test('a slower win costs nothing', async ({ board }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.move('G*3a');
  await expect(board.message).toContainText('There is a quicker way.');
  expect((await board.stored('progress')).rung).toBe(3);
});

test('the solution is played out on request', async ({ board, page }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.button('Solution').tap();
  await expect(page.locator('.pin-crown')).toBeVisible();
  expect(await board.stored('progress')).toMatchObject({ solved: 0, rung: 1 });
});

test('a reload in the middle keeps the puzzle', async ({ board, page }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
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
  await page.getByLabel('Japanese').check();
  await board.button('Start').click();
  await expect(board.message).toContainText(/Win in \d+ moves/);
  expect(await board.stored('progress')).toMatchObject({ rung: 9, variant: 'dobutsu' });
  await expect(page.locator('.captions')).toHaveText('Japanese rules');
  await board.view('Play');
  await board.button('New game').click();
  await board.button('Start').click();
  await expect(page.locator('.captions')).toHaveText('Polish rules');
});

test('a hint says what the next one costs', async ({ board }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.button('Hint').tap();
  await expect(board.message).toContainText('The next hint shows the move');
  expect((await board.stored('progress')).rung).toBe(3);
  await board.button('Hint').tap();
  expect((await board.stored('progress')).rung).toBe(1);
});

test('by keyboard, Next follows the last move', async ({ board, page }) => {
  await board.open('#puzzles', {
    puzzles: { rung: 3, solved: 0, puzzle: { ...puzzle, moves: puzzle.solution.slice(0, 2) } },
  });
  await board.awaitsMove();
  for (const place of ['2b', '1b']) await board.place(place).press('Enter');
  await expect(board.message).toContainText('Solved!');
  await expect(page.locator(':focus-visible')).toHaveText('Next');
});
