// Stores tables in the browser's IndexedDB. The key is a table's file name, and the value is the file's bytes.

const DATABASE = 'zlapmy-lwa';
const STORE = 'tables';
/** Opening the database needs a timeout, because some browsers never answer the request. */
const OPEN_TIMEOUT_MS = 5000;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, OPEN_TIMEOUT_MS, new Error('the storage does not answer'));
  });
}

/**
 * Runs one IndexedDB request in a transaction, and returns the request's result once the transaction is complete.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} makeRequest
 * @returns {Promise<T>}
 */
async function transact(mode, makeRequest) {
  const database = await open();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = makeRequest(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? new Error('the storage has given up'));
    });
  } finally {
    database.close();
  }
}

/**
 * Returns the stored bytes of the table file `name`, or `undefined` if nothing is stored. A stored value of the wrong
 * type is returned as an empty array, which the engine then reports as a damaged table.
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
