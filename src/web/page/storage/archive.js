// The states of one view that the browser keeps, from all its tabs.
//
// Each stands under a key of its own, which only the tab that made it writes to, and only with a state that holds all of
// the last. Any other state goes under a new key. So neither a new game, nor an undo, nor another tab overwrites work.

/** @import { Check } from '../game/shape.js' */
import { isCount } from '../game/shape.js';
import { backUpUnusable, namesMatching, read, readText, remove, write } from './web-storage.js';

/**
 * @template State
 * @typedef {{ name: string, savedAt: number, state: State }} Entry
 */

/** Past either limit the spare versions of a game go first, and then the games that were used longest ago. */
const MAX_ENTRIES = 50;
const MAX_CHARACTERS = 1_000_000;

/** @template {object} State */
export class Archive {
  #prefix;
  #isValid;
  #supersedes;
  #idOf;
  /** @type {Entry<State> | undefined} what this tab wrote last */
  #lastWritten;
  /** @type {Entry<State>[] | undefined} */
  #cache;

  /**
   * @param {string} prefix
   * @param {Check} isValid
   * @param {(state: State, earlier: State) => boolean} supersedes whether `state` makes `earlier` needless
   * @param {(state: State) => number} idOf is the same for the versions of one game
   */
  constructor(prefix, isValid, supersedes, idOf) {
    this.#idOf = idOf;
    this.#prefix = prefix;
    this.#isValid = isValid;
    this.#supersedes = supersedes;
  }

  /** The latest first. */
  entries() {
    this.#cache ??= namesMatching(new RegExp(`^${this.#prefix}\\.\\d+-\\d+$`))
      .flatMap((name) => {
        const entry = read('localStorage', name, ({ savedAt, state }) => isCount(savedAt) && this.#isValid(state));
        return entry ? [{ ...entry, name }] : [];
      })
      .sort((one, other) => other.savedAt - one.savedAt);
    return this.#cache;
  }

  /** To be called when another tab has written. */
  clearCache() {
    this.#cache = undefined;
  }

  /**
   * The entries that have something that `current` and all the others lack.
   * @param {State} current
   */
  others(current) {
    const kept = new Set(this.entries().filter(({ state }) => !this.#supersedes(current, state)));
    // Of two that hold each other, the older goes.
    for (const entry of [...kept].reverse()) {
      if ([...kept].some((other) => other !== entry && this.#supersedes(other.state, entry.state))) kept.delete(entry);
    }
    return [...kept];
  }

  /**
   * @param {State} state
   * @returns {boolean} whether it is stored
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

  /** @param {Entry<State>} latest */
  #prune(latest) {
    const all = [latest, ...this.others(latest.state)].map(({ name, state }) => ({
      name,
      id: this.#idOf(state),
      size: readText('localStorage', name)?.length ?? 0,
    }));
    /** @param {(typeof all)[number]} entry whether it is neither the latest version of its game, nor the largest */
    const isExtraVersion = (entry) => {
      const versions = all.filter(({ id }) => id === entry.id);
      return entry !== versions[0] && entry !== versions.reduce((one, other) => (other.size > one.size ? other : one));
    };
    const kept = new Set();
    let characters = 0;
    for (const { name, size } of [...all.filter((entry) => !isExtraVersion(entry)), ...all.filter(isExtraVersion)]) {
      characters += size;
      // However large they are, the game that has just been replaced stays beside the new one.
      if (kept.size < 2 || (kept.size < MAX_ENTRIES && characters <= MAX_CHARACTERS)) kept.add(name);
    }
    for (const { name } of this.entries()) if (!kept.has(name)) remove('localStorage', name);
    this.clearCache();
  }

  /**
   * Takes a `state` off the shelf that the engine has refused.
   * @param {State} state
   */
  discard(state) {
    backUpUnusable(this.#prefix, JSON.stringify(state));
    for (const entry of this.entries()) if (this.#supersedes(entry.state, state)) remove('localStorage', entry.name);
    this.#lastWritten = undefined;
    this.clearCache();
  }
}
