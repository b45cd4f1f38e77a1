import { expect, test } from './fixtures.js';

const puzzle = {
  variant: 'zlapmylwa',
  start: '2g/e1l/E2/2L b G2C 1',
  moves: [],
  solution: ['G*2b', '1a2a', '2b1b'],
  isSpoilt: false,
};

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
  expect(await board.stored('puzzles')).toMatchObject({ solved: 4, rung: 4 });
});

test('a wrong move is taken back, and makes the next puzzles easier', async ({ board }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 9, puzzle } });
  for (const attempt of [1, 2]) {
    await board.move('3c2d');
    await expect(board.message, `attempt ${attempt}`).toContainText('That does not win.');
    await board.awaitsMove();
    await board.has('3c', '\\w+, Forest');
  }
  await board.button('Skip').tap();
  await expect(board.message).toContainText('Win in one move.');
  expect(await board.stored('puzzles')).toMatchObject({ solved: 9, rung: 1 });
});

test('a slower win costs nothing', async ({ board }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.move('G*3a');
  await expect(board.message).toContainText('There is a quicker way.');
  expect((await board.stored('puzzles')).rung).toBe(3);
});

test('the solution is played out on request', async ({ board, page }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.button('Solution').tap();
  await expect(page.locator('.pin-crown')).toBeVisible();
  expect(await board.stored('puzzles')).toMatchObject({ solved: 0, rung: 1 });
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
  expect(await board.stored('puzzles')).toMatchObject({ rung: 9, puzzle: { variant: 'dobutsu' } });
});

test('puzzles solved in two tabs all count', async ({ board, page, context }) => {
  await board.open('#puzzles', { puzzles: { rung: 3, solved: 0, puzzle } });
  await board.move(puzzle.solution[0]);
  await expect(board.message).toContainText('Win in one move.');
  const other = new board.constructor(await context.newPage(), board.server);
  await other.open('#puzzles');
  for (const tab of [other, board]) {
    await tab.move(puzzle.solution[2]);
    await expect(tab.message).toContainText('Solved!');
  }
  await expect(page.getByRole('img', { name: 'Solved: 2' })).toBeVisible();
});
