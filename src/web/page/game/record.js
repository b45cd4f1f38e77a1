// A game with its side lines, its players and its tags.

/** @import { Game, Variant } from './notation.js' */
/** @import { Tree } from './tree.js' */
import { isStart, VARIANTS } from './notation.js';
import { isText, oneOf, orNull, recordOf, shape } from './shape.js';
import { contains, isTree, movesOf, treeOf } from './tree.js';

/** @typedef {'1-0' | '0-1' | '1/2-1/2'} Result */
/**
 * @typedef {object} GameRecord
 * @property {Variant} variant
 * @property {string} start `startpos` or an SFEN
 * @property {Tree} tree
 * @property {string | null} first a player's name
 * @property {string | null} second
 * @property {Result | null} result of the main line
 * @property {Record<string, string>} tags by their names in PGN
 */

/** @type {GameRecord} */
export const PLAIN_RECORD = {
  variant: 'zlapmylwa',
  start: 'startpos',
  tree: treeOf([]),
  first: null,
  second: null,
  result: null,
  tags: {},
};

export const isRecord = shape({
  variant: oneOf(VARIANTS),
  start: isStart,
  tree: isTree,
  first: orNull(isText),
  second: orNull(isText),
  result: oneOf([null, '1-0', '0-1', '1/2-1/2']),
  tags: recordOf(isText),
});

/** @type {(game: Game) => GameRecord} */
export const recordOfGame = ({ variant, start, moves }) => ({ ...PLAIN_RECORD, variant, start, tree: treeOf(moves) });

/** @type {(record: GameRecord, nodes: number[]) => Game} the game of the moves along these nodes */
export const gameAlong = ({ variant, start, tree }, nodes) => ({ variant, start, moves: movesOf(tree, nodes) });

/**
 * Whether `record` has all that is in `part`.
 * @param {GameRecord} record
 * @param {GameRecord} part
 */
export const holds = (record, part) =>
  record.variant === part.variant &&
  record.start === part.start &&
  /** @type {const} */ (['first', 'second', 'result']).every((name) => [null, record[name]].includes(part[name])) &&
  Object.entries(part.tags).every(([name, value]) => record.tags[name] === value) &&
  contains(record.tree, part.tree);

/** @type {(record: GameRecord) => boolean} */
export const isBlank = (record) => holds({ ...PLAIN_RECORD, variant: record.variant }, record);
