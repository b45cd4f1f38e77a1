// The actions that belong to no single view.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { closeDialog, openHelp, openPlayers } from '../../src/web/page/actions/page.js';
import { NEW_TURN, withHint } from '../../src/web/page/state/turn.js';
import { update, dismiss, sequence, notify, showView, withoutStaleNotices } from '../../src/web/page/state/world.js';
import { act, newWorld } from './support/world.js';

test('combined actions see the changes of those before them, and return only the changed parts', () => {
  const solveOne = update('player', ({ solved }) => ({ solved: solved + 1 }));
  const world = newWorld();
  assert.deepEqual(sequence(solveOne, solveOne)(world, 0), { player: { ...world.player, solved: 2 } });
});

test('a later visit starts in Lessons or Play, whichever was shown last', () => {
  const { view, player } = act(newWorld(), showView('play'), showView('study'));
  assert.deepEqual([view, player.home], ['study', 'play']);
  assert.equal(act(newWorld({ player }), showView('lessons'), showView('puzzles')).player.home, 'lessons');
});

test('a notice is shown once, until it is dismissed', () => {
  const world = act(newWorld(), notify({ id: 'a' }), notify({ id: 'b' }), notify({ id: 'a' }));
  assert.deepEqual(world.notices, [{ id: 'a' }, { id: 'b' }]);
  assert.deepEqual(act(world, dismiss({ id: 'a' })).notices, [{ id: 'b' }]);
});

test('a notice about a game goes with that game, and a lasting notice stays', () => {
  const before = act(newWorld(), showView('study'), notify({ id: 'link' }), notify({ id: 'full', isLasting: true }));
  const idsAfter = (...actions) => withoutStaleNotices(act(before, ...actions), before).notices.map(({ id }) => id);
  assert.deepEqual(idsAfter(openHelp), ['link', 'full']);
  for (const change of [update('study', { id: 5 }), update('player', { id: 5 }), showView('play')]) {
    assert.deepEqual(idsAfter(change, notify({ id: 'new' })), ['full', 'new']);
  }
});

test("one of the page's dialogs replaces another", () => {
  assert.equal(act(newWorld(), openHelp, openPlayers).page.dialog.name, 'players');
  assert.equal(act(newWorld(), openPlayers, closeDialog).page.dialog, null);
});

test('a hint clears a refused move, and there are at most two hints', () => {
  assert.deepEqual(withHint({ ...NEW_TURN, refused: '2c2a' }), { ...NEW_TURN, hints: 1 });
  assert.equal(withHint(withHint(withHint(NEW_TURN))).hints, 2);
});
