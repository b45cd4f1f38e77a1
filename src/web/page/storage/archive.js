// The saved states of one view, such as a player's earlier games, collected in `localStorage` from all tabs.
//
// Each state has its own key, which only the tab that created it overwrites. The tab overwrites a state only with one
// that supersedes it, such as the same game with one more move. Any other state gets a new key. So a new game, Undo or
// another tab never overwrites a game.

/** @import { Check } from '../game/shape.js' */
import { isCount } from '../game/shape.js';
import { backUpUnusable, namesMatching, read, readText, remove, write } from './web-storage.js';

/**
 * @template State
 * @typedef {{ name: string, savedAt: number, state: State }} Entry
 */

/**
 * The limits on the size of one archive. If either limit is exceeded, the first entries to be removed are extra
 * versions of a game, such as those left by Undo. The least recently used games are removed next.
 */
const MAX_ENTRIES = 50;
const MAX_CHARACTERS = 1_000_000;

/** @template {object} State */
export class Archive {
  #prefix;
  #isValid;
  #supersedes;
  #idOf;
  /**
   * The entry that this tab wrote most recently.
   * @type {Entry<State> | undefined}
   */
  #lastWritten;
  /** @type {Entry<State>[] | undefined} */
  #cache;

  /**
   * @param {string} prefix the start of each entry's name, such as `sun.play`
   * @param {Check} isValid
   * @param {(state: State, earlier: State) => boolean} supersedes returns whether `state` can replace `earlier` without
   *   losing anything
   * @param {(state: State) => number} idOf returns an id that all versions of one game share
   */
  constructor(prefix, isValid, supersedes, idOf) {
    this.#idOf = idOf;
    this.#prefix = prefix;
    this.#isValid = isValid;
    this.#supersedes = supersedes;
  }

  /** Returns all entries, the newest first. */
  entries() {
    this.#cache ??= namesMatching(new RegExp(`^${this.#prefix}\\.\\d+-\\d+$`))
      .flatMap((name) => {
        const entry = read('localStorage', name, ({ savedAt, state }) => isCount(savedAt) && this.#isValid(state));
        return entry ? [{ ...entry, name }] : [];
      })
      .sort((one, other) => other.savedAt - one.savedAt);
    return this.#cache;
  }

  /** Makes the next call of `entries` read storage again. It must be called when another tab has written to storage. */
  clearCache() {
    this.#cache = undefined;
  }

  /**
   * Returns the entries to show in the list of earlier games. An entry is left out if `current` or another entry
   * supersedes it, for example by continuing the same game.
   * @param {State} current
   */
  others(current) {
    const kept = new Set(this.entries().filter(({ state }) => !this.#supersedes(current, state)));
    // The oldest entries are checked first, so that of two equivalent entries the newer one is kept.
    for (const entry of [...kept].reverse()) {
      if ([...kept].some((other) => other !== entry && this.#supersedes(other.state, entry.state))) kept.delete(entry);
    }
    return [...kept];
  }

  /**
   * Saves a state. If the state supersedes the entry that this tab wrote last (for example, it is the same game with
   * one more move), it overwrites that entry. Otherwise it is stored under a new key.
   * @param {State} state
   * @returns {boolean} whether the state was stored
   */
  put(state) {
    const savedAt = Math.max(Date.now(), (this.#lastWritten?.savedAt ?? 0) + 1);
    const usedName =
      this.#lastWritten && this.#supersedes(state, this.#lastWritten.state) ? this.#lastWritten.name : undefined;
    const name = usedName ?? `${this.#prefix}.${savedAt}-${Math.floor(Math.random() * 1e9)}`;
    if (!write('localStorage', name, { savedAt, state })) return false;
    this.#lastWritten = { name, savedAt, state };
    this.clearCache();
    if (!usedName) this.#prune(this.#lastWritten);
    return true;
  }

  /**
   * Removes superseded entries, and entries beyond the size limits.
   * @param {Entry<State>} latest the entry that was just added
   */
  #prune(latest) {
    const all = [latest, ...this.others(latest.state)].map(({ name, state }) => ({
      name,
      id: this.#idOf(state),
      size: readText('localStorage', name)?.length ?? 0,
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
    for (const { name } of this.entries()) if (!kept.has(name)) remove('localStorage', name);
    this.clearCache();
  }

  /**
   * Removes a state whose game the engine has rejected as illegal, and keeps a backup copy of it.
   * @param {State} state
   */
  discard(state) {
    backUpUnusable(this.#prefix, JSON.stringify(state));
    for (const entry of this.entries()) if (this.#supersedes(entry.state, state)) remove('localStorage', entry.name);
    this.#lastWritten = undefined;
    this.clearCache();
  }
}
