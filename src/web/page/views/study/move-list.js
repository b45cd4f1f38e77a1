// The move list of a study. Each variation is indented below the move that it replaces.

/** @import { Verdict } from '../../engine/commands.js' */
/** @import { GameRecord } from '../../game/record.js' */
/** @import { Cursor } from '../../game/tree.js' */
/** @import { Child, Tag } from '../../ui/dom.js' */
import { goTo } from '../../actions/study.js';
import { positionsIn } from '../../game/record.js';
import { childrenIn, lineAfter, mainLine, parentOf } from '../../game/tree.js';
import { moveName } from '../../move-names.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/pictures.js';
import { language, squareNames, t } from '../../words.js';

const SIGNS = { best: '', good: '?!', mistake: '?', blunder: '??' };
/** Variations that are nested deeper than this get no further indentation. */
const MAX_INDENTS = 5;
/**
 * Rows are grouped into blocks of this size, so that the browser can skip rendering the blocks that are out of view.
 */
const BLOCK_ROWS = 25;

/**
 * The rows built by the previous call of `moveListTag`. They are reused, because stepping to another move changes only
 * one or two rows.
 * @type {{ tree?: Cursor['tree'], rows: Map<string, Tag> }}
 */
let cache = { rows: new Map() };

/**
 * @param {GameRecord & Cursor} study
 * @param {Map<number, Verdict>} verdicts the engine's verdict on each move, keyed by node, for the moves judged so far
 */
export function moveListTag(study, verdicts) {
  const { tree, at } = study;
  const cachedRows = cache.tree === tree ? cache.rows : undefined;
  /**
   * The rows of the list. A row's key encodes everything besides the tree that affects how the row looks, so a cached
   * row with the same key can be reused.
   * @type {Map<string, Tag>}
   */
  const rows = new Map();
  /** @type {(node: number, ply: number) => Child} */
  const step = (node, ply) => {
    const { move = '', marks, comment, preface } = tree[node];
    const verdict = verdicts.get(node) ?? 'best';
    return h(
      'button',
      { class: `step ${verdict}`, 'aria-current': node === at && 'step', act: goTo(node) },
      h('small', {}, `${ply}. `),
      // If the record annotates the move, as with `!?`, that annotation is shown instead of the engine's `?!`, `?` or
      // `??`.
      moveName(positionsIn(study)[parentOf(tree, node)], move) + (marks?.join(' ') ?? SIGNS[verdict]),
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
      const key =
        language() +
        squareNames() +
        nodes.map((node) => `${node} ${verdicts.get(node) ?? 'best'} ${node === at}`).join();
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
  return h('div', { class: 'move-list', role: 'group', 'aria-label': t('page_move_list') }, ...blocks);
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
