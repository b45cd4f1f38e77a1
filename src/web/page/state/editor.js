// The state of the position editor. It allows anything, as a wooden board does; the engine judges the result.

/** @import { Piece, Place, Position, Variant } from '../game/notation.js' */
import {
  isPlace,
  isSlot,
  isStart,
  other,
  pieceNamed,
  put,
  readSfen,
  slot,
  take,
  VARIANTS,
  writeSfen,
} from '../game/notation.js';
import { oneOf, orNull, shape } from '../game/shape.js';

/**
 * @typedef {object} Editor
 * @property {string} sfen
 * @property {Variant} variant
 * @property {Place | null} selected
 * @property {Place | null} filling the empty square for which an animal is being chosen
 */

/** No game has more of one animal. */
const MAX_IN_A_SLOT = 2;

export const isEditor = shape({
  sfen: (sfen) => isStart(sfen) && sfen !== 'startpos',
  variant: oneOf(VARIANTS),
  selected: orNull(isPlace),
  filling: orNull(isPlace),
});

/**
 * @param {Editor} editor
 * @param {(position: Position) => void} edit gets a copy
 * @returns {Editor}
 */
export function edited(editor, edit) {
  const position = readSfen(editor.sfen);
  edit(position);
  return { ...editor, sfen: writeSfen(position), selected: null, filling: null };
}

/**
 * @param {Editor} editor
 * @param {Place} place
 * @returns {Editor}
 */
export function pressed(editor, place) {
  const from = editor.selected;
  if (from && from !== place) return edited(editor, (position) => movePiece(position, from, place));
  if (readSfen(editor.sfen).pieces.has(place)) return { ...editor, selected: place };
  if (isSlot(place)) return edited(editor, (position) => put(position, pieceNamed(place), place));
  return { ...editor, filling: place };
}

/**
 * An animal that is in the way goes to where the other came from.
 * @param {Position} position
 * @param {Place} from
 * @param {Place} to
 */
function movePiece(position, from, to) {
  const moved = position.pieces.get(from);
  const displaced = isSlot(to) ? undefined : position.pieces.get(to);
  if (!moved || !fits(position, moved, to) || (displaced && !fits(position, displaced, from))) return;
  take(position, from);
  put(position, moved, to);
  if (displaced) put(position, displaced, from);
}

/**
 * @param {Position} position
 * @param {Piece} piece
 * @param {Place} place
 */
function fits({ pieces }, { animal }, place) {
  if (!isSlot(place)) return true;
  return animal !== 'lion' && (pieces.get(slot(pieceNamed(place).side, animal))?.count ?? 0) < MAX_IN_A_SLOT;
}

/** @type {(editor: Editor, square: Place) => Editor} the animal there changes sides */
export const turned = (editor, square) =>
  edited(editor, (position) => {
    const piece = position.pieces.get(square);
    if (piece) put(position, { ...piece, side: other(piece.side) }, square);
  });
