// A simulated browser with storage and tabs, for testing `src/web/page/storage`.
import { register } from 'node:module';
import { supersedesMatch } from '../../../src/web/page/state/play.js';
import { playerFile } from '../../../src/web/page/state/player-file.js';
import { earlierThan } from '../../../src/web/page/state/saved.js';
import { savedStudy, supersedesStudy } from '../../../src/web/page/state/study.js';
import { backupOf } from '../../../src/web/page/state/world.js';

register('./import-per-tab.js', import.meta.url);

/** An in-memory `localStorage`. As in a browser, each item is an enumerable property. */
class MemoryStorage {
  #isFull = false;

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, text) {
    if (this.#isFull) throw new DOMException('full', 'QuotaExceededError');
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }

  /** While the storage is full, every write fails. */
  setFull(isFull) {
    this.#isFull = isFull;
  }
}

let tabCount = 0;
/** The simulated time. It is later than every time in the samples of released storage. */
let now = 2_000_000_000_000;

/**
 * Starts a browser whose `localStorage` holds `items`, and returns that storage. It also replaces `Date.now` with a
 * counter, because the page orders saved games by time, and a test saves several in one millisecond.
 */
export function startBrowser(items = {}) {
  Date.now = () => now++;
  globalThis.localStorage = Object.assign(new MemoryStorage(), items);
  return localStorage;
}

/**
 * Opens a tab in the browser that was started last. The tab loads and saves its world as `src/web/page/loop.js` does.
 * `cached` is what the tab's `sessionStorage` holds.
 */
export async function openTab(cached = {}) {
  tabCount++;
  const load = (name) => import(`../../../src/web/page/storage/${name}.js?tab=${tabCount}`);
  const storage = Object.assign(
    {},
    ...(await Promise.all(['kinds', 'migration', 'persistence', 'web-storage'].map(load))),
  );
  const errors = [];
  const session = Object.assign(new MemoryStorage(), cached);
  globalThis.sessionStorage = session;
  storage.watchStorage((error) => errors.push(error));
  storage.migrate();
  const tab = {
    session,
    kinds: storage.KINDS,
    world: storage.loadWorld(() => 'zlapmylwa'),
    /** Returns the kinds of storage error that have been reported to the user. Reports arrive in a microtask. */
    errors: async () => (await null, errors),
    reload: () => openTab({ ...session }),
    /** Reads what other tabs have stored, applies each action, and saves its changes. Returns the new world. */
    dispatch(...actions) {
      globalThis.sessionStorage = session;
      storage.refreshArchives();
      for (const action of [() => ({}), ...actions]) tab.world = storage.applyAction(tab.world, action);
      return tab.world;
    },
    /** Returns the games in the list "Earlier games", the latest first. */
    earlierGames() {
      const { saved, play } = tab.dispatch();
      return earlierThan(saved.games, play.match, supersedesMatch).map(({ state }) => state);
    },
    /** Returns the studies in Study's list "Earlier games", the latest first. */
    earlierStudies() {
      const { saved, study } = tab.dispatch();
      return earlierThan(saved.studies, savedStudy(study), supersedesStudy).map(({ state }) => state);
    },
    /** Returns the text of the current player's backup file. */
    saveFile: () => playerFile(backupOf(tab.dispatch(), Date.now())),
  };
  return tab;
}
