// The page in Japanese: its defaults, the one choice of rules, and the squares' names in the game's books.
import { execFileSync } from 'node:child_process';
import { seeded } from '../page/support/random.js';
import { expect, test } from './fixtures.js';
import { startJudge } from './visits.js';

test.use({ locale: 'ja-JP' });

test('a first visit has the Japanese rules in every view, until the player chooses', async ({ board, page }) => {
  const rulesEverywhere = async (rules) => {
    for (const view of ['あそぶ', 'もんだい', '検討']) {
      await board.view(view);
      await expect(page.locator('.captions')).toContainText(rules);
    }
  };
  await board.open('');
  await expect(board.message).toContainText('ひよこは まえに 1マス すすめるよ。');
  await rulesEverywhere('にほんの ルール');
  await board.button('ことばと せってい').click();
  await page.getByRole('dialog').getByLabel('ポーランド').check();
  await board.button('とじる').click();
  await page.reload();
  await rulesEverywhere('ポーランドの ルール');

  await board.open('#study?v=1&variant=dobutsu&moves=2c2b');
  await expect(page.locator('.captions')).toContainText('にほんの ルール');
  await board.view('もんだい');
  await expect(page.locator('.captions')).toContainText('ポーランドの ルール');
});

test('moves and squares are named as in books, but a link keeps USI', { tag: '@site' }, async ({ board, page }) => {
  await board.open('#study');
  for (const move of ['2c2b', '3a3b']) await board.move(move);
  await expect(page.locator('.move-list .step')).toHaveText(['1. ▲B2ひよこ?!', '2. △A2きりん??']);
  await expect(board.message).toContainText('きみの ライオンが B2の ひよこに つかまっちゃうよ。');
  await expect(board.place('3a')).toHaveAccessibleName(/^A1/);
  await expect(page).toHaveURL(/moves=2c2b.3a3b/);
  await board.button('ことばと せってい').click();
  await page.getByLabel('3a〜1d').check();
  await board.button('とじる').click();
  await expect(board.message).toContainText('2bの ひよこに');
});

test('a thousand games can be pasted back as the page shows them', async ({ board, page }) => {
  const [judge, { pick }] = [startJudge(process.env.ZLAPMY_LWA), seeded(1)];
  const games = Array.from({ length: 1000 }, () => ({ variant: 'dobutsu', start: 'startpos', moves: [] }));
  for (const game of games) {
    for (let state; game.moves.length < 24 && !(state = await judge.stateOf(game)).result;) {
      // Capturing the lion would keep the games too short to have two animals of one kind on the board.
      const isCapture = (move) => /l/i.test(state.board[move.slice(2, 4)] ?? '');
      game.moves.push(pick(state.moves.filter((move) => !isCapture(move))) ?? state.moves[0]);
    }
  }
  judge.stop();
  await board.open('#study');
  await board.awaitsMove();
  const shown = await page.evaluate(async (games) => {
    const { nameOfPly } = await import('./move-names.js');
    return games.map((game) => game.moves.map((_, ply) => `${ply + 1}. ${nameOfPly(game, ply + 1)}`).join(' '));
  }, games);
  const input = shown.join('\n\n');
  for (const mark of '左右上寄引成打') expect(input).toContain(mark);
  const read = execFileSync(process.env.ZLAPMY_LWA, ['analyze', '--to', 'usi'], { input, encoding: 'utf8' });
  expect(read.match(/(?<=startpos moves ).*/g)).toEqual(games.map(({ moves }) => moves.join(' ')));
});
