// The engine's answers, each kept under its question.
//
// Drawing the page never waits. It asks for what it needs, draws what is known, and is done again when an answer
// arrives. So a slow answer cannot land on another position, and a question that nothing asks any more is dropped.

/** @import { Connection, Table } from './socket.js' */
import { connect, exchange } from './socket.js';

/**
 * It is `undefined` until the engine has answered, and `null` if the engine has refused.
 * @template T
 * @typedef {T | null | undefined} Answer
 */
/**
 * @typedef {object} Question
 * @property {string[]} setUp the commands that set the game
 * @property {string[]} commands the last of them is the one that is answered
 * @property {string} [word] with which the answer's line begins, if that is not the command's own
 * @property {boolean} [needsTable]
 * @property {boolean} [isUncached] its answer is large, or may differ the next time, and is kept only while it is asked for
 */
/** @typedef {{ question: Question, answer?: any, isWaitingForTable: boolean, controller: AbortController }} Entry */

const ERROR = 'info string error: ';
const POLL_MS = 100;
const MAX_CACHED_ANSWERS = 300;

/** @type {Map<string, Entry>} the one that was asked for last comes last */
const cache = new Map();
/** @type {Set<Entry>} those that the latest drawing has asked for */
let wanted = new Set();
let redraw = () => {};
/** @type {number | undefined} */
let poll;

/** @type {{ connection: Connection | 'opening', table: Table }} the table is that of the latest question's game */
export const engineStatus = { connection: 'opening', table: { status: 'opening', percent: 0 } };

/** Whether a question that is asked now can expect its answer. */
export const isEngineAvailable = () => engineStatus.connection === 'open' || engineStatus.connection === 'opening';

/** @param {() => void} listener hears of each answer, and of each change of `engineStatus` */
export function startEngine(listener) {
  redraw = listener;
  connect((connection) => {
    engineStatus.connection = connection;
    redraw();
  });
}

/**
 * Runs `describe`, and then drops the open questions that it has not asked.
 * @template T
 * @param {() => T} describe
 * @returns {{ described: T, isWaiting: boolean, isWaitingForTable: boolean }} `isWaitingForTable` if an answer waits for a table's build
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
 * @param {Question} question
 * @returns {Answer<any>} the JSON of the answer's line, or else its first word
 */
export function ask(question) {
  const key = [...question.setUp, ...question.commands].join('\n');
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
  const { setUp, commands, needsTable, word = commands[commands.length - 1].split(' ', 1)[0] } = entry.question;
  const { signal } = entry.controller;
  if (needsTable) await awaitTable(entry);
  const { lines, table } = await exchange([...setUp, ...commands], signal);
  const text = lines.find((line) => line.startsWith(`${word} `))?.slice(word.length + 1);
  if (text === undefined || lines.some((line) => line.startsWith(ERROR))) entry.answer = null;
  else entry.answer = text.startsWith('{') ? JSON.parse(text) : text.split(' ', 1)[0];
  pollTable(table);
  redraw();
}

/**
 * The engine would wait for the table by itself, but could tell no progress and answer nothing else meanwhile.
 * @param {Entry} entry
 */
async function awaitTable(entry) {
  for (;;) {
    const { table } = await exchange(entry.question.setUp, entry.controller.signal);
    if (!isLoading(table)) return;
    entry.isWaitingForTable = table.status === 'building';
    pollTable(table);
    redraw();
    // Opening a file takes only moments.
    await new Promise((resolve) => setTimeout(resolve, entry.isWaitingForTable ? POLL_MS : POLL_MS / 10));
  }
}

/** @param {Table} table */
const isLoading = ({ status }) => status === 'opening' || status === 'building';

/** @param {Table} table */
function pollTable(table) {
  engineStatus.table = table;
  clearTimeout(poll);
  if (!isLoading(table)) return;
  poll = setTimeout(async () => {
    pollTable((await exchange([], new AbortController().signal)).table);
    redraw();
  }, POLL_MS);
}
