// The commands of protocol.md as functions. Each belongs to the scene in which it is called.

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { Table } from './socket.js' */
import { ending, pause, within } from './answers.js';
import { exchange } from './socket.js';
import { language } from '../ui/words.js';

/**
 * @typedef {object} State
 * @property {string} sfen
 * @property {Side} turn
 * @property {boolean} in_check
 * @property {string[]} moves
 * @property {'1-0' | '0-1' | '1/2-1/2' | null} result
 * @property {'capture' | 'try' | 'no legal move' | 'repetition' | 'both tries' | null} reason
 * @property {string[]} dangers
 */
/**
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {string} move
 * @property {string} best_move
 * @property {number | null} game_value
 * @property {number | null} best_game_value
 * @property {Verdict} verdict
 * @property {boolean} good_enough
 * @property {string[] | null} refutation
 * @property {boolean | null} missed_win
 * @property {string} text
 */
/**
 * @typedef {object} Review
 * @property {string} standard
 * @property {string} text
 * @property {number} level
 * @property {(Judgement & { parts: string[] })[]} mistakes
 * @property {number[]} more_mistakes
 * @property {{ ply: number, move: string, text: string } | null} praise
 */
/** @typedef {'best' | 'good' | 'blunder'} Verdict */
/** @typedef {{ value: number | null, exact: boolean, verdict: Verdict }} Worth */
/** @typedef {{ moves: (Worth & { move: string })[], line: string[] }} Values */
/** @typedef {{ first: string | null, second: string | null, result: string | null }} Heading */
/** @typedef {Game & Heading & { game: number, games: number, warnings: string[] }} Imported */
/** @typedef {{ level: number, squares: boolean }} Pupil whom the coach speaks to */

export const PERFECT = 20;
/** The longest game that `review` and `chart` take. */
export const MOST_PLIES = 1000;
const ERROR = 'info string error: ';
const POLL_MS = 100;

/** The engine's `info string error`. */
export class Refusal extends Error {}

/**
 * @typedef {object} TableWatcher
 * @property {(table: Table) => void} progress hears of the current game's table, until that is ready
 * @property {() => void} holdUp hears that the scene must wait for a build
 */

/** @type {TableWatcher | undefined} */
let watcher;
/** @type {number | undefined} */
let poll;

/** @param {TableWatcher} next */
export function watchTable(next) {
  watcher = next;
}

/** @param {Table} table */
const isComing = ({ status }) => status === 'opening' || status === 'building';

/** @param {{ table: Table }} answer */
function follow({ table }) {
  watcher?.progress(table);
  clearTimeout(poll);
  if (isComing(table)) poll = setTimeout(() => exchange([], new AbortController().signal).then(follow), POLL_MS);
}

/**
 * @param {Game} game
 * @param {string[]} commands
 */
async function send({ variant, start, moves }, ...commands) {
  const position = `position ${start === 'startpos' ? start : `sfen ${start}`} moves ${moves.join(' ')}`;
  // A change of rules replays the last game, which might not be legal under them.
  const setUp = ['position startpos', `setoption name USI_Variant value ${variant}`, position];
  const answer = await within(exchange([...setUp, ...commands], ending()));
  follow(answer);
  const error = answer.lines.find((line) => line.startsWith(ERROR));
  if (error) throw new Refusal(error.slice(ERROR.length));
  return answer;
}

/**
 * The JSON that answers the last of `commands`.
 * @param {Game} game
 * @param {string[]} commands
 */
async function ask(game, ...commands) {
  const { lines } = await send(game, ...commands);
  const word = `${commands[commands.length - 1].split(' ', 1)[0]} `;
  return JSON.parse(lines.find((line) => line.startsWith(word))?.slice(word.length) ?? 'null');
}

/**
 * The engine would wait for the table by itself, but could tell no progress meanwhile.
 * @param {Game} game
 */
