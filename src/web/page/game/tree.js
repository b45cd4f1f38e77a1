// A game's moves and variations as a tree, in the format of the protocol's `tree` field. A node is identified by its
// index in the array. Trees are immutable: a function that changes a tree returns a new one.

import { isMove } from './notation.js';
import { isCount, isString, listOf, optional, shape } from './shape.js';

/**
 * One node of the move tree. `move` is played after the node whose index is `parent`. The root node stands for the
 * start position, and has no `move` or `parent`. `marks` are annotations such as `?!`. `preface` is a comment before
 * the move, and `comment` is a comment after the move. `clock` holds the move's clock times from a KIF file.
 * @typedef {{ parent?: number, move?: string, marks?: string[], comment?: string, preface?: string,
 *   clock?: string }} Node
 */
/**
 * The nodes of a move tree, with the root at index 0. A node's first child continues the same line of play, and each
 * further child starts a variation.
 * @typedef {Node[]} Tree
 */
/**
 * A tree, and the index of its current node.
 * @typedef {{ tree: Tree, at: number }} Cursor
 */

/** The index of the root node, which stands for the start position. */
export const START = 0;
/** The maximum number of plies in one line of play. The engine's `review` and `chart` commands refuse longer games. */
export const MAX_PLIES = 1000;
/** The maximum number of moves in a tree, counting all variations. */
export const MAX_MOVES = 10_000;

const isNode = shape({
  parent: optional(isCount),
  move: optional(isMove),
  marks: optional(listOf(isString)),
  comment: optional(isString),
  preface: optional(isString),
  clock: optional(isString),
});

/**
 * Returns whether `tree` is well formed and within the size limits. It does not check that the moves are legal.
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
 * Returns a copy of `tree` in which the sequence `moves` follows `node`. The new nodes are appended to the array.
 * @type {(tree: Tree, node: number, moves: string[]) => Tree}
 */
export const withLine = (tree, node, moves) => [
  ...tree,
  ...moves.map((move, index) => ({ parent: index === 0 ? node : tree.length + index - 1, move })),
];

/** @type {WeakMap<Tree, number[][]>} */
const childrenCache = new WeakMap();

/**
 * Returns an array that lists the children of each node. The result is cached for each tree.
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

/**
 * Returns the parent of `node`. The root counts as its own parent.
 * @type {(tree: Tree, node: number) => number}
 */
export const parentOf = (tree, node) => tree[node].parent ?? START;

/**
 * Returns all children of the parent of `node`, including `node` itself.
 * @type {(tree: Tree, node: number) => number[]}
 */
export const siblingsOf = (tree, node) => (node === START ? [START] : childrenIn(tree)[parentOf(tree, node)]);

/** @type {(tree: Tree, nodes: number[]) => string[]} */
export const movesOf = (tree, nodes) => nodes.flatMap((node) => tree[node].move ?? []);

/**
 * Returns the nodes from the game's first move to `node`, inclusive.
 * @param {Tree} tree
 * @param {number} node
 */
export function pathTo(tree, node) {
  const path = [];
  for (; node !== START; node = parentOf(tree, node)) path.push(node);
  return path.reverse();
}

/**
 * Returns the nodes that follow `node` to the end of its line, always taking the first child.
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

/**
 * Returns the whole line that passes through `node`, from the game's first move to the end of that line.
 * @type {(tree: Tree, node: number) => number[]}
 */
export const lineThrough = (tree, node) => [...pathTo(tree, node), ...lineAfter(tree, node)];

/**
 * Returns the first node of each variation that contains `node`, from the outermost variation to the innermost. The
 * result is empty if `node` is on the main line.
 * @type {(tree: Tree, node: number) => number[]}
 */
export const variationsTo = (tree, node) => pathTo(tree, node).filter((step) => siblingsOf(tree, step)[0] !== step);

/**
 * Splits a tree into lines of play, each an array of nodes. The main line comes first, and includes the root. Each
 * variation is listed after the line that it branches from.
 * @param {Tree} tree
 */
export function linesOf(tree) {
  const lines = [[START, ...mainLine(tree)]];
  // This loop also visits the lines that it appends to `lines`.
  for (const line of lines) {
    const forks = line.flatMap((node) => childrenIn(tree)[node].slice(1));
    for (const fork of forks) lines.push([fork, ...lineAfter(tree, fork)]);
  }
  return lines;
}

/**
 * Returns a tree that contains only `nodes`, renumbered in the given order. The current node (`at`) stays the same
 * move. If that move is not in `nodes`, the root becomes the current node.
 * @param {Cursor} spot
 * @param {number[]} nodes each parent must come before its children
 * @returns {Cursor}
 */
export function reordered({ tree, at }, nodes) {
  const places = new Map(nodes.map((node, place) => [node, place]));
  const moved = nodes.map((node) =>
    node === START ? tree[node] : { ...tree[node], parent: places.get(parentOf(tree, node)) },
  );
  return { tree: moved, at: places.get(at) ?? START };
}

/**
 * Plays `move` from the current node. Goes to the child that already has this move, or else adds a new child.
 * @param {Cursor} spot
 * @param {string} move
 * @returns {Cursor}
 */
export function follow({ tree, at }, move) {
  const known = childrenIn(tree)[at].find((child) => tree[child].move === move);
  return known === undefined ? { tree: withLine(tree, at, [move]), at: tree.length } : { tree, at: known };
}

/**
 * Returns the tree without `node` and its descendants. The parent of `node` becomes the current node.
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
 * Promotes the variation whose first node is `fork`. The variation becomes the continuation of the line that it
 * branched from, and the old continuation becomes a variation.
 * @param {Cursor} spot
 * @param {number} fork
 */
export function promoted(spot, fork) {
  const [first] = siblingsOf(spot.tree, fork);
  // The old continuation is removed if it is only a duplicate of the move `fork`, with no later moves, annotations,
  // comment or clock times.
  const { move, marks, comment, clock } = spot.tree[first];
  const isNeedless =
    move === spot.tree[fork].move && !marks && !comment && !clock && childrenIn(spot.tree)[first].length === 0;
  const others = [...spot.tree.keys()].filter((node) => node !== fork && !(node === first && isNeedless));
  return reordered(spot, [...others.slice(0, first), fork, ...others.slice(first)]);
}

/**
 * Returns whether `tree` contains every move of `part`, with the same marks and comments.
 * @param {Tree} tree
 * @param {Tree} part
 */
export const contains = (tree, part) => firstMissing(tree, part) < 0;

/**
 * Returns the first node of `part` whose move, marks, comments or clock times are missing from `tree`, or −1 if nothing
 * is missing.
 * @param {Tree} tree
 * @param {Tree} part
 */
export function firstMissing(tree, part) {
  /**
   * For each node of `part`, the nodes of `tree` that are reached by the same sequence of moves.
   * @type {number[][]}
   */
  const matches = [];
  return part.findIndex(({ parent, move, marks = [], comment = '', preface = '', clock }) => {
    const candidates = parent === undefined ? [START] : matches[parent].flatMap((match) => childrenIn(tree)[match]);
    const same = candidates.filter((node) => tree[node].move === move);
    matches.push(same);
    return !same
      .map((node) => tree[node])
      .some(
        (match) =>
          marks.every((mark) => match.marks?.includes(mark)) &&
          (match.comment ?? '').includes(comment) &&
          (match.preface ?? '').includes(preface) &&
          (!clock || match.clock === clock),
      );
  });
}
