// A game in the page's address. It stands after the `#`, which a browser sends to no server.

/** @import { Heading } from '../engine/commands.js' */
/** @import { Game } from './notation.js' */
import { MOST_PLIES } from '../engine/commands.js';
import { isGame } from './notation.js';
import { isCount } from '../storage/store.js';

/** @typedef {Game & Heading & { ply: number }} Studied a game, and how many of its moves the board shows */

const VERSION = '1';
const RESULTS = [null, '1-0', '0-1', '1/2-1/2'];

/** @param {any} value */
export const isStudied = (value) =>
  isGame(value) &&
  value.moves.length <= MOST_PLIES &&
  isCount(value.ply, value.moves.length) &&
  RESULTS.includes(value.result) &&
  [value.first, value.second].every((name) => name === null || typeof name === 'string');

/** @param {Studied} studied */
export function studyLink({ variant, start, moves, ply, first, second, result }) {
  const sfen = start === 'startpos' ? null : start;
  const fields = { v: VERSION, variant, sfen, moves: moves.join('.'), first, second, result, ply: String(ply) };
  return `#study?${new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

/**
 * @param {string} query what follows `#study?`
 * @returns {Studied | undefined} nothing if it is damaged, or of another version
 */
export function readLink(query) {
  const fields = new URLSearchParams(query);
  const moves = fields.get('moves')?.split('.') ?? [];
  const [variant, first, second, result] = ['variant', 'first', 'second', 'result'].map((name) => fields.get(name));
  const ply = Number(fields.get('ply') ?? moves.length);
  const studied = { variant, start: fields.get('sfen') ?? 'startpos', moves, first, second, result, ply };
  return fields.get('v') === VERSION && isStudied(studied) ? /** @type {Studied} */ (studied) : undefined;
}
