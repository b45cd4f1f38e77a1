// The state of the position editor. It allows illegal positions while editing; the engine validates the result.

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
 * @property {Place | null} filling the empty square for which the user is choosing a piece in a dialog
 */

/** A hand holds at most two pieces of one kind, because the game has only two of each. */
const MAX_IN_A_SLOT = 2;

export const NOTHING_SELECTED = { selected: null, filling: null };

export const isEditor = shape(
  {
    sfen: (sfen) => isStart(sfen) && sfen !== 'startpos',
    variant: oneOf(VARIANTS),
    selected: orNull(isPlace),
    filling: orNull(isPlace),
  },
  NOTHING_SELECTED,
);

/**
 * Returns the editor with its position changed by `edit`, and with nothing selected.
 * @param {Editor} editor
 * @param {(position: Position) => void} edit modifies a copy of the position in place
 * @returns {Editor}
 */
export function edited(editor, edit) {
  const position = readSfen(editor.sfen);
  edit(position);
  return { ...editor, sfen: writeSfen(position), ...NOTHING_SELECTED };
}

/**
 * Returns the editor's state after a tap on `place`. If a piece is selected, it moves to `place`. Otherwise the tap
 * selects the piece on `place`, or starts adding a piece if `place` is empty.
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
 * Moves a piece from one place to another. If the target square is occupied, the two pieces swap places.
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
 * Returns whether a piece may be put on `place`. A hand accepts no lion, and no third piece of one kind.
 * @param {Position} position
 * @param {Piece} piece
 * @param {Place} place
 */
function fits({ pieces }, { animal }, place) {
  if (!isSlot(place)) return true;
  return animal !== 'lion' && (pieces.get(slot(pieceNamed(place).side, animal))?.count ?? 0) < MAX_IN_A_SLOT;
}

/**
 * Returns the editor with the piece on `square` given to the other side.
 * @type {(editor: Editor, square: Place) => Editor}
 */
export const turned = (editor, square) =>
  edited(editor, (position) => {
    const piece = position.pieces.get(square);
    if (piece) put(position, { ...piece, side: other(piece.side) }, square);
  });
