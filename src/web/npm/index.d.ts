/** An engine that runs on its own thread. It speaks USI, or UCI after the command `uci`. */
export interface Engine {
  /**
   * Sends a command such as `go` or `position startpos`, and resolves with the lines that answer that command. A
   * command without an answer resolves with an empty array. Commands run in the order of the calls, so there is no need
   * to wait for one command before sending the next.
   *
   * Rejects with a {@link CommandError} if the engine refuses the command. Rejects with an ordinary `Error` if the
   * engine is closed or crashes before it has answered.
   */
  send(command: string): Promise<string[]>;
  /** Stops the engine at once, and frees its memory. Node.js does not exit while an engine is open. */
  close(): void;
}

/** The error for a command that the engine has refused. The engine can still be used afterwards. */
export interface CommandError extends Error {
  name: 'CommandError';
  /** The whole answer. For example, a `go` with one invalid argument still ends with a `bestmove` line. */
  lines: string[];
}

export interface EngineOptions {
  /**
   * Receives every line of output as it arrives, such as the progress of a search. Without this function, a problem
   * with a stored table is reported with `console.warn`.
   */
  onLine?: (line: string) => void;
  /**
   * The folder in which Node.js keeps the tables of exact results. The default is the cache folder of the program
   * `zlapmy-lwa`. A browser ignores this option, and keeps the tables in IndexedDB.
   */
  tableFolder?: string;
}

/** Starts an engine, and resolves once the engine accepts commands. */
export function startEngine(options?: EngineOptions): Promise<Engine>;
