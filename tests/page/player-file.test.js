// Saving a player to a file, and restoring a player from a file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { solve } from '../../src/web/page/actions/lessons.js';
import {
  choosePlayer,
  openPlayerFile,
  openPlayers,
  removePlayer,
  renamePlayer,
  restorePlayer,
} from '../../src/web/page/actions/page.js';
import { commit, count, playAgain } from '../../src/web/page/actions/play.js';
import * as study from '../../src/web/page/actions/study.js';
import { update } from '../../src/web/page/state/world.js';
import { openTab, startBrowser } from './support/browser.js';

/**
 * Returns a tab whose player, Sun, has solved 12 puzzles, played two games and made a study, and that player's file.
 */
async function savedPlayer() {
  startBrowser();
  const tab = await openTab();
  tab.dispatch(update('player', { solved: 12, posed: 15, rung: 6 }), solve('1d1c', 'lion', 2), study.play(['2d3c']));
  tab.dispatch(commit('2c2b'), count(true), playAgain, commit('1d1c'));
  return { tab, text: tab.saveFile() };
}

/** Chooses a file in the players dialog. Returns the outcome, such as `restored sun`, or `asks`. */
function restore(tab, text, answer) {
  tab.dispatch(openPlayers, openPlayerFile(text));
  if (answer) tab.dispatch(restorePlayer(tab.world.pendingBackup, answer));
  const { outcome } = tab.world.page.dialog;
  return tab.world.pendingBackup ? 'asks' : `${outcome.name} ${outcome.picture}`;
}

const gamesOf = (tab) => [tab.dispatch().play.match, ...tab.earlierGames()];

test('in a new browser, the file replaces the unused player, with all games, dates and studies', async () => {
  const { tab: saved, text } = await savedPlayer();
  const games = gamesOf(saved);
  startBrowser();
  const first = await openTab();
  assert.equal(restore(first, text), 'restored sun');
  for (const tab of [first, await openTab()]) {
    assert.deepEqual(
      [tab.world.player, gamesOf(tab), tab.world.study.tree],
      [
        { ...saved.world.player, id: first.world.player.id, joinedIds: [saved.world.player.id] },
        games,
        saved.world.study.tree,
      ],
    );
    assert.equal(tab.world.saved.studies[0].savedAt, saved.world.saved.studies[0].savedAt);
  }
});

test('after one star in cleared storage, the page asks, and each child keeps their picture', async () => {
  const { tab: saved, text: sun } = await savedPlayer();
  saved.dispatch(choosePlayer('moon'), commit('2d1c'));
  const moon = saved.saveFile();
  startBrowser();
  const tab = await openTab();
  tab.dispatch(solve('1d1c', 'chick', 0), update('player', { posed: 1, solved: 1 }));
  const before = { ...localStorage };
  assert.equal(restore(tab, sun), 'asks');
  assert.deepEqual(localStorage['zlapmy-lwa.sun.player'], before['zlapmy-lwa.sun.player']);
  assert.equal(restore(tab, sun, 'sun'), 'joined sun');
  const { lessons, solved, rung, growth } = tab.world.player;
  assert.deepEqual(
    [lessons, solved, rung, growth.strength, gamesOf(tab).length],
    [{ chick: 1, lion: 3 }, 13, 6, -2, 2],
  );
  assert.deepEqual(
    [restore(tab, moon), restore(tab, sun), restore(tab, moon)],
    ['restored moon', 'unchanged sun', 'unchanged moon'],
  );
  assert.deepEqual(
    tab.dispatch(openPlayers).saved.players.map(({ picture }) => picture),
    ['sun', 'moon'],
  );
});

test('another child with the same picture gets the chosen picture, and is recognised under it', async () => {
  const { text } = await savedPlayer();
  startBrowser();
  const tab = await openTab();
  const { player } = tab.dispatch(study.play(['1d1c']));
  assert.deepEqual([restore(tab, text, 'fish'), restore(tab, text)], ['restored fish', 'unchanged fish']);
  assert.equal(tab.world.player.solved, 12);
  assert.deepEqual([tab.dispatch(choosePlayer('sun')).player, tab.world.saved.games], [player, []]);
});

