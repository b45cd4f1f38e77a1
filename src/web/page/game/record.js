// A game record: a game with its variations, its players' names and its PGN tags.

/** @import { Game, Position, Variant } from './notation.js' */
/** @import { Tree } from './tree.js' */
import { isStart, positionAfter, positionOf, VARIANTS } from './notation.js';
import { isString, oneOf, orNull, recordOf, shape } from './shape.js';
import { contains, isTree, movesOf, treeOf } from './tree.js';

/** @typedef {'1-0' | '0-1' | '1/2-1/2'} Result */
/**
 * @typedef {object} GameRecord
 * @property {Variant} variant
 * @property {string} start `startpos` or an SFEN
 * @property {Tree} tree
 * @property {string | null} first the first player's name
 * @property {string | null} second the second player's name
 * @property {Result | null} result the result of the main line
 * @property {string | null} finalClock the clock times on the line that gives the result in a KIF file
 * @property {Record<string, string>} tags the other headers, keyed by their PGN names, such as `Event`
 */

/**
 * An empty record: the standard start position with no moves, names or tags.
 * @type {GameRecord}
 */
export const EMPTY_RECORD = {
  variant: 'zlapmylwa',
  start: 'startpos',
  tree: treeOf([]),
  first: null,
  second: null,
  result: null,
  finalClock: null,
  tags: {},
};

export const RECORD_FIELDS = {
  variant: oneOf(VARIANTS),
  start: isStart,
  tree: isTree,
  first: orNull(isString),
  second: orNull(isString),
  result: oneOf([null, '1-0', '0-1', '1/2-1/2']),
  finalClock: orNull(isString),
  tags: recordOf(isString),
};

export const isRecord = shape(RECORD_FIELDS);

/** @type {(game: Game) => GameRecord} */
export const recordOfGame = ({ variant, start, moves }) => ({ ...EMPTY_RECORD, variant, start, tree: treeOf(moves) });

/**
 * Returns the game made of the moves at these `nodes` of the record's tree.
 * @type {(record: GameRecord, nodes: number[]) => Game}
 */
export const gameAlong = ({ variant, start, tree }, nodes) => ({ variant, start, moves: movesOf(tree, nodes) });

/** @type {WeakMap<Tree, { start: string, positions: Position[] }>} */
const positionsCache = new WeakMap();

/**
 * Returns the position at each node of the record's tree. The result is cached for each tree.
 * @param {Pick<GameRecord, 'start' | 'tree'>} record
 */
export function positionsIn({ start, tree }) {
  const cached = positionsCache.get(tree);
  if (cached?.start === start) return cached.positions;
  const positions = [positionOf({ start, moves: [] })];
  for (const { parent = 0, move } of tree) if (move) positions.push(positionAfter(positions[parent], move));
  positionsCache.set(tree, { start, positions });
  return positions;
}

/**
 * Returns whether `record` contains everything in `part`: its moves, comments, names, result and tags.
 * @param {GameRecord} record
 * @param {GameRecord} part
 */
export const containsRecord = (record, part) =>
  record.variant === part.variant &&
  record.start === part.start &&
  /** @type {const} */ (['first', 'second', 'result']).every((name) => [null, record[name]].includes(part[name])) &&
  Object.entries(part.tags).every(([name, value]) => record.tags[name] === value) &&
  contains(record.tree, part.tree);

/**
 * Returns whether a record is empty: the standard start position with no moves, comments, names, result or tags.
 * @type {(record: GameRecord) => boolean}
 */
export const isBlank = (record) => containsRecord({ ...EMPTY_RECORD, variant: record.variant }, record);
