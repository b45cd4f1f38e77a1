// The moves of a game with their side lines, as the protocol lists them. No function changes the tree that it is given.

import { isMove } from './notation.js';
import { isCount, isText, listOf, optional, shape } from './shape.js';

/**
 * The start, or a move after the node at the place `parent`.
 * @typedef {{ parent?: number, move?: string, marks?: string[], comment?: string, preface?: string }} Node
 */
/**
 * The start comes first. Of the nodes with one parent, the first goes on with its line, and the others begin side lines.
 * @typedef {Node[]} Tree
 */
/** @typedef {{ tree: Tree, at: number }} Spot a tree, and the place of one of its nodes */

export const START = 0;
/** The longest line that `review` and `chart` take. */
export const MAX_PLIES = 1000;
/** The most moves of all lines together. */
export const MAX_MOVES = 10_000;

const isNode = shape({
  parent: optional(isCount),
  move: optional(isMove),
  marks: optional(listOf(isText)),
  comment: optional(isText),
  preface: optional(isText),
});

/**
 * Whether `tree` is well formed and within the limits. Only the engine can tell whether it is legal.
 * @param {any} tree
 */
export const isTree = (tree) =>
  listOf(isNode)(tree) &&
  tree.length > 0 &&
  /** @type {Tree} */ (tree).every(({ parent, move }, place) =>
    place === START ? parent === undefined && !move : Number(parent) < place && move,
  ) &&
  isWithinLimits(tree);

/** @param {Tree} tree */
export function isWithinLimits(tree) {
  /** @type {number[]} */
  const plies = [];
  for (const { parent } of tree) plies.push(parent === undefined ? 0 : plies[parent] + 1);
  return tree.length - 1 <= MAX_MOVES && plies.every((ply) => ply <= MAX_PLIES);
}

/** @type {(moves: string[]) => Tree} */
export const treeOf = (moves) => withLine([{}], START, moves);

/**
 * `tree` with new nodes for `moves` at its end, which follow each other after `node`.
 * @type {(tree: Tree, node: number, moves: string[]) => Tree}
 */
export const withLine = (tree, node, moves) => [
  ...tree,
  ...moves.map((move, index) => ({ parent: index === 0 ? node : tree.length + index - 1, move })),
];

/** @type {WeakMap<Tree, number[][]>} */
const childrenCache = new WeakMap();

/**
 * The children of each node.
 * @param {Tree} tree
 */
export function childrenIn(tree) {
  let children = childrenCache.get(tree);
  if (children) return children;
  children = tree.map(() => []);
  for (const [place, { parent }] of tree.entries()) if (parent !== undefined) children[parent].push(place);
  childrenCache.set(tree, children);
  return children;
}

/** @type {(tree: Tree, node: number) => number} the start is its own parent */
export const parentOf = (tree, node) => tree[node].parent ?? START;

/** @type {(tree: Tree, node: number) => number[]} the nodes with the same parent, `node` among them */
export const siblingsOf = (tree, node) => (node === START ? [START] : childrenIn(tree)[parentOf(tree, node)]);

/** @type {(tree: Tree, nodes: number[]) => string[]} */
export const movesOf = (tree, nodes) => nodes.flatMap((node) => tree[node].move ?? []);

/**
 * The nodes from the first move up to `node`.
 * @param {Tree} tree
 * @param {number} node
 */
export function pathTo(tree, node) {
  const path = [];
  for (; node !== START; node = parentOf(tree, node)) path.push(node);
  return path.reverse();
}

/**
 * The nodes with which the line of `node` goes on.
 * @param {Tree} tree
 * @param {number} node
 */
export function lineAfter(tree, node) {
  const children = childrenIn(tree);
  const line = [];
  for (let next = children[node][0]; next !== undefined; next = children[next][0]) line.push(next);
  return line;
}

/** @type {(tree: Tree) => number[]} */
export const mainLine = (tree) => lineAfter(tree, START);

