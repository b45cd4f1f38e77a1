// Saving a player to a file, and adding a player from a file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commit, playAgain } from '../../src/web/page/actions/play.js';
import { update } from '../../src/web/page/state/world.js';
import { openTab, startBrowser } from './support/browser.js';

/** Returns a tab whose player has solved 12 puzzles and played two games, and that player's file. */
async function savedPlayer(t) {
  startBrowser(t);
  const tab = await openTab();
  tab.dispatch(update('player', { solved: 12, posed: 15 }), commit('2c2b'), playAgain, commit('1d1c'));
  return { tab, text: tab.storage.playerFile(tab.world.player, tab.world.play) };
}

test("in a new browser, the file replaces the first visit's unused player, and brings all the games", async (t) => {
  const { tab: saved, text } = await savedPlayer(t);
  startBrowser(t);
  assert.deepEqual((await openTab()).storage.restorePlayer(text), { news: 'restored', picture: 'sun' });
  const tab = await openTab();
  assert.deepEqual({ ...tab.world.player, id: 0 }, { ...saved.world.player, id: 0 });
  const games = [tab.world.play, ...tab.earlier('play')].map(({ match }) => match.game.moves);
  assert.deepEqual(games, [['1d1c'], ['2c2b']]);
});

test('a file overwrites nobody, and is refused once there are six players', async (t) => {
  const { tab, text } = await savedPlayer(t);
  const before = { ...localStorage };
  for (const picture of ['moon', 'flower', 'fish', 'heart', 'boat']) {
    assert.deepEqual(tab.storage.restorePlayer(text), { news: 'restored', picture });
  }
  assert.deepEqual(tab.storage.restorePlayer(text), { news: 'crowded' });
  assert.deepEqual({ ...localStorage, ...before }, { ...localStorage });
  assert.ok(Object.keys(before).every((key) => key in localStorage));
});

test('a damaged file, a file from a later release, or full storage changes nothing', async (t) => {
  const { tab, text } = await savedPlayer(t);
  const before = { ...localStorage };
  for (const [file, news] of [
    [text.slice(0, -9), 'damaged'],
    [text.replace('"solved":12', '"solved":80'), 'damaged'],
    ['null', 'damaged'],
    [text.replace('"version":1', '"version":2'), 'later'],
  ]) {
    assert.deepEqual(tab.storage.restorePlayer(file), { news });
  }
  localStorage.setFull(true);
  assert.deepEqual(tab.storage.restorePlayer(text), { news: 'full' });
  assert.deepEqual({ ...localStorage }, before);
});

test("a restore never removes the player's key, which another tab would fill with a new player", async (t) => {
  const { text } = await savedPlayer(t);
  const storage = startBrowser(t);
  const tab = await openTab();
  const removeItem = t.mock.method(Object.getPrototypeOf(storage), 'removeItem');
  assert.deepEqual(tab.storage.restorePlayer(text), { news: 'restored', picture: 'sun' });
  const removed = removeItem.mock.calls.map((call) => call.arguments[0]);
  assert.ok(removed.length > 0 && !removed.includes('zlapmy-lwa.sun.player'), removed.join());
});
