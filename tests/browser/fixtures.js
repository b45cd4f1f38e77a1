// What the browser tests share: the `test` function with its fixtures, and helpers that act as a user does.
import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { PICTURES } from '../../src/web/page/state/player.js';
import { KINDS } from '../../src/web/page/storage/kinds.js';
import { startBoard } from './program.js';
import { serveSite, SITE_WITH_TABLES } from './site.js';
import { CACHE } from './tables.js';

export { expect };

const program = process.env.ZLAPMY_LWA;

/** What release 0.1.0 wrote: snapshots of storage, players' files and links. */
export const RELEASED = JSON.parse(readFileSync(new URL('../data/board-storage-2.json', import.meta.url)));

/** For each way that a game can end: a game, and the `last` move that ends it in that way. */
export const ENDINGS = {
  capture: { moves: ['2c2b', '3a3b'], last: '2b2a' },
  try: { start: 'l2/2L/3/3 b - 1', last: '1b1a' },
  'no legal move': { start: 'l2/2G/L2/3 b - 1', last: '1b1a' },
  repetition: { moves: ['1d1c', '3a3b', '1c1d', '3b3a', '1d1c', '3a3b', '1c1d'], last: '3b3a' },
};

/** A puzzle that is won in two moves. */
export const PUZZLE = {
  id: 1,
  kind: 'win',
  game: { variant: 'zlapmylwa', start: '2g/e1l/E2/2L b G2C 1', moves: [] },
  solution: ['G*2b', '1a2a', '2b1b'],
  grade: 2,
  played: null,
  level: 20,
};

/** A game of Challenge in which the second player holds the win for two moves. */
export const LOST_CHALLENGE = {
  moves: '2c2b 1a2b 3d2c 3a3b 2c3b 2a1b C*1c 2b3c 1c1b'.split(' '),
  side: 'second',
  opponent: { kind: 'challenge', strength: 20 },
};

/** The storage of twelve players. Each has solved as many puzzles as there are players before them. */
export const CLUB = Object.fromEntries(
  PICTURES.map((picture, solved) => [`${picture}.player`, { picture, id: solved + 1, solved, lessons: { chick: 9 } }]),
);

/**
 * Returns the storage of a first player who has one saved game. The default game is between two people, at the start
 * position. `opponent` replaces the opponent that `twoPeople` and `level` describe.
 */
export function storedGame({ variant = 'zlapmylwa', start = 'startpos', moves = [], ...fields } = {}) {
  const { side = 'first', twoPeople = true, level = 0 } = fields;
  const opponent = fields.opponent ?? { kind: twoPeople ? 'people' : 'fixed', strength: level };
  return {
    'sun.player': { id: 1, home: 'play', lessons: {}, setup: { variant } },
    'sun.game.1-1': { savedAt: 1, state: { id: 2, game: { variant, start, moves }, side, opponent } },
  };
}

/** Returns the text that storage holds for a value of the current version. `name` is a key without its prefix. */
const storedText = (name, value) =>
  JSON.stringify({ version: KINDS[name.split('.')[1] ?? 'settings'].version, ...value });

/** Operates and inspects the board in one browser tab. */
class Board {
  constructor(page, server) {
    Object.assign(this, { page, server, message: page.locator('.message'), notice: page.locator('.notice:visible') });
  }

  /**
   * Opens the page at `address`, after filling `localStorage` from `stored`, such as `{ 'sun.player': { rung: 3 } }`.
   * An object is stored with the current version of its kind. A string is stored unchanged.
   */
  async open(address = '#play', stored = {}) {
    const texts = Object.entries(stored).map(([part, value]) => [
      `zlapmy-lwa.${part}`,
      typeof value === 'string' ? value : storedText(part, value),
    ]);
    await this.page.addInitScript((texts) => {
      if (texts.length === 0 || sessionStorage.getItem('filled')) return;
      sessionStorage.setItem('filled', 'yes');
      texts.forEach(([key, text]) => localStorage.setItem(key, text));
    }, texts);
    await this.page.goto(this.server.url + address);
  }

  /** Opens the Play view with a stored game. See `storedGame` for the fields of `game`. */
  resume(game) {
    return this.open('#play', storedGame(game));
  }

