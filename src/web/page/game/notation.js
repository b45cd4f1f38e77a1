// Parses and writes squares, moves and positions in the notation of the engine's protocol (USI moves and SFEN). Nothing
// here checks legality: only the engine knows the rules.

import { checksum, listOf, matching, oneOf, shape } from './shape.js';

/** @typedef {'first' | 'second'} Side */
/** @typedef {'lion' | 'giraffe' | 'elephant' | 'chick' | 'hen'} Animal */
/** @typedef {'zlapmylwa' | 'dobutsu'} Variant */
/** @typedef {{ side: Side, animal: Animal, count: number }} Piece */
/**
 * Anywhere that a piece can be: a square such as `2c`, or a slot in a player's hand. For example, `C*` is the slot for
 * the first player's chicks, and `c*` the slot for the second player's.
 * @typedef {string} Place
 */
/** @typedef {{ turn: Side, pieces: Map<Place, Piece> }} Position */
/**
 * A game without variations. `start` is `startpos` or an SFEN.
 * @typedef {{ variant: Variant, start: string, moves: string[] }} Game
 */

/** @type {Side[]} */
export const SIDES = ['first', 'second'];
/** @type {Variant[]} */
export const VARIANTS = ['zlapmylwa', 'dobutsu'];
/** @type {Animal[]} */
export const ANIMALS = ['lion', 'giraffe', 'elephant', 'chick', 'hen'];
/**
 * The animals that a player can hold in hand.
 * @type {Animal[]}
 */
export const HAND_ANIMALS = ['giraffe', 'elephant', 'chick'];
/** The engine's highest level, which plays perfectly. */
export const PERFECT = 20;
export const COLUMNS = 3;
/** All squares, row by row from the top left, as the first player sees the board. */
export const SQUARES = [...'abcd'].flatMap((row) => [...'321'].map((column) => column + row));

/** @type {Record<Animal, string>} */
const LETTERS = { lion: 'L', giraffe: 'G', elephant: 'E', chick: 'C', hen: '+C' };
export const START_SFEN = 'gle/1c1/1C1/ELG b - 1';

/**
 * Checks the syntax of a move. This validator and the three below ensure that text is safe to put into an engine
 * command. They do not check legality.
 */
export const isMove = matching(/^(?:[1-3][a-d][1-3][a-d]\+?|[GEC]\*[1-3][a-d])$/);
export const isStart = matching(/^(?:startpos|[-+/\w]{7,40} [bw] [-\w]{1,20} \d{1,10})$/);
export const isGame = shape({ variant: oneOf(VARIANTS), start: isStart, moves: listOf(isMove) });
export const isPlace = matching(/^(?:[1-3][a-d]|[GECgec]\*)$/);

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
 * Returns the name of the place in the hand of `side` that holds `animal`, such as `C*` for the first player's chicks.
 * A captured hen is held as a chick.
 * @param {Side} side
 * @param {Animal} animal
 */
export const slot = (side, animal) => `${letter({ side, animal }).slice(-1)}*`;

/**
 * Returns the piece named by an SFEN letter such as `+C`, or by a slot in a player's hand such as `g*`.
 * @param {string} text
 * @returns {Piece}
 */
export function pieceNamed(text, count = 1) {
  const animal = ANIMALS.find((animal) => text.toUpperCase().startsWith(LETTERS[animal])) ?? 'chick';
  return { side: text === text.toUpperCase() ? 'first' : 'second', animal, count };
}

/**
 * Returns the place that a move starts from. That is a square, or for a drop the piece's slot in the mover's hand.
 * @param {string} move
 * @param {Side} mover
 * @returns {Place}
 */
export const origin = (move, mover) => (mover === 'first' ? move : move.toLowerCase()).slice(0, 2);

/**
 * Returns the square that a move ends on.
 * @param {string} move
 */
export const target = (move) => move.slice(2, 4);

/**
 * @param {Place} from
 * @param {Place} to
 */
export const moveText = (from, to) => (isSlot(from) ? from.toUpperCase() : from) + to;

