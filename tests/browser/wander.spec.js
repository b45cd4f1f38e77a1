// Simulates users who act at random: taps, double taps, keys, reloads, Back, a change of language, a second tab, a lost
// engine, whole games with Undo after their end, promoted variations, practice, and players who are added, removed,
// saved and restored. After each step, the screen must agree with the storage, and `Ledger` checks the storage.
//
// ZLAPMY_LWA_TEST_SCALE multiplies the number of visits. A visit's seed is the number in its title, so to repeat visit
// 90 alone, set the scale to at least 23 and run: npm test -- --grep "random visit 90 "
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { tapAt, expect, pauseTimers, test } from './fixtures.js';
import { Ledger, movesTo } from './ledger.js';
import { CACHE } from './tables.js';
import { startJudge, TEXTS } from './visits.js';
import { seeded, TEST_SCALE } from '../page/support/random.js';

const STEPS = 200;
const VISITS = 4 * TEST_SCALE;

test.use({ allowed: /engine has stopped/, reducedMotion: 'reduce' });

/**
 * Runs in the page. Defines `look` (describes the screen and the storage), `aim` (locates a control), `loseEngine`, and
 * `user`, whose functions act on the page without a round trip for each click.
 */
function instrument() {
  const engines = [];
  for (const name of ['WebSocket', 'Worker']) {
    window[name] = class extends window[name] {
      constructor(...args) {
        super(...args);
        engines.push(this);
      }
    };
  }
  window.loseEngine = () =>
    engines
      .splice(0)
      .forEach((engine) => (engine.close ? engine.close() : engine.dispatchEvent(new ErrorEvent('error'))));

  const all = (selector) => [...(document.querySelector('dialog') ?? document).querySelectorAll(selector)];
  const isAway = () => document.querySelector('.notice:not(:has(button))') !== null;
  const stored = (storage) =>
    Object.entries(storage)
      .filter(([key]) => key !== 'written')
      .map(([key, text]) => [key.replace('zlapmy-lwa.', ''), JSON.parse(text)]);
  const settle = async () => {
    await window.tapHasEnded();
    do await new Promise((resolve) => setTimeout(resolve, 1));
    while (!document.querySelector('main') || (document.body.hasAttribute('data-waiting') && !isAway()));
  };
  window.look = async () => {
    await settle();
    const parts = [...document.querySelectorAll('header, main > :not([aria-live]), dialog')];
    const controls = parts.flatMap((part) => [...part.querySelectorAll('button, input, textarea')]);
    const { picture } = JSON.parse(sessionStorage.getItem('zlapmy-lwa.who'));
    const focus = document.activeElement.getBoundingClientRect();
    return {
      view: document.body.dataset.view,
      isAway: isAway(),
      language: document.documentElement.lang,
      pieces: [...document.querySelectorAll('[data-place]:not(.empty)')].map((place) => [
        place.dataset.place,
        place.ariaLabel,
      ]),
      // The list of earlier games is left out, because another tab may add to it at any time.
      screen: [
        ...parts.map((part) => part.textContent.replace(/(Earlier games|Wcześniejsze partie|これまでの ゲーム).*/, '')),
        ...controls
          .filter((it) => !it.closest('.earlier'))
          .map((it) => [it.className, it.ariaLabel, it.ariaDisabled, it.checked, it.value].join()),
      ],
      isFocusVisible: document.activeElement.matches(':focus-visible') && focus.bottom > 0 && focus.top < innerHeight,
      own: Object.fromEntries(
        stored(sessionStorage)
          .filter(([key]) => !key.endsWith('undo'))
          .map(([key, value]) => [key.replace(`${picture}.`, ''), value]),
      ),
      picture,
      shared: Object.fromEntries(stored(localStorage)),
      canGoBack: navigation.currentEntry.index > (history.state?.role === 'spent' ? 1 : 0),
      hasText: all('textarea').length > 0,
      hasFailed: /Something went wrong|Coś poszło nie tak|エラーが起き/.test(document.body.textContent),
    };
  };
  window.aim = async (selector, share) => {
    await window.tapHasEnded();
    const found = all(selector);
    const control = found[Math.floor(share * found.length)];
    control?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const box = control?.getBoundingClientRect();
    return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };

  /**
   * Clicks one of the controls that match `selector`. `share` chooses it, from 0 for the first up to 1 for the last.
   */
  const click = async (selector, share = 0) => {
    const found = all(selector);
    found[Math.floor(share * found.length)]?.click();
    await settle();
    return found.length > 0;
  };
  const OWN = ['first', 'second']
    .map((side) => `.listening[data-turn=${side}] :not(.empty):has(> .tile.${side})`)
    .join();
  const move = async (piece, square) => {
    if (await click(OWN, piece)) return click('.reachable', square);
    window.runTimers();
    await settle();
  };
  const closeDialog = () => click('dialog .close');
  const openForGrownUps = async () => {
    while (await closeDialog());
    await click('button.seat');
    await click('summary');
  };
  const answerSum = () => Object.assign(all('[type=text]')[0], { value: '84' }).dispatchEvent(new Event('input'));
  const blobs = [];
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => (blobs.push(blob), createObjectURL(blob));
  // The test takes a saved file from `blobs`, so the browser need not download it.
  const { click: clickLink } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) clickLink.call(this);
  };
  window.user = {
    click,
    move,
    /** Plays random moves in Play until the game has ended, or until `shares` is used up. */
    async playOn(shares) {
      while (await closeDialog());
      await click('a[href="#play"]');
      while (shares.length > 0 && all('.tool .icon-study').length === 0) {
        await click('.tool:has(.icon-again) + .tool');
        await move(shares.pop(), shares.pop());
      }
    },
    async promote(share) {
      await click('a[href="#study"]');
      if (await click('.side-line .step', share)) await click('.button:has(.icon-up)');
    },
    /** Practises the study, and answers with a random move for each pair of `shares`. */
    async practise(shares) {
      await click('a[href="#study"]');
      await click('.panel .button:has(.icon-practise)');
      while (shares.length > 0) await move(shares.pop(), shares.pop());
    },
    async choosePlayer(share, isNew) {
      await openForGrownUps();
      if (isNew) answerSum();
      await click(isNew ? '.free button' : '.players:not(.free) button', share);
      await closeDialog();
    },
    async removePlayer() {
      await openForGrownUps();
      answerSum();
      await click('.button:has(.icon-bin)');
    },
    async savePlayer() {
      await openForGrownUps();
      await click('.button:has(.icon-save)');
      await closeDialog();
      return blobs.at(-1).text();
    },
    /** Restores a player's file. If the page asks, `share` chooses the answer. Returns whether the page has asked. */
    async restorePlayer(text, share) {
      await openForGrownUps();
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'player.json'));
      Object.assign(all('[type=file]')[0], { files: transfer.files }).dispatchEvent(new Event('change'));
      while (all('.outcome:not(:empty), .complaint, .main').length === 0) await settle();
      if (all('.main').length === 0) return false;
      if (share < 0.5 || !(await click('.free button', 2 * share - 1))) await click('.main');
      return true;
    },
  };
}

