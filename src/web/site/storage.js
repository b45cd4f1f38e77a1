// The tables that the browser keeps, in IndexedDB: the bytes of each file, under its name.

const DATABASE = 'zlapmy-lwa';
const STORE = 'tables';
/** Some browsers never answer a request to open a database. */
const PATIENCE_MS = 5000;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS, new Error('the storage does not answer'));
  });
}

/**
 * The result of one request, once its transaction is complete.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  const database = await open();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error('the storage has given up'));
    });
  } finally {
    database.close();
  }
}

/**
 * Anything else than bytes under that name comes back as no bytes at all, which the engine reports as damage.
 * @param {string} name
 */
export async function read(name) {
  const stored = await transact('readonly', (store) => store.get(name));
  return stored === undefined ? undefined : new Uint8Array(stored instanceof ArrayBuffer ? stored : []);
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Promise<unknown>} */
export const write = (name, bytes) => transact('readwrite', (store) => store.put(bytes.buffer, name));

/** @type {(name: string) => Promise<unknown>} */
export const remove = (name) => transact('readwrite', (store) => store.delete(name));
