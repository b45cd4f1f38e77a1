// Wraps the engine's WebAssembly module in ordinary JavaScript functions. `src/engine/driver/worker/exports.rs` defines
// and documents the module's exports.

/**
 * The functions that the WebAssembly module calls. A callback must not call back into the module.
 * @typedef {object} Callbacks
 * @property {(line: string) => void} [onLine] receives a line of the engine's output
 * @property {(table: number, fileName: string) => void} [onTableRequest] receives the number and the file name of a
 *   table that the engine needs
 * @property {(done: number) => void} [onProgress] receives the progress of building a tablebase, from 0 to 1
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} [onResult] receives the output of `solve` or `generatePageFiles`
 */
/** @typedef {Awaited<ReturnType<typeof instantiate>>} Module */

/**
 * Starts a new instance of the module, and returns its functions.
 * @param {WebAssembly.Module} compiled the compiled content of `engine.wasm`
 * @param {Callbacks} callbacks
 */
export async function instantiate(compiled, callbacks) {
  /**
   * Returns a view of the module's memory. `>>> 0` is needed because WebAssembly passes addresses as signed numbers.
   * A view cannot be cached, because `memory.buffer` is replaced whenever the memory grows.
   * @type {(address: number, length: number) => Uint8Array<ArrayBuffer>}
   */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesAt(address, length));
  /** @type {Record<string, (...numbers: number[]) => number | void>} */
  const host = {
    now: () => performance.timeOrigin + performance.now(),
    say: (address, length) => callbacks.onLine?.(textAt(address, length)),
    want_table: (table, address, length) => callbacks.onTableRequest?.(table, textAt(address, length)),
    report_progress: (done) => callbacks.onProgress?.(done),
    deliver: (address, length) => callbacks.onResult?.(bytesAt(address, length).slice()),
    fail: (address, length) => {
      throw new Error(textAt(address, length));
    },
  };
  const instance = await WebAssembly.instantiate(compiled, { host });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const call = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
  call.start();

  /**
   * Copies `content` into the inbox: the buffer in the module's memory from which the next call reads its input.
   * @param {Uint8Array | string} content
   */
  const fillInbox = (content) => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const address = call.inbox(bytes.length);
    if (address === 0) throw new RangeError('there is not enough memory');
    bytesAt(address, bytes.length).set(bytes);
  };

  return {
    /** @param {string} folder */
    useTableFolder(folder) {
      fillInbox(folder);
      call.use_table_folder();
    },
    /** @param {string} commands */
    send(commands) {
      fillInbox(commands);
      call.send();
    },
    /** @type {(table: number, bytes: Uint8Array, isFetched: boolean) => boolean} */
    checkTable(table, bytes, isFetched) {
      fillInbox(bytes);
      return Boolean(call.check_table(table, Number(isFetched)));
    },
    /** @type {(table: number, errorMessage?: string) => void} */
    endLoad(table, errorMessage = '') {
      fillInbox(errorMessage);
      call.end_load(table);
    },
    work: call.work,
    announceBuild: call.announce_build,
    setProgress: call.set_progress,
    solve: call.solve,
    wantAllTables: call.want_all_tables,
    generatePageFiles: call.generate_page_files,
  };
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error && error.message) || String(error);
