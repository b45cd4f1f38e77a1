/** Random choices that are the same for each seed. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { next, pick: (list) => list[Math.floor(next() * list.length)] };
}
