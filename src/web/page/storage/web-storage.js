// Reads and writes JSON values in `localStorage` and `sessionStorage`. Each value has its own key and its own version
// number, so one damaged value does not affect the others. A "name" is a key without the prefix `zlapmy-lwa.`.

/** @import { Check } from '../game/shape.js' */

/**
 * `localStorage` is shared by all tabs, and `sessionStorage` belongs to this tab.
 * @typedef {'localStorage' | 'sessionStorage'} Area
 */
/** @typedef {'damaged' | 'unavailable' | 'full'} StorageError */

const PREFIX = 'zlapmy-lwa.';
export const VERSION = 2;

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
 * Calls `use` with a storage area. If the browser throws, reports the error and returns `undefined`.
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 */
function withStorage(area, use) {
  try {
    return use(globalThis[area]);
  } catch (error) {
    reportOnce(error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'unavailable');
  }
}

/** @type {(area: Area, name: string) => string | undefined} */
export const readText = (area, name) => withStorage(area, (storage) => storage.getItem(PREFIX + name)) ?? undefined;

/**
 * Returns the value stored under `name`, or `undefined` if there is none. A value that is invalid, or whose version is
 * not `expected`, is moved to a backup key and treated as missing.
 * @param {Area} area
 * @param {string} name
 * @param {Check} isValid
 * @returns {any}
 */
export function read(area, name, isValid, expected = VERSION) {
  const text = readText(area, name);
  if (text === undefined) return;
  try {
    const { version, ...value } = JSON.parse(text);
    if (version === expected && isValid(value)) return value;
  } catch {
    // The text is not a JSON object, so it is handled below like any other invalid value.
  }
  backUpUnusable(name, text);
  remove(area, name);
}

/**
 * Stores `value` with its version number, and returns whether that succeeded.
 * @type {(area: Area, name: string, value: object, version?: number) => boolean}
 */
export const write = (area, name, value, version = VERSION) =>
  withStorage(area, (storage) => {
    storage.setItem(PREFIX + name, JSON.stringify({ version, ...value }));
    return true;
  }) ?? false;

/** @type {(area: Area, name: string) => void} */
export const remove = (area, name) => withStorage(area, (storage) => storage.removeItem(PREFIX + name));

/**
 * Returns the names of this page's values in `localStorage` that match `pattern`.
 * @type {(pattern: RegExp) => string[]}
 */
export const namesMatching = (pattern) =>
  (withStorage('localStorage', Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => pattern.test(name));

/**
 * Saves a stored value that the page cannot use under the key `NAME.unread`, and reports it as damaged. The value is
 * kept because it may be valid data from a newer release.
 * @param {string} name
 * @param {string} text
 */
export function backUpUnusable(name, text) {
  withStorage('localStorage', (storage) => storage.setItem(`${PREFIX}${name}.unread`, text));
  reportOnce('damaged');
}