  /** Opens the Puzzles view at `PUZZLE`, after `found` plies of its solution. The player is on the ladder's rung 3. */
  openPuzzle({ solved = 0, found = 0 } = {}) {
    return this.open('#puzzles', { 'sun.player': { id: 1, rung: 3, solved }, 'sun.puzzle': { puzzle: PUZZLE, found } });
  }

  place = (place) => this.page.locator(`[data-place="${place}"]`);
  button = (name) => this.page.getByRole('button', { name, exact: true }).last();
  view = (name) => this.page.getByRole('link', { name, exact: true }).click();
  /** Returns a stored part of the page's state, such as `play`. For a part that each player has, it is the first's. */
  stored = (part) =>
    this.page.evaluate((part) => {
      const keys = [`zlapmy-lwa.${part}`, `zlapmy-lwa.sun.${part}`];
      return JSON.parse(
        [sessionStorage, localStorage].flatMap((area) => keys.flatMap((key) => area.getItem(key) ?? []))[0],
      );
    }, part);
  played = async () => (await this.stored('play')).match.game.moves;
  /** Waits until the page has received every answer that it needs from the engine. */
  settles = () => expect(this.page.locator('body[data-view]:not([data-waiting])')).toBeAttached();
  /** Runs the timers that `pauseTimers` has paused, so that the page takes its next automatic step. */
  runTimers = () => this.settles().then(() => this.page.evaluate(() => window.runTimers()));
  anotherTab = async () => new Board(await this.page.context().newPage(), this.server);
  awaitsMove = () => expect(this.page.locator('.table.listening')).toBeVisible();
  has = (place, what) => expect(this.place(place)).toHaveAccessibleName(new RegExp(`: ${what}`));

  /** Returns the names of the squares and hand slots that have the CSS class `flag`. */
  flagged(flag) {
    return this.page.locator(`.table .${flag}`).evaluateAll((all) => all.map((place) => place.dataset.place).sort());
  }

  async tap(...places) {
    await this.awaitsMove();
    for (const place of places) await this.place(place).tap();
  }

  /** Plays a move in USI notation, such as `2c2b`, with two taps. */
  async move(move) {
    await this.awaitsMove();
    const isSecond = (await this.page.locator('.table').getAttribute('data-turn')) === 'second';
    await this.tap((isSecond ? move.toLowerCase() : move).slice(0, 2), move.slice(2, 4));
  }

  /** Chooses a language, such as `Polski`, in the settings. The steps work in any language. */
  async chooseLanguage(name) {
    await this.page.locator('header button:has(.icon-globe)').click();
    await this.page.getByLabel(name).check();
    await this.page.locator('dialog .close').click();
  }

  /** Sets the language, such as `pl`, as another tab would. That also works while a dialog is open. */
  setLanguage(language) {
    return this.page.evaluate(
      ([language, version]) => {
        const settings = { version, ...JSON.parse(localStorage.getItem('zlapmy-lwa.device')), language };
        localStorage.setItem('zlapmy-lwa.device', JSON.stringify(settings));
        dispatchEvent(new Event('storage'));
      },
      [language, KINDS.settings.version],
    );
  }

  /** Opens the section "For grown-ups" of the players dialog. The steps work in any language. */
  async openForGrownUps() {
    await this.page.locator('button.seat').click();
    await this.page.locator('dialog summary').click();
  }

  /** Adds the player with this picture, such as `fish`, and switches to that player. */
  async addPlayer(picture) {
    await this.openForGrownUps();
    await this.page.locator('dialog [type=text]').fill('84');
    await this.page.locator(`.free button:has(.icon-${picture})`).click();
  }

  /** Chooses a player's backup file in the open section "For grown-ups". */
  restore(text) {
    return this.page
      .locator('dialog [type=file]')
      .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
  }

  /** Opens a record in Study. */
  async paste(text) {
    await this.button('Open').click();
    await this.page.getByRole('textbox').fill(text);
    await this.button('Open').click();
  }

  async drag(from, to) {
    await this.awaitsMove();
    await this.place(from).dragTo(this.place(to), { steps: 4 });
  }
}

/**
 * Runs in the page. The page ignores the second tap of a double tap, and a test taps faster than any person. This
 * function therefore adds a second to the events' timestamps for each tap, except while `window.isDoubleTap` is set.
 */
