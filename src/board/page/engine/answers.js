// One task at a time owns the screen. When the next begins, all that the last one waits for fails, so a slow reply to
// an old position never lands on a new one.

let current = new AbortController();

/**
 * Ends the current scene, and runs `task` as the next.
 * @param {() => Promise<unknown>} task
 */
export function enter(task) {
  current.abort();
  current = new AbortController();
  alongside(task);
}

/**
 * Runs `task` for as long as the current scene lasts.
 * @param {() => Promise<unknown>} task
 */
export function alongside(task) {
  task().catch((error) => {
    if (error?.name !== 'AbortError') throw error;
  });
}

/** Tells of the end of the current scene. */
export function ending() {
  return current.signal;
}

/**
 * What `promise` gives, unless the scene ends first.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function within(promise) {
  const { signal } = current;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return within(new Promise((resolve) => setTimeout(resolve, milliseconds)));
}
