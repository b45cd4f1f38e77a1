// The position editor.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isEditor, pressed, turned } from '../../src/web/page/state/editor.js';

const editorOf = (sfen) => ({ sfen, variant: 'zlapmylwa', selected: null, filling: null });

/**
 * Returns the editor after a tap on each of `places`. A place is a square such as `2b`, or a hand's slot such as `G*`.
 */
function afterTaps(sfen, ...places) {
  const editor = places.reduce(pressed, editorOf(sfen));
  assert.ok(isEditor(editor));
  return editor;
}

test('a tap selects an animal, or asks what to put on an empty square', () => {
  assert.equal(afterTaps('l2/3/3/2L b - 1', '3a').selected, '3a');
  assert.equal(afterTaps('l2/3/3/2L b - 1', '2b').filling, '2b');
});

for (const [name, before, taps, after] of [
  ['an animal moves to any empty square', 'l2/3/3/2L b - 1', ['3a', '2c'], '3/3/1l1/2L b - 1'],
  ['two animals swap places', 'l2/3/3/2L b - 1', ['3a', '1d'], 'L2/3/3/2l b - 1'],
  ['a tap on an empty slot adds its animal', 'l2/3/3/2L w - 1', ['e*'], 'l2/3/3/2L w e 1'],
  ['a hen goes into either hand as a chick', 'l+C1/3/3/2L b - 1', ['2a', 'g*'], 'l2/3/3/2L b c 1'],
  ['an animal from a hand swaps with one on the board', 'le1/3/3/2L b 2G 1', ['G*', '2a'], 'lG1/3/3/2L b GE 1'],
  ['a lion goes into no hand', 'l2/3/3/2L b - 1', ['3a', 'G*'], 'l2/3/3/2L b - 1'],
  ['a lion is not swapped into a hand', 'l2/3/3/2L b G 1', ['G*', '3a'], 'l2/3/3/2L b G 1'],
  ['a hand takes no third animal of a kind', 'lg1/3/3/2L b 2G 1', ['2a', 'G*'], 'lg1/3/3/2L b 2G 1'],
]) {
  test(name, () => assert.deepEqual(afterTaps(before, ...taps), editorOf(after)));
}

test('an animal changes sides', () => {
  assert.equal(turned(editorOf('l+C1/3/3/2L b - 1'), '2a').sfen, 'l+c1/3/3/2L b - 1');
});
