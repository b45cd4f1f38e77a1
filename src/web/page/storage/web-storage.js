// Reads and writes JSON values in `localStorage` and `sessionStorage`. Each value has its own key and its own version
// number, so one damaged value does not affect the others. A "name" is a key without the prefix `zlapmy-lwa.`.

/** @import { Check } from '../game/shape.js' */
import { IS_EMBEDDED, IS_FRAMED } from '../frame.js';
import { parse } from '../game/shape.js';

/**
 * One kind of stored value, such as a player or a game: the version of its format, and its validator.
 * @typedef {{ version: number, isValid: Check }} Kind
 */
/**
 * `later` means that a value comes from a newer release.
 * @typedef {'damaged' | 'later' | 'unavailable' | 'full'} StorageError
 */
/** @typedef {Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>} Area */

const PREFIX = 'zlapmy-lwa.';
/** The version of the values in the tab's cache. Raising it drops them all. */
const CACHE_VERSION = 2;

/**
 * Returns a replacement for `localStorage` or `sessionStorage` that lasts only until the page is closed or reloaded.
 * @returns {Area}
 */
function memoryArea() {
  /** @type {Record<string, string>} as in the real storage, the items are the object's only enumerable properties */
  const items = Object.create({
    getItem: (/** @type {string} */ key) => items[key] ?? null,
    setItem: (/** @type {string} */ key, /** @type {string} */ text) => void (items[key] = text),
    removeItem: (/** @type {string} */ key) => void delete items[key],
  });
  return /** @type {any} */ (items);
}

// All frames of one tab share `sessionStorage`, so each would overwrite the screens of the others.
const frameCache = IS_FRAMED ? memoryArea() : undefined;
const tabCache = () => frameCache ?? sessionStorage;
// A board in an article must not add its games and puzzles to the visitor's own.
const embeddedStorage = IS_EMBEDDED ? memoryArea() : undefined;
const lastingStorage = () => embeddedStorage ?? localStorage;

/**
 * The values in `localStorage` that this tab could not read and must not overwrite, by name. Such a value comes from a
 * newer release, or is damaged and has no backup yet.
 * @type {Map<string, { text: string, isLater: boolean }>}
 */
const unreadable = new Map();
let hasRequestedPersistence = false;

/** @type {Set<StorageError>} */
const reportedErrors = new Set();
/** @type {(errorKind: StorageError) => void} */
let onError = () => {};

/**
 * Registers the callback for storage errors.
 * @param {(errorKind: StorageError) => void} listener is called once for each kind of error, even if the error happened
 *   before the listener was registered
 */
export function watchStorage(listener) {
  onError = listener;
  reportedErrors.forEach(listener);
}

/** @param {StorageError} errorKind */
function reportOnce(errorKind) {
  if (reportedErrors.has(errorKind)) return;
  reportedErrors.add(errorKind);
  // The listener dispatches an action, but the error may occur in the middle of another action. So the call is deferred
  // until the running action has finished.
  const listener = onError;
  queueMicrotask(() => listener(errorKind));
}

/**
 * Calls `use`, which accesses storage. If the browser throws, reports the error and returns `undefined`.
 * @template T
 * @param {() => T} use
 */
function guarded(use) {
  try {
    return use();
  } catch (error) {
    reportOnce(error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'unavailable');
  }
}

/**
 * Parses the text of a stored value.
 * @param {string} text
 * @param {Kind} kind
 * @returns {{ value?: any, isLater?: boolean }} `value` is missing if the text is invalid or has another version
 */
function decode(text, { version, isValid }) {
  try {
    const { version: found, ...fields } = JSON.parse(text);
    return found === version ? { value: parse(isValid, fields) } : { isLater: found > version };
  } catch {
    // The text is not a JSON object.
    return {};
  }
}

/** @type {(name: string) => string | undefined} */
export const readText = (name) => guarded(() => lastingStorage().getItem(PREFIX + name)) ?? undefined;

/**
 * Returns the value in `localStorage` under `name`, with defaults for its missing fields. Returns `undefined` if there
 * is no usable value. A damaged value is moved to a backup key, and a value from a newer release is left as it is.
 * @param {string} name
 * @param {Kind} kind
 * @returns {any}
 */
export function read(name, kind) {
  const text = readText(name);
  if (text === undefined) return;
  const { value, isLater = false } = decode(text, kind);
  if (value) return value;
  if (isLater) reportOnce('later');
  if (isLater || !moveToBackup(name)) unreadable.set(name, { text, isLater });
}

/**
 * Stores `value` in `localStorage` with its kind's version number, and returns whether that succeeded.
 * @param {string} name
 * @param {Kind} kind
 * @param {object} value
 */
export function write(name, { version }, value) {
  const old = unreadable.get(name);
  if (old && old.text === readText(name) && (old.isLater || !moveToBackup(name))) return false;
  return writeText(name, JSON.stringify({ version, ...value }));
}

/** @type {(name: string, text: string) => boolean} */
const writeText = (name, text) => guarded(() => (lastingStorage().setItem(PREFIX + name, text), true)) ?? false;

/** @type {(name: string) => void} */
export const remove = (name) => guarded(() => lastingStorage().removeItem(PREFIX + name));

/**
 * Returns the names of this page's values in `localStorage` that match `pattern`.
 * @type {(pattern: RegExp) => string[]}
 */
export const namesMatching = (pattern) =>
  (guarded(() => Object.keys(lastingStorage())) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => pattern.test(name));

/**
 * Reports a value in `localStorage` as damaged, and moves it to the key `NAME.unread`. If that key holds an earlier
 * backup, the new key is `NAME.TIME.unread`. If the backup cannot be written, the value stays where it is.
 * @param {string} name
 * @returns {boolean} whether the key `name` is free afterwards
 */
export function moveToBackup(name) {
  reportOnce('damaged');
  const text = readText(name);
  const isTaken = readText(`${name}.unread`) !== undefined;
  if (text !== undefined && !writeText(isTaken ? `${name}.${Date.now()}.unread` : `${name}.unread`, text)) return false;
  remove(name);
  return true;
}

/**
 * Returns the value in this tab's cache under `name`, with defaults for its missing fields. Returns `undefined` if
 * there is no usable value. That is not an error, because the cache holds only what the tab shows.
 * @type {(name: string, isValid: Check) => any}
 */
export const readCached = (name, isValid) =>
  decode(guarded(() => tabCache().getItem(PREFIX + name)) ?? '', { version: CACHE_VERSION, isValid }).value;

/**
 * Stores `value` in this tab's cache. The old value is removed first, so that a failed write leaves no outdated value
 * for a reload to show.
 * @param {string} name
 * @param {object} value
 */
export function writeCached(name, value) {
  removeCached(name);
  guarded(() => tabCache().setItem(PREFIX + name, JSON.stringify({ version: CACHE_VERSION, ...value })));
}

/** @type {(name: string) => void} */
export const removeCached = (name) => guarded(() => tabCache().removeItem(PREFIX + name));

/**
 * Asks the browser not to clear this page's storage when the device is short of space. It asks once for each visit. The
 * browser may refuse, and the page can do nothing about that.
 */
export function requestPersistence() {
  if (hasRequestedPersistence || IS_FRAMED) return;
  hasRequestedPersistence = true;
  globalThis.navigator?.storage?.persist?.().catch(() => {});
}
