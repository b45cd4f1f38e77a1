// The state of the Study view. It knows no rules, so the moves in these tests need not be legal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readLink, studyLink } from '../../src/web/page/game/link.js';
import { childrenIn, mainLine, movesOf, pathTo } from '../../src/web/page/game/tree.js';
import * as actions from '../../src/web/page/actions/study.js';
import { pressed } from '../../src/web/page/state/editor.js';
import { supersedesStudy } from '../../src/web/page/state/study.js';
import { sequence } from '../../src/web/page/state/world.js';
import { seeded, TEST_SCALE } from './support/random.js';
import { act, newWorld } from './support/world.js';

const MOVES = ['2c2b', '1d1c', 'C*3b', '2b2a+'];
const COMMENTS = ['a & b=c', 'żółć #1\n+100%', '{}'];

const open = (query) => act(newWorld(), actions.begin(readLink(`v=2&variant=dobutsu&${query}`)));
const comment = (text) => sequence(actions.openComment, actions.changeDialog({ text }), actions.closeDialog);
const lineTo = ({ tree }, node) => movesOf(tree, pathTo(tree, node)).join(' ');
const currentLine = (study) => lineTo(study, study.at);
const gameIn = ({ tree }) => movesOf(tree, mainLine(tree)).join(' ');
/** Returns a text for each node of the study: the moves that lead to the node, and then its comment. */
const contentOf = (study) => study.tree.map(({ comment }, node) => `${lineTo(study, node)} ${comment ?? ''}`.trim());
/** Returns the tree as nested arrays, which keep the order of the variations but not the numbers of the nodes. */
const nested = (tree, node = 0) => [
  tree[node].move,
  tree[node].comment,
  ...childrenIn(tree)[node].map((child) => nested(tree, child)),
];

for (const result of [null, '1-0']) {
  test(`Undo takes back every change to a study with the result ${result}, and only Delete removes moves`, () => {
    for (let seed = 1; seed <= 40 * TEST_SCALE; seed++) {
      const { pick } = seeded(seed);
      let world = newWorld({ study: { ...readLink('v=1&variant=dobutsu&moves=2c2b.1d1c&first=Ala'), result } });
      for (let step = 0; step < 60; step++) {
        const before = world.study;
        const choices = {
          play: actions.play([pick(MOVES)]),
          playTwo: actions.play([pick(MOVES), pick(MOVES)]),
          goTo: actions.goTo(pick([...before.tree.keys()])),
          leave: actions.leaveVariations,
          promote: actions.promote,
          delete: actions.deleteLine,
          comment: comment(`${before.tree[before.at].comment ?? ''}${pick(COMMENTS)}`),
        };
        const name = pick(Object.keys(choices));
        world = act(world, choices[name]);
        const { study } = world;
        const where = `seed ${seed}, step ${step}: ${name}`;
        // The storage overwrites the earlier study if `supersedesStudy` is true, so nothing may be missing then.
        if (supersedesStudy(study, before)) {
          const content = contentOf(study);
          const lost = contentOf(before).filter((part) => !content.some((known) => known.startsWith(part)));
          assert.deepEqual(lost, [], where);
        } else {
          assert.ok(name === 'delete' || (before.result && !study.result), where);
        }
        if (study.tree !== before.tree) assert.deepEqual(act(world, actions.undo).study, before, where);
        if (result) assert.equal(study.result, gameIn(study) === '2c2b 1d1c' ? result : null, where);
        if (['promote', 'comment'].includes(name)) assert.equal(currentLine(study), currentLine(before), where);
        if (before.result && name !== 'promote') assert.equal(gameIn(study), gameIn(before), where);
      }
      const linked = readLink(studyLink(world.study).replace('#study?', ''));
      assert.deepEqual(nested(linked.tree), nested(world.study.tree), `seed ${seed}`);
      assert.deepEqual([linked.first, currentLine(linked)], ['Ala', currentLine(world.study)]);
    }
  });
}

