// Stores tables as files in Node.js. The program `zlapmy-lwa` uses the same folder and the same files, so this module
// follows the conventions of `src/platform/native/files.rs` and `lock.rs`.

/** @import { TableSources } from '../site/tables.js' */
import * as fs from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A larger file cannot be a table. It is reported as damaged without being read. */
const MAX_TABLE_BYTES = 64 << 20;
/** A process that builds a table counts as stalled or dead if it has not updated its lock file for this long. */
const STALL_MS = 3000;
/** How often a lock file is updated by the process that holds it, and checked by the processes that wait. */
const POLL_MS = 100;
/** A temporary file older than this is abandoned, since no write takes nearly as long. */
const ABANDONED_MS = 600_000;

/** Returns the folder named by `ZLAPMY_LWA_CACHE`, or else `zlapmy-lwa` in the user's cache folder. */
export function defaultTableFolder() {
  const { ZLAPMY_LWA_CACHE, LOCALAPPDATA, XDG_CACHE_HOME = '' } = process.env;
  const inHome = (/** @type {string} */ folder) => path.join(homedir(), folder);
  const cacheFolder = () => {
    if (process.platform === 'win32') return LOCALAPPDATA || inHome('AppData/Local');
    if (process.platform === 'darwin') return inHome('Library/Caches');
    return path.isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : inHome('.cache');
  };
  return ZLAPMY_LWA_CACHE || path.join(cacheFolder(), 'zlapmy-lwa');
}

/**
 * Returns the functions that read and write the tables in `folder`.
 * @param {string} folder
 * @returns {Omit<TableSources, 'solve'>}
 */
export function folderStorage(folder) {
  /** @type {Map<string, string | undefined>} for each table, the version of its file that was read last */
  const readVersions = new Map();
  /** @type {Set<string | undefined>} the versions of the files that were found to be damaged */
  const damagedVersions = new Set();
  return {
    async read(name) {
      const file = path.join(folder, name);
      const version = await versionOf(file);
      if (!version || damagedVersions.has(version)) return undefined;
      readVersions.set(name, version);
      // Opening a named pipe would block, so anything that is not a regular file is treated as empty.
      const stats = await fs.stat(file);
      return stats.isFile() && stats.size <= MAX_TABLE_BYTES ? fs.readFile(file) : new Uint8Array();
    },
    // A damaged file is not deleted, because another process may have replaced it with a good file in the meantime.
    discard: async (name) => damagedVersions.add(readVersions.get(name)),
    write: (name, bytes) => writeAtomically(path.join(folder, name), bytes),
    async withBuildLock(name, showProgress, build) {
      // If the folder allows no lock file, the table is built without a lock.
      const release = await acquireLock(path.join(folder, name)).catch(() => undefined);
      await build(showProgress).finally(release);
    },
  };
}

/**
 * Returns a text that changes whenever `file` is replaced or modified, or `undefined` if there is no such file.
 * @type {(file: string) => Promise<string | undefined>}
 */
const versionOf = (file) =>
  fs.stat(file).then(
    ({ ino, size, mtimeMs }) => `${file} ${ino} ${size} ${mtimeMs}`,
    () => undefined,
  );

/**
 * Returns the milliseconds between the present and the last change of `file`, or infinity if there is no such file.
 * @type {(file: string) => Promise<number>}
 */
const ageOf = (file) =>
  fs.stat(file).then(
    ({ mtimeMs }) => Math.abs(Date.now() - mtimeMs),
    () => Infinity,
  );

/** @type {(table: string, extension: string) => string} */
const withExtension = (table, extension) => table.replace(/tb$/, extension);

/**
 * Waits until no other process is building the table whose file is `table`, and locks the table. Returns a function
 * that releases the lock. Returns `undefined` if another process has stored the table during the wait.
 *
 * Node.js cannot take the operating system's lock that the program holds on a file such as `dobutsu-v1.lock`. But the
 * program keeps updating that file while it builds, which Node.js can see. Among Node.js processes, the lock belongs to
 * the process that has created `dobutsu-v1.node-lock`. The locks only save work: two processes that build at once write
 * the same bytes.
 * @param {string} table
 */
async function acquireLock(table) {
  const [programLock, lock] = ['lock', 'node-lock'].map((extension) => withExtension(table, extension));
  await fs.mkdir(path.dirname(table), { recursive: true });
  for (const before = await versionOf(table); before === (await versionOf(table)); await sleep(POLL_MS)) {
    const age = await ageOf(lock);
    if (Math.min(age, await ageOf(programLock)) < STALL_MS) continue;
    if (age < Infinity) await fs.rm(lock, { force: true });
    try {
      await fs.writeFile(lock, '', { flag: 'wx' });
    } catch (error) {
      // Another process may have taken the lock a moment earlier.
      if ((await ageOf(lock)) < STALL_MS) continue;
      throw error;
    }
    const heartbeat = setInterval(() => fs.utimes(lock, new Date(), new Date()).catch(() => {}), POLL_MS);
    return () => {
      clearInterval(heartbeat);
      return fs.rm(lock).catch(() => {});
    };
  }
}

/**
 * Writes `bytes` to a temporary `.part` file with a random name, and then renames that file to `table`. So no process
 * ever reads half a table.
 * @param {string} table
 * @param {Uint8Array} bytes
 */
async function writeAtomically(table, bytes) {
  await fs.mkdir(path.dirname(table), { recursive: true });
  await removeAbandonedParts(table).catch(() => {});
  const suffix = Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString('hex');
  const part = withExtension(table, `${suffix}.part`);
  try {
    await fs.writeFile(part, bytes, { flag: 'wx', flush: true });
    await fs.rename(part, table);
  } catch (error) {
    await fs.rm(part).catch(() => {});
    throw error;
  }
}

/**
 * Removes the old temporary files of `table`, which are left behind when a process is killed while it writes the table.
 * @param {string} table
 */
async function removeAbandonedParts(table) {
  for (const name of await fs.readdir(path.dirname(table))) {
    const file = path.join(path.dirname(table), name);
    const isPart = file !== table && file.replace(/[0-9a-f]{16}\.part$/, 'tb') === table;
    if (isPart && (await ageOf(file)) > ABANDONED_MS) await fs.rm(file);
  }
}
