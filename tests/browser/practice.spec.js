// Practising a study, and the course.
import { execFileSync } from 'node:child_process';
import { expect, LOST_CHALLENGE, pauseTimers, test } from './fixtures.js';
import { CACHE } from './tables.js';

/** Sky's moves are the only ones that win. Forest has two second moves. */
const STUDY = '#study?v=2&variant=zlapmylwa&moves=2c2b.1a2b.3d2c.3a3b&comment2=Safe&ply=1';

const program = (...args) =>
  execFileSync(process.env.ZLAPMY_LWA, args, { env: { ...process.env, ZLAPMY_LWA_CACHE: CACHE }, encoding: 'utf8' });

/** Lets the page take its automatic steps, until it waits for a move or has nothing more to do. */
async function playOut(board) {
  await board.settles();
  while (['attempt', 'right'].includes((await board.stored('study')).practice.step)) {
    await board.runTimers();
    await board.settles();
  }
}

async function answer(board, ...moves) {
  for (const move of moves) await board.move(move).then(() => playOut(board));
}

async function practise(board, address) {
  await board.open(address);
  await board.awaitsMove();
  await board.button('Practise').click();
}

test.beforeEach(({ page }) => page.addInitScript(pauseTimers));

test('the values and the moves ahead are hidden, and the computer plays the replies', async ({ board, page }) => {
  await practise(board, STUDY);
  await expect(board.message).toHaveText("Find Sky's move.");
  await expect(page.locator('.entry-move, .move-list, .chart, .marks *')).toHaveCount(0);
  await answer(board, '1a2b');
  await board.has('2c', 'elephant, Forest');
  await expect(board.message).toContainText('Safe');
  await answer(board, '3a3b');
  await expect(board.message).toHaveText('Finished! Positions that you know here: 2 of 2.');
  await board.button('Show all').click();
  await expect(page.locator('.move-list .step')).toHaveCount(4);
});

test('a wrong move is played out, and comes back for that player until it is learnt', async ({ board, page }) => {
  await practise(board, STUDY);
  await board.move('3a3b');
  await expect(board.message).toContainText("Now your opponent's chick on 2b can catch your lion.");
  await board.runTimers();
  await board.has('2a', 'hen, Forest');
  await page.reload();
  await playOut(board);
  await answer(board, '1a2b', '3a3b');
  await board.has('2b', 'chick, Forest');
  await answer(board, '1a2b');
  await expect(board.message).toContainText('1 of 2. The ones that you missed will come back.');
  const { mistakes } = await board.stored('player');
  expect(mistakes).toMatchObject([{ game: { moves: ['2c2b'] }, played: '3a3b', successes: 1 }]);

  await board.addPlayer('fish');
  expect(await board.stored('fish.player')).toMatchObject({ mistakes: [], learnt: [] });
});

test('another move that keeps the result is called so, and costs nothing', async ({ board }) => {
  await practise(board, '#study?v=1&variant=zlapmylwa&sfen=l2/g2/1LG/E2+b+E2c+1&moves=2c1b.3b2b.1b1a&ply=0');
  await answer(board, '1c1b');
  await expect(board.message).toContainText('That move is good too.');
  await answer(board, '2c1b');
  expect(await board.stored('player')).toMatchObject({ mistakes: [], learnt: [] });
});

test('a position without moves can be posed to a class', async ({ board }) => {
  await practise(board, '#study?v=1&variant=zlapmylwa&moves=2c2b');
  await board.button('Solution').click();
  await expect(board.message).toHaveText('Play the move with the arrow.');
  await board.move('1a2b');
  await expect(board.message).toHaveText("That's it!");
});

test('a file of puzzles opens as a series', async ({ board }) => {
  const text = program('puzzles', '--json', '--plies', '3', '--count', '2', '--seed', '1');
  await board.open('#study');
  await board.paste(text);
  for (const { solution } of text.trim().split('\n').map(JSON.parse)) {
    await expect(board.message).toContainText('Find');
    await answer(board, solution[0], solution[2]);
    await expect(board.message).toContainText('2 of 2');
    await board.button('Next').click({ force: true });
  }
});

test('the course is that of the program, and counts what is known', { tag: '@site' }, async ({ board, page }) => {
  const lessons = program('course', '--json').trim().split('\n').map(JSON.parse);
  const names = [...program('course', '--lang', 'en').matchAll(/Event "Chapter (\d+): (.*)"/g)];
  await board.open('#study');
  await board.button('Course').click();
  await page.getByLabel('Part 5').check();
  const lastPart = names.slice(lessons.find(({ part }) => part === 5).chapter - 1);
  await expect(page.locator('.chapters button > span')).toHaveText(
    lastPart.map(([, number, name]) => `Chapter ${number}${name}`),
  );
  await board.button('Chapter 1').click();
  await expect(board.message).toContainText("Find Sky's move.");
  await answer(board, lessons[0].move);
  await board.button('Course').click();
  await expect(page.getByRole('dialog')).toContainText('Course positions known: 1 of 1500');
});

test('after Challenge, one tap leads to the last position of the game that the course teaches', async ({
  board,
  page,
}) => {
  await board.resume(LOST_CHALLENGE);
  await expect(board.message).toContainText('You held the win for 2 moves.');
  await board.button('Practise').click();
  await expect(board.message).toContainText("Find Sky's move.");
  await expect(page.locator('.about')).toContainText(/Chapter \d+: 1. chick 2b/);
  await board.has('2c', 'elephant, Forest');
  await board.has('3a', 'giraffe, Sky');
});
