// Helpers that all views use to show a game: its position, how it ended, and lines that are animated move by move.

/** @import { Judgement, State } from '../../engine/commands.js' */
/** @import { Game, Position, Side } from '../../game/notation.js' */
/** @import { Board, Ending, Mark } from '../../ui/screen.js' */
import * as engine from '../../engine/commands.js';
import { extend, moverIn, origin, other, positionOf, SIDES, SQUARES, target } from '../../game/notation.js';
import { SLIDE_MS } from '../../ui/board.js';
import { lionTile } from '../../ui/pictures.js';
import { readingLength, sideName, t } from '../../words.js';

/** @typedef {Pick<Board, 'bottom' | 'seats' | 'coordinates'>} BoardLayout */

/** The time between two moves of an animated line. It is long enough for a child to follow. */
export const LINE_STEP_MS = SLIDE_MS + 620;
/** The approximate time that reading a text aloud takes, per letter. */
const LETTER_MS = 55;
/** The maximum number of plies to show of the line that punishes a bad move. A longer line would teach nothing more. */
export const REFUTATION_PLIES = 6;
/** The message ids for each way to win a game: worded for the winner, for the loser, and for a neutral observer. */
const ENDINGS = {
  capture: ['page_won_by_capture', 'page_lost_by_capture', 'page_ended_by_capture'],
  try: ['page_won_by_try', 'page_lost_by_try', 'page_ended_by_try'],
  'no legal move': ['page_won_by_no_move', 'page_lost_by_no_move', 'page_ended_by_no_move'],
};

/** @type {(ended: { result: string | null }) => Side | undefined} */
export const winnerOf = ({ result }) => (result === '1-0' ? 'first' : result === '0-1' ? 'second' : undefined);

/**
 * Returns the board for the final position of `game`. It highlights the last move and a lion that is in check, and
 * shows the result if the game is over.
 * @param {Game} game
 * @param {BoardLayout} layout
 * @param {Partial<Board>} more extra fields for the returned board, which override the computed fields
 * @returns {Board}
 */
export function boardOf(game, layout, more = {}) {
  const position = positionOf(game);
  const state = engine.state(game);
  const move = game.moves.at(-1);
  const last = move ? [origin(move, other(position.turn)), target(move)] : [];
  const attacked = state?.in_check && !state.result ? lionOf(position, position.turn) : [];
  const ending = state?.result ? endingOf(state, position, move) : undefined;
  return { ...layout, game, position, ending, ...more, flags: { last, attacked, ...more.flags } };
}

/**
 * Returns the square of a side's lion as an array, which is empty if the lion has been captured.
 * @type {(position: Position, side: Side) => string[]}
 */
const lionOf = ({ pieces }, side) =>
  SQUARES.filter((square) => pieces.get(square)?.animal === 'lion' && pieces.get(square)?.side === side);

/**
 * Returns the icons that show who won and why, such as a crown on the winner's lion.
 * @param {State} state
 * @param {Position} position
 * @param {string | undefined} move the last move of the game
 * @returns {Ending}
 */
function endingOf(state, position, move) {
  const { reason } = state;
  const winner = winnerOf(state);
  /** @type {(side: Side, icon: Ending['pins'][number]['icon']) => Ending['pins']} */
  const onLion = (side, icon) => lionOf(position, side).map((square) => ({ square, icon }));
  if (!winner)
    return { winner, pins: SIDES.flatMap((side) => onLion(side, reason === 'repetition' ? 'again' : 'flag')) };
  const pins = onLion(winner, 'crown');
  if (reason === 'try') pins.push(...onLion(winner, 'flag'));
  if (reason === 'no legal move') pins.push(...onLion(other(winner), 'lock'));
  if (reason === 'capture' && move) pins.push({ square: target(move), icon: 'net', behind: lionTile(other(winner)) });
  return { winner, pins };
}

/**
 * Returns a sentence that explains why a game ended.
 * @param {State} state the state of a finished game
 * @param {Side} [person] the user's side in a game against the computer. If it is given, the sentence addresses the
 *   user as "you".
 */
export function whyItEnded(state, person) {
  const { reason } = state;
  const winner = winnerOf(state);
  if (reason === 'repetition') return t('page_drawn_by_repetition');
  if (reason === 'both tries' || !reason || !winner) return t('page_drawn_by_tries');
  const [won, lost, seen] = ENDINGS[reason];
  if (person) return t(person === winner ? won : lost);
  return t(seen, { winner: sideName(winner), loser: sideName(other(winner)) });
}

/**
 * Returns an arrow that recommends `move`.
 * @type {(game: Game, move: string) => Mark}
 */
export const adviceArrow = (game, move) => ({ from: origin(move, moverIn(game)), move, kind: 'advice' });

/** @type {(game: Game, move: string) => Mark} */
export const crossedOut = (game, move) => ({ ...adviceArrow(game, move), kind: 'loss', isCrossed: true });

/**
 * Returns an arrow that shows a move which the opponent of the side to move threatens.
 * @type {(game: Game, move: string) => Mark}
 */
export const threatArrow = (game, move) => ({ from: origin(move, other(moverIn(game))), move, kind: 'loss' });

/**
 * Returns the warning about the danger in the final position of `game`, or `undefined` if there is none. The danger is
 * an attacked lion, or a threatened try: a win by moving the lion to the far rank.
 *
 * The board highlights an attacked lion in any case. A try gets an arrow, and a flag on the square that it would reach.
 * @param {Game} game
 * @returns {{ text: string, marks: Mark[], stickers: Board['stickers'] } | undefined}
 */
export function warningOf(game) {
  const { in_check, threat } = engine.state(game) ?? {};
  if (!threat) return;
  if (in_check) return { text: t('page_in_check'), marks: [], stickers: [] };
  return {
    text: t('page_try_threatened'),
    marks: [threatArrow(game, threat)],
    stickers: [{ place: target(threat), icon: 'flag' }],
  };
}

/**
 * Returns the moves that punish a bad move, or `undefined` while the engine's answer is pending. If the player missed a
 * win, the returned moves do not reveal that win.
 * @param {Game} before the game before the bad move
 * @param {Judgement} judgement
 * @returns {string[] | undefined}
 */
export function refutationLine(before, { move, refutation, missed_win, value }) {
  if (!missed_win) return refutation?.slice(0, REFUTATION_PLIES) ?? [];
  // A move that misses a win may also lose quickly. In that case the losing line is shown.
  const losesSoon = value !== null && value < -1 && value >= -REFUTATION_PLIES;
  const values = losesSoon ? engine.values(extend(before, move)) : null;
  return values === undefined ? undefined : (values?.line ?? []);
}

/**
 * Returns how many milliseconds to wait before the next step of an animated line. After the last move, the wait is long
 * enough for `text` to be read aloud.
 * @param {number} beat how many moves of `line` have been shown so far
 * @param {string[]} line
 * @param {string} text
 */
export const stepDelay = (beat, line, text) =>
  beat < line.length
    ? LINE_STEP_MS
    : Math.max(2 * LINE_STEP_MS, LETTER_MS * readingLength(text) - LINE_STEP_MS * line.length);
