// Encodes a study or a puzzle as a link, and decodes such links. `docs/storage.md` describes the format. The data comes
// after the `#` of the URL, which browsers do not send to the server.

/** @import { Game } from './notation.js' */
/** @import { Node, Cursor } from './tree.js' */
/** @import { GameRecord } from './record.js' */
import { isGame, isMove, PERFECT, canonicalStart } from './notation.js';
import { isRecord, EMPTY_RECORD } from './record.js';
import { oneOf, orNull, shape, upTo } from './shape.js';
import { linesOf, MAX_MOVES, movesOf, reordered, treeOf, withLine } from './tree.js';

/** The maximum length of a link that the page writes. Browsers and messaging apps would truncate a longer link. */
export const MAX_LINK_LENGTH = 100_000;

/**
 * Returns the link to a study, such as `#study?v=1&variant=dobutsu&moves=2c2b.1a2b&ply=1`. The link refers to moves by
 * number: 0 is the start position, then come the moves of the main line, and then the moves of each variation.
 * @param {GameRecord & Cursor} study
 */
export function studyLink({ variant, start, first, second, result, tags, ...spot }) {
  const { tree, at } = reordered(spot, linesOf(spot.tree).flat());
  const [main, ...sideLines] = linesOf(tree);
  const version2Fields = [
    ...sideLines.map((line) => ['line', [tree[line[0]].parent, ...movesOf(tree, line)].join('.')]),
    ...tree.flatMap(({ marks, comment, preface }, node) =>
      nonEmptyEntries({ [`marks${node}`]: marks?.join(' '), [`comment${node}`]: comment, [`preface${node}`]: preface }),
    ),
    ...Object.entries(tags).map(([name, value]) => [`tag${name}`, value]),
  ];
  const v = version2Fields.length > 0 ? '2' : '1';
  const sfen = start === 'startpos' ? null : start;
  const fields = nonEmptyEntries({ v, variant, sfen, moves: movesOf(tree, main).join('.'), first, second, result });
  return `#study?${new URLSearchParams([...fields, ...version2Fields, ['ply', String(at)]])}`;
}

/** @param {Record<string, string | null | undefined>} fields */
const nonEmptyEntries = (fields) => Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));

/**
 * Parses a link to a study.
 * @param {string} query the part of the URL after `#study?`
 * @returns {(GameRecord & Cursor) | undefined} `undefined` if the link is malformed or has an unknown version
 */
export function readLink(query) {
  const fields = new URLSearchParams(query);
  const moves = fields.get('moves')?.split('.') ?? [];
  const lines = fields.getAll('line').map((line) => line.split('.'));
  if (!['1', '2'].includes(fields.get('v') ?? '') || lines.length > MAX_MOVES) return;
  const tree = lines.reduce((tree, [parent, ...moves]) => withLine(tree, Number(parent), moves), treeOf(moves));
  const tags = [];
  for (const [name, value] of fields) {
    const [, note, place] = /^(marks|comment|preface)(\d+)$/.exec(name) ?? [];
    /** @type {Node | undefined} */
    const node = tree[Number(place)];
    if (note && !node) return;
    if (node) Object.assign(node, { [note]: note === 'marks' ? value.split(' ') : value });
    if (name.startsWith('tag')) tags.push([name.slice('tag'.length), value]);
  }
  const at = Number(fields.get('ply') ?? moves.length);
  const headers = Object.fromEntries(['variant', 'first', 'second', 'result'].map((name) => [name, fields.get(name)]));
  const start = canonicalStart(fields.get('sfen') ?? 'startpos');
  const linked = { ...EMPTY_RECORD, ...headers, start, tags: Object.fromEntries(tags), tree, at };
  return isRecord(linked) && at in tree ? linked : undefined;
}

/** @typedef {{ game: Game, kind: 'win' | 'defence' | 'mistake', played: string | null, level: number }} LinkedPuzzle */

const isLinkedPuzzle = shape({
  game: isGame,
  kind: oneOf(['win', 'defence', 'mistake']),
  played: orNull(isMove),
  level: upTo(PERFECT),
});

/**
 * Returns the link to a puzzle. The link omits the solution, which the engine computes when the link is opened.
 * @param {LinkedPuzzle} puzzle
 */
export function puzzleLink({ game: { variant, start, moves }, kind, played, level }) {
  const sfen = start === 'startpos' ? null : start;
  const fields = { v: '1', variant, kind, sfen, moves: moves.join('.'), played, level: played && String(level) };
  return `#puzzles?${new URLSearchParams(nonEmptyEntries(fields))}`;
}

/**
 * Parses a link to a puzzle.
 * @param {string} query the part of the URL after `#puzzles?`
 * @returns {LinkedPuzzle | undefined} `undefined` if the link is malformed or has an unknown version
 */
export function readPuzzleLink(query) {
  const fields = new URLSearchParams(query);
  const moves = fields.get('moves')?.split('.') ?? [];
  const game = { variant: fields.get('variant'), start: canonicalStart(fields.get('sfen') ?? 'startpos'), moves };
  const linked = {
    game,
    kind: fields.get('kind') ?? 'win',
    played: fields.get('played'),
    level: Number(fields.get('level') ?? PERFECT),
  };
  const isValid =
    fields.get('v') === '1' && isLinkedPuzzle(linked) && (linked.kind === 'mistake') === (linked.played !== null);
  return isValid ? /** @type {LinkedPuzzle} */ (linked) : undefined;
}
