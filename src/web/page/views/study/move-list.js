// The moves of a study as a list, in which each side line stands indented below the move that it replaces.

/** @import { Verdict } from '../../engine/commands.js' */
/** @import { Spot } from '../../game/tree.js' */
/** @import { Child, Tag } from '../../ui/dom.js' */
import { childrenIn, lineAfter, mainLine, parentOf } from '../../game/tree.js';
import { goTo } from '../../state/study.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { language, t } from '../../words.js';

const SIGNS = { best: '', good: '?!', blunder: '??' };
/** Deeper side lines are indented no further. */
const MAX_INDENTS = 5;
/** The rows stand in blocks of so many, and the browser passes over a block that is out of view. */
const BLOCK_ROWS = 25;

/** @type {{ tree?: Spot['tree'], rows: Map<string, Tag> }} the last list, of which a step changes only a row or two */
let cache = { rows: new Map() };

/**
 * @param {Spot} spot
 * @param {Map<number, Verdict>} verdicts on those nodes for which they are known
 */
export function moveListTag({ tree, at }, verdicts) {
  const cachedRows = cache.tree === tree ? cache.rows : undefined;
  /** @type {Map<string, Tag>} each under all that it shows, apart from what the tree says */
  const rows = new Map();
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
      (comment || preface) && h('span', { role: 'img', 'aria-label': t('page_has_comment') }, icon('comment')),
    );
  };
  /** @type {(line: number[], firstPly: number, depth: number) => void} */
  const addLine = (line, firstPly, depth) => {
    let begin = 0;
    for (const [index, node] of line.entries()) {
      const [first, ...variations] = childrenIn(tree)[parentOf(tree, node)];
      const hasVariations = first === node && variations.length > 0;
      if (!hasVariations && index < line.length - 1) continue;
      const [nodes, ply] = [line.slice(begin, index + 1), firstPly + begin];
      const key = language() + nodes.map((node) => `${node} ${verdicts.get(node) ?? 'best'} ${node === at}`).join();
      const steps = () => nodes.map((node, place) => step(node, ply + place));
      rows.set(key, cachedRows?.get(key) ?? rowOf(steps(), depth));
      begin = index + 1;
      if (hasVariations)
        variations.forEach((variation) =>
          addLine([variation, ...lineAfter(tree, variation)], firstPly + index, depth + 1),
        );
    }
  };
  addLine(mainLine(tree), 1, 0);
  cache = { tree, rows };
  const all = [...rows.values()];
  const blocks = Array.from({ length: Math.ceil(all.length / BLOCK_ROWS) }, (_, block) =>
    h('div', {}, ...all.slice(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS)),
  );
  return h('div', { class: 'course', role: 'group', 'aria-label': t('page_course') }, ...blocks);
}

/**
 * @param {Child[]} steps
 * @param {number} depth
 */
function rowOf(steps, depth) {
  const style = `--depth: ${Math.min(depth, MAX_INDENTS)}`;
  const variationAttributes = { class: 'side-line', role: 'group', 'aria-label': t('page_side_line'), style };
  return h('div', depth > 0 ? variationAttributes : {}, ...steps);
}
