// The computer's strength. Here it runs from -3 to 20: a negative strength is level 0 with that much mercy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { afterGame, optionsOf, STEP_COUNT, stepOf, WEAKEST } from '../../src/web/page/state/opponents.js';

/** Returns the adaptive opponent's strength after each game. In `results`, W is a win of the player and L a loss. */
function strengths(strength, results) {
  let growth = { strength, streak: 0 };
  return [...results].map((result) => (growth = afterGame(growth, result === 'W')).strength);
}

test('a win adds 1 to the strength, or 2 from the third win in a row, and a loss subtracts 1', () => {
  assert.deepEqual(strengths(0, 'WWWWLWW'), [1, 2, 4, 6, 5, 6, 7]);
});

test('the strength stays within its range, which a child sees as 1 to 24', () => {
  assert.deepEqual(strengths(-2, 'LL'), [-3, -3]);
  assert.deepEqual(strengths(17, 'WWWW'), [18, 19, 20, 20]);
  assert.deepEqual([stepOf(WEAKEST), stepOf(20), STEP_COUNT], [1, 24, 24]);
});

test("a strength becomes the engine's level and mercy, and only the challenge has variety", () => {
  assert.deepEqual(optionsOf({ kind: 'growing', strength: -2 }, 0), { level: 0, mercy: 2, variety: 0 });
  assert.deepEqual(optionsOf({ kind: 'fixed', strength: 7 }, 0), { level: 7, mercy: 0, variety: 0 });
  assert.deepEqual(optionsOf({ kind: 'challenge', strength: 20 }, 0), { level: 20, mercy: 0, variety: 10 });
});

test('each animal of a handicap also weakens the computer, but only up to level 2', () => {
  const withThreeLeftOut = (strength) => Object.values(optionsOf({ kind: 'fixed', strength }, 3)).slice(0, 2);
  assert.deepEqual([-2, 2, 3].map(withThreeLeftOut), [
    [0, 3],
    [0, 1],
    [3, 0],
  ]);
});
