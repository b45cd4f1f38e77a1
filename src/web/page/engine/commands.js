// One function for each engine command that the page uses. `docs/gui-commands.md` describes the commands and their JSON
// replies. No function waits: each returns `undefined` until the engine has answered (see `answers.js`).

/** @import { Animal, Game, Side, Variant } from '../game/notation.js' */
/** @import { GameRecord, Result } from '../game/record.js' */
/** @import { Answer, Question } from './answers.js' */
import { newGame, PERFECT, SIDES, START_SFEN } from '../game/notation.js';
import { gameAlong } from '../game/record.js';
import { mainLine } from '../game/tree.js';
import { language, squareNames } from '../words.js';
import { ask } from './answers.js';

/**
 * The reply to `state`: the position, its legal moves, and the result if the game is over.
 * @typedef {object} State
 * @property {string} sfen
 * @property {Side} turn
 * @property {boolean} in_check
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {'capture' | 'try' | 'no legal move' | 'repetition' | 'both tries' | null} reason
 * @property {string[]} dangers the squares next to the lion of the side to move, on which that lion could be captured
 * @property {string | null} threat the move with which the opponent threatens to capture the lion or to win by a try
 */
/**
 * The coach's evaluation of one move, as in the reply to `judge`.
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {string} move
 * @property {string} best_move
 * @property {number | null} value
 * @property {number} [bound] set instead of `value` if a win or a loss is proven, but not its exact length
 * @property {number | null} best_value
 * @property {Verdict} verdict
 * @property {boolean} good_enough
 * @property {number | null} horizon
 * @property {string[] | null} refutation
 * @property {boolean | null} missed_win
 * @property {string} text
 */
/**
 * The coach's review of one side's moves in a game, as in the reply to `review`.
 * @typedef {object} Review
 * @property {string} standard
 * @property {string} text
 * @property {number} level
 * @property {(Judgement & { parts: string[] })[]} mistakes
 * @property {number[]} more_mistakes
 * @property {{ ply: number, move: string, text: string } | null} praise
 * @property {PracticeMistake[]} practice all mistakes, in the order in which to practise them
 */
/**
 * A mistake that can be set as a puzzle, and the level at which to judge another attempt. `repeated` is true if an
 * earlier mistake in the list has the same best move.
 * @typedef {{ ply: number, level: number, verdict: Verdict, lost_game: boolean, repeated: boolean }} PracticeMistake
 */
/**
 * The reply to `hint`. `threat` is the opponent's move that shows the danger. If there is a danger but no such move,
 * `losing_move` is a move to avoid.
 * @typedef {{ move: string, steps: string[], threat: string | null, losing_move: string | null }} Hint
 */
/**
 * An error or a warning that the engine found while reading a game record.
 * @typedef {object} Finding
 * @property {string} kind
 * @property {number | null} line
 * @property {string | null} text
 * @property {string | null} reason
 * @property {Side | null} side
 * @property {Animal | null} animal
 * @property {{ rows: Rows | null, variant: Variant | null, swap_left_and_right: boolean }[]} cures suggested options
 *   for reading the record again, each of which avoids the problem
 */
/**
 * Whether a record counts the board's rows from the top or from the bottom.
 * @typedef {'top' | 'bottom'} Rows
 */
/**
 * The options for parsing a game record: which game of the file to read (counted from 1), the row order and the rule
 * set. If `rows` or `variant` is `null`, the engine chooses it.
 * @typedef {{ game: number, rows: Rows | null, variant: Variant | null }} Reading
 */
/**
 * The reply to `import`. It holds one game of the file, the number of games in the file (`games`), any error that
 * stopped the parsing (`fault`), and any warnings (`findings`).
 * @typedef {Omit<GameRecord, 'finalClock'> &
 *   { final_clock?: string, games: number, fault?: Finding, findings?: Finding[] }} Imported
 */
/** @typedef {'best' | 'good' | 'mistake' | 'blunder'} Verdict */
/**
 * A move's evaluation. `value` is the number of plies to the end of the game. It is positive if the mover wins,
 * negative if the mover loses, 0 for a draw, and `null` if unknown. If the engine has proven a win or a loss but not
 * its exact length, `bound` is the limit on that length.
 * @typedef {{ value: number | null, bound?: number, exact: boolean, verdict: Verdict }} MoveValue
 */
/**
 * The reply to `values`. `moves` lists every legal move with its value, best first. `line` is how the game continues
 * with best play.
 * @typedef {{ moves: (MoveValue & { move: string })[], line: string[] }} Values
 */
/**
 * @typedef {{ variant: Variant, sfen: string, solution: string[], kind: 'win' | 'defence', grade: number }}
 *   PuzzleAnswer
 * @typedef {{ variant: Variant, sfen: string, solution: string[], kind: string, played?: string }} SheetPuzzle
 */
