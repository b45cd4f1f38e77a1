import { ENDINGS, expect, test } from './fixtures.js';

test('a tap shows where an animal may go, and the computer answers a move', { tag: '@site' }, async ({ board }) => {
  await board.open();
  await board.tap('2d');
  expect(await board.flagged('reachable')).toEqual(['1c', '3c']);
  await board.tap('2d');
  expect(await board.flagged('reachable')).toEqual([]);
  await board.move('1d1c');
  await board.has('1c', 'giraffe, Forest');
  await expect.poll(async () => (await board.played()).length).toBe(2);
  await expect(board.message).toContainText('Your turn.');
  await board.button('Undo').tap();
  await board.has('1d', 'giraffe, Forest');
  await board.has('2b', 'chick, Sky');
});

test(
  'the mouse drags an animal, also from the hand, and one dropped elsewhere goes back',
  { tag: '@site' },
  async ({ board }) => {
    await board.resume();
    await board.drag('2c', '1b');
    await expect(board.message).toHaveText('The chick cannot go there. It moves one square forward.');
    await expect(board.page.locator('.dragged')).toHaveCount(0);
    await board.drag('2c', '2b');
    await board.has('C*', '1');
    await board.drag('1a', '2b');
    await board.has('c*', '1');
    await board.drag('C*', '2c');
    await board.has('2c', 'chick, Forest');
    await board.has('C*', '0');
  },
);

test('a refusal goes once an animal is picked up', async ({ board }) => {
  await board.open();
  await board.tap('2a');
  await expect(board.message).toHaveText('That animal is not yours.');
  await board.tap('2d');
  await expect(board.message).toContainText('Your turn.');
});

test('a tool that is tapped while a move is on its way to the engine still acts', async ({ board, page }) => {
  await board.resume();
  await board.tap('2c');
  await page.evaluate(async () => {
    document.querySelector('[data-place="2b"]').click();
    // Running only microtasks lets the page send the move, while the engine's reply cannot arrive yet.
    for (let turn = 0; turn < 20; turn++) await null;
    for (const tool of document.querySelectorAll('.tool')) if (/Coach|New game/.test(tool.textContent)) tool.click();
  });
  await expect(page.getByRole('dialog')).toBeVisible();
  expect((await board.stored('device')).coach).toBe(true);
});

test('a finger drags an animal', async ({ board, context, page }) => {
  await board.resume();
  await board.awaitsMove();
  const screen = await context.newCDPSession(page);
  const over = async (place) =>
    board
      .place(place)
      .boundingBox()
      .then(({ x, y }) => [{ x: x + 40, y: y + 40 }]);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: await over('1d') });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: await over('1c') });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await board.has('1c', 'giraffe, Forest');
});

test('a thumb that rests on the screen is in the way of no tap', async ({ board, context, page }) => {
  await board.resume();
  await board.awaitsMove();
  const screen = await context.newCDPSession(page);
  const [thumb, { x, y }] = [{ x: 5, y: 300, id: 0 }, await board.place('1d').boundingBox()];
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb] });
  await screen.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [thumb, { x: x + 9, y: y + 9, id: 1 }],
  });
  await expect(board.place('1d')).toHaveAttribute('aria-pressed', 'true');
});

