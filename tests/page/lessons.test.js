// The state of the Lessons view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { advance, goTo, mistap, slip, solve, takeBack } from '../../src/web/page/actions/lessons.js';
import { INITIAL_LESSONS } from '../../src/web/page/state/lessons.js';
import { hasProgress } from '../../src/web/page/state/player.js';
import { act, newWorld } from './support/world.js';

test('a wrong move is shown, taken back, and counted until the next task', () => {
  const at = { stage: 1, task: 0 };
  const shown = act(newWorld(), goTo(at), slip('1c1b'), advance);
  assert.deepEqual(shown.lessons, { ...INITIAL_LESSONS, at, step: 'wrong', move: '1c1b', beat: 1, slips: 1 });
  const again = act(shown, takeBack, slip('1c1b'), takeBack);
  assert.deepEqual(again.lessons, { ...INITIAL_LESSONS, at, slips: 2 });
  assert.equal(act(again, mistap).lessons.slips, 3);
  assert.equal(hasProgress(again.player), false);
  assert.equal(act(again, goTo({ stage: 1, task: 1 })).lessons.slips, 0);
});

test("a solved task adds to the player's progress, and repeating an earlier task takes nothing away", () => {
  const { lessons, player } = act(
    newWorld(),
    solve('1d1c', 'lion', 2),
    solve('1d1c', 'lion', 0),
    solve('2c2b', 'hen', 0),
  );
  assert.deepEqual([lessons.step, lessons.move, player.lessons], ['right', '2c2b', { lion: 3, hen: 1 }]);
  assert.ok(hasProgress(player));
});