/**
 * One chapter of the course. `positions` are those that it teaches, and `record` is the chapter as PGN.
 * @typedef {{ name: string, part: number, positions: { sfen: string, move: string }[], record: string }} Chapter
 */
/**
 * One rung of the puzzle ladder, which adapts the difficulty of puzzles to the player. `grade` is the difficulty on
 * this rung. `up` is the index of the next rung after a solved puzzle, and `down` is the index after a failed puzzle.
 * @typedef {{ grade: number, up: number, down: number }} Rung
 */
/** @typedef {{ theme: string, kind: 'win' | 'defence', grades: [number, number] }} Theme */
/**
 * One exercise of a lesson, which is solved with a single move.
 * @typedef {object} Task
 * @property {string} sfen
 * @property {'reach' | 'catch' | 'save' | 'guard' | 'try' | 'trap'} goal
 * @property {string | null} square
 * @property {string | null} threat
 * @property {string[]} solutions
 * @property {Record<string, string[]>} follows for each wrong move, the moves that show why it is wrong
 */
/**
 * One lesson, such as "the giraffe", with its exercises.
 * @typedef {{ name: string, tasks: Task[] }} Stage
 */
/**
 * The options for the coach's explanations: the skill level of the player, and whether to mention squares by name.
 * `task` is set in a puzzle, so that a hint keeps to what the puzzle asks for.
 * @typedef {{ level: number, squares: boolean, task?: 'win' | 'defence' }} CoachOptions
 */

/** The most characters that the engine accepts in the title of a picture or a sheet. */
export const MAX_TITLE_LENGTH = 100;

/**
 * Sets up `game` in the engine, sends `commands`, and returns the answer to the last command.
 * @param {Game} game
 * @param {string | string[]} commands
 * @param {Partial<Question>} options
 */
function askAbout({ variant, start, moves }, commands, options = {}) {
  const position = `position ${start === 'startpos' ? start : `sfen ${start}`} moves ${moves.join(' ')}`;
  // Changing the rule set makes the engine replay its current game, which may be illegal under the new rules. So the
  // position is reset first.
  const setUp = ['position startpos', `setoption name USI_Variant value ${variant}`, position];
  return ask({ setUp, commands: [commands].flat(), ...options });
}

/** @type {(game: Game, command: string, options?: Partial<Question>) => Answer<any>} */
const askWithTable = (game, command, options) => askAbout(game, command, { needsTable: true, ...options });

/**
 * Like `askWithTable`, for a command that need not wait for the table if a search can prove its answer.
 * @type {typeof askWithTable}
 */
const askCoach = (game, command, options) => askWithTable(game, command, { mayBeProven: true, ...options });

/** Returns the arguments that make the engine write and read text as the page does. */
const textArguments = (namesSquares = true) =>
  `lang ${language()} squares ${!namesSquares ? 'off' : squareNames() === 'books' ? 'books' : 'only'}`;

/** @param {CoachOptions} coachOptions */
const coachArguments = ({ level, squares }) => `level ${level} ${textArguments(squares)}`;

/** @type {(game: Game) => Answer<State>} */
export const state = (game) => askAbout(game, 'state');

/** @type {(variant: Variant, giver: Side, animals: Animal[]) => Answer<State>} */
export const handicap = (variant, giver, animals) =>
  askAbout(newGame(variant), [`handicap ${giver} ${animals.join(' ')}`, 'state']);

/** @type {(game: Game, move: string) => Answer<{ text: string }>} */
export const why = (game, move) => askAbout(game, `why ${move} lang ${language()}`);

/** @type {(game: Game, coachOptions: CoachOptions) => Answer<Hint>} */
export const hint = (game, coachOptions) =>
  askCoach(game, `hint ${coachArguments(coachOptions)} ${coachOptions.task ? `kind ${coachOptions.task}` : ''}`);

/** @type {(game: Game, move: string, coachOptions: CoachOptions) => Answer<Judgement & { puzzle_text: string }>} */
export const judge = (game, move, coachOptions) => askCoach(game, `judge ${move} ${coachArguments(coachOptions)}`);

/** @type {(game: Game, coachOptions: CoachOptions) => Answer<Record<Side, Review>>} */
export const review = (game, coachOptions) => askWithTable(game, `review ${coachArguments(coachOptions)}`);

/** @type {(game: Game) => Answer<Values>} */
export const values = (game) => askWithTable(game, 'values');

/** @type {(game: Game) => Answer<{ plies: MoveValue[], turning_point: number | null }>} */
export const chart = (game) => askWithTable(game, 'chart');