async function awaitTable(game) {
  let { table } = await send(game);
  // Opening a file takes only moments.
  for (; table.status === 'opening'; { table } = await send(game)) await pause(POLL_MS / 10);
  if (isComing(table)) watcher?.holdUp();
  for (; isComing(table); { table } = await send(game)) await pause(POLL_MS);
}

/**
 * @param {Game} game
 * @param {string} command
 */
async function consult(game, command) {
  await awaitTable(game);
  return ask(game, command);
}

/** @param {Pupil} pupil */
const wording = ({ level, squares }) => `level ${level} lang ${language()} squares ${squares ? 'on' : 'off'}`;

/**
 * @param {Variant} variant
 * @returns {Game}
 */
export const newGame = (variant) => ({ variant, start: 'startpos', moves: [] });

/** @type {(game: Game) => Promise<State>} */
export const state = (game) => ask(game, 'state');

/** @type {(variant: Variant, giver: Side, animals: Animal[]) => Promise<State>} */
export const handicap = (variant, giver, animals) =>
  ask(newGame(variant), `handicap ${giver} ${animals.join(' ')}`, 'state');

/** @type {(game: Game, move: string) => Promise<{ text: string }>} */
export const why = (game, move) => ask(game, `why ${move} lang ${language()}`);

/** @type {(game: Game, pupil: Pupil) => Promise<{ move: string, steps: string[] }>} */
export const hint = (game, pupil) => consult(game, `hint ${wording(pupil)}`);

/** @type {(game: Game, move: string, pupil: Pupil) => Promise<Judgement & { puzzle_text: string }>} */
export const judge = (game, move, pupil) => consult(game, `judge ${move} ${wording(pupil)}`);

/** @type {(game: Game, pupil: Pupil) => Promise<Record<Side, Review>>} */
export const review = (game, pupil) => consult(game, `review ${wording(pupil)}`);

/** @type {(game: Game) => Promise<Values>} */
export const values = (game) => consult(game, 'values');

/** @type {(game: Game) => Promise<{ plies: Worth[] }>} */
export const chart = (game) => consult(game, 'chart');

/** @type {(variant: Variant, grade: number) => Promise<{ sfen: string, solution: string[] }>} */
export const puzzle = (variant, grade) => consult(newGame(variant), `puzzle grade ${grade}`);

/** @type {(game: Game, format: 'pgn' | 'kif', heading: Heading) => Promise<{ text: string }>} */
export const exportGame = (game, format, { first, second, result }) =>
  ask(game, `export ${format} ${JSON.stringify({ first, second, result })}`);

/**
 * @param {Variant} variant for a record that names none
 * @param {Uint8Array} bytes
 * @param {{ game: number, rows: string }} choice `rows` is `top`, `bottom` or empty
 * @returns {Promise<Imported>}
 */
export function importGame(variant, bytes, { game, rows }) {
  const data = Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  return ask(newGame(variant), `import game ${game} ${rows && `rows ${rows}`} data:,${data}`);
}

/**
 * @param {Game} game
 * @param {number} level
 */
export async function bestMove(game, level) {
  // The other levels can begin without the table, but this one promises never to err.
  if (level === PERFECT) await awaitTable(game);
  const go = `go movetime ${level === PERFECT ? 500 : 90}`;
  const { lines } = await send(game, `setoption name Skill_Level value ${level}`, go);
  return lines.find((line) => line.startsWith('bestmove '))?.split(' ')[1] ?? '';
}

/**
 * For a `catch`: what `cope` makes of the engine's refusal. Any other error passes on.
 * @template T
 * @param {(cause: string) => T} cope
 * @returns {(error: unknown) => T}
 */
export const refused = (cope) => (error) => {
  if (error instanceof Refusal) return cope(error.message);
  throw error;
};

/**
 * @param {State} state
 * @returns {Side | undefined}
 */
export const winnerOf = ({ result }) => (result === '1-0' ? 'first' : result === '0-1' ? 'second' : undefined);
