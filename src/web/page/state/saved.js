// A player's saved games and studies, as the views see them. `storage/archive.js` reads and writes them.

/**
 * One saved version of a game or a study. `savedAt` is a time in milliseconds.
 * @template State
 * @typedef {{ savedAt: number, state: State }} Saved
 */

/**
 * Returns the entries to show in the list of earlier games. An entry is left out if `current` or another entry
 * supersedes it, for example by continuing the same game.
 * @template State
 * @template {Saved<State>} Entry
 * @param {Entry[]} entries the newest first
 * @param {State} current
 * @param {(state: State, earlier: State) => boolean} supersedes
 */
export function earlierThan(entries, current, supersedes) {
  const kept = new Set(entries.filter(({ state }) => !supersedes(current, state)));
  // The oldest entries are checked first, so that of two equivalent entries the newer one is kept.
  for (const entry of [...kept].reverse()) {
    if ([...kept].some((other) => other !== entry && supersedes(other.state, entry.state))) kept.delete(entry);
  }
  return [...kept];
}
