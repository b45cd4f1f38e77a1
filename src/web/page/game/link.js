// A game or a puzzle in the page's address. It stands after the `#`, which a browser sends to no server.

/** @import { Game } from './notation.js' */
/** @import { Node, Spot } from './tree.js' */
/** @import { GameRecord } from './record.js' */
import { isGame, isMove, PERFECT, plainStart } from './notation.js';
import { isRecord, PLAIN_RECORD } from './record.js';
import { oneOf, orNull, shape, upTo } from './shape.js';
import { linesOf, MAX_MOVES, movesOf, reordered, treeOf, withLine } from './tree.js';

/** Browsers and messengers cut a longer one. */
export const MAX_LINK_LENGTH = 100_000;

/**
 * The nodes are numbered as they stand in the link: 0 is the start, then come the main line and each side line.
 * @param {GameRecord & Spot} study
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
 * @param {string} query what follows `#study?`
 * @returns {(GameRecord & Spot) | undefined} nothing if it is damaged, or of a later version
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
  const start = plainStart(fields.get('sfen') ?? 'startpos');
  const linked = { ...PLAIN_RECORD, ...headers, start, tags: Object.fromEntries(tags), tree, at };
  return isRecord(linked) && at in tree ? linked : undefined;
}

/** @typedef {{ game: Game, kind: 'win' | 'defence' | 'mistake', played: string | null, level: number }} LinkedPuzzle */

const isLinkedPuzzle = shape({
  game: isGame,
  kind: oneOf(['win', 'defence', 'mistake']),
  played: orNull(isMove),
  level: upTo(PERFECT),
});

/** @param {LinkedPuzzle} puzzle its solution is left for the engine to find again */
export function puzzleLink({ game: { variant, start, moves }, kind, played, level }) {
  const sfen = start === 'startpos' ? null : start;
  const fields = { v: '1', variant, kind, sfen, moves: moves.join('.'), played, level: played && String(level) };
  return `#puzzles?${new URLSearchParams(nonEmptyEntries(fields))}`;
}

/**
 * @param {string} query what follows `#puzzles?`
 * @returns {LinkedPuzzle | undefined} nothing if it is damaged, or of a later version
 */
export function readPuzzleLink(query) {
  const fields = new URLSearchParams(query);
  const moves = fields.get('moves')?.split('.') ?? [];
  const game = { variant: fields.get('variant'), start: plainStart(fields.get('sfen') ?? 'startpos'), moves };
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