test('the keyboard alone plays a move and takes it back', async ({ board, page }) => {
  await board.resume();
  await board.awaitsMove();
  const tabTo = async (control) => {
    while (!(await control.evaluate((element) => element === document.activeElement))) await page.keyboard.press('Tab');
  };
  await tabTo(board.place('3a'));
  for (const key of ['ArrowRight', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(board.place('2b')).toHaveAccessibleName('2b: chick, Sky, you can go here');
  await page.keyboard.press('Escape');
  expect(await board.flagged('selected')).toEqual([]);
  for (const key of ['Space', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await board.has('2b', 'chick, Forest');
  await tabTo(board.button('Undo'));
  await page.keyboard.press('Enter');
  await board.has('2b', 'chick, Sky');
  await expect(board.button('Undo')).toBeFocused();
});

for (const [variant, reachable] of [
  ['zlapmylwa', ['1c', '3c']],
  ['dobutsu', ['1c', '2c', '3c']],
]) {
  test(`a cross marks where the lion would be caught, under ${variant}`, async ({ board }) => {
    await board.resume({ variant, start: 'gle/1c1/3/ELG b C 1' });
    await board.tap('2d');
    expect([await board.flagged('danger'), await board.flagged('reachable')]).toEqual([['2c'], reachable]);
    await board.tap('2c');
    await expect(board.message).toContainText(variant === 'dobutsu' ? 'Sky to move' : 'it could be caught there');
  });
}

for (const [ending, text, pins] of [
  ['capture', "Forest wins! Sky's lion has been caught.", ['crown', 'net']],
  ['try', "Forest wins! Forest's lion is safe on the far row.", ['crown', 'flag']],
  ['no legal move', 'Forest wins! Sky has no move left.', ['crown', 'lock']],
  ['repetition', 'It is a draw. The same position has come up three times.', ['again']],
]) {
  test(`words and pictures tell of an ending by ${ending}`, async ({ board, page }) => {
    await board.resume(ENDINGS[ending]);
    await board.move(ENDINGS[ending].last);
    await expect(board.message).toHaveText(text);
    for (const pin of pins) await expect(page.locator(`.pin-${pin}`).first()).toBeVisible();
  });
}

test('an ending against the computer says who has no move left', async ({ board }) => {
  const game = { start: ENDINGS['no legal move'].start, moves: [ENDINGS['no legal move'].last], twoPeople: false };
  await board.resume({ ...game, side: 'second' });
  await expect(board.message).toHaveText('The computer wins. You have no move left.');
});

test('a hint shows the animal, and then the square', async ({ board, page }) => {
  await board.resume({ moves: ['2c2b', '3a3b'] });
  await board.awaitsMove();
  await board.button('Hint').tap();
  await expect(board.message).toHaveText("You can catch your opponent's lion! Look at your chick.");
  expect(await board.flagged('hinted')).toEqual(['2b']);
  await expect(page.locator('.arrow')).toHaveCount(0);
  await board.button('Hint').tap();
  await expect(page.locator('.arrow')).toHaveCount(1);
});

test('the coach plays out what a mistake allows, and offers another try', { tag: '@site' }, async ({ board }) => {
  await board.resume({ moves: ['2c2b'], side: 'second', twoPeople: false });
  await board.button('Coach').tap();
  await board.move('3a3b');
  await expect(board.message).toHaveText("Now your opponent's chick can catch your lion.");
  await board.has('2a', 'hen, Forest');
  await board.button('Try again').tap();
  await board.has('3a', 'giraffe, Sky');
  await board.move('3a3b');
  await expect(board.page.locator('.cross')).toBeVisible();
  await board.move('1a2b');
  await expect.poll(async () => (await board.played()).length).toBe(3);
  await board.awaitsMove();
  await board.button('Undo').press('Enter');
  await board.move('3a3b');
  await board.button('Play on').tap();
  await expect(board.message).toHaveText('The computer wins. The computer has caught your lion.');
});

test('after the game a mistake is tried again, and any good move will do', { tag: '@site' }, async ({ board }) => {
  await board.resume({ moves: ['2c2b', '3a3b', '2b2a+'], side: 'second', twoPeople: false });
  await board.button('Learn').tap();
  await expect(board.message).toContainText("You moved your giraffe. Now your opponent's chick can catch your lion.");
  await board.move('3a3b');
  await expect(board.message).toHaveText("Now your opponent's chick can catch your lion.");
  await board.move('2a1b');
  await expect(board.message).toHaveText(
    'That is better than before. There is a better move, but it is hard to see why.',
  );
  await board.button('Solution').tap();
  await expect(board.message).toContainText("Better: catch your opponent's chick");
  await board.button('Done').tap();
  await expect(board.message).toContainText('The computer wins.');
  await board.button('Study').press('Enter');
  await expect(board.page.locator('.move-list .blunder')).toHaveText('2. giraffe 3b??');
});

test('a new game takes an opponent, a side, the rules and a handicap', { tag: '@site' }, async ({ board, page }) => {
  await board.open();
  await board.button('New game').tap();
  await page.getByLabel('Perfect').check();
  await page.getByLabel('Sky moves second').check();
  await page.getByText('More').click();
  await expect(page.getByRole('slider')).toHaveValue('20');
  await page.getByRole('slider').fill('7');
  await expect(page.getByLabel('Clever')).toBeChecked();
  await page.getByLabel('Japanese').check();
  await page.getByRole('checkbox', { name: 'giraffe' }).check();
  await board.button('Start').tap();
  await expect(board.message).toContainText('Your turn.');
  await expect
    .poll(() => board.stored('play'))
    .toMatchObject({
      match: {
        game: { variant: 'dobutsu', start: 'gle/1c1/1C1/EL1 b - 1', moves: [expect.any(String)] },
        side: 'second',
        opponent: { kind: 'fixed', strength: 7 },
        leftOut: 1,
      },
    });
  await expect(page.locator('.captions')).toHaveText('Japanese rules');
  await expect(page.locator('.square').first()).toHaveAttribute('data-place', '1d');
});

test('a card that is ticked already sets its level again', async ({ board, page }) => {
  await board.open();
  await board.button('New game').tap();
  await page.getByText('More').click();
  await page.getByRole('slider').fill('19');
  await page.getByLabel('Strong').tap();
  await expect(page.getByRole('slider')).toHaveValue('10');
});

test('after a game one tap starts the next, and the last can be had back', async ({ board }) => {
  const moves = ['2c2b', '3a3b', '2b2a+'];
  await board.resume({ variant: 'dobutsu', moves, side: 'second', twoPeople: false, level: 7 });
  await board.button('Play again').tap();
  await expect(board.message).toContainText('Your turn.');
  expect((await board.stored('play')).match).toMatchObject({
    game: { variant: 'dobutsu' },
    side: 'second',
    opponent: { strength: 7 },
  });
  await board.button('Last game').tap();
  expect(await board.played()).toEqual(moves);
});

test('a move that misses the lion and loses its own shows both captures', async ({ board, page }) => {
  await board.resume({ moves: ['1d1c', '3a3b', '1c1d', '2a1b', '1d1c', '2b2c'], variant: 'dobutsu' });
  await board.button('Coach').tap();
  await board.move('1c1d');
  await expect(page.locator('[data-imagined] [data-place="2d"] .pin-net')).toBeVisible();
  await expect(page.locator('.arrow.advice')).toHaveAttribute('data-move', '1c1b');
  await expect(board.message).toHaveText('That move is taken back. Try another one.');
});

test('the coach stops a mistake that would end the game at once, and lets a winning move pass', async ({ board }) => {
  // The elephant's move would leave the opponent's lion safe on the far rank.
  await board.resume({ variant: 'dobutsu', start: '3/L2/1E1/l2 b - 1', twoPeople: false });
  await board.button('Coach').tap();
  await board.move('2c1b');
  await expect(board.button('Play on')).toBeVisible();
  expect(await board.played()).toEqual([]);
  await board.button('Try again').tap();
  await board.move('2c3d');
  await expect(board.message).toContainText('You win!');
});

test('a threatened try gets a warning and an arrow', async ({ board, page }) => {
  await board.resume({ start: '3/3/l2/2L b G 1', twoPeople: false });
  await expect(board.message).toContainText('is about to reach your home row!');
  await expect(page.locator('.arrow.loss')).toHaveAttribute('data-move', '3c3d');
});

test('hints alone win a whole game as the second player', async ({ board }) => {
  await board.resume({ side: 'second', twoPeople: false });
  for (;;) {
    await expect(board.message).toContainText(/Your turn|You win/);
    if ((await board.message.textContent()).includes('You win')) break;
    await board.button('Hint').tap();
    await board.button('Hint').tap();
    await board.move(await board.page.locator('[data-move]:is(.advice, :has(.advice))').getAttribute('data-move'));
    await expect(board.message).toContainText(/computer's turn|You win/);
  }
});

test(
  'a message is read in a plain voice of the system, until the sound is turned off',
  { tag: '@site' },
  async ({ board, page }) => {
    await page.addInitScript(() => {
      const voice = (voiceURI, localService = true) => ({ voiceURI, localService, lang: 'en-US', default: false });
      const voices = [
        voice('Remote', false),
        voice('Bad News'),
        voice('com.apple.eloquence.en-US.Flo'),
        voice('Samantha'),
      ];
      window.heard = [];
      window.SpeechSynthesisUtterance = class {
        constructor(text) {
          this.text = text;
        }
      };
      const speak = ({ text, voice }) => text && window.heard.push(voice.voiceURI);
      const cancel = () => window.heard.push('silence');
      Object.defineProperty(window, 'speechSynthesis', { value: { speak, cancel, getVoices: () => voices } });
    });
    const lastHeard = () => page.evaluate(() => window.heard.at(-1));
    await board.resume();
    await board.button('Sounds, and reading aloud').tap();
    await board.move('2c2b');
    await expect.poll(lastHeard).toBe('Samantha');
    await board.button('Sounds, and reading aloud').tap();
    expect(await lastHeard()).toBe('silence');
  },
);

test('a refused AudioContext leaves the game in view, and is replaced at the next tap', async ({ board, page }) => {
  await page.addInitScript(() => {
    window.contexts = new Set();
    AudioContext.prototype.resume = function () {
      window.contexts.add(this);
      return Promise.reject(new DOMException('Failed to start the audio device', 'InvalidStateError'));
    };
  });
  await board.resume();
  await board.button('Sounds, and reading aloud').tap();
  await board.move('2c2b');
  await board.has('2b', 'chick, Forest');
  expect(await page.evaluate(() => window.contexts.size)).toBeGreaterThan(1);
  await expect(board.notice).toHaveCount(0);
});

test('Play names no square until asked', async ({ board, page }) => {
  const label = () => board.place('2c').evaluate((square) => getComputedStyle(square, '::before').content);
  await board.open();
  await board.awaitsMove();
  expect(await label()).toBe('none');
  await board.button('New game').tap();
  await page.getByText('More').click();
  await page.getByLabel('Name the squares').check();
  await expect.poll(label).toBe('"2c"');
});

test.describe('in a Polish browser', () => {
  test.use({ locale: 'pl-PL' });

  test('the page and the coach speak Polish, until the switch', { tag: '@site' }, async ({ board, page }) => {
    await board.open();
    await board.tap('3d', '3c');
    await expect(board.message).toHaveText('Tak się nie da: słoń porusza się o jedno pole na ukos.');
    await board.chooseLanguage('English');
    await page.reload();
    await expect(board.message).toContainText('The elephant cannot go there.');
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  });
});

test('on an empty cache play begins at once, and the progress shows', async ({ board, page, start }, info) => {
  // The solve competes with other tests for CPU, so the wait for it has no timeout except the test's own.
  test.slow();
  board.server = await start(undefined, info.outputPath('tables'));
  await board.open();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await board.move('1d1c');
  await expect.poll(async () => (await board.played()).length).toBe(2);
  await expect(page.getByRole('progressbar')).toBeHidden({ timeout: 0 });
});

test('while a table is built, Study shows no values of the last position', async ({ board, page }) => {
  await page.routeWebSocket(/engine$/, (route) => {
    let isJapanese = false;
    route.connectToServer().onMessage((text) => {
      isJapanese ||= text.includes('"variant":"dobutsu"');
      route.send(isJapanese ? text.replace('"ready"', '"building"') : text);
    });
  });
  await board.open('#study');
  await expect(page.locator('.entry-move')).toHaveCount(4);
  await board.open('#study?v=1&variant=dobutsu&moves=1d1c');
  await expect(board.message).toContainText('still learning the game');
  await expect(page.locator('.entry-move')).toHaveCount(0);
});
