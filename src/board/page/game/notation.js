// How the protocol spells squares, moves and positions. Nothing here knows what is legal.

/** @typedef {'first' | 'second'} Side */
/** @typedef {'lion' | 'giraffe' | 'elephant' | 'chick' | 'hen'} Animal */
/** @typedef {'zlapmylwa' | 'dobutsu'} Variant */
/** @typedef {{ side: Side, animal: Animal, count: number }} Piece */
/** @typedef {string} Place a square such as `2c`, or a slot of a hand: `C*` for the first player, `c*` for the second */
/** @typedef {{ turn: Side, pieces: Map<Place, Piece> }} Position */
/** @typedef {{ variant: Variant, start: string, moves: string[] }} Game its start is `startpos` or an SFEN */

/** @type {Side[]} */
export const SIDES = ['first', 'second'];
/** @type {Variant[]} */
export const VARIANTS = ['zlapmylwa', 'dobutsu'];
/** @type {Animal[]} */
export const ANIMALS = ['lion', 'giraffe', 'elephant', 'chick', 'hen'];
/** @type {Animal[]} */
export const HAND_ANIMALS = ['giraffe', 'elephant', 'chick'];
export const COLUMNS = 3;
/** Row by row from the top left, as the first player sees them. */
export const SQUARES = [...'abcd'].flatMap((row) => [...'321'].map((column) => column + row));

/** @type {Record<Animal, string>} */
const LETTERS = { lion: 'L', giraffe: 'G', elephant: 'E', chick: 'C', hen: '+C' };
const MOVE = /^(?:[1-3][a-d][1-3][a-d]\+?|[GEC]\*[1-3][a-d])$/;
const START = /^(?:startpos|[-+/\w]{7,40} [bw] [-\w]{1,20} \d{1,10})$/;

/**
 * @param {Side} side
 * @returns {Side}
 */
export const other = (side) => (side === 'first' ? 'second' : 'first');

/** @param {Place} place */
export const isSlot = (place) => place.endsWith('*');

/** @param {{ side: Side, animal: Animal }} piece */
const letter = ({ side, animal }) => (side === 'first' ? LETTERS[animal] : LETTERS[animal].toLowerCase());

/**
 * @param {Side} side
 * @param {Animal} animal a hen shares the chick's slot
 */
export const slot = (side, animal) => `${letter({ side, animal }).slice(-1)}*`;

/**
 * The piece that a slot's name or a letter of an SFEN stands for.
 * @param {string} text
 * @returns {Piece}
 */
export function pieceNamed(text, count = 1) {
  const animal = ANIMALS.find((animal) => text.toUpperCase().startsWith(LETTERS[animal])) ?? 'chick';
  return { side: text === text.toUpperCase() ? 'first' : 'second', animal, count };
}

/**
 * @param {string} move
 * @param {Side} mover
 * @returns {Place}
 */
export const origin = (move, mover) => (mover === 'first' ? move : move.toLowerCase()).slice(0, 2);

/** @param {string} move */
export const target = (move) => move.slice(2, 4);

/**
 * @param {Place} from
 * @param {Place} to
 */
export const moveText = (from, to) => (isSlot(from) ? from.toUpperCase() : from) + to;

/**
 * @param {string} sfen as the engine writes it
 * @returns {Position}
 */
export function readSfen(sfen) {
  const [board, turn, hands] = sfen.split(' ');
  const pieces = new Map();
  let index = 0;
  for (const [, gap, name] of board.matchAll(/(\d)|(\+?[a-z])/gi)) {
    if (name) pieces.set(SQUARES[index], pieceNamed(name));
    index += Number(gap ?? 1);
  }
  for (const [, count, name] of hands.matchAll(/(\d*)([a-z])/gi)) {
    pieces.set(`${name}*`, pieceNamed(name, Number(count || 1)));
  }
  return { turn: turn === 'b' ? 'first' : 'second', pieces };
}

/** @param {Position} position */
export function writeSfen({ turn, pieces }) {
  const cells = SQUARES.map((square, index) => {
    const piece = pieces.get(square);
    return (index > 0 && index % COLUMNS === 0 ? '/' : '') + (piece ? letter(piece) : '.');
  });
  const held = SIDES.flatMap((side) => HAND_ANIMALS.flatMap((animal) => pieces.get(slot(side, animal)) ?? []));
  const hands = held.map((piece) => (piece.count > 1 ? piece.count : '') + letter(piece)).join('');
  const board = cells.join('').replace(/\.+/g, (gap) => String(gap.length));
  return `${board} ${turn === 'first' ? 'b' : 'w'} ${hands || '-'} 1`;
}

/**
 * Whether `moves` is a list that is safe to put into a command.
 * @param {unknown} moves
 * @returns {moves is string[]}
 */
export const areMoves = (moves) =>
  Array.isArray(moves) && moves.every((move) => typeof move === 'string' && MOVE.test(move));

/**
 * The same of a game from a link or from storage. Only the engine can tell whether it is legal.
 * @param {any} game
 */
export const isGame = (game) =>
  VARIANTS.includes(game?.variant) && typeof game.start === 'string' && START.test(game.start) && areMoves(game.moves);

/**
 * `game` after its first `plies`, and then `more`.
 * @param {Game} game
 * @param {number} plies
 * @param {string[]} more
 * @returns {Game}
 */
export const cut = ({ variant, start, moves }, plies, ...more) => ({
  variant,
  start,
  moves: [...moves.slice(0, plies), ...more],
});

/**
 * @param {Game} game
 * @param {string[]} more
 */
export const extend = (game, ...more) => cut(game, game.moves.length, ...more);

/**
 * Whose turn it is after the moves of `game`.
 * @param {Game} game
 */
export function moverIn({ start, moves }) {
  const opener = start === 'startpos' ? 'first' : readSfen(start).turn;
  return moves.length % 2 === 0 ? opener : other(opener);
}
