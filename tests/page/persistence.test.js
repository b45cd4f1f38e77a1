// Saving and loading the page's state, with several tabs and with damaged or full storage.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readLink } from '../../src/web/page/game/link.js';
import { begin, commit, openSetup, playAgain, switchCoach, undo } from '../../src/web/page/actions/play.js';
import { INITIAL_PLAY } from '../../src/web/page/state/play.js';
import * as study from '../../src/web/page/actions/study.js';
import { update } from '../../src/web/page/state/world.js';
import { openTab, startBrowser } from './support/browser.js';
import { gameOf } from './support/world.js';

const movesIn = ({ match }) => match.game.moves.join(' ');
const keysLike = (pattern) => Object.keys(localStorage).filter((key) => pattern.test(key));

test('a reload restores the whole screen, and a new tab gets the game without the open dialog', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  tab.dispatch(switchCoach, commit('2c2b'), openSetup);
  assert.deepEqual((await tab.reload()).world, tab.world);
  const { settings, play } = (await openTab()).world;
  assert.deepEqual([settings.coach, movesIn(play), play.dialog], [true, '2c2b', null]);
});

test("tabs share the settings and the player's progress, but each keeps its own game", async (t) => {
  startBrowser(t);
  const [one, two] = [await openTab(), await openTab()];
  const solveOne = update('player', ({ solved }) => ({ solved: solved + 1 }));
  one.dispatch(commit('2c2b'), switchCoach, solveOne);
  two.dispatch(commit('1d1c'), solveOne);
  assert.deepEqual([two.world.settings.coach, two.world.player.solved], [true, 2]);
  assert.deepEqual([one.earlier('play').map(movesIn), two.earlier('play').map(movesIn)], [['1d1c'], ['2c2b']]);
  assert.equal(movesIn((await one.reload()).world.play), '2c2b');
});

test('a game is saved under one key, until an undo or a new game would overwrite moves', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  tab.dispatch(commit('2c2b'), commit('1a2b'), commit('1d1c'));
  assert.equal(keysLike(/\.play\./).length, 1);
  tab.dispatch(undo, commit('2d3c'), playAgain);
  assert.deepEqual(tab.earlier('play').map(movesIn), ['2c2b 1a2b 2d3c', '2c2b 1a2b 1d1c']);
});

test('past fifty games the oldest are deleted', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  const startOf = (number) => `gle/1c1/1C1/ELG b - ${number}`;
  for (let number = 1; number <= 60; number++) {
    tab.dispatch(begin({ ...INITIAL_PLAY.match, game: { ...gameOf('2c2b'), start: startOf(number) } }));
  }
  assert.equal(keysLike(/\.play\./).length, 50);
  assert.equal(tab.earlier('play').at(-1).match.game.start, startOf(11));
});

test('many versions of one study push no other study out', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  for (const name of ['Ala', 'Ola'])
    tab.dispatch(study.begin(readLink(`v=1&variant=dobutsu&moves=2c2b&first=${name}`)));
  for (let version = 100; version < 160; version++) {
    tab.dispatch(study.openComment, study.changeDialog({ text: String(version) }), study.closeDialog);
  }
  const names = tab.earlier('study').map(({ first }) => first);
  assert.deepEqual([names.length, names.at(-1)], [49, 'Ala']);
});

test('past a million characters the oldest studies are deleted, but never the latest two', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  for (const name of ['Ala', 'Ola', 'Ula']) {
    tab.dispatch(study.begin(readLink(`v=2&variant=dobutsu&first=${name}&comment0=${'x'.repeat(600_000)}`)));
  }
  assert.deepEqual(
    tab.earlier('study').map(({ first }) => first),
    ['Ola'],
  );
});

test('a game that the engine refuses is backed up, and is not loaded again', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  tab.dispatch(commit('2c2a'), tab.storage.discardView);
  assert.deepEqual(await tab.errors(), ['damaged']);
  assert.match(localStorage['zlapmy-lwa.sun.play.unread'], /2c2a/);
  assert.equal(movesIn((await openTab()).world.play), '');
});

test('with two players, a new tab asks who is playing, and deleting one player spares the other', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  tab.dispatch(commit('2c2b'), () => tab.storage.loadPlayer('fish'), commit('1d1c'));
  assert.equal((await tab.reload()).world.page.dialog, null);
  const other = await openTab();
  assert.deepEqual([other.world.page.dialog.name, movesIn(other.world.play)], ['players', '2c2b']);

  other.storage.deletePlayer('fish');
  tab.dispatch();
  assert.deepEqual([tab.world.player.picture, movesIn(tab.world.play), keysLike(/fish/)], ['sun', '2c2b', []]);
});

const OLD_GAME = { version: 1, ...gameOf('2c2b'), side: 'first', twoPeople: true, level: 0 };
for (const [damage, name, stored] of [
  ['cut short', 'play', '{"version":1,"moves":["2c'],
  ['null', 'settings', 'null'],
  ['of a later version', 'play', { ...OLD_GAME, version: 3 }],
  ['of the wrong shape', 'play', { ...OLD_GAME, moves: '2c2b' }],
  ['with a command in it', 'play', { ...OLD_GAME, moves: ['2c2b\nquit'] }],
  [
    'with a ply past the end',
    'study',
    { ...OLD_GAME, ply: 5, first: null, second: null, result: null, bottom: 'first' },
  ],
  [
    'an unknown language',
    'device',
    { version: 2, language: 'xx', sound: false, coach: true, coordinates: false, lastPlayer: 'sun' },
  ],
  ['a player without fields', 'sun.player', { version: 2 }],
  ['a game without fields', 'sun.play.1-1', { version: 2, savedAt: 1, state: {} }],
]) {
  test(`storage that is ${damage} is backed up and reported once, and the page starts fresh`, async (t) => {
    const text = typeof stored === 'string' ? stored : JSON.stringify(stored);
    startBrowser(t, { [`zlapmy-lwa.${name}`]: text });
    const tab = await openTab();
    assert.deepEqual([await tab.errors(), localStorage[`zlapmy-lwa.${name}.unread`]], [['damaged'], text]);
    assert.deepEqual([tab.world.play, tab.world.study.tree, tab.world.settings.coach], [INITIAL_PLAY, [{}], false]);
    assert.deepEqual(await (await tab.reload()).errors(), []);
  });
}

test('full storage is reported once, and the game is saved when there is room again', async (t) => {
  startBrowser(t);
  const tab = await openTab();
  localStorage.setFull(true);
  tab.dispatch(commit('2c2b'), switchCoach, commit('1a2b'));
  assert.deepEqual([await tab.errors(), tab.world.settings.coach], [['full'], true]);
  localStorage.setFull(false);
  tab.dispatch(openSetup);
  assert.equal(movesIn((await openTab()).world.play), '2c2b 1a2b');
});
