// Each move's value: as a mark on the board, and in a list grouped by result.

/** @import { Values, Worth } from '../../engine/commands.js' */
/** @import { Place, Position, Side } from '../../game/notation.js' */
/** @import { Mark } from '../../ui/screen.js' */
import { origin, other } from '../../game/notation.js';
import { play } from '../../state/study.js';
import { note } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { tile } from '../../ui/pictures.js';
import { animalName, say } from '../../words.js';

const GROUPS = { win: 'page_winning', draw: 'page_drawing', loss: 'page_losing', unknown: 'page_unknown' };

/** @param {Worth} worth */
const kindOf = ({ value }) => (value === null ? 'unknown' : value > 0 ? 'win' : value < 0 ? 'loss' : 'draw');

/** @param {Worth} worth */
function valueText({ value, exact }) {
  if (value === null) return '?';
  return (exact ? '' : '~') + (value === 0 ? '=' : `${value > 0 ? '+' : '−'}${Math.abs(value)}`);
}

/**
 * From 1 for a result at once towards 0 for one that is far off.
 * @param {number} value
 */
export const urgency = (value) => 1 / (1 + Math.log(Math.abs(value) || 1) / 2.5);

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
  /** @param {Worth} worth */
  const isGood = (worth) => worth.verdict === 'best' || (worth.verdict === 'good' && kindOf(worth) !== 'loss');
  return moves
    .filter((worth) => (selected ? origin(worth.move, mover) === selected : showsAll || isGood(worth)))
    .map((worth) => ({
      from: origin(worth.move, mover),
      move: worth.move,
      kind: kindOf(worth),
      strength: worth.value ? Math.max(urgency(worth.value), isGood(worth) ? 0.6 : 0) : 0.7,
      label: valueText(worth),
    }));
}

/**
 * @param {Values} values
 * @param {Side} mover
 * @param {(side: Side) => string} nameOf
 */
export function outlook({ moves: [{ value, exact }] }, mover, nameOf) {
  if (value === null || !exact) return say('page_outlook_unsure');
  const id = value === 0 ? 'page_outlook_draw' : Math.abs(value) === 1 ? 'page_outlook_at_once' : 'page_outlook_win';
  return say(id, { side: nameOf(value > 0 ? mover : other(mover)), plies: Math.abs(value) });
}

/**
 * @param {Values} values
 * @param {Position} position
 */
export function valueList({ moves, line }, { pieces, turn }) {
  /** @param {Values['moves'][number]} worth */
  const entry = (worth) => {
    const piece = pieces.get(origin(worth.move, turn));
    return h(
      'button',
      { class: `entry-move ${kindOf(worth)}`, act: play([worth.move]) },
      piece && tile(piece),
      piece && h('span', { class: 'unseen' }, `${animalName(piece.animal)} `),
      `${worth.move} `,
      h('b', {}, valueText(worth)),
    );
  };
  const groups = Object.entries(GROUPS).flatMap(([kind, title]) => {
    const members = moves.filter((worth) => kindOf(worth) === kind);
    return members.length > 0 ? [h('h2', {}, say(title)), h('div', { class: 'list' }, ...members.map(entry))] : [];
  });
  const steps = line.map((move, ply) => h('button', { class: 'step', act: play(line.slice(0, ply + 1)) }, move));
  return h(
    'section',
    { class: 'values' },
    h('section', {}, ...groups),
    note(say('page_values_note')),
    h('h2', {}, say('page_best_line')),
    h('div', { class: 'line' }, ...steps),
  );
}
