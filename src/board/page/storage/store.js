// What the browser keeps. Each part has a key and a version of its own, so damage to one spares the others.

const VERSION = 1;

/** @typedef {'damaged' | 'unavailable'} Trouble */

/** @type {Set<Trouble>} */
const troubles = new Set();
/** @type {(trouble: Trouble) => void} */
let report = () => {};

/** @param {(trouble: Trouble) => void} listener hears once of each kind, also if that came earlier */
export function watchStorage(listener) {
  report = listener;
  troubles.forEach(listener);
}

/** @param {Trouble} trouble */
function suffer(trouble) {
  if (!troubles.has(trouble)) report(trouble);
  troubles.add(trouble);
}

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return void suffer('unavailable');
  }
}

/** @template {object} T */
export class Stored {
  #key;
  #fresh;
  #isSound;
  /** @type {string | null | undefined} what this tab last read or wrote */
  #text;

  /**
   * @param {string} name
   * @param {T} fresh
   * @param {(value: any) => boolean} isSound
   */
  constructor(name, fresh, isSound) {
    this.#key = `zlapmy-lwa.${name}`;
    this.#fresh = fresh;
    this.#isSound = isSound;
    /** @type {Readonly<T>} */
    this.value = fresh;
    this.reread();
  }

  /** Takes over what another tab has stored since. */
  reread() {
    const text = withStorage((storage) => storage.getItem(this.#key));
    if (typeof text !== 'string' || text === this.#text) return;
    this.#text = text;
    try {
      const { version, ...value } = JSON.parse(text);
      if (version === VERSION && this.#isSound(value)) this.value = value;
      else this.discard();
    } catch {
      this.discard();
    }
  }

  /** @param {Partial<T>} changes */
  update(changes) {
    this.value = { ...this.value, ...changes };
    const text = JSON.stringify({ version: VERSION, ...this.value });
    withStorage((storage) => {
      storage.setItem(this.#key, text);
      this.#text = text;
    });
  }

  /** Starts afresh. What was stored is put aside, since a later release may have written it. */
  discard() {
    this.value = this.#fresh;
    withStorage((storage) => {
      const text = storage.getItem(this.#key);
      storage.removeItem(this.#key);
      storage.setItem(`${this.#key}.unread`, text ?? '');
    });
    suffer('damaged');
  }
}

/**
 * @param {unknown} value
 * @param {number} most
 */
export const isCount = (value, most = Infinity) =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= most;
