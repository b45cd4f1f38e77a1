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

/** The page as its user sees it. */
class Board {
  constructor(page, server) {
    Object.assign(this, { page, server, message: page.locator('.message'), notice: page.locator('.notice:visible') });
  }

  /** `stored` is what the browser has kept, by part: an object, or the very text. */
  async open(address = '', stored = {}) {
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
    return this.open('', { play: { ...usual, ...game } });
  }

  place = (place) => this.page.locator(`[data-place="${place}"]`);
  button = (name) => this.page.getByRole('button', { name, exact: true }).last();
  view = (name) => this.page.getByRole('link', { name }).click();
  stored = (part) => this.page.evaluate((key) => JSON.parse(localStorage.getItem(key)), `zlapmy-lwa.${part}`);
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

  async drag(from, to) {
    await this.awaitsMove();
    await this.place(from).dragTo(this.place(to), { steps: 4 });
  }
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
  board: async ({ page, start, serve, allowed }, use, { project }) => {
    const faults = [];
    page.on('console', (entry) => ['error', 'warning'].includes(entry.type()) && faults.push(entry.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on(
      'request',
      (request) => !['127.0.0.1', ''].includes(new URL(request.url()).hostname) && faults.push(request.url()),
    );
    await use(new Board(page, await (project.name === 'site' ? serve(SITE_WITH_TABLES) : start())));
    await expect(page.getByText('Something went wrong')).toHaveCount(0);
    await page.close();
    expect(faults.filter((fault) => !allowed?.test(fault))).toEqual([]);
  },
});