test('an old file takes nothing from a player, and a newer file from another device adds what it has', async () => {
  const { tab: laptop, text: old } = await savedPlayer();
  laptop.dispatch(count(true), playAgain, commit('2d1c'), update('player', { solved: 13, posed: 16, rung: 7 }));
  const [newer, { player }] = [laptop.saveFile(), laptop.world];
  assert.deepEqual([restore(laptop, old), laptop.world.player], ['unchanged sun', player]);
  startBrowser();
  const tablet = await openTab();
  restore(tablet, old);
  tablet.dispatch(solve('1d1c', 'hen', 0));
  assert.equal(restore(tablet, newer), 'joined sun');
  assert.deepEqual(tablet.world.player, {
    ...player,
    id: tablet.world.player.id,
    joinedIds: [player.id],
    lessons: { lion: 3, hen: 1 },
  });
  assert.deepEqual(
    gamesOf(tablet).map(({ game }) => game.moves.join()),
    ['2d1c', '1d1c', '2c2b'],
  );
});

test("another tab's screens of a removed player do not return with that player's backup", async () => {
  const { tab, text } = await savedPlayer();
  const other = await openTab();
  other.dispatch(commit('3a3b'), choosePlayer('moon'));
  tab.dispatch(removePlayer);
  assert.equal(restore(tab, text), 'restored sun');
  assert.deepEqual(other.dispatch(choosePlayer('sun')).play.match.game.moves, ['1d1c']);
});

test('a file of a player who has done nothing yet is recognised too', async () => {
  startBrowser();
  const tab = await openTab();
  assert.equal(restore(tab, tab.saveFile()), 'unchanged sun');
});

test('a damaged file, a file from a later release, or full storage changes nothing', async (t) => {
  const { text } = await savedPlayer();
  startBrowser();
  const tab = await openTab();
  const before = { ...localStorage };
  for (const [file, outcome] of [
    [text.slice(0, -9), 'damaged'],
    [text.replace('"solved":12', '"solved":80'), 'damaged'],
    ['null', 'damaged'],
    [text.replace('"version":1', '"version":2'), 'later'],
  ]) {
    assert.equal(restore(tab, file), `${outcome} sun`);
  }
  // There is room for the games, but not for the player.
  const { setItem } = Object.getPrototypeOf(localStorage);
  t.mock.method(Object.getPrototypeOf(localStorage), 'setItem', function (key, text) {
    if (/player|device/.test(key)) throw new DOMException('full', 'QuotaExceededError');
    setItem.call(this, key, text);
  });
  assert.equal(restore(tab, text), 'full sun');
  assert.deepEqual({ ...localStorage }, before);
});

test("a restore never removes the player's key, which another tab would fill with a new player", async (t) => {
  const { text } = await savedPlayer();
  const storage = startBrowser();
  const tab = await openTab();
  const removeItem = t.mock.method(Object.getPrototypeOf(storage), 'removeItem');
  assert.equal(restore(tab, text), 'restored sun');
  const removed = removeItem.mock.calls.map((call) => call.arguments[0]);
  assert.ok(removed.length > 0 && !removed.includes('zlapmy-lwa.sun.player'), removed.join());
});

test('a player who has only a name is not replaced, and joining keeps the learnt positions of both', async () => {
  const { tab: saved } = await savedPlayer();
  saved.dispatch(update('player', { learnt: [1, 2] }));
  const text = saved.saveFile();
  startBrowser();
  const tab = await openTab();
  tab.dispatch(renamePlayer('sun', 'Ola'));
  assert.equal(restore(tab, text), 'asks');
  tab.dispatch(update('player', { learnt: [2, 3] }));
  assert.equal(restore(tab, text, 'sun'), 'joined sun');
  assert.deepEqual([tab.world.player.name, tab.world.player.learnt.toSorted()], ['Ola', [1, 2, 3]]);
});
