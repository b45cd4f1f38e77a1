// A game on the board: its position, its end, and a line that is played out move by move.

/** @import { Judgement, State } from '../../engine/commands.js' */
/** @import { Game, Position, Side } from '../../game/notation.js' */
/** @import { Board, Ending, Mark } from '../../ui/screen.js' */
import * as engine from '../../engine/commands.js';
import { extend, moverIn, origin, other, positionOf, SIDES, SQUARES, target } from '../../game/notation.js';
import { SLIDE_MS } from '../../ui/board.js';
import { lionTile } from '../../ui/pictures.js';
import { sideName, t } from '../../words.js';

/** @typedef {Pick<Board, 'bottom' | 'seats' | 'coordinates'>} BoardLayout */

/** Between the moves of a line, so that a child can follow it. */
export const LINE_STEP_MS = SLIDE_MS + 620;
/** About how long it takes to read a letter aloud. */
const LETTER_MS = 55;
/** More of a refutation teaches nothing. */
const REFUTATION_PLIES = 6;
/** The names of the messages for each ending: to its winner, to its loser, and to an onlooker. */
const ENDINGS = {
  capture: ['page_won_by_capture', 'page_lost_by_capture', 'page_ended_by_capture'],
  try: ['page_won_by_try', 'page_lost_by_try', 'page_ended_by_try'],
  'no legal move': ['page_won_by_no_move', 'page_lost_by_no_move', 'page_ended_by_no_move'],
};

/** @type {(ended: { result: string | null }) => Side | undefined} */
export const winnerOf = ({ result }) => (result === '1-0' ? 'first' : result === '0-1' ? 'second' : undefined);

/**
 * @param {Game} game
 * @param {BoardLayout} layout
 * @param {Partial<Board>} more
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

/** @type {(position: Position, side: Side) => string[]} its square, unless it is caught */
const lionOf = ({ pieces }, side) =>
  SQUARES.filter((square) => pieces.get(square)?.animal === 'lion' && pieces.get(square)?.side === side);

/**
 * Says in pictures who has won, and why.
 * @param {State} state
 * @param {Position} position
 * @param {string | undefined} move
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
 * @param {State} state of a game that is over
 * @param {Side} [person] the side of one who plays against the computer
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

/** @type {(game: Game, move: string) => Mark} an arrow for a move to make */
export const adviceArrow = (game, move) => ({ from: origin(move, moverIn(game)), move, kind: 'advice' });

/** @type {(game: Game, move: string) => Mark} */
export const crossedOut = (game, move) => ({ ...adviceArrow(game, move), kind: 'loss', isCrossed: true });

/**
 * The moves that punish a move, once they are known. A win that it missed is not given away.
 * @param {Game} before
 * @param {Judgement} judgement
 * @returns {string[] | undefined}
 */
export function refutationLine(before, { move, refutation, missed_win, game_value }) {
  if (!missed_win) return refutation?.slice(0, REFUTATION_PLIES) ?? [];
  // It may miss a win and lose as well.
  const losesSoon = game_value !== null && game_value < -1 && game_value >= -REFUTATION_PLIES;
  const values = losesSoon ? engine.values(extend(before, move)) : null;
  return values === undefined ? undefined : (values?.line ?? []);
}

/**
 * How long the board stays as it is, with `beat` moves of a line on it. The end waits until `text` can have been read.
 * @param {number} beat
 * @param {string[]} line
 * @param {string} text
 */
export const stepDelay = (beat, line, text) =>
  beat < line.length ? LINE_STEP_MS : Math.max(2 * LINE_STEP_MS, LETTER_MS * text.length - LINE_STEP_MS * line.length);
