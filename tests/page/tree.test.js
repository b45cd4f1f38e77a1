// A game's moves with their variations, and the record around them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { containsRecord, isBlank, EMPTY_RECORD, recordOfGame } from '../../src/web/page/game/record.js';
import * as trees from '../../src/web/page/game/tree.js';
import { deepFreeze, gameOf } from './support/world.js';

/**
 * The main line is nodes 1 to 3. Nodes 4 and 5 are a variation after node 1, and node 6 is a variation after node 4.
 */
const TREE = deepFreeze([
  {},
  { parent: 0, move: '2c2b' },
  { parent: 1, move: '1a2b' },
  { parent: 2, move: '1d1c' },
  { parent: 1, move: '2a2b', comment: 'brave', marks: ['!'] },
  { parent: 4, move: 'C*3c' },
  { parent: 4, move: '3d2c' },
]);

const lines = (tree) => trees.linesOf(tree).map((line) => trees.movesOf(tree, line).join(' '));

test('a tree is split into its main line and its variations', () => {
  assert.deepEqual(lines(TREE), ['2c2b 1a2b 1d1c', '2a2b C*3c', '3d2c']);
  assert.deepEqual(trees.lineThrough(TREE, 4), [1, 4, 5]);
  assert.deepEqual(
    [trees.variationsTo(TREE, 3), trees.variationsTo(TREE, 5), trees.variationsTo(TREE, 6)],
    [[], [4], [4, 6]],
  );
});

test('playing a known move follows its line, and any other move adds a node', () => {
  assert.deepEqual(trees.follow({ tree: TREE, at: 1 }, '2a2b'), { tree: TREE, at: 4 });
  assert.deepEqual(trees.follow({ tree: TREE, at: 1 }, '3a3b'), {
    tree: [...TREE, { parent: 1, move: '3a3b' }],
    at: 7,
  });
});

test('deleting a node deletes all that follows it, and goes to its parent', () => {
  const { tree, at } = trees.without(TREE, 2);
  assert.deepEqual([lines(tree), at], [['2c2b 2a2b C*3c', '3d2c'], 1]);
});

test('a promoted variation swaps places with the line that it leaves', () => {
  const { tree, at } = trees.promoted({ tree: TREE, at: 6 }, 4);
  assert.deepEqual([lines(tree), tree[at].move], [['2c2b 2a2b C*3c', '1a2b 1d1c', '3d2c'], '3d2c']);
});

test('a tree contains another only if it has all its moves, marks and comments', () => {
  const changed = (fields) => TREE.with(4, { ...TREE[4], ...fields });
  assert.ok(trees.contains(TREE, trees.treeOf(['2c2b', '2a2b', '3d2c'])));
  assert.ok(trees.contains(changed({ comment: 'very brave' }), TREE));
  for (const poorer of [TREE.slice(0, -1), changed({ comment: 'bold' }), changed({ marks: [] })]) {
    assert.equal(trees.contains(poorer, TREE), false);
  }
});

test('a malformed tree, or one past the limits, is rejected', () => {
  const line = (plies) => trees.treeOf(Array(plies).fill('2c2b'));
  const fan = (moves) => [{}, ...Array(moves).fill({ parent: 0, move: '2c2b' })];
  assert.ok([TREE, line(1000), fan(10_000)].every(trees.isTree));
  const malformed = [null, [], [{ move: '2c2b' }], [{}, { parent: 1, move: '2c2b' }], [{}, { parent: 0 }], [{}, null]];
  for (const tree of [...malformed, line(1001), fan(10_001)]) assert.ok(!trees.isTree(tree));
});

test('a record holds another only if it has its rules, names, result and tags', () => {
  const record = { ...recordOfGame(gameOf('2c2b')), first: 'Ala', result: '1-0', tags: { Event: 'Liga' } };
  assert.ok(containsRecord(record, recordOfGame(gameOf('2c2b'))));
  for (const fields of [{ variant: 'dobutsu' }, { first: 'Ola' }, { result: null }, { tags: {} }, { tree: [{}] }]) {
    assert.equal(containsRecord({ ...record, ...fields }, record), false, JSON.stringify(fields));
  }
  assert.ok(isBlank({ ...EMPTY_RECORD, variant: 'dobutsu' }) && !isBlank({ ...EMPTY_RECORD, first: 'Ala' }));
});
