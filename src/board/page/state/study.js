// The game in Study: where the board stands in it, its side line, and its place in the address and in storage.

/** @import { Studied } from '../game/link.js' */
/** @import { Game, Side } from '../game/notation.js' */
import * as engine from '../engine/commands.js';
import { isStudied, readLink, studyLink } from '../game/link.js';
import { areMoves, SIDES } from '../game/notation.js';
import { Stored } from '../storage/store.js';

/** @typedef {Studied & { main: string[] | null, bottom: Side }} Study `main` is the game, while `moves` is a side line */

const PLAIN = { first: null, second: null, result: null, ply: 0, main: null };

/** @param {any} value */
const isSound = (value) =>
  isStudied(value) && (value.main === null || areMoves(value.main)) && SIDES.includes(value.bottom);

/** @type {Stored<Study>} */
export const study = new Stored(
  'study',
  /** @type {Study} */ ({ ...engine.newGame('zlapmylwa'), ...PLAIN, bottom: 'first' }),
  isSound,
);

/** The line on the board. The stated result belongs to the game alone. */
export const shownLine = () => ({ ...study.value, result: study.value.main ? null : study.value.result });

/** @param {Game & Partial<Study>} game */
function adopt(game) {
  const { variant, start, moves, ply, first, second, result, main } = { ...PLAIN, ...game };
  study.update({ variant, start, moves, ply, first, second, result, main });
}

/** @param {Game} game */
const isLegal = (game) =>
  engine.state(game).then(
    () => true,
    engine.refused(() => false),
  );

/**
 * Brings back the stored game, or the one in the address.
 * @param {string} query of a link, or empty
 * @returns {Promise<'same' | 'other' | 'damaged'>} what the address holds
 */
export async function restore(query) {
  if (!(await isLegal(study.value))) study.discard();
  if (!query || `#study?${query}` === studyLink(shownLine())) return 'same';
  const linked = await followLink(query);
  if (!linked) return 'damaged';
  // The history also holds what a link leaves out.
  const whole = { ...study.value, ...linked, main: null, ...history.state };
  adopt(isSound(whole) ? whole : linked);
  return 'other';
}

/** @param {string} query */
export async function followLink(query) {
  const linked = readLink(query);
  return linked && (await isLegal(linked)) ? linked : undefined;
}

/**
 * The browser's Back button leads to the game before.
 * @param {Game & Partial<Studied>} game
 */
export function begin(game) {
  adopt(game);
  writeAddress('pushState');
}

/** @param {'pushState' | 'replaceState'} how */
export function writeAddress(how = 'replaceState') {
  const { main, result } = study.value;
  try {
    history[how]({ main, result }, '', studyLink(shownLine()));
  } catch {
    // Safari limits how often the address may change. A later step mends it.
  }
}

/**
 * Plays on from the board's position: along the game as far as `more` agrees with it, and else in a side line.
 * @param {string[]} more
 */
export function playOn(more) {
  const { moves, main, ply, result } = study.value;
  if (more.some((move, index) => move !== moves[ply + index])) {
    const isAside = ply < moves.length || result !== null;
    study.update({ moves: [...moves.slice(0, ply), ...more], main: main ?? (isAside ? moves : null) });
  }
  study.update({ ply: ply + more.length });
}

export function leaveSideLine() {
  const moves = study.value.main ?? study.value.moves;
  const fork = moves.findIndex((move, ply) => move !== study.value.moves[ply]);
  study.update({ moves, main: null, ply: fork < 0 ? moves.length : fork });
}
