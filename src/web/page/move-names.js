// The names of squares and moves that a person reads. The page's state, its links and the engine's protocol use USI.

/** @import { Game, Place, Position } from './game/notation.js' */
import { COLUMNS, cut, isSlot, origin, pieceNamed, positionOf, SQUARES, target } from './game/notation.js';
import { animalName, squareNames, t } from './words.js';

/** @param {Place} square */
const coordinatesOf = (square) => ({
  x: SQUARES.indexOf(square) % COLUMNS,
  y: Math.floor(SQUARES.indexOf(square) / COLUMNS),
});

/**
 * Returns a square's name, such as `2b`, or `B2` as in the game's books.
 * @param {Place} square
 */
export function squareName(square) {
  const { x, y } = coordinatesOf(square);
  return squareNames() === 'books' ? `${'ABC'[x]}${y + 1}` : square;
}

/**
 * Returns the message id of the word that tells a step from the same step by the mover's other animal of that kind. It
 * is the step's direction if the two animals are in different rows, and otherwise says which of them moves. Returns
 * `undefined` unless the other animal is next to the target too.
 * @param {Position} position
 * @param {Place} square the square that the step starts from
 * @param {Place} goal
 */
function twinMark({ pieces, turn }, square, goal) {
  const [from, to] = [square, goal].map(coordinatesOf);
  const isTwin = (/** @type {Place} */ other) =>
    other !== square && pieces.get(other)?.side === turn && pieces.get(other)?.animal === pieces.get(square)?.animal;
  const twin = SQUARES.filter(isTwin).map(coordinatesOf)[0];
  if (!twin || Math.abs(twin.x - to.x) > 1 || Math.abs(twin.y - to.y) > 1) return;
  // Left and forward are seen from the mover's side.
  const facing = turn === 'first' ? 1 : -1;
  if (twin.y === from.y) return (twin.x - from.x) * facing > 0 ? 'page_twin_left' : 'page_twin_right';
  return ['page_twin_forward', 'page_twin_sideways', 'page_twin_back'][(to.y - from.y) * facing + 1];
}

/**
 * Returns a move as its animal and its square, such as `chick 2b` or `▲B2ひよこ`.
 * @param {Position} position the position before the move
 * @param {string} move
 * @param {boolean} namesAnimal false leaves the animal out, for a label beside the animal's picture
 */
export function moveName(position, move, namesAnimal = true) {
  const [from, to] = [origin(move, position.turn), target(move)];
  const twin = !isSlot(from) && twinMark(position, from, to);
  const values = {
    side: position.turn === 'first' ? '▲' : '△',
    animal: namesAnimal ? animalName((position.pieces.get(from) ?? pieceNamed(from)).animal) : '',
    from: twin ? squareName(from) : '',
    to: squareName(to),
    twin: twin ? t(twin) : '',
    promotion: move.endsWith('+') ? t('page_promotion_mark') : '',
  };
  return t(isSlot(from) ? 'page_move_drop' : twin ? 'page_move_twin' : 'page_move_step', values).trim();
}

/**
 * Returns the name of move number `ply` of `game`, counted from 1.
 * @type {(game: Game, ply: number) => string}
 */
export const nameOfPly = (game, ply) => moveName(positionOf(cut(game, ply - 1)), game.moves[ply - 1]);
