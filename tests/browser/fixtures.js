import { test as base, expect } from '@playwright/test';
import { startBoard } from './program.js';
import { serveSite, SITE_WITH_TABLES } from './site.js';
import { CACHE } from './tables.js';

export { expect };

const program = process.env.ZLAPMY_LWA;

/** Games that are one move from each ending. */
export const ENDINGS = {
  capture: { moves: ['2c2b', '3a3b'], last: '2b2a' },
  try: { start: 'l2/2L/3/3 b - 1', last: '1b1a' },
  'no legal move': { start: 'l2/2G/L2/3 b - 1', last: '1b1a' },
  repetition: { moves: ['1d1c', '3a3b', '1c1d', '3b3a', '1d1c', '3a3b', '1c1d'], last: '3b3a' },
};

/** A win in two moves, as version 1 of the storage has it. */
export const PUZZLE = {
  variant: 'zlapmylwa',
  start: '2g/e1l/E2/2L b G2C 1',
  moves: [],
  solution: ['G*2b', '1a2a', '2b1b'],
  isSpoilt: false,
};

/** The page as its user sees it. */
class Board {
  constructor(page, server) {
    Object.assign(this, { page, server, message: page.locator('.message'), notice: page.locator('.notice:visible') });
  }

  /** `stored` is what the browser has kept, by part: an object of version 1, or the very text. */
  async open(address = '#play', stored = {}) {
    const texts = Object.entries(stored).map(([part, value]) => [
      `zlapmy-lwa.${part}`,
      typeof value === 'string' ? value : JSON.stringify({ version: 1, ...value }),
    ]);
    await this.page.addInitScript((texts) => {
      if (texts.length === 0 || sessionStorage.getItem('filled')) return;
      sessionStorage.setItem('filled', 'yes');
      texts.forEach(([key, text]) => localStorage.setItem(key, text));
    }, texts);
    await this.page.goto(this.server.url + address);
  }

  /** Opens Play on a game between two people, unless told otherwise. */
  resume(game) {
    const usual = { variant: 'zlapmylwa', start: 'startpos', moves: [], side: 'first', twoPeople: true, level: 0 };
    return this.open('#play', { play: { ...usual, ...game } });
  }

  place = (place) => this.page.locator(`[data-place="${place}"]`);
  button = (name) => this.page.getByRole('button', { name, exact: true }).last();
  view = (name) => this.page.getByRole('link', { name, exact: true }).click();
  /** A part of the world as this tab has stored it, for the first player where it is a player's own. */
  stored = (part) =>
    this.page.evaluate((part) => {
      const keys = [`zlapmy-lwa.${part}`, `zlapmy-lwa.sun.${part}`];
      return JSON.parse(
        [sessionStorage, localStorage].flatMap((area) => keys.flatMap((key) => area.getItem(key) ?? []))[0],
      );
    }, part);
  played = async () => (await this.stored('play')).match.game.moves;
  settles = () => expect(this.page.locator('body[data-view]:not([data-waiting])')).toBeAttached();
  anotherTab = async () => new Board(await this.page.context().newPage(), this.server);
  awaitsMove = () => expect(this.page.locator('.table.listening')).toBeVisible();
  has = (place, what) => expect(this.place(place)).toHaveAccessibleName(new RegExp(`: ${what}`));

  flagged(flag) {
    return this.page.locator(`.table .${flag}`).evaluateAll((all) => all.map((place) => place.dataset.place).sort());
  }

  async tap(...places) {
    await this.awaitsMove();
    for (const place of places) await this.place(place).tap();
  }

  /** By touch, in USI's notation. */
  async move(move) {
    await this.awaitsMove();
    const isSecond = (await this.page.locator('.table').getAttribute('data-turn')) === 'second';
    await this.tap((isSecond ? move.toLowerCase() : move).slice(0, 2), move.slice(2, 4));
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

/** Runs in the page. A test taps faster than any person, so a second is made to pass before each tap. */
export function slowTaps() {
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp');
  let taps = 0;
  addEventListener('pointerdown', () => (taps += window.isDoubleTap ? 0 : 1), { capture: true });
  // A touch's click follows it a moment later, unless the page has prevented the touch.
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

/** Runs in the page. What would happen by itself after a pause waits for `passTime`, so that the screen stands still. */
export function holdTime() {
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
  window.passTime = () => [...held].forEach(([id, run]) => held.delete(id) && run());
}

/** Touches a point as a finger does, with these pauses in milliseconds before further taps. `between` runs after the first. */
export async function drum(page, { x, y }, pauses = [], between = () => {}) {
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

export const test = base.extend({
  /** Starts a server for this test alone. */
  // eslint-disable-next-line no-empty-pattern
  start: async ({}, use) => {
    const servers = [];
    await use(async (args, cache = CACHE) => {
      servers.push(await startBoard(program, cache, args));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  /** Serves a site for this test alone. */
  // eslint-disable-next-line no-empty-pattern
  serve: async ({}, use) => {
    const hosts = [];
    await use(async (folder) => {
      hosts.push(await serveSite(folder));
      return hosts.at(-1);
    });
    await Promise.all(hosts.map((host) => host.stop()));
  },

  /** The errors on the console that a test expects. */
  allowed: [undefined, { option: true }],

  /** A test fails on any other, and on any request to another host. */
  board: async ({ page, context, start, serve, allowed }, use, { project }) => {
    const faults = [];
    await context.addInitScript(slowTaps);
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
