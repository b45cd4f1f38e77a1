// The moves of a study as a list, in which each side line stands indented below the move that it replaces.

/** @import { Verdict } from '../engine/commands.js' */
/** @import { Spot } from '../game/tree.js' */
/** @import { Child } from '../ui/dom.js' */
import { childrenIn, lineAfter, mainLine, parentOf } from '../game/tree.js';
import { goTo } from '../state/study.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/pictures.js';
import { say } from '../words.js';

const SIGNS = { best: '', good: '?!', blunder: '??' };
/** Deeper side lines are indented no further. */
const MOST_INDENTS = 5;

/**
 * @param {Spot} spot
 * @param {Map<number, Verdict>} verdicts on those nodes for which they are known
 */
export function courseTag({ tree, at }, verdicts) {
  /** @type {Child[]} */
  const rows = [];
  /** @type {(node: number, ply: number) => Child} */
  const step = (node, ply) => {
    const { move = '', marks, comment, preface } = tree[node];
    const verdict = verdicts.get(node) ?? 'best';
    return h(
      'button',
      { class: `step ${verdict}`, 'aria-current': node === at && 'step', act: goTo(node) },
      h('small', {}, `${ply}. `),
      // The record's own marks come before the engine's.
      move + (marks?.join(' ') ?? SIGNS[verdict]),
      (comment || preface) && h('span', { role: 'img', 'aria-label': say('page_has_comment') }, icon('comment')),
    );
  };
  /** @type {(line: number[], firstPly: number, depth: number) => void} */
  const addLine = (line, firstPly, depth) => {
    /** @type {Child[]} */
    let steps = [];
    for (const [index, node] of line.entries()) {
      steps.push(step(node, firstPly + index));
      const [first, ...forks] = childrenIn(tree)[parentOf(tree, node)];
      const hasForks = first === node && forks.length > 0;
      if (!hasForks && index < line.length - 1) continue;
      rows.push(rowOf(steps, depth));
      steps = [];
      if (hasForks) forks.forEach((fork) => addLine([fork, ...lineAfter(tree, fork)], firstPly + index, depth + 1));
    }
  };
  addLine(mainLine(tree), 1, 0);
  return h('div', { class: 'course', role: 'group', 'aria-label': say('page_course') }, ...rows);
}

/**
 * @param {Child[]} steps
 * @param {number} depth
 */
function rowOf(steps, depth) {
  const style = `--depth: ${Math.min(depth, MOST_INDENTS)}`;
  const asSideLine = { class: 'side-line', role: 'group', 'aria-label': say('page_side_line'), style };
  return h('div', depth > 0 ? asSideLine : {}, ...steps);
}
