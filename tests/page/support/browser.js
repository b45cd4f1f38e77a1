// A simulated browser with storage and tabs, for testing `src/web/page/storage`.
import { register } from 'node:module';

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

/**
 * Starts a browser whose `localStorage` holds `items`, and returns that storage. It also replaces `Date.now` for the
 * test `t` with a counter, because the page orders saved games by time, and a test saves several in one millisecond.
 */
export function startBrowser(t, items = {}) {
  let now = 1_000_000;
  t.mock.method(Date, 'now', () => now++);
  globalThis.localStorage = Object.assign(new MemoryStorage(), items);
  return localStorage;
}

/**
 * Opens a tab in the browser that was started last. The tab loads and saves its world as `src/web/page/loop.js` does.
 */
export async function openTab(session = new MemoryStorage()) {
  tabCount++;
  const load = (name) => import(`../../../src/web/page/storage/${name}.js?tab=${tabCount}`);
  const modules = await Promise.all(['migration', 'persistence', 'player-file', 'web-storage'].map(load));
  const storage = Object.assign({}, ...modules);
  const errors = [];
  globalThis.sessionStorage = session;
  storage.watchStorage((error) => errors.push(error));
  storage.migrate();
  const tab = {
    /** Everything that this tab's copy of the storage modules exports. */
    storage,
    world: storage.loadWorld(),
    /** Returns the kinds of storage error that have been reported to the user. Reports arrive in a microtask. */
    errors: async () => (await null, errors),
    reload: () => openTab(session),
    /** Reads what other tabs have stored, applies each action, and saves its changes. */
    dispatch(...actions) {
      globalThis.sessionStorage = session;
      storage.clearArchiveCaches();
      tab.world = { ...tab.world, ...storage.changesFromOtherTabs(tab.world) };
      for (const action of actions) {
        const changes = action(tab.world, Date.now());
        tab.world = { ...tab.world, ...changes };
        storage.saveChanges(changes, tab.world);
      }
    },
    /** Returns the states that the list "Earlier games" offers in the view `play` or `study`, the latest first. */
    earlier(view) {
      tab.dispatch();
      const entries = storage.archiveOf(view, tab.world.player.picture).others(tab.world[view]);
      return entries.map(({ state }) => state);
    },
  };
  return tab;
}