const LETTERS = {
  lion: 'L',
  giraffe: 'G',
  elephant: 'E',
  chick: 'C',
  hen: '+C',
  lew: 'L',
  żyrafa: 'G',
  słoń: 'E',
  kurczak: 'C',
  kura: '+C',
  ライオン: 'L',
  きりん: 'G',
  ぞう: 'E',
  ひよこ: 'C',
  にわとり: '+C',
};

/**
 * Lists the pieces that the screen shows, such as `2bc,2dL,G*`. `piecesIn` lists an SFEN's pieces in the same format.
 */
function piecesOnScreen({ pieces }) {
  const spelled = pieces.flatMap(([place, label]) => {
    if (place.endsWith('*')) return Array(Number(/\d/.exec(label))).fill(place);
    const [, animal, side] = /: ([^,]+), ([^,]+)/.exec(label);
    return place + (/Forest|Las|もり/.test(side) ? LETTERS[animal] : LETTERS[animal].toLowerCase());
  });
  return spelled.sort().join();
}

function piecesIn(sfen) {
  const [board, , hands] = sfen.split(' ');
  const cells = board.replace(/\d/g, (gap) => '.'.repeat(gap)).match(/\+?[a-z.]/gi);
  const placed = cells.flatMap((cell, index) =>
    cell === '.' ? [] : '321'[index % 3] + 'abcd'[Math.floor(index / 3)] + cell,
  );
  const held = [...hands.matchAll(/(\d?)([a-z])/gi)].flatMap(([, count, name]) =>
    Array(Number(count || 1)).fill(`${name}*`),
  );
  return [...placed, ...held].sort().join();
}

