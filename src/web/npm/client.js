// Turns an engine's stream of lines into one promise for each command.
//
// Many commands have no reply, so the end of an answer cannot be seen in the answer itself. Each command is therefore
// followed by a *marker*: a word that the engine does not know. The engine runs commands in order, so its error about
// the marker arrives right after the command's answer. Two answers arrive out of order, and are recognised by their
// text: `readyok`, and the lines of `go infinite` or `go ponder`, during which later commands keep running.

/** @import { Listener } from '../site/embedded-engine.js' */
/** @import { Engine, EngineOptions } from './index.js' */

/**
 * A command whose answer is not complete yet.
 * @typedef {object} Request
 * @property {string} command
 * @property {string} name the command's first word, in lower case
 * @property {string[]} lines the answer so far
 * @property {(lines: string[]) => void} resolve
 * @property {(error: Error) => void} reject
 */

const ERROR = 'info string error: ';
const SEARCH_LINE = /^(info depth|bestmove|checkmate) /;
const LAST_LINE_OF_GO = /^(bestmove|checkmate|Nodes searched:|info string the perft) /;
/** Matches a message about a table, such as `info string the dobutsu table is ready`. */
const TABLE_MESSAGE = /^info string (?!error: |the perft )/;
const ROUTINE_TABLE_MESSAGE = /^info string (building the |the .* table is ready$)/;
/**
 * Further commands are held back while this many commands, or this many characters, are unanswered. The limits keep the
 * engine's own queue from overflowing, which would drop commands and their markers.
 */
const MAX_SENT = { commands: 10_000, characters: 8_000_000 };

/**
 * Starts an engine's Worker with `open`, and returns the package's `Engine` once the Worker has answered.
 * @param {(listener: Listener) => { send: (text: string) => void, close: () => void }} open
 * @param {EngineOptions} options
 * @returns {Promise<Engine>}
 */
export async function connect(open, { onLine = warnOfTableProblem }) {
  const marker = `end-${Math.random().toString(36).slice(2)}`;
  /** @type {Request[]} the commands that are held back because of `MAX_SENT` */
  const unsent = [];
  /** @type {Request[]} the commands that wait for their markers */
  const sent = [];
  /** @type {Request[]} the `go` commands whose searches have continued past their markers */
  const searches = [];
  /** @type {Request[]} the `isready` commands that wait for `readyok` */
  const pings = [];
  let sentCharacters = 0;
  /** @type {string | undefined} why the engine accepts no more commands, or `undefined` while it is running */
  let endReason;

  function sendUnsent() {
    while (unsent.length > 0 && sent.length < MAX_SENT.commands && sentCharacters < MAX_SENT.characters) {
      const request = /** @type {Request} */ (unsent.shift());
      if (request.name === 'isready') {
        pings.push(request);
        worker.send(request.command);
      } else {
        sent.push(request);
        sentCharacters += request.command.length;
        worker.send(`${request.command}\n${marker}`);
      }
    }
  }

  function onMarker() {
    const request = /** @type {Request} */ (sent.shift());
    sentCharacters -= request.command.length;
    const isSearching = request.name === 'go' && !request.lines.some((line) => LAST_LINE_OF_GO.test(line));
    if (isSearching) searches.push(request);
    else settle(request);
    sendUnsent();
  }

  /**
   * Adds `line` to the answer that it belongs to.
   * @param {string} line
   */
  function route(line) {
    if (line === 'readyok' && pings.length > 0) {
      pings.shift()?.resolve([line]);
    } else if (TABLE_MESSAGE.test(line)) {
      // A table can become ready at any moment. Its message must not end up in the one-line answer to `state`.
      const running = searches[0] ?? sent[0];
      if (running?.name === 'go') running.lines.push(line);
    } else if (searches.length > 0 && SEARCH_LINE.test(line)) {
      searches[0].lines.push(line);
      if (LAST_LINE_OF_GO.test(line)) searches.splice(0, 1).forEach(settle);
    } else {
      sent[0]?.lines.push(line);
    }
  }

  /** @param {string} reason */
  function end(reason) {
    endReason ??= reason;
    worker.close();
    for (const requests of [searches, sent, pings, unsent]) {
      requests.splice(0).forEach(({ reject }) => reject(new Error(endReason)));
    }
  }

  const worker = open({
    onLine(line) {
      if (line.includes(marker)) return onMarker();
      route(line);
      onLine(line);
    },
    onQuit() {
      // The engine has answered every command before `quit`, and has ignored the marker of `quit`.
      sent.splice(0, 1).forEach(settle);
      end('the engine has quit');
    },
    onError: end,
  });

  /** @type {(command: string) => Promise<string[]>} */
  const sendLine = (command) =>
    new Promise((resolve, reject) => {
      const name = command.trim().split(/\s/, 1)[0].toLowerCase();
      // Under XBoard, errors and moves have other forms, and the engine also moves without being asked.
      if (name === 'xboard') return reject(commandError('this package speaks USI and UCI, but not XBoard', []));
      unsent.push({ command, name, lines: [], resolve, reject });
      sendUnsent();
    });

  /** @type {Engine['send']} */
  async function send(command) {
    if (typeof command !== 'string') throw new TypeError(`a command must be a string, not ${typeof command}`);
    if (endReason) throw new Error(endReason);
    return (await Promise.all(command.split(/[\r\n]+/).map(sendLine))).flat();
  }

  await send('isready');
  return { send, close: () => end('the engine is closed') };
}

/** @type {(message: string, lines: string[]) => Error} */
const commandError = (message, lines) => Object.assign(new Error(message), { name: 'CommandError', lines });

/**
 * Resolves a command's promise with its answer, or rejects the promise if the answer contains an error.
 * @param {Request} request
 */
function settle({ lines, resolve, reject }) {
  const errors = lines.filter((line) => line.startsWith(ERROR)).map((line) => line.slice(ERROR.length));
  if (errors.length > 0) reject(commandError(errors.join('; '), lines));
  else resolve(lines);
}

/**
 * Prints `line` on the console if it reports a table that is damaged, or that cannot be built or stored.
 * @param {string} line
 */
function warnOfTableProblem(line) {
  if (TABLE_MESSAGE.test(line) && !ROUTINE_TABLE_MESSAGE.test(line)) {
    console.warn(line.replace('info string', 'zlapmy-lwa:'));
  }
}
