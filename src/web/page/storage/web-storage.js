// Reading and writing the browser's storage. Each value has a key and a version of its own, so damage to one spares the
// others.

/** @import { Check } from '../game/shape.js' */

/** @typedef {'localStorage' | 'sessionStorage'} Area the first is shared by all tabs, and the second is this tab's own */
/** @typedef {'damaged' | 'unavailable' | 'full'} StorageError */

const PREFIX = 'zlapmy-lwa.';
export const VERSION = 2;

/** @type {Set<StorageError>} */
const reportedErrors = new Set();
/** @type {(errorKind: StorageError) => void} */
let onError = () => {};

/** @param {(errorKind: StorageError) => void} listener hears once of each kind, also if that came earlier */
export function watchStorage(listener) {
  onError = listener;
  reportedErrors.forEach(listener);
}

/** @param {StorageError} errorKind */
function reportOnce(errorKind) {
  if (reportedErrors.has(errorKind)) return;
  reportedErrors.add(errorKind);
  // It may come in the middle of an action, which must end first.
  const listener = onError;
  queueMicrotask(() => listener(errorKind));
}

/**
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
 * What is stored under `name`. If that is damaged or of another version, it is set aside.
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
    // It is no JSON, or no object.
  }
  backUpUnusable(name, text);
  remove(area, name);
}

/** @type {(area: Area, name: string, value: object, version?: number) => boolean} whether it is stored */
export const write = (area, name, value, version = VERSION) =>
  withStorage(area, (storage) => {
    storage.setItem(PREFIX + name, JSON.stringify({ version, ...value }));
    return true;
  }) ?? false;

/** @type {(area: Area, name: string) => void} */
export const remove = (area, name) => withStorage(area, (storage) => storage.removeItem(PREFIX + name));

/** @type {(pattern: RegExp) => string[]} the names in `localStorage` that match */
export const namesMatching = (pattern) =>
  (withStorage('localStorage', Object.keys) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => pattern.test(name));

/**
 * Keeps a `text` that cannot be used, since a later release may have written it.
 * @param {string} name
 * @param {string} text
 */
export function backUpUnusable(name, text) {
  withStorage('localStorage', (storage) => storage.setItem(`${PREFIX}${name}.unread`, text));
  reportOnce('damaged');
}
