// Helpers for the random tests, both here and in `tests/browser`.

/** A multiplier for the length of every random test, from the environment variable ZLAPMY_LWA_TEST_SCALE. */
export const TEST_SCALE = Number(process.env.ZLAPMY_LWA_TEST_SCALE ?? 1);
if (!Number.isInteger(TEST_SCALE) || TEST_SCALE < 1) throw new Error('ZLAPMY_LWA_TEST_SCALE must be 1, 2, 3 or more');

/**
 * Returns a repeatable random generator: `next()` gives a number from 0 up to 1, and `pick(list)` an item of a list.
 */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { next, pick: (list) => list[Math.floor(next() * list.length)] };
}