/** Returns the position that the board should show according to the storage, or a falsy value during an animation. */
function storedBoard({ view, own: { lessons, play, puzzles, study } }, stages) {
  if (view === 'play') return !play.review && (!play.trial || play.trial.step === 'taken back') && play.match.game;
  if (view === 'lessons') {
    const { at, step } = lessons;
    return step === 'find' && at && { sfen: stages[at.stage].tasks[at.task].sfen };
  }
  if (view === 'puzzles') {
    const { puzzle, step, found } = puzzles;
    const moves = puzzle && [...puzzle.game.moves, ...puzzle.solution.slice(0, found)];
    return ['find', 'retry'].includes(step) && puzzle && { ...puzzle.game, moves };
  }
  if (study.editor) return study.editor;
  if (study.practice?.move) return false;
  return !study.request && { ...study, moves: movesTo(study.tree, study.at) };
}

for (let seed = 1; seed <= VISITS; seed++) {
  // One visit in four also runs on the site.
  test(`random visit ${seed} loses nothing`, { tag: seed % 4 === 1 ? '@site' : [] }, async ({ board, context }) => {
    test.slow();
    const { next, pick } = seeded(seed);
    await context.addInitScript(pauseTimers);
    await context.addInitScript(instrument);
    await board.open(['#lessons', '#play', '#puzzles', '#study'][seed % 4]);
    const tabs = [board];
    let { page } = board;
    const look = () => page.evaluate(() => window.look().then(JSON.stringify)).then(JSON.parse);
    let now = await look();

    const tap = async (selector, pauses) => {
      const point = await page.evaluate(([selector, share]) => window.aim(selector, share), [selector, next()]);
      if (point) await tapAt(page, point, pauses);
      return point;
    };
    const CONTROLS =
      ':is(main, dialog, aside) :is(button, summary, input:not([type=file]), .chart):not(:has(.icon-save).button)';
    const comesBack = async (detour) => {
      await detour();
      if (!now.isAway) expect((await look()).screen).toEqual(now.screen);
    };
    const user = (name, ...args) => page.evaluate(([name, args]) => window.user[name](...args), [name, args]);
    const judge = startJudge(process.env.ZLAPMY_LWA);
    const ledger = new Ledger(judge.stateOf);
    const backups = [];
    const steps = [
      [
        26,
        function move() {
          return user('move', next(), next());
        },
      ],
      [
        16,
        function tool() {
          return user('click', '.tool, dialog .main, dialog .earlier button, dialog summary', next());
        },
      ],
      [
        8,
        function anything() {
          return tap(CONTROLS);
        },
      ],
      [
        8,
        function button() {
          return user('click', '.panel .button, .step', next());
        },
      ],
      [
        4,
        function twice() {
          return tap(pick([CONTROLS, '.tool']), [100 + 200 * next()]);
        },
      ],
      [
        8,
        function wait() {
          return page.evaluate(() => window.runTimers());
        },
      ],
      [
        6,
        function view() {
          return user('click', 'nav a', next());
        },
      ],
      [
        2,
        async function playToTheEnd() {
          await user('playOn', Array.from({ length: 120 }, next));
          await ledger.check(await look(), 'the end of a game');
          if (next() < 0.6) await user('click', '.tool:has(.icon-undo)');
        },
      ],
      [
        3,
        function promote() {
          return user('promote', next());
        },
      ],
      [
        3,
        function practise() {
          return user('practise', [next(), next()]);
        },
      ],
      [
        2,
        function changePlayer() {
          return user('choosePlayer', next(), next() < 0.3);
        },
      ],
      [
        1,
        async function savePlayer() {
          backups.push({ text: await user('savePlayer'), account: ledger.copyOfAccount(now) });
        },
      ],
      [
        1,
        async function restorePlayer() {
          if (backups.length === 0) return;
          const { text, account } = pick(backups);
          const hasAsked = await user('restorePlayer', text, next());
          ledger.restore(await look(), JSON.parse(text).content.player, account, hasAsked);
          delete tabs[1]?.left;
        },
      ],
      [
        1,
        async function removePlayer() {
          if (next() < 0.5) return;
          await user('removePlayer');
          ledger.remove(now);
          delete tabs[1]?.left;
        },
      ],
      [
        4,
        async function type() {
          if (!now.hasText) await user('click', 'a[href="#study"]');
          if (!now.hasText) await user('click', '.tool:has(.icon-open), .button:has(.icon-comment)', next());
          const { hasText, own } = await look();
          if (!hasText) return;
          await page.locator('textarea').fill(own.study.dialog.name === 'open' ? pick(TEXTS) : `note ${next()}`);
          if (next() < 0.7) await user('click', 'dialog .main');
        },
      ],
      [
        3,
        async function key() {
          await page
            .locator(':is(body:not(:has(dialog)), dialog) :is(.tool, .button:not(:has(.icon-save)), .close)')
            .first()
            .focus({ timeout: 1000 })
            .catch(() => {});
          for (let tabs = Math.floor(3 * next()); tabs > 0; tabs--) await page.keyboard.press('Tab');
          if (!(await page.evaluate(() => document.activeElement.matches('button')))) return;
          await page.keyboard.press(pick(['Enter', 'Enter', 'ArrowLeft', 'Escape']));
          expect((await look()).isFocusVisible, 'the focus is visible').toBe(true);
        },
      ],
      [
        1,
        function reload() {
          return comesBack(() => page.reload());
        },
      ],
      [
        2,
        function language() {
          const set = (language) => tabs[0].setLanguage(language);
          if (next() < 0.3) return set(pick(['en', 'pl', 'ja']));
          return comesBack(async () => {
            await set(now.language === 'ja' ? 'pl' : 'ja').then(look);
            await set(now.language);
          });
        },
      ],
      [
        2,
        function back() {
          return (
            now.canGoBack &&
            page.evaluate(
              () =>
                new Promise((resolve) => {
                  let left = history.state.role === 'spent' ? 2 : 1;
                  addEventListener('popstate', () => --left === 0 && resolve());
                  setTimeout(resolve, 300);
                  history.back();
                }),
            )
          );
        },
      ],
      [
        1,
        function loseEngine() {
          return page.evaluate(() => window.loseEngine());
        },
      ],
      [
        2,
        async function otherTab() {
          if (tabs.length === 1) tabs.push(await board.anotherTab());
          if (tabs[1].page.url() === 'about:blank') await tabs[1].open(`#${now.view}`);
          // The browser passes one tab's writes to another tab in order, but with a delay. This write marks their end.
          const marker = String(next());
          await page.evaluate((marker) => localStorage.setItem('written', marker), marker);
          await tabs[1].page.waitForFunction((marker) => localStorage.getItem('written') === marker, marker, {
            polling: 5,
          });
          tabs.reverse();
          ({ page } = tabs[0]);
          await page.bringToFront();
          // The tab that comes to the front must still have its own games, exactly as it left them. That does not hold
          // after a player has been restored or removed, and `left` is deleted then.
          if (tabs[0].left) expect((await look()).own).toEqual(tabs[0].left);
          tabs[1].left = now.own;
        },
      ],
    ].flatMap(([weight, step]) => Array(weight).fill(step));

    const stages = await judge.stages();
    let compared = 0;
    try {
      await ledger.check(now, 'the start');
      for (let count = 1; count <= STEPS; count++) {
        const step = pick(steps);
        await step();
        now = await look();
        const where = `step ${count}, ${step.name}`;
        // While the engine is away, a view that was not shown before has an empty board, which cannot be compared.
        const game = !(now.isAway && now.pieces.length === 0) && storedBoard(now, stages);
        if (game) assert.equal(piecesOnScreen(now), piecesIn(game.sfen ?? (await judge.stateOf(game)).sfen), where);
        if (game) compared++;
        if (now.shared.device?.language) assert.equal(now.language, now.shared.device.language, where);
        assert.ok(!now.hasFailed, where);
        await ledger.check(now, where);
      }
    } finally {
      judge.stop();
    }
    test.info().annotations.push({ type: 'events', description: JSON.stringify(ledger.events) });
    expect(compared, 'boards that were compared').toBeGreaterThan(STEPS / 10);
  });
}

test('random visits without a browser lose nothing', async () => {
  const args = [`${import.meta.dirname}/wander-views.js`, process.env.ZLAPMY_LWA, '1', '5'];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    env: { ...process.env, ZLAPMY_LWA_CACHE: CACHE },
  });
  expect(JSON.parse(stdout).steps).toBe(5 * STEPS);
});
