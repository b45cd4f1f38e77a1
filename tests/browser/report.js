/** Prints the median and the longest of `times`, in milliseconds, and returns the median. */
export function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = sorted[sorted.length >> 1];
  console.log(`${name}: median ${median.toFixed(1)} ms, longest ${sorted.at(-1).toFixed(1)} ms, of ${times.length}`);
  return median;
}
