// The commands of protocol.md as functions. Each gives what is known so far: see `answers.js`.

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { GameRecord, Result } from '../game/record.js' */
/** @import { Answer, Question } from './answers.js' */
import { newGame, PERFECT } from '../game/notation.js';
import { gameAlong } from '../game/record.js';
import { mainLine } from '../game/tree.js';
import { language } from '../words.js';
import { ask } from './answers.js';

/**
 * @typedef {object} State
 * @property {string} sfen
 * @property {Side} turn
 * @property {boolean} in_check
 * @property {string[]} moves
 * @property {Result | null} result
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
 * @property {number | null} horizon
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
/**
 * What is wrong with a record, or doubtful in it.
 * @typedef {object} Finding
 * @property {string} kind
 * @property {number | null} line
 * @property {string | null} text
 * @property {string | null} reason
 * @property {Side | null} side
 * @property {Animal | null} animal
 * @property {{ rows: Rows | null, variant: Variant | null, swap_left_and_right: boolean }[]} cures
 */
/** @typedef {'top' | 'bottom'} Rows */
/** @typedef {{ game: number, rows: Rows | null, variant: Variant | null }} Reading which game of a text, and how it is read */
/** @typedef {GameRecord & { games: number, fault?: Finding, findings?: Finding[] }} Imported */
/** @typedef {'best' | 'good' | 'blunder'} Verdict */
/** @typedef {{ value: number | null, exact: boolean, verdict: Verdict }} MoveValue */
/** @typedef {{ moves: (MoveValue & { move: string })[], line: string[] }} Values */
/** @typedef {{ sfen: string, solution: string[], kind: 'win' | 'defence', grade: number }} PuzzleAnswer */
/** @typedef {{ grade: number, up: number, down: number }} Rung */
/** @typedef {{ theme: string, kind: 'win' | 'defence', grades: [number, number] }} Theme */
/**
 * @typedef {object} Task
 * @property {string} sfen
 * @property {'reach' | 'catch' | 'save' | 'guard' | 'try' | 'trap'} goal
 * @property {string | null} square
 * @property {string | null} threat
 * @property {string[]} solutions
 * @property {Record<string, string[]>} follows
 */
/** @typedef {{ name: string, tasks: Task[] }} Stage */
/** @typedef {{ level: number, squares: boolean }} CoachOptions whom the coach speaks to */

/**
 * @param {Game} game
 * @param {string | string[]} commands
 * @param {Partial<Question>} options
 */
function askAbout({ variant, start, moves }, commands, options = {}) {
  const position = `position ${start === 'startpos' ? start : `sfen ${start}`} moves ${moves.join(' ')}`;
  // A change of rules replays the last game, which might not be legal under them.
  const setUp = ['position startpos', `setoption name USI_Variant value ${variant}`, position];
  return ask({ setUp, commands: [commands].flat(), ...options });
}

/** @type {(game: Game, command: string, options?: Partial<Question>) => Answer<any>} */
const askWithTable = (game, command, options) => askAbout(game, command, { needsTable: true, ...options });

/** @param {CoachOptions} coachOptions */
const coachArguments = ({ level, squares }) => `level ${level} lang ${language()} squares ${squares ? 'on' : 'off'}`;

/** @type {(game: Game) => Answer<State>} */
export const state = (game) => askAbout(game, 'state');

/** @type {(variant: Variant, giver: Side, animals: Animal[]) => Answer<State>} */
export const handicap = (variant, giver, animals) =>
  askAbout(newGame(variant), [`handicap ${giver} ${animals.join(' ')}`, 'state']);

/** @type {(game: Game, move: string) => Answer<{ text: string }>} */
export const why = (game, move) => askAbout(game, `why ${move} lang ${language()}`);

/** @type {(game: Game, coachOptions: CoachOptions) => Answer<{ move: string, steps: string[] }>} */
export const hint = (game, coachOptions) => askWithTable(game, `hint ${coachArguments(coachOptions)}`);

/** @type {(game: Game, move: string, coachOptions: CoachOptions) => Answer<Judgement & { puzzle_text: string }>} */
export const judge = (game, move, coachOptions) => askWithTable(game, `judge ${move} ${coachArguments(coachOptions)}`);

/** @type {(game: Game, coachOptions: CoachOptions) => Answer<Record<Side, Review>>} */
export const review = (game, coachOptions) => askWithTable(game, `review ${coachArguments(coachOptions)}`);

/** @type {(game: Game) => Answer<Values>} */
export const values = (game) => askWithTable(game, 'values');

/** @type {(game: Game) => Answer<{ plies: MoveValue[] }>} */
export const chart = (game) => askWithTable(game, 'chart');

/** @type {(variant: Variant) => Answer<{ rungs: Rung[], themes: Theme[] }>} */
export const ladder = (variant) => askAbout(newGame(variant), 'ladder');

/** @type {(variant: Variant) => Answer<{ stages: Stage[] }>} */
export const lessons = (variant) => askAbout(newGame(variant), 'lessons');

/** @type {(variant: Variant, grade: number, wish: { kind: string, theme?: string }) => Answer<PuzzleAnswer>} */
export const puzzle = (variant, grade, { kind, theme }) =>
  askWithTable(newGame(variant), `puzzle grade ${grade} kind ${kind} ${theme ? `theme ${theme}` : ''}`, {
    isUncached: true,
  });

/** @type {(game: Game, kind: 'win' | 'defence') => Answer<PuzzleAnswer>} the puzzle that its position makes */
export const pose = (game, kind) => askWithTable(game, `pose kind ${kind}`, { word: 'puzzle' });

/**
 * @param {Game} game
 * @param {{ level: number, mercy: number, variety: number }} options
 * @returns {Answer<string>}
 */
export function bestMove(game, { level, mercy, variety }) {
  const options = Object.entries({ Skill_Level: level, Mercy: mercy, Variety: variety });
  const commands = options.map(([name, value]) => `setoption name ${name} value ${value}`);
  // The other levels can begin without the table, but this one promises never to err.
  const needsTable = level === PERFECT;
  return askAbout(game, [...commands, `go movetime ${needsTable ? 500 : 90}`], {
    word: 'bestmove',
    needsTable,
    isUncached: true,
  });
}

/**
 * It is refused if any line of the record is illegal.
 * @param {GameRecord} record
 * @param {'pgn' | 'kif' | 'usi'} format
 * @returns {Answer<{ text: string }>}
 */
export function exportRecord(record, format, hasNotes = false) {
  const { first, second, result, tags, tree } = record;
  const command = hasNotes ? `annotate ${format} level ${PERFECT} lang ${language()}` : `export ${format}`;
  const json = JSON.stringify({ first, second, result, tags, tree });
  return askAbout(gameAlong(record, mainLine(tree)), `${command} ${json}`, { needsTable: hasNotes, isUncached: true });
}

/**
 * A game with a fault is read as far as it can be. A text that holds no such game is refused.
 * @param {string} data a file's bytes, with percent codes for those that a line cannot hold
 * @param {Reading} reading
 * @param {Variant} defaultVariant for a record that names no rules and suggests none, if the reading has none either
 * @returns {Answer<Imported>}
 */
export function importRecord(data, { game, rows, variant }, defaultVariant) {
  const choices = `game ${game} ${rows ? `rows ${rows}` : ''} ${variant ? `variant ${variant}` : ''}`;
  return askAbout(newGame(defaultVariant), `import ${choices} partial on data:,${data}`, { isUncached: true });
}