test('a line that would pass the limit is refused whole, with a notice', () => {
  const entered = open(`moves=${Array(999).fill('2c2b').join('.')}`);
  assert.deepEqual(act(entered, actions.play(['1d1c', '1d1c'])), { ...entered, notices: [{ id: 'page_tree_full' }] });
  assert.equal(act(entered, actions.play(['1d1c'])).study.at, 1000);
});

test('moves after the end of a game with a result form a variation, which can be left or made part of the game', () => {
  const world = act(open('moves=2c2b.1a2b&result=1-0&tagPlyCount=2&tagEvent=Liga'), actions.play(['1d1c']));
  assert.deepEqual([gameIn(world.study), currentLine(world.study)], ['2c2b 1a2b', '2c2b 1a2b 1d1c']);
  assert.equal(act(world, actions.leaveVariations).study.at, 2);
  const { study } = act(world, actions.promote);
  assert.deepEqual([gameIn(study), study.tree.length], ['2c2b 1a2b 1d1c', 4]);
  assert.deepEqual([study.result, study.tags], [null, { Event: 'Liga' }]);
});

test('an opened game without a result can be continued', () => {
  assert.equal(gameIn(act(open('moves=2c2b.1a2b&first=Ala'), actions.play(['1d1c'])).study), '2c2b 1a2b 1d1c');
});

test("the result and its tags return when the game's own line is promoted again", () => {
  const world = open('moves=2c2b.1a2b&line=1.2a2b&result=0-1&tagTermination=time+forfeit&tagEvent=Liga&ply=3');
  const promoted = act(world, actions.promote);
  assert.deepEqual([promoted.study.result, promoted.study.tags], [null, { Event: 'Liga' }]);
  const { study } = act(promoted, actions.goTo(1), actions.play(['1a2b']), actions.promote);
  assert.deepEqual([study.result, study.tags, study.formerEnd], ['0-1', world.study.tags, null]);
});

test('a position that was set up is kept when the editor closes, and Undo takes back each edit', () => {
  const moveGiraffe = (world) => act(world, actions.edit(['1d', '1b'].reduce(pressed, world.study.editor)));
  const opened = act(open('moves=2c2b'), comment('mine'), actions.openEditor);
  assert.equal(actions.undoStep(opened), undefined);
  const edited = moveGiraffe(opened);
  assert.deepEqual(act(edited, actions.undo).study, opened.study);
  const closed = act(edited, actions.closeEditor, actions.openEditor, actions.closeEditor);
  assert.deepEqual([closed.study.editor, act(closed, actions.resumeDraft).study.editor], [null, edited.study.editor]);
});

test("Undo keeps to the current study, and remembers only as much as a tab's storage can hold", () => {
  const world = act(open('moves=2c2b'), ...Array.from({ length: 60 }, (_, index) => comment(String(index))));
  assert.equal(world.undo.steps.length, 50);
  assert.equal(actions.undoStep(act(world, actions.begin(readLink('v=1&variant=dobutsu')))), undefined);
  assert.equal(act(world, comment('x'.repeat(400_000)), comment('y')).undo.steps.length, 1);
});

test('a comment is trimmed, and an empty comment is removed', () => {
  const world = act(open('moves=2c2b'), comment('  good \n'));
  assert.equal(world.study.tree[1].comment, 'good');
  assert.equal(act(world, comment(' ')).study.tree[1].comment, undefined);
});

test('a game from a file may be overwritten by the next game of that file, unless the user has changed it', () => {
  const reading = { game: 1, rows: null, variant: null };
  const fromFile = (query, upload) =>
    newWorld({
      study: { ...open(query).study, origin: { upload, reading, games: 2, findings: [], isChanged: false } },
    });
  const [first, second] = [fromFile('moves=2c2b', 7), fromFile('moves=1d1c', 7)];
  assert.ok(supersedesStudy(second.study, act(first, actions.goTo(0), actions.play(['2c2b'])).study));
  assert.ok(!supersedesStudy(second.study, act(first, comment('mine')).study));
  assert.ok(!supersedesStudy(fromFile('moves=1d1c', 8).study, first.study));
});
