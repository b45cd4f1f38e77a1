// Shows the value of each legal move, as arrows on the board and as a list grouped into wins, draws and losses.

/** @import { MoveValue, Values } from '../../engine/commands.js' */
/** @import { Place, Position, Side } from '../../game/notation.js' */
/** @import { Mark } from '../../ui/screen.js' */
import { play } from '../../actions/study.js';
import { origin, other, positionAfter } from '../../game/notation.js';
import { moveName } from '../../move-names.js';
import { note } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { t } from '../../words.js';

const GROUPS = { win: 'page_winning', draw: 'page_drawing', loss: 'page_losing', unknown: 'page_unknown' };

/**
 * Returns a move's value in plies. If the exact value is unknown, returns the engine's proven limit on the length of
 * the win or loss. Returns `null` if nothing is proven.
 * @param {MoveValue} moveValue
 */
export const provenPlies = ({ value, bound }) => value ?? bound ?? null;

/** @param {MoveValue} moveValue */
function kindOf(moveValue) {
  const plies = provenPlies(moveValue);
  return plies === null ? 'unknown' : plies > 0 ? 'win' : plies < 0 ? 'loss' : 'draw';
}

/**
 * Returns how many moves the winner makes until the end. The page counts only those, as the puzzles do.
 * @param {number} value a move's value, in plies
 */
const winnersMoves = (value) => Math.ceil(Math.abs(value) / 2);

/** @param {MoveValue} moveValue */
function valueText(moveValue) {
  const plies = provenPlies(moveValue);
  if (plies === null) return '?';
  return (moveValue.exact ? '' : '~') + (plies === 0 ? '=' : `${plies > 0 ? '+' : '−'}${winnersMoves(plies)}`);
}

/**
 * Returns how close the end of the game is, from 1 (it ends with the next ply) down towards 0 (far away). The result
 * sets the height of the chart's bars and the opacity of arrows.
 * @param {number} value a move's value, in plies
 */
export const nearness = (value) => 1 / (1 + Math.log(Math.abs(value) || 1) / 2.5);

/**
 * Returns the arrows and value labels to draw on the board. If a piece is selected, all moves of that piece are shown.
 * Otherwise only the good moves are shown. A good move keeps a win or a draw. If every move loses, the good moves are
 * those that lose most slowly.
 * @param {Values} values
 * @param {Side} mover
 * @param {Place | null} selected
 * @param {boolean} showsAll whether to include the bad moves when no piece is selected
 * @returns {Mark[]}
 */
export function valueMarks({ moves }, mover, selected, showsAll) {
  /** @param {MoveValue} moveValue */
  const isGood = (moveValue) =>
    moveValue.verdict === 'best' || (moveValue.verdict !== 'blunder' && kindOf(moveValue) !== 'loss');
  return moves
    .filter((moveValue) => (selected ? origin(moveValue.move, mover) === selected : showsAll || isGood(moveValue)))
    .map((moveValue) => ({
      from: origin(moveValue.move, mover),
      move: moveValue.move,
      kind: kindOf(moveValue),
      strength: moveValue.value ? Math.max(nearness(moveValue.value), isGood(moveValue) ? 0.6 : 0) : 0.7,
      label: valueText(moveValue),
    }));
}

/**
 * Returns a sentence that says who wins with best play, and in how many moves.
 * @param {Values} values
 * @param {Side} mover
 * @param {(side: Side) => string} nameOf
 */
export function outlook({ moves: [{ value }] }, mover, nameOf) {
  if (value === null) return t('page_outlook_unsure');
  const id =
    ['page_outlook_draw', 'page_outlook_at_once', 'page_outlook_next_move'][Math.abs(value)] ?? 'page_outlook_win';
  return t(id, { side: nameOf(value > 0 ? mover : other(mover)), moves: winnersMoves(value) });
}

/**
 * @param {Values} values
 * @param {Position} position
 */
export function valueList({ moves }, position) {
  /** @param {Values['moves'][number]} moveValue */
  const entry = (moveValue) => {
    const piece = position.pieces.get(origin(moveValue.move, position.turn));
    const label = `${moveName(position, moveValue.move)} ${valueText(moveValue)}`;
    return h(
      'button',
      {
        class: `entry-move ${kindOf(moveValue)}`,
        'aria-label': label,
        'data-move': moveValue.move,
        act: play([moveValue.move]),
      },
      piece && tile(piece),
      `${moveName(position, moveValue.move, false)} `,
      h('b', {}, valueText(moveValue)),
    );
  };
  const groups = Object.entries(GROUPS).flatMap(([kind, title]) => {
    const members = moves.filter((moveValue) => kindOf(moveValue) === kind);
    return members.length > 0 ? [h('h2', {}, t(title)), h('div', { class: 'list' }, ...members.map(entry))] : [];
  });
  return h('section', { class: 'values' }, ...groups);
}

/**
 * @param {Values} values
 * @param {Position} position
 */
export function bestLine({ line }, position) {
  const steps = [];
  for (const [ply, move] of line.entries()) {
    steps.push(h('button', { class: 'step', act: play(line.slice(0, ply + 1)) }, moveName(position, move)));
    position = positionAfter(position, move);
  }
  return h(
    'section',
    {},
    note(t('page_values_note')),
    h('h2', {}, t('page_best_line')),
    h('div', { class: 'line' }, ...steps),
  );
}
