// A cache of the engine's answers, keyed by the commands that asked for them.
//
// Drawing never waits for the engine. A view asks the engine its questions, draws with the answers that are already
// cached, and is redrawn whenever another answer arrives. The cache key includes the position, so a late answer can
// never be applied to the wrong position. A pending question is cancelled if the next redraw does not ask it again.

/** @import { Connection, Table } from './socket.js' */
import { IS_EMBEDDED } from '../frame.js';
import { connect, exchange } from './socket.js';

/**
 * The engine's answer to a question: `undefined` while it is pending, and `null` if the engine reported an error.
 * @template T
 * @typedef {T | null | undefined} Answer
 */
/**
 * @typedef {object} Question
 * @property {string[]} setUp the commands that set the rule set and the position
 * @property {string[]} commands the commands to send after `setUp`. The reply to the last command is the answer.
 * @property {string} [word] the first word of the reply line, such as `bestmove` for `go`. The default is the name of
 *   the last command.
 * @property {boolean} [needsTable] whether to wait for the tablebase before sending `commands`
 * @property {boolean} [mayBeProven] whether a search may be able to answer while the tablebase is still being built. If
 *   so, the last command is first tried with the argument `wait off`.
 * @property {boolean} [isUncached] whether to discard the answer at the first redraw that does not ask this question.
 *   It is set for answers that are large or random.
 * @property {number} [round] distinguishes questions with the same commands, so that each gets its own random answer
 */
/** @typedef {{ question: Question, answer?: any, isWaitingForTable: boolean, controller: AbortController }} Entry */

const ERROR = 'info string error: ';
const POLL_MS = 100;
const MAX_CACHED_ANSWERS = 300;

/**
 * All pending and answered questions, from the least to the most recently asked.
 * @type {Map<string, Entry>}
 */
const cache = new Map();
/**
 * The questions asked during the latest redraw.
 * @type {Set<Entry>}
 */
let wanted = new Set();
/**
 * Whether the engine may load tablebases. A board in an article keeps them switched off until a question needs one, so
 * that a short puzzle costs the reader no download and no solve.
 */
let usesTables = !IS_EMBEDDED;
let redraw = () => {};
/** @type {number | undefined} */
let poll;

/**
 * The status of the connection to the engine, and the status of the tablebase that the latest question used.
 * @type {{ connection: Connection | 'opening', table: Table }}
 */
export const engineStatus = { connection: 'opening', table: { status: 'opening', percent: 0 } };

/** Returns whether the connection to the engine is open or being opened, so that a question can expect an answer. */
export const isEngineAvailable = () => engineStatus.connection === 'open' || engineStatus.connection === 'opening';

/**
 * Connects to the engine.
 * @param {() => void} listener is called after each answer, and after each change of `engineStatus`
 */
export function startEngine(listener) {
  redraw = listener;
  connect((connection) => {
    engineStatus.connection = connection;
    redraw();
  });
}

/**
 * Calls `describe`, which computes the screen, and records which questions it asks the engine. Then cancels all other
 * pending questions, and trims the cache.
 * @template T
 * @param {() => T} describe
 * @returns {{ described: T, isWaiting: boolean, isWaitingForTable: boolean }} the result of `describe`, whether any
 *   answer is pending, and whether an answer is waiting for a tablebase to be built
 */
export function trackQuestions(describe) {
  wanted = new Set();
  const described = describe();
  for (const [key, entry] of cache) {
    const staysCached = entry.answer !== undefined && !entry.question.isUncached && cache.size <= MAX_CACHED_ANSWERS;
    if (wanted.has(entry) || staysCached) continue;
    entry.controller.abort();
    cache.delete(key);
  }
  const open = [...wanted].filter((entry) => entry.answer === undefined);
  return { described, isWaiting: open.length > 0, isWaitingForTable: open.some((entry) => entry.isWaitingForTable) };
}

/**
 * Returns the cached answer to a question, and sends the question to the engine if it is new.
 * @param {Question} question
 * @returns {Answer<any>} the reply line without its first word, parsed as JSON. If the reply is not JSON, just its
 *   second word, such as the move after `bestmove`.
 */
export function ask(question) {
  const key = [...question.setUp, ...question.commands, question.round].join('\n');
  let entry = cache.get(key);
  if (!entry) {
    entry = { question, isWaitingForTable: false, controller: new AbortController() };
    fetchAnswer(entry);
  }
  cache.delete(key);
  cache.set(key, entry);
  wanted.add(entry);
  return entry.answer;
}

/** @param {Entry} entry */
async function fetchAnswer(entry) {
  const { needsTable, mayBeProven } = entry.question;
  const proven = mayBeProven && !usesTables ? await send(entry, ' wait off') : null;
  const early = proven ?? (needsTable ? await awaitTable(entry) : null);
  entry.answer = early ?? (await send(entry));
  redraw();
}

/**
 * Returns the commands to send before a question's own commands.
 * @param {Question} question
 */
const setUpFor = ({ setUp }) => (IS_EMBEDDED ? [`setoption name Tablebase value ${usesTables}`, ...setUp] : setUp);

/**
 * Sends a question to the engine, and returns the answer, or `null` if the engine reports an error.
 * @param {Entry} entry
 * @param {string} moreArguments text to append to the last command
 */
async function send({ question, controller }, moreArguments = '') {
  const last = question.commands[question.commands.length - 1];
  const { commands, word = last.split(' ', 1)[0] } = question;
  const { lines, table } = await exchange(
    [...setUpFor(question), ...commands.slice(0, -1), last + moreArguments],
    controller.signal,
  );
  pollTable(table);
  const text = lines.find((line) => line.startsWith(`${word} `))?.slice(word.length + 1);
  if (text === undefined || lines.some((line) => line.startsWith(ERROR))) return null;
  return text.startsWith('{') ? JSON.parse(text) : text.split(' ', 1)[0];
}

/**
 * Polls the engine until the tablebase that a question needs has loaded or failed. If the page sent the question at
 * once, the engine would block until the tablebase was ready, and the page could neither show progress nor get other
 * answers.
 * @param {Entry} entry
 * @returns {Promise<any>} the answer if a search has proven it, so that the wait was not needed, and otherwise `null`
 */
async function awaitTable(entry) {
  let { mayBeProven } = entry.question;
  usesTables = true;
  for (;;) {
    const { table } = await exchange(setUpFor(entry.question), entry.controller.signal);
    if (!isLoading(table)) return null;
    if (mayBeProven && table.status === 'building') {
      mayBeProven = false;
      const answer = await send(entry, ' wait off');
      if (answer !== null) return answer;
    }
    entry.isWaitingForTable = table.status === 'building';
    pollTable(table);
    redraw();
    // Opening an existing tablebase file is much quicker than building one, so the page polls more often in that case.
    await new Promise((resolve) => setTimeout(resolve, entry.isWaitingForTable ? POLL_MS : POLL_MS / 10));
  }
}

/** @param {Table} table */
const isLoading = ({ status }) => status === 'opening' || status === 'building';

/**
 * Stores the tablebase's status in `engineStatus`, and keeps updating it until the tablebase has loaded or failed.
 * @param {Table} table
 */
function pollTable(table) {
  engineStatus.table = table;
  clearTimeout(poll);
  if (!isLoading(table)) return;
  poll = setTimeout(async () => {
    pollTable((await exchange([], new AbortController().signal)).table);
    redraw();
  }, POLL_MS);
}
