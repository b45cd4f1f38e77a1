// Draws the board and the two hands, with their pieces and highlights, and animates moves.

/** @import { Place, Side } from '../game/notation.js' */
/** @import { Board, Flag } from './screen.js' */
import { continues, HAND_ANIMALS, isSlot, origin, other, pieceNamed, slot, SQUARES, target } from '../game/notation.js';
import { squareName } from '../move-names.js';
import { animalName, sideName, t } from '../words.js';
import { h } from './dom.js';
import { overlay } from './marks.js';
import { icon, tile } from './pictures.js';

export const SLIDE_MS = 280;
/**
 * The highlights that screen readers announce, with the message id for each.
 * @type {Partial<Record<Flag, string>>}
 */
const SPOKEN_FLAGS = {
  reachable: 'page_reachable',
  danger: 'page_danger',
  attacked: 'page_attacked',
  hinted: 'page_hinted',
};

/** @param {Board} board */
export function boardTag(board) {
  const { bottom, ending } = board;
  const squares = bottom === 'first' ? SQUARES : SQUARES.toReversed();
  const classes = [board.coordinates && 'coordinates', board.isEditing && 'editing', board.listener && 'listening'];
  return h(
    'div',
    {
      class: ['table', ...classes.filter(Boolean)].join(' '),
      'data-turn': !ending && board.position.turn,
      'data-winner': ending?.winner,
      'data-imagined': board.isHypothetical,
    },
    hand(board, other(bottom)),
    h(
      'div',
      { class: 'field', role: 'group', 'aria-label': t('page_board') },
      ...squares.map((square) => placeTag(board, square)),
      overlay(board.marks ?? [], squares),
    ),
    hand(board, bottom),
    board.celebrates && confetti(),
  );
}

/**
 * @param {Board} board
 * @param {Side} side
 */
function hand(board, side) {
  const { name, picture, act } = board.seats[side];
  return h(
    'div',
    { class: `hand ${side}`, role: 'group', 'aria-label': t('page_hand', { side: sideName(side) }) },
    h(act ? 'button' : 'div', { class: 'seat', role: !act && 'img', 'aria-label': name, title: name, act }, ...picture),
    ...HAND_ANIMALS.map((animal) => placeTag(board, slot(side, animal))),
  );
}

/**
 * @param {Board} board
 * @param {Place} place
 */
function placeTag({ position, flags = {}, ending, stickers = [], isEditing }, place) {
  const piece = position.pieces.get(place);
  const activeFlags = /** @type {Flag[]} */ (Object.keys(flags)).filter((flag) => flags[flag]?.includes(place));
  const what = isSlot(place)
    ? t('page_held', { animal: animalName(pieceNamed(place).animal), count: piece?.count ?? 0 })
    : `${squareName(place)}: ${piece ? `${animalName(piece.animal)}, ${sideName(piece.side)}` : t('page_empty')}`;
  const remarks = activeFlags.flatMap((flag) => SPOKEN_FLAGS[flag] ?? []).map((id) => t(id));
  const pins = ending?.pins.filter(({ square }) => square === place) ?? [];
  const ownStickers = stickers.filter((sticker) => sticker.place === place);
  return h(
    'button',
    {
      class: [isSlot(place) ? 'slot' : `square row-${place[1]}`, ...(piece ? [] : ['empty']), ...activeFlags].join(' '),
      'data-place': place,
      'data-name': !isSlot(place) && squareName(place),
      'aria-label': [what, ...remarks, ...(ownStickers.length > 0 ? [t('page_marked')] : [])].join(', '),
      'aria-pressed': String(activeFlags.includes('selected')),
      // An empty slot in a player's hand does nothing outside the position editor, so the Tab key skips it.
      tabindex: isSlot(place) && !piece && !isEditing && -1,
    },
    piece ? tile(piece) : isSlot(place) && tile(pieceNamed(place)),
    piece && piece.count > 1 && h('span', { class: 'count' }, String(piece.count)),
    ...pins.map((pin) => h('span', { class: `pin pin-${pin.icon}` }, pin.behind, icon(pin.icon))),
    ...ownStickers.map((sticker) =>
      h('span', { key: sticker.icon, class: `sticker sticker-${sticker.icon}` }, icon(sticker.icon)),
    ),
  );
}

function confetti() {
  const flakes = Array.from({ length: 28 }, (_, index) =>
    h('i', { style: `left: ${(index * 37) % 100}%; --hue: ${index * 47}; animation-delay: ${(index * 131) % 700}ms` }),
  );
  return h('div', { class: 'confetti' }, ...flakes);
}

/** @type {(place: Place) => Element | null} */
const placeElement = (place) => document.querySelector(`[data-place="${place}"]`);

/**
 * Detects whether `after` is `before` plus one move. It must be called while `before` is still on the screen.
 * @param {Board} before
 * @param {Board} after
 * @returns {{ move: string, isCapture: boolean, slide: () => void } | undefined} the move, and a function that animates
 *   it once `after` has been drawn. `undefined` if there is no new move.
 */
export function newMove(before, after) {
  const [from, to] = [before.game, after.game];
  if (!from || !to || to.moves.length !== from.moves.length + 1 || !continues(to, from)) return;
  const move = to.moves[from.moves.length];
  const mover = before.position.turn;
  const captured = before.position.pieces.get(target(move));
  // The animation starts from the piece's current position on the screen, so that a dragged piece continues from where
  // the user released it.
  const start = placeElement(origin(move, mover))?.querySelector('.tile')?.getBoundingClientRect();
  const slide = () => {
    slideTo(target(move), start);
    if (captured) slideTo(slot(mover, captured.animal), placeElement(target(move))?.getBoundingClientRect());
  };
  return { move, isCapture: captured !== undefined, slide };
}

/**
 * @param {Place} place
 * @param {DOMRect | undefined} start
 */
function slideTo(place, start) {
  const picture = placeElement(place)?.querySelector('.tile');
  if (!picture || !start || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  const end = picture.getBoundingClientRect();
  const x = (start.left + start.right - end.left - end.right) / 2;
  const y = (start.top + start.bottom - end.top - end.bottom) / 2;
  const frames = { translate: [`${x}px ${y}px`, '0 0'], scale: [start.width / end.width || 1, 1], zIndex: [3, 3] };
  picture.animate(frames, { duration: SLIDE_MS, easing: 'ease-out' });
}
