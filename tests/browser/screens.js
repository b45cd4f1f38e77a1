// The steps that lead to each screen of the page, for the tests that check every screen. The steps find buttons by
// their icons, so they work in any language.
import { CLUB, ENDINGS, expect, LOST_CHALLENGE, PUZZLE, RELEASED } from './fixtures.js';

const LOST_GAME = { moves: ['2c2b', '3a3b', '2b2a+'], side: 'second', twoPeople: false };
const STUDY =
  '#study?v=2&variant=dobutsu&moves=2c2b.1a2b.3d2c.2b3c.2d3c.3a3b.3c3b.2a3b&first=Ala&second=Ola' +
  '&line=1.2a2b.1d1c&comment4=Przecie%C5%BC+to+podstawka!&tagEvent=Liga';

const tool = (board, icon) => board.page.locator(`.tool:has(.icon-${icon})`);

const ending = (name) => async (board) => {
  await board.resume(ENDINGS[name]);
  await board.move(ENDINGS[name].last);
  await expect(tool(board, 'study')).toBeVisible();
};

/** Maps a screen's name to the function that opens it. Each function expects empty storage, and `pauseTimers`. */
export const SCREENS = {
  async lesson(board) {
    await board.open('');
    await board.awaitsMove();
  },
  async 'all lessons'(board) {
    await SCREENS.lesson(board);
    await tool(board, 'map').click();
  },
  async 'end of a lesson'(board) {
    await SCREENS.lesson(board);
    for (const move of ['1d1c', '1c1b', '3c3b']) await board.move(move).then(() => board.runTimers());
  },
  async players(board) {
    await SCREENS.lesson(board);
    await board.addPlayer('fish');
    await board.page.locator('button.seat').click();
  },
  async 'for grown-ups'(board) {
    await SCREENS.players(board);
    await board.page.locator('summary').click();
  },
  async overview(board) {
    await board.open('#play', CLUB);
    await board.page.locator('summary').click();
    await board.page.locator('.button:has(.icon-people)').click();
  },
  async settings(board) {
    await board.open();
    await board.page.locator('header button:has(.icon-globe)').click();
  },
  async 'same child'(board) {
    await board.resume({ moves: ['1d1c'] });
    await board.openForGrownUps();
    await board.restore(RELEASED.files.sun);
    await expect(board.page.locator('dialog .main')).toBeVisible();
  },
  async play(board) {
    await board.resume({ moves: ['2c2b', '1a2b'], twoPeople: false });
    await board.tap('2d');
  },
  async 'new game'(board) {
    await board.resume(LOST_GAME);
    for (const icon of ['play', 'plus']) await tool(board, icon).click();
  },
  async 'new game, unfolded'(board) {
    await SCREENS['new game'](board);
    for (const index of [0, 1]) await board.page.locator('summary').nth(index).click();
  },
  async rules(board) {
    await board.open();
    await board.page.locator('header button').first().click();
  },
  async coach(board) {
    await board.resume({ ...LOST_GAME, moves: ['2c2b'] });
    await tool(board, 'coach').click();
    await board.move('3a3b');
    await board.runTimers();
  },
  async 'taken back'(board) {
    await SCREENS.coach(board);
    await board.runTimers();
  },
  ...Object.fromEntries(Object.keys(ENDINGS).map((name) => [name, ending(name)])),
  async learn(board) {
    await board.resume(LOST_GAME);
    await board.page.locator('.tool:has(.icon-coach):not([aria-pressed])').click();
    await expect(tool(board, 'eye')).toBeVisible();
  },
  async puzzle(board) {
    await board.openPuzzle({ solved: 12 });
    await board.awaitsMove();
  },
  async 'solved puzzle'(board) {
    await board.openPuzzle({ solved: 12, found: 2 });
    await board.move(PUZZLE.solution[2]);
  },
  async 'own mistake'(board) {
    await board.open('#puzzles?v=1&variant=dobutsu&kind=mistake&moves=2c2b&played=3a3b&level=0');
    await board.awaitsMove();
  },
  async difficulty(board) {
    await SCREENS.puzzle(board);
    await tool(board, 'star').click();
    await board.page.locator('summary').click();
  },
  async sheet(board) {
    await SCREENS.difficulty(board);
    await board.page.locator('.button:has(.icon-print)').click();
    await expect(board.page.locator('.preview')).toBeVisible();
  },
  async 'lost challenge'(board) {
    await board.resume(LOST_CHALLENGE);
    await expect(tool(board, 'practise')).toBeVisible();
  },
  async course(board) {
    await board.open('#study');
    await board.page.locator('.button:has(.icon-cup)').click();
    await expect(board.page.locator('.chapters')).toBeVisible();
  },
  async practice(board) {
    await SCREENS.course(board);
    await board.page.locator('dialog .main').click();
    await expect(tool(board, 'eye')).toBeVisible();
    await board.awaitsMove();
  },
  async 'wrong answer'(board) {
    await board.open('#study?v=1&variant=zlapmylwa&moves=2c2b.1a2b&ply=1');
    await board.awaitsMove();
    await board.page.locator('.button:has(.icon-practise)').click();
    await board.move('3a3b');
    await expect(board.message).toHaveAttribute('data-mood', 'bad');
  },
  async study(board) {
    await board.open(`${STUDY}&ply=4`);
    await board.awaitsMove();
  },
  async 'side line'(board) {
    await board.open(`${STUDY}&ply=9`);
    await board.awaitsMove();
  },
  async comment(board) {
    await SCREENS.study(board);
    await board.page.locator('.button:has(.icon-comment)').click();
  },
  async open(board) {
    await SCREENS.study(board);
    await tool(board, 'open').click();
    await board.page
      .getByRole('textbox')
      .fill('[Variant "zlapmylwa"]\n1. Gc2 *\n\n[Variant "zlapmylwa"]\n1. Cxb3 Lxa1 *');
  },
  async 'many games'(board) {
    await SCREENS.open(board);
    await board.page.locator('dialog .main').click();
    await board.page.locator('.button:has(.icon-forward)').click();
    await expect(board.page.locator('.complaint')).toBeVisible();
  },
  async 'bad record'(board) {
    await board.open('#study');
    await tool(board, 'open').click();
    await board.page.getByRole('textbox').fill('2c2b 1a2b 2d3c');
    await board.page.locator('dialog .main').click();
    await expect(board.page.locator('.complaint')).toBeVisible();
  },
  async save(board) {
    await SCREENS.study(board);
    await tool(board, 'save').click();
  },
  async editor(board) {
    await SCREENS.study(board);
    await board.page.locator('.button:has(.icon-edit)').click();
    await board.tap('2a');
  },
  async palette(board) {
    await SCREENS.editor(board);
    await board.tap('2a', '1b');
  },
};