export function slowTaps() {
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
  let taps = 0;
  addEventListener('pointerdown', () => (taps += window.isDoubleTap ? 0 : 1), { capture: true });
  // The browser sends a `click` shortly after a touch, unless the page cancels the touch. `tapHasEnded` waits for
  // either.
  let clicked = Promise.resolve();
  addEventListener(
    'touchstart',
    (touch) => {
      clicked = new Promise((resolve) => {
        addEventListener('click', resolve, { capture: true, once: true });
        setTimeout(() => touch.defaultPrevented && resolve());
        setTimeout(resolve, 399);
      });
    },
    { capture: true },
  );
  window.tapHasEnded = () => clicked;
  Object.defineProperty(Event.prototype, 'timeStamp', {
    get() {
      return get.call(this) + 1000 * taps;
    },
  });
}

/**
 * Runs in the page. Pauses every timer of 400 ms or more, such as the delay before the computer's move, so that the
 * screen changes only when the test calls `window.runTimers`. The timeouts that detect a silent engine keep running.
 */
export function pauseTimers() {
  const WATCHDOGS_MS = [2000, 3000, 30_000];
  const { setTimeout: set, clearTimeout: clear } = window;
  const held = new Map();
  window.setTimeout = (run, ms, ...args) => {
    if (!(ms >= 400) || WATCHDOGS_MS.includes(ms)) return set(run, ms, ...args);
    const id = set(() => {});
    held.set(id, () => run(...args));
    return id;
  };
  window.clearTimeout = (id) => held.delete(id) || clear(id);
  window.runTimers = () => [...held].forEach(([id, run]) => held.delete(id) && run());
}

/**
 * Taps a point with real touch events, and taps it again after each of `pauses`. The pauses are in milliseconds, and
 * are simulated through the events' timestamps. `between` is called between the first tap and the second.
 */
export async function tapAt(page, { x, y }, pauses = [], between = () => {}) {
  page.touch ??= await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  for (const [index, pause] of [0, ...pauses].entries()) {
    if (index === 1) await between();
    if (index === 1) await page.evaluate(() => (window.isDoubleTap = true));
    timestamp += pause / 1000;
    await Promise.all([
      page.touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }], timestamp }),
      page.touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp }),
    ]);
  }
  if (pauses.length > 0) await page.evaluate(() => (window.isDoubleTap = false));
}

/** Runs in the page. Makes the page transparent, so that the browser lays it out and animates it but paints nothing. */
function skipPainting() {
  addEventListener('DOMContentLoaded', () => (document.documentElement.style.opacity = 0));
}

export const test = base.extend({
  /** A function that starts `zlapmy-lwa board`. The server is stopped when the test ends. */
  // eslint-disable-next-line no-empty-pattern
  start: async ({}, use) => {
    const servers = [];
    await use(async (args, cache = CACHE) => {
      servers.push(await startBoard(program, cache, args));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  /** A function that starts a web server for the site in a folder. The server is stopped when the test ends. */
  // eslint-disable-next-line no-empty-pattern
  serve: async ({}, use) => {
    const hosts = [];
    await use(async (folder) => {
      hosts.push(await serveSite(folder));
      return hosts.at(-1);
    });
    await Promise.all(hosts.map((host) => host.stop()));
  },

  /** A regular expression for the console errors that a test expects. */
  allowed: [undefined, { option: true }],

  /** Whether the test looks at pixels. Other headless tests skip painting, which is slow without a graphics card. */
  needsPainting: [false, { option: true }],

  /**
   * A `Board`, served by the program or, in the project `site`, by the static site. The test fails if the page logs an
   * error or a warning that `allowed` does not match, or sends a request to another host.
   */
  board: async ({ page, context, start, serve, allowed, needsPainting, headless }, use, { project }) => {
    const faults = [];
    await context.addInitScript(slowTaps);
    if (headless && !needsPainting) await context.addInitScript(skipPainting);
    context.on('console', (entry) => ['error', 'warning'].includes(entry.type()) && faults.push(entry.text()));
    context.on('weberror', (thrown) => faults.push(thrown.error().stack));
    context.on(
      'request',
      (request) => !['127.0.0.1', ''].includes(new URL(request.url()).hostname) && faults.push(request.url()),
    );
    await use(new Board(page, await (project.name === 'site' ? serve(SITE_WITH_TABLES) : start())));
    await expect(page.getByText('Something went wrong')).toHaveCount(0);
    await page.close();
    expect(faults.filter((fault) => !allowed?.test(fault))).toEqual([]);
  },
});