/** @type {(tree: Tree, node: number) => number[]} from the first move, through `node`, to the end of its line */
export const lineThrough = (tree, node) => [...pathTo(tree, node), ...lineAfter(tree, node)];

/**
 * The first node of each side line that is entered on the way to `node`. There is none on the main line.
 * @type {(tree: Tree, node: number) => number[]}
 */
export const forksTo = (tree, node) => pathTo(tree, node).filter((step) => siblingsOf(tree, step)[0] !== step);

/**
 * The main line, with the start, and then each side line, somewhere after the line that it leaves.
 * @param {Tree} tree
 */
export function linesOf(tree) {
  const lines = [[START, ...mainLine(tree)]];
  // The loop also reaches the lines that it adds.
  for (const line of lines) {
    const forks = line.flatMap((node) => childrenIn(tree)[node].slice(1));
    for (const fork of forks) lines.push([fork, ...lineAfter(tree, fork)]);
  }
  return lines;
}

/**
 * A tree of only these `nodes`, in their order, in which a parent must come before its children.
 * @param {Spot} spot
 * @param {number[]} nodes
 * @returns {Spot}
 */
export function reordered({ tree, at }, nodes) {
  const places = new Map(nodes.map((node, place) => [node, place]));
  const moved = nodes.map((node) =>
    node === START ? tree[node] : { ...tree[node], parent: places.get(parentOf(tree, node)) },
  );
  return { tree: moved, at: places.get(at) ?? START };
}

/**
 * Plays `move` at the spot: along a line that has it already, or else into a new node.
 * @param {Spot} spot
 * @param {string} move
 * @returns {Spot}
 */
export function follow({ tree, at }, move) {
  const known = childrenIn(tree)[at].find((child) => tree[child].move === move);
  return known === undefined ? { tree: withLine(tree, at, [move]), at: tree.length } : { tree, at: known };
}

/**
 * Takes `node` away with all that follows it, and goes to its parent.
 * @param {Tree} tree
 * @param {number} node
 */
export function without(tree, node) {
  const gone = new Set([node]);
  for (const [place, { parent }] of tree.entries()) if (gone.has(parent ?? -1)) gone.add(place);
  const kept = [...tree.keys()].filter((place) => !gone.has(place));
  return reordered({ tree, at: parentOf(tree, node) }, kept);
}

/**
 * Puts the side line that begins at `fork` in the place of the line that it leaves, which becomes a side line.
 * @param {Spot} spot
 * @param {number} fork
 */
export function promoted(spot, fork) {
  const [first] = siblingsOf(spot.tree, fork);
  // A line that only repeats the fork's move would have nothing of its own.
  const { move, marks, comment } = spot.tree[first];
  const isNeedless = move === spot.tree[fork].move && !marks && !comment && childrenIn(spot.tree)[first].length === 0;
  const others = [...spot.tree.keys()].filter((node) => node !== fork && !(node === first && isNeedless));
  return reordered(spot, [...others.slice(0, first), fork, ...others.slice(first)]);
}

/**
 * Whether `tree` has every move of `part`, with its marks and comments.
 * @param {Tree} tree
 * @param {Tree} part
 */
export function contains(tree, part) {
  /** @type {number[][]} for each node of `part`, those of `tree` that the same moves lead to */
  const matches = [];
  return part.every(({ parent, move, marks = [], comment = '', preface = '' }) => {
    const candidates = parent === undefined ? [START] : matches[parent].flatMap((match) => childrenIn(tree)[match]);
    const same = candidates.filter((node) => tree[node].move === move);
    matches.push(same);
    return same
      .map((node) => tree[node])
      .some(
        (match) =>
          marks.every((mark) => match.marks?.includes(mark)) &&
          (match.comment ?? '').includes(comment) &&
          (match.preface ?? '').includes(preface),
      );
  });
}
