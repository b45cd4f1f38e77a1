// Each move's value: as a mark on the board, and in a list grouped by result.

/** @import { Values, Worth } from '../engine/commands.js' */
/** @import { Mark } from '../ui/marks.js' */
/** @import { Position, Side } from '../game/notation.js' */
import { html } from '../ui/dom.js';
import { origin, other } from '../game/notation.js';
import { tile } from '../ui/pictures.js';
import { animalName, say, sideName } from '../ui/words.js';

const GROUPS = { win: 'page_winning', draw: 'page_drawing', loss: 'page_losing', unknown: 'page_unknown' };

/** @param {Worth} worth */
export const kindOf = ({ value }) => (value === null ? 'unknown' : value > 0 ? 'win' : value < 0 ? 'loss' : 'draw');

/** @param {Worth} worth */
export function valueText({ value, exact }) {
  if (value === null) return '?';
  return (exact ? '' : '~') + (value === 0 ? '=' : `${value > 0 ? '+' : '−'}${Math.abs(value)}`);
}

/**
 * From 1 for a result at once towards 0 for one that is far off.
 * @param {number} value
 */
export const urgency = (value) => 1 / (1 + Math.log(Math.abs(value) || 1) / 2.5);

/**
 * @param {Values} values
 * @param {Side} mover
 * @returns {Mark[]}
 */
export const valueMarks = ({ moves }, mover) =>
  moves.map((worth) => ({
    from: origin(worth.move, mover),
    move: worth.move,
    kind: kindOf(worth),
    strength: worth.value ? urgency(worth.value) : 0.7,
    label: valueText(worth),
  }));

/**
 * @param {Values} values
 * @param {Side} mover
 */
export function outlook({ moves: [{ value, exact }] }, mover) {
  const turn = say('page_turn_of', { side: sideName(mover) });
  if (value === null || !exact) return `${turn} ${say('page_outlook_unsure')}`;
  const id = value === 0 ? 'page_outlook_draw' : Math.abs(value) === 1 ? 'page_outlook_at_once' : 'page_outlook_win';
  return `${turn} ${say(id, { side: sideName(value > 0 ? mover : other(mover)), plies: Math.abs(value) })}`;
}

/**
 * @param {Values} values
 * @param {Position} position
 * @param {(...moves: string[]) => void} play
 */
export function valueList({ moves, line }, { pieces, turn }, play) {
  /** @param {Values['moves'][number]} worth */
  const entry = (worth) => {
    const piece = pieces.get(origin(worth.move, turn));
    const attributes = { class: `entry-move ${kindOf(worth)}`, 'data-key': `value ${moves.indexOf(worth)}` };
    return html(
      'button',
      { ...attributes, click: () => play(worth.move) },
      piece && tile(piece),
      piece && html('span', { class: 'unseen' }, `${animalName(piece.animal)} `),
      `${worth.move} `,
      html('b', {}, valueText(worth)),
    );
  };
  const groups = Object.entries(GROUPS).flatMap(([kind, title]) => {
    const members = moves.filter((worth) => kindOf(worth) === kind);
    return members.length > 0
      ? [html('h2', {}, say(title)), html('div', { class: 'list' }, ...members.map(entry))]
      : [];
  });
  const steps = line.map((move, ply) =>
    html('button', { class: 'step', 'data-key': `line ${ply}`, click: () => play(...line.slice(0, ply + 1)) }, move),
  );
  return html(
    'section',
    { class: 'values' },
    ...groups,
    html('p', { class: 'note' }, say('page_values_note')),
    html('h2', {}, say('page_best_line')),
    html('div', { class: 'line' }, ...steps),
  );
}
