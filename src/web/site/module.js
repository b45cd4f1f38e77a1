// The engine's WebAssembly module, as plain functions. `src/engine/driver/worker/exports.rs` is the other side, and says what
// each does.

/**
 * What the module tells its user. None of these may call the module.
 * @typedef {object} Listener
 * @property {(line: string) => void} [say]
 * @property {(table: number, fileName: string) => void} [wantTable]
 * @property {(done: number) => void} [reportProgress]
 * @property {(bytes: Uint8Array<ArrayBuffer>) => void} [deliver]
 */
/** @typedef {Awaited<ReturnType<typeof instantiate>>} Module */

/**
 * @param {BufferSource} binary
 * @param {Listener} listener
 */
export async function instantiate(binary, listener) {
  /**
   * Addresses arrive as signed numbers. The view is made anew each time, since the memory's buffer changes as it grows.
   * @type {(address: number, length: number) => Uint8Array<ArrayBuffer>}
   */
  const bytesAt = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesAt(address, length));
  /** @type {Record<string, (...numbers: number[]) => number | void>} */
  const host = {
    now: () => performance.timeOrigin + performance.now(),
    say: (address, length) => listener.say?.(textAt(address, length)),
    want_table: (table, address, length) => listener.wantTable?.(table, textAt(address, length)),
    report_progress: (done) => listener.reportProgress?.(done),
    deliver: (address, length) => listener.deliver?.(bytesAt(address, length).slice()),
    fail: (address, length) => {
      throw new Error(textAt(address, length));
    },
  };
  const { instance } = await WebAssembly.instantiate(binary, { host });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const call = /** @type {Record<string, (...numbers: number[]) => number>} */ (instance.exports);
  call.start();

  /** @param {Uint8Array | string} content */
  const fillInbox = (content) => {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const address = call.inbox(bytes.length);
    if (address === 0) throw new RangeError('the browser refuses the memory');
    bytesAt(address, bytes.length).set(bytes);
  };

  return {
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
    /** @type {(table: number, trouble?: string) => void} */
    endLoad(table, trouble = '') {
      fillInbox(trouble);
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
