// The states of one view that the browser keeps, from all its tabs.
//
// Each stands under a key of its own, which only the tab that made it writes to, and only with a state that holds all of
// the last. Any other state goes under a new key. So neither a new game, nor an undo, nor another tab overwrites work.

/** @import { Check } from '../game/shape.js' */
import { isCount } from '../game/shape.js';
import { namesLike, read, readText, remove, setAside, write } from './web-storage.js';

/**
 * @template State
 * @typedef {{ name: string, savedAt: number, state: State }} Entry
 */

/** Past either limit the spare versions of a game go first, and then the games that were used longest ago. */
const MAX_ENTRIES = 50;
const MAX_CHARACTERS = 1_000_000;

/** @template {object} State */
export class Shelf {
  #view;
  #isSound;
  #holds;
  #idOf;
  /** @type {Entry<State> | undefined} what this tab wrote last */
  #own;
  /** @type {Entry<State>[] | undefined} */
  #known;

  /**
   * @param {string} view
   * @param {Check} isSound
   * @param {(state: State, earlier: State) => boolean} holds whether `state` makes `earlier` needless
   * @param {(state: State) => number} idOf is the same for the versions of one game
   */
  constructor(view, isSound, holds, idOf) {
    this.#idOf = idOf;
    this.#view = view;
    this.#isSound = isSound;
    this.#holds = holds;
  }

  /** The latest first. */
  entries() {
    this.#known ??= namesLike(new RegExp(`^${this.#view}\\.\\d+-\\d+$`))
      .flatMap((name) => {
        const entry = read('localStorage', name, ({ savedAt, state }) => isCount(savedAt) && this.#isSound(state));
        return entry ? [{ ...entry, name }] : [];
      })
      .sort((one, other) => other.savedAt - one.savedAt);
    return this.#known;
  }

  /** To be called when another tab has written. */
  forgetEntries() {
    this.#known = undefined;
  }

  /**
   * The entries that have something that `current` and all the others lack.
   * @param {State} current
   */
  others(current) {
    const kept = new Set(this.entries().filter(({ state }) => !this.#holds(current, state)));
    // Of two that hold each other, the older goes.
    for (const entry of [...kept].reverse()) {
      if ([...kept].some((other) => other !== entry && this.#holds(other.state, entry.state))) kept.delete(entry);
    }
    return [...kept];
  }

  /**
   * @param {State} state
   * @returns {boolean} whether it is stored
   */
  put(state) {
    const savedAt = Math.max(Date.now(), (this.#own?.savedAt ?? 0) + 1);
    const usedName = this.#own && this.#holds(state, this.#own.state) ? this.#own.name : undefined;
    const name = usedName ?? `${this.#view}.${savedAt}-${Math.floor(Math.random() * 1e9)}`;
    if (!write('localStorage', name, { savedAt, state })) return false;
    this.#own = { name, savedAt, state };
    this.forgetEntries();
    if (!usedName) this.#tidy(this.#own);
    return true;
  }

  /** @param {Entry<State>} own */
  #tidy(own) {
    const all = [own, ...this.others(own.state)].map(({ name, state }) => ({
      name,
      id: this.#idOf(state),
      size: readText('localStorage', name)?.length ?? 0,
    }));
    /** @param {(typeof all)[number]} entry whether it is neither the latest version of its game, nor the largest */
    const isSpare = (entry) => {
      const versions = all.filter(({ id }) => id === entry.id);
      return entry !== versions[0] && entry !== versions.reduce((one, other) => (other.size > one.size ? other : one));
    };
    const kept = new Set();
    let characters = 0;
    for (const { name, size } of [...all.filter((entry) => !isSpare(entry)), ...all.filter(isSpare)]) {
      characters += size;
      // However large they are, the game that has just been replaced stays beside the new one.
      if (kept.size < 2 || (kept.size < MAX_ENTRIES && characters <= MAX_CHARACTERS)) kept.add(name);
    }
    for (const { name } of this.entries()) if (!kept.has(name)) remove('localStorage', name);
    this.forgetEntries();
  }

  /**
   * Takes a `state` off the shelf that the engine has refused.
   * @param {State} state
   */
  discard(state) {
    setAside(this.#view, JSON.stringify(state));
    for (const entry of this.entries()) if (this.#holds(entry.state, state)) remove('localStorage', entry.name);
    this.#own = undefined;
    this.forgetEntries();
  }
}
