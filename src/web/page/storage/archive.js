// One player's saved games, or saved studies, collected in `localStorage` from all tabs.
//
// Each version of a game has its own key, which only the tab that created it overwrites. The tab overwrites a version
// only with one that supersedes it, such as the same game with one more move. Any other version gets a new key. So a
// new game, Undo or another tab never overwrites a game.

/** @import { Saved } from '../state/saved.js' */
/** @import { Kind } from './web-storage.js' */
import { earlierThan } from '../state/saved.js';
import { moveToBackup, namesMatching, read, readText, remove, write } from './web-storage.js';

/**
 * @template State
 * @typedef {Saved<State> & { name: string }} Entry
 */

/**
 * The limits on the size of one archive. If either limit is exceeded, the first entries to be removed are extra
 * versions of a game, such as those left by Undo. The least recently used games are removed next.
 */
const MAX_ENTRIES = 50;
export const MAX_CHARACTERS = 1_000_000;

/** @type {<Item extends { savedAt: number }>(entries: Item[]) => Item[]} */
const newestFirst = (entries) => entries.sort((one, other) => other.savedAt - one.savedAt);

/** @template {{ id: number }} State all versions of one game have the same `id` */
export class Archive {
  #prefix;
  #kind;
  #supersedes;
  #includes;
  /**
   * The entry that this tab wrote most recently.
   * @type {Entry<State> | undefined}
   */
  #lastWritten;
  /**
   * The result of `entries`, until storage changes.
   * @type {Entry<State>[] | undefined}
   */
  #entries;
  /**
   * Each entry with its stored text, by name. An entry is parsed again only if its text has changed.
   * @type {Map<string, { text: string | undefined, entry: Entry<State> | undefined }>}
   */
  #parsed = new Map();

  /**
   * @param {string} prefix the start of each entry's name, such as `sun.game`
   * @param {Kind} kind
   * @param {(state: State, earlier: State) => boolean} supersedes returns whether `state` can replace `earlier` without
   *   losing anything
   * @param {(state: State, part: State) => boolean} includes returns whether `state` has the start position and all the
   *   moves of `part`
   */
  constructor(prefix, kind, supersedes, includes) {
    this.#prefix = prefix;
    this.#kind = kind;
    this.#supersedes = supersedes;
    this.#includes = includes;
  }

  /** Returns all entries, the newest first. */
  entries() {
    if (this.#entries) return this.#entries;
    const names = namesMatching(new RegExp(`^${this.#prefix}\\.\\d+-\\d+$`));
    this.#parsed = new Map(names.map((name) => [name, this.#parse(name)]));
    this.#entries = newestFirst([...this.#parsed.values()].flatMap(({ entry }) => entry ?? []));
    return this.#entries;
  }

  /** @param {string} name */
  #parse(name) {
    const [text, known] = [readText(name), this.#parsed.get(name)];
    if (known && known.text === text) return known;
    const saved = read(name, this.#kind);
    return { text, entry: saved && { ...saved, name } };
  }

  /** Makes the next call of `entries` read storage again. It must be called when another tab has written to storage. */
  refresh() {
    this.#entries = undefined;
  }

  /**
   * Returns whether an entry already holds everything that `state` holds.
   * @param {State} state
   */
  has(state) {
    return this.entries().some((entry) => this.#supersedes(entry.state, state));
  }

  /**
   * Stores a version with its own time of saving, and removes nothing.
   * @param {Saved<State>} saved
   * @param {string} name the entry's name. The default is a new name.
   * @returns {Entry<State> | undefined} `undefined` if the version could not be stored
   */
  add({ savedAt, state }, name = `${this.#prefix}.${savedAt}-${Math.floor(Math.random() * 1e9)}`) {
    if (!write(name, this.#kind, { savedAt, state })) return;
    const entry = { savedAt, state, name };
    this.#parsed.set(name, { text: readText(name), entry });
    this.#entries &&= newestFirst([entry, ...this.#entries.filter((other) => other.name !== name)]);
    return entry;
  }

  /**
   * Saves a state as the newest entry. If the state supersedes the entry that this tab wrote last (for example, it is
   * the same game with one more move), it overwrites that entry. Otherwise it is stored under a new key.
   * @param {State} state
   * @returns {boolean} whether the state was stored
   */
  put(state) {
    const savedAt = Math.max(Date.now(), (this.entries()[0]?.savedAt ?? 0) + 1);
    const usedName =
      this.#lastWritten && this.#supersedes(state, this.#lastWritten.state) ? this.#lastWritten.name : undefined;
    const entry = this.add({ savedAt, state }, usedName);
    if (!entry) return false;
    this.#lastWritten = entry;
    if (!usedName) this.#prune(entry);
    return true;
  }

  /**
   * Removes superseded entries, and entries beyond the size limits.
   * @param {Entry<State>} latest the entry that was just added
   */
  #prune(latest) {
    this.refresh();
    const all = [latest, ...earlierThan(this.entries(), latest.state, this.#supersedes)].map(({ name, state }) => ({
      name,
      id: state.id,
      size: readText(name)?.length ?? 0,
    }));
    /**
     * Returns whether an entry is neither the newest nor the largest version of its game.
     * @param {(typeof all)[number]} entry
     */
    const isExtraVersion = (entry) => {
      const versions = all.filter(({ id }) => id === entry.id);
      return entry !== versions[0] && entry !== versions.reduce((one, other) => (other.size > one.size ? other : one));
    };
    const kept = new Set();
    let characters = 0;
    for (const { name, size } of [...all.filter((entry) => !isExtraVersion(entry)), ...all.filter(isExtraVersion)]) {
      characters += size;
      // The first two entries are kept whatever their size: the new game, and the game that it has just replaced.
      if (kept.size < 2 || (kept.size < MAX_ENTRIES && characters <= MAX_CHARACTERS)) kept.add(name);
    }
    for (const { name } of this.entries()) if (!kept.has(name)) remove(name);
    this.refresh();
  }

  /**
   * Moves to backup keys the entries that include `state`, whose game the engine has rejected as illegal.
   * @param {State} state
   */
  discard(state) {
    for (const entry of this.entries()) if (this.#includes(entry.state, state)) moveToBackup(entry.name);
    this.#lastWritten = undefined;
    this.refresh();
  }
}
