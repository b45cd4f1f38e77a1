// Each move's value: as a mark on the board, and in a list grouped by result.

/** @import { MoveValue, Values } from '../../engine/commands.js' */
/** @import { Place, Position, Side } from '../../game/notation.js' */
/** @import { Mark } from '../../ui/screen.js' */
import { origin, other } from '../../game/notation.js';
import { play } from '../../state/study.js';
import { note } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { animalName, t } from '../../words.js';

const GROUPS = { win: 'page_winning', draw: 'page_drawing', loss: 'page_losing', unknown: 'page_unknown' };

/** @param {MoveValue} moveValue */
const kindOf = ({ value }) => (value === null ? 'unknown' : value > 0 ? 'win' : value < 0 ? 'loss' : 'draw');

/** @param {MoveValue} moveValue */
function valueText({ value, exact }) {
  if (value === null) return '?';
  return (exact ? '' : '~') + (value === 0 ? '=' : `${value > 0 ? '+' : '−'}${Math.abs(value)}`);
}

/**
 * From 1 for a result at once towards 0 for one that is far off.
 * @param {number} value
 */
export const nearness = (value) => 1 / (1 + Math.log(Math.abs(value) || 1) / 2.5);

/**
 * The marks of all moves of the `selected` animal, or else of the good moves: those that keep a win or a draw, and where
 * all lose, those that hold out longest.
 * @param {Values} values
 * @param {Side} mover
 * @param {Place | null} selected
 * @param {boolean} showsAll
 * @returns {Mark[]}
 */
export function valueMarks({ moves }, mover, selected, showsAll) {
  /** @param {MoveValue} moveValue */
  const isGood = (moveValue) =>
    moveValue.verdict === 'best' || (moveValue.verdict === 'good' && kindOf(moveValue) !== 'loss');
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
 * @param {Values} values
 * @param {Side} mover
 * @param {(side: Side) => string} nameOf
 */
export function outlook({ moves: [{ value, exact }] }, mover, nameOf) {
  if (value === null || !exact) return t('page_outlook_unsure');
  const id = value === 0 ? 'page_outlook_draw' : Math.abs(value) === 1 ? 'page_outlook_at_once' : 'page_outlook_win';
  return t(id, { side: nameOf(value > 0 ? mover : other(mover)), plies: Math.abs(value) });
}

/**
 * @param {Values} values
 * @param {Position} position
 */
export function valueList({ moves, line }, { pieces, turn }) {
  /** @param {Values['moves'][number]} moveValue */
  const entry = (moveValue) => {
    const piece = pieces.get(origin(moveValue.move, turn));
    return h(
      'button',
      { class: `entry-move ${kindOf(moveValue)}`, act: play([moveValue.move]) },
      piece && tile(piece),
      piece && h('span', { class: 'unseen' }, `${animalName(piece.animal)} `),
      `${moveValue.move} `,
      h('b', {}, valueText(moveValue)),
    );
  };
  const groups = Object.entries(GROUPS).flatMap(([kind, title]) => {
    const members = moves.filter((moveValue) => kindOf(moveValue) === kind);
    return members.length > 0 ? [h('h2', {}, t(title)), h('div', { class: 'list' }, ...members.map(entry))] : [];
  });
  const steps = line.map((move, ply) => h('button', { class: 'step', act: play(line.slice(0, ply + 1)) }, move));
  return h(
    'section',
    { class: 'values' },
    h('section', {}, ...groups),
    note(t('page_values_note')),
    h('h2', {}, t('page_best_line')),
    h('div', { class: 'line' }, ...steps),
  );
}