/** @type {(variant: Variant) => Answer<{ rungs: Rung[], themes: Theme[] }>} */
export const ladder = (variant) => askAbout(newGame(variant), 'ladder');

/** @type {(variant: Variant) => Answer<{ stages: Stage[] }>} */
export const lessons = (variant) => askAbout(newGame(variant), 'lessons');

/** @type {(variant: Variant) => Answer<{ chapters: Chapter[] }>} */
export const course = (variant) => askWithTable(newGame(variant), `course ${textArguments()}`);

/**
 * Returns a picture of the final position of `game`, as SVG. `arrows` are moves of the side to move.
 * @type {(game: Game, options: { title: string, bottom: Side, arrows: string[] }) => Answer<{ svg: string }>}
 */
export const diagram = (game, options) =>
  askAbout(game, `diagram ${textArguments()} ${JSON.stringify(options)}`, { isUncached: true });

/**
 * Returns the pages of a sheet to print, as SVG.
 * @type {(variant: Variant, title: string, puzzles: SheetPuzzle[]) => Answer<{ pages: string[] }>}
 */
export const sheet = (variant, title, puzzles) =>
  askAbout(newGame(variant), `sheet ${textArguments()} ${JSON.stringify({ title, puzzles })}`, { isUncached: true });

/**
 * Returns a new puzzle. Each value of `round` gets a different puzzle.
 * @type {(variant: Variant, grade: number, wish: { kind: string, theme?: string }, round: number) =>
 *   Answer<PuzzleAnswer>}
 */
export const puzzle = (variant, grade, { kind, theme }, round) =>
  askCoach(newGame(variant), `puzzle grade ${grade} kind ${kind} ${theme ? `theme ${theme}` : ''}`, {
    isUncached: true,
    round,
  });

/**
 * Returns the puzzle made from the final position of `game`, with its solution and grade.
 * @type {(game: Game, kind: 'win' | 'defence') => Answer<PuzzleAnswer>}
 */
export const pose = (game, kind) => askCoach(game, `pose kind ${kind}`, { word: 'puzzle' });

/**
 * Returns the computer's move in `game`.
 * @param {Game} game
 * @param {{ level: number, mercy: number, variety: number }} options
 * @returns {Answer<string>}
 */
export function bestMove(game, { level, mercy, variety }) {
  const options = Object.entries({ Skill_Level: level, Mercy: mercy, Variety: variety });
  const commands = options.map(([name, value]) => `setoption name ${name} value ${value}`);
  // Lower levels can play by searching while the tablebase is loading. The top level must play perfectly, so it has to
  // wait for the tablebase.
  const needsTable = level === PERFECT;
  return askAbout(game, [...commands, `go movetime ${needsTable ? 500 : 90}`], {
    word: 'bestmove',
    needsTable,
    isUncached: true,
  });
}

/**
 * Returns a game record as text in the given format, or `null` if the record contains an illegal move. If `hasNotes` is
 * true, the text includes the coach's comments. `warnings` names, in English, what the format cannot hold.
 * @param {GameRecord} record
 * @param {'pgn' | 'kif' | 'usi'} format
 * @returns {Answer<{ text: string, warnings?: string[] }>}
 */
export function exportRecord(record, format, hasNotes = false) {
  const { first, second, result, finalClock, tags, tree } = record;
  const command = hasNotes ? `annotate ${format} level ${PERFECT} ${textArguments()}` : `export ${format}`;
  const json = JSON.stringify({ first, second, result, tags, tree, final_clock: result && finalClock });
  return askAbout(gameAlong(record, mainLine(tree)), `${command} ${json}`, { needsTable: hasNotes, isUncached: true });
}

/**
 * Parses one game of a record file. If the game has an error, the moves before the error are returned. Returns `null`
 * if the file does not contain the requested game.
 * @param {string} data the file's bytes, percent-encoded so that they fit on one protocol line
 * @param {Reading} reading
 * @param {Variant} defaultVariant the rule set to use if neither `reading` nor the record indicates one
 * @returns {Answer<Imported>}
 */
export function importRecord(data, { game, rows, variant }, defaultVariant) {
  const choices = `game ${game} ${rows ? `rows ${rows}` : ''} ${variant ? `variant ${variant}` : ''}`;
  const command = `import ${choices} partial on ${textArguments()} data:,${data}`;
  const imported = askAbout(newGame(defaultVariant), command, { isUncached: true });
  // `import` accepts the position after a lion's capture, but `position` does not, so the page cannot show it.
  const side = imported && SIDES.find((_, index) => !imported.start.includes(['L', 'l'][index]));
  if (!side) return imported;
  const fault = { kind: 'lions', line: null, text: null, reason: null, side, animal: null, cures: [] };
  return { ...imported, start: START_SFEN, result: null, fault };
}