/**
 * Parses an SFEN.
 * @param {string} sfen must be in the form that the engine writes, since it is not validated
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
 * Returns a number that identifies a position. The position's mirror image has the same number, and so has the position
 * with the two sides swapped.
 * @param {Position} position
 */
export function positionKey({ turn, pieces }) {
  /** @param {Place} place */
  const text = (place) => {
    const piece = pieces.get(place);
    return piece ? `${piece.count}${letter({ ...piece, side: piece.side === turn ? 'first' : 'second' })}` : '';
  };
  const cells = (turn === 'first' ? SQUARES : SQUARES.toReversed()).map(text);
  const mirrored = cells.map((_, index) => cells[index + COLUMNS - 1 - 2 * (index % COLUMNS)]);
  const hands = [turn, other(turn)].flatMap((side) => HAND_ANIMALS.map((animal) => text(slot(side, animal))));
  return Math.min(checksum([cells, hands]), checksum([mirrored, hands]));
}

/**
 * Removes one piece from a square or a hand slot. Modifies the position in place.
 * @param {Position} position
 * @param {Place} place
 */
export function take({ pieces }, place) {
  const piece = pieces.get(place);
  if (piece && piece.count > 1) pieces.set(place, { ...piece, count: piece.count - 1 });
  else pieces.delete(place);
}

/**
 * Puts a piece on a square or into a hand. Modifies the position in place. If `place` is a slot in a player's hand, the
 * piece goes into whichever slot of that hand is meant for its animal, even if `place` is a different slot.
 * @param {Position} position
 * @param {{ side: Side, animal: Animal }} piece
 * @param {Place} place
 */
export function put({ pieces }, { side, animal }, place) {
  if (!isSlot(place)) return void pieces.set(place, { side, animal, count: 1 });
  const own = slot(pieceNamed(place).side, animal);
  pieces.set(own, pieceNamed(own, (pieces.get(own)?.count ?? 0) + 1));
}

/**
 * Returns the position after `move`. The move is applied without checking it, so that the board can be drawn even when
 * the engine is unavailable.
 * @param {Position} before
 * @param {string} move
 * @returns {Position}
 */
export function positionAfter({ turn, pieces }, move) {
  const position = { turn: other(turn), pieces: new Map(pieces) };
  const from = origin(move, turn);
  const [piece, captured] = [pieces.get(from), pieces.get(target(move))];
  take(position, from);
  if (piece) put(position, move.endsWith('+') ? { ...piece, animal: 'hen' } : piece, target(move));
  if (captured && captured.animal !== 'lion') put(position, captured, slot(turn, captured.animal));
  return position;
}

/**
 * Returns the position after all moves of a game.
 * @type {(game: Pick<Game, 'start' | 'moves'>) => Position}
 */
export const positionOf = ({ start, moves }) =>
  moves.reduce(positionAfter, readSfen(start === 'startpos' ? START_SFEN : start));

/**
 * Returns `startpos` if `start` is the SFEN of the standard start position, and otherwise returns `start`. This gives
 * the position one spelling, so that games can be compared.
 * @type {(start: string) => string}
 */
export const canonicalStart = (start) => (start === START_SFEN ? 'startpos' : start);

/** @type {(variant: Variant, start?: string) => Game} */
export const newGame = (variant, start = 'startpos') => ({ variant, start: canonicalStart(start), moves: [] });

/**
 * Returns whether `game` equals `part`, or is `part` followed by more moves.
 * @param {Game} game
 * @param {Game} part
 */
export const continues = (game, part) =>
  game.variant === part.variant &&
  game.start === part.start &&
  part.moves.every((move, ply) => game.moves[ply] === move);

/**
 * Returns a game with the first `plies` moves of the given game, followed by the moves in `more`.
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
 * Returns `game` with more moves appended.
 * @param {Game} game
 * @param {string[]} more
 */
export const extend = (game, ...more) => cut(game, game.moves.length, ...more);

/**
 * Returns the side to move after all moves of `game`.
 * @param {Game} game
 */
export function moverIn({ start, moves }) {
  const opener = start === 'startpos' ? 'first' : readSfen(start).turn;
  return moves.length % 2 === 0 ? opener : other(opener);
}
