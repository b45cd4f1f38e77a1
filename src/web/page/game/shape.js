// Small composable validators for untrusted data, which comes from storage, a link or a file. A validator can also
// supply the defaults of missing fields, so that data from a release that lacked a field still opens.

/**
 * A validator: returns whether a value has the expected type and form. If the value can have fields with defaults,
 * `fill` returns a copy of the value in which each missing field has its default.
 * @typedef {((value: any) => boolean) & { fill?: (value: any) => any }} Check
 */

/** @type {(check: Check, fill: Check['fill']) => Check} */
const withFill = (check, fill) => Object.assign(check, { fill });

/** @type {(check: Check, value: any) => any} */
const filled = ({ fill }, value) => (fill ? fill(value) : value);

/**
 * Returns `value` with the defaults of its missing fields, or `undefined` if the result does not pass `check`.
 * @type {(check: Check, value: unknown) => any}
 */
export function parse(check, value) {
  const complete = filled(check, value);
  return check(complete) ? complete : undefined;
}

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
export const orNull = (check) => withFill((value) => value === null || check(value), check.fill);

/** @type {(check: Check) => Check} */
export const optional = (check) => withFill((value) => value === undefined || check(value), check.fill);

/** @type {(...checks: Check[]) => Check} */
export const either = (...checks) =>
  withFill(
    (value) => checks.some((check) => check(value)),
    (value) => checks.map((check) => parse(check, value)).find((parsed) => parsed !== undefined) ?? value,
  );

/**
 * Returns a validator for the values that pass `check` and also meet `condition`.
 * @type {(check: Check, condition: (value: any) => boolean) => Check}
 */
export const refined = (check, condition) => withFill((value) => check(value) && condition(value), check.fill);

/** @type {(check: Check) => Check} */
export const listOf = (check) =>
  withFill(
    (value) => Array.isArray(value) && value.every(check),
    (value) => (Array.isArray(value) ? value.map((item) => filled(check, item)) : value),
  );

/** @type {Check} */
const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * Returns a validator for an object with arbitrary keys, all of whose values must pass `check`.
 * @type {(check: Check) => Check}
 */
export const recordOf = (check) => (value) => isObject(value) && Object.values(value).every(check);

/**
 * Returns a validator for an object whose fields pass the given checks. Extra fields are allowed, and are kept, because
 * they may come from a newer release.
 * @param {Record<string, Check>} fields
 * @param {object} defaults the values that `parse` gives to missing fields. A field without a default is required.
 * @returns {Check}
 */
export const shape = (fields, defaults = {}) =>
  withFill(
    (value) => isObject(value) && Object.entries(fields).every(([name, check]) => check(value[name])),
    (value) => {
      if (!isObject(value) || Array.isArray(value)) return value;
      const complete = { ...defaults, ...value };
      for (const [name, check] of Object.entries(fields)) {
        if (name in complete) complete[name] = filled(check, complete[name]);
      }
      return complete;
    },
  );

/**
 * Returns the 32-bit FNV-1a hash of the JSON text of `content`.
 * @param {unknown} content
 */
export const checksum = (content) =>
  new TextEncoder()
    .encode(JSON.stringify(content))
    .reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
