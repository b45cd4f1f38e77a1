// Small composable validators for untrusted data, which comes from storage, a link or a file.

/**
 * A validator: returns whether a value has the expected type and form.
 * @typedef {(value: any) => boolean} Check
 */

/** @type {Check} */
export const isBoolean = (value) => typeof value === 'boolean';

/** @type {Check} */
export const isString = (value) => typeof value === 'string';

/**
 * Returns a validator that accepts the integers from 0 to `max`.
 * @type {(max: number) => Check}
 */
export const upTo = (max) => (value) => Number.isInteger(value) && value >= 0 && value <= max;

export const isCount = upTo(Number.MAX_SAFE_INTEGER);

/** @type {(values: readonly unknown[]) => Check} */
export const oneOf = (values) => (value) => values.includes(value);

/** @type {(pattern: RegExp) => Check} */
export const matching = (pattern) => (value) => isString(value) && pattern.test(value);

/** @type {(check: Check) => Check} */
export const orNull = (check) => (value) => value === null || check(value);

/** @type {(check: Check) => Check} */
export const optional = (check) => (value) => value === undefined || check(value);

/** @type {(...checks: Check[]) => Check} */
export const either =
  (...checks) =>
  (value) =>
    checks.some((check) => check(value));

/** @type {(check: Check) => Check} */
export const listOf = (check) => (value) => Array.isArray(value) && value.every(check);

/** @type {Check} */
const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * Returns a validator for an object with arbitrary keys, all of whose values must pass `check`.
 * @type {(check: Check) => Check}
 */
export const recordOf = (check) => (value) => isObject(value) && Object.values(value).every(check);

/**
 * Returns a validator for an object whose fields pass the given checks. Extra fields are allowed.
 * @type {(fields: Record<string, Check>) => Check}
 */
export const shape = (fields) => (value) =>
  isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

/**
 * Returns the 32-bit FNV-1a hash of the JSON text of `content`.
 * @param {unknown} content
 */
export const checksum = (content) =>
  new TextEncoder()
    .encode(JSON.stringify(content))
    .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
