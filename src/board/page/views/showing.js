// A game on the board: its position, its last move sliding in, a line played out, and its end.

/** @import { Judgement, State } from '../engine/commands.js' */
/** @import { Game, Side } from '../game/notation.js' */
/** @import { Icon } from '../ui/pictures.js' */
import { buttons, draw, drawMove, flag, lionOf, SLIDE_MS, table } from '../ui/board.js';
import { html, set } from '../ui/dom.js';
import * as engine from '../engine/commands.js';
import { drawMarks } from '../ui/marks.js';
import { extend, origin, other, readSfen, SIDES, target } from '../game/notation.js';
import { icon, tile } from '../ui/pictures.js';
import { pause } from '../engine/answers.js';
import { chime } from '../ui/sound.js';
import { narrate } from '../ui/stage.js';
import { animalName, say, sideName } from '../ui/words.js';

/** Between the moves of a line, so that a child can follow it. */
export const BEAT_MS = SLIDE_MS + 620;
/** More of a refutation teaches nothing. */
const REFUTATION_PLIES = 6;
/** The names of the messages for each ending: to its winner, to its loser, and to an onlooker. */
const ENDINGS = {
  capture: ['page_won_by_capture', 'page_lost_by_capture', 'page_ended_by_capture'],
  try: ['page_won_by_try', 'page_lost_by_try', 'page_ended_by_try'],
  'no legal move': ['page_won_by_no_move', 'page_lost_by_no_move', 'page_ended_by_no_move'],
};

/**
 * @param {Game} game
 * @param {{ slide?: boolean, imagined?: boolean }} how `slide` if the board shows the position before the last move;
 *   `imagined` for what only might happen
 */
export async function show(game, { slide = false, imagined = false } = {}) {
  const state = await engine.state(game);
  const [position, move] = [readSfen(state.sfen), game.moves.at(-1)];
  if (slide && move) {
    chime(drawMove(position, move) ? 'capture' : 'move');
    const piece = position.pieces.get(target(move));
    if (piece) narrate(`${sideName(piece.side)}: ${animalName(piece.animal)} ${target(move)}`);
  } else {
    draw(position, move);
  }
  set(table, { 'data-imagined': imagined });
  if (state.result) markEnding(state, move);
  else if (state.in_check) flag('attacked', lionOf(state.turn));
  return state;
}

/**
 * Plays `moves` one by one on a board that shows `game`.
 * @param {Game} game
 * @param {string[]} moves
 */
export async function playOut(game, moves, imagined = false) {
  for (const move of moves) {
    await pause(BEAT_MS);
    game = extend(game, move);
    await show(game, { slide: true, imagined });
  }
}

/**
 * Plays out what punishes a move, on a board that shows it. A missed win is not given away.
 * @param {Game} before
 * @param {Judgement} judgement
 */
export async function refute(before, { move, refutation, missed_win }) {
  if (refutation && !missed_win) await playOut(extend(before, move), refutation.slice(0, REFUTATION_PLIES), true);
  await pause(2 * BEAT_MS);
}

/**
 * @param {string} move
 * @param {Side} mover
 * @param {'advice' | 'loss'} kind
 */
export function pointAt(move, mover, kind = 'advice') {
  drawMarks([{ from: origin(move, mover), move, kind, isCrossed: kind === 'loss' }]);
}

/**
 * @param {State} state of a game that is over
 * @param {Side} [person] the side of one who plays against the computer
 */
export function whyItEnded(state, person) {
  const { reason } = state;
  const winner = engine.winnerOf(state);
  if (reason === 'repetition') return say('page_drawn_by_repetition');
  if (reason === 'both tries' || !reason || !winner) return say('page_drawn_by_tries');
  const [won, lost, seen] = ENDINGS[reason];
  if (person) return say(person === winner ? won : lost);
  return say(seen, { winner: sideName(winner), loser: sideName(other(winner)) });
}

/**
 * Says in pictures who has won, and why.
 * @param {State} state
 * @param {string | undefined} move
 */
function markEnding(state, move) {
  /** @type {(squares: string[], name: Icon, ...behind: Node[]) => void} */
  const pin = (squares, name, ...behind) =>
    squares.forEach((square) =>
      buttons[square].append(html('span', { class: `pin pin-${name}` }, ...behind, icon(name))),
    );
  const winner = engine.winnerOf(state);
  set(table, { 'data-turn': false, 'data-winner': winner });
  if (!winner) return pin(SIDES.flatMap(lionOf), state.reason === 'repetition' ? 'again' : 'flag');
  pin(lionOf(winner), 'crown');
  if (state.reason === 'try') pin(lionOf(winner), 'flag');
  if (state.reason === 'no legal move') pin(lionOf(other(winner)), 'lock');
  if (state.reason === 'capture' && move) pin([target(move)], 'net', tile({ side: other(winner), animal: 'lion' }));
}

/** A shower of confetti. */
export function celebrate() {
  const confetti = html('div', { class: 'confetti' }, ...Array.from({ length: 28 }, () => html('i')));
  for (const [index, flake] of [...confetti.querySelectorAll('i')].entries()) {
    flake.style.cssText = `left: ${(index * 37) % 100}%; --hue: ${index * 47}; animation-delay: ${(index * 131) % 700}ms`;
  }
  table.append(confetti);
  setTimeout(() => confetti.remove(), 3000);
}
