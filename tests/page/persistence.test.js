// Saving and loading the page's state, with several tabs and players, and with damaged or full storage.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  changePlayersDialog,
  choosePlayer,
  discardView,
  openPlayers,
  removePlayer,
} from '../../src/web/page/actions/page.js';
import { begin, commit, openSetup, playAgain, switchCoach, undo } from '../../src/web/page/actions/play.js';
import { pose } from '../../src/web/page/actions/puzzles.js';
import * as study from '../../src/web/page/actions/study.js';
import { readLink } from '../../src/web/page/game/link.js';
import { pressed } from '../../src/web/page/state/editor.js';
import { INITIAL_PLAY } from '../../src/web/page/state/play.js';
import { update } from '../../src/web/page/state/world.js';
import { openTab, startBrowser } from './support/browser.js';
import { gameOf } from './support/world.js';

const movesIn = ({ game }) => game.moves.join(' ');
const keysLike = (pattern) => Object.keys(localStorage).filter((key) => pattern.test(key));
const PUZZLE = { kind: 'win', game: gameOf('2c2b', '3a3b'), solution: ['2b2a+'], grade: 1, played: null, level: 20 };

test('a reload restores the whole screen, and a new tab gets the game without the open dialog', async () => {
  startBrowser();
  const tab = await openTab();
  tab.dispatch(switchCoach, commit('2c2b'), openSetup);
  assert.deepEqual((await tab.reload()).world, tab.world);
  const { settings, play } = (await openTab()).world;
  assert.deepEqual([settings.coach, movesIn(play.match), play.dialog], [true, '2c2b', null]);
  assert.doesNotMatch(JSON.stringify({ ...localStorage }), /dialog|selected/);
});

test("a tab's cache that cannot be read is dropped without a message, and nothing is lost", async () => {
  startBrowser();
  const tab = await openTab();
  const { play, puzzles, study: shown } = tab.dispatch(commit('2c2b'), pose(PUZZLE), study.play(['1d1c']));
  const reloaded = await openTab(Object.fromEntries(Object.keys(tab.session).map((key) => [key, '{"version":3}'])));
  const { world } = reloaded;
  assert.deepEqual(
    [world.play, world.puzzles, world.study.tree, await reloaded.errors()],
    [play, puzzles, shown.tree, []],
  );
});

test('every stored kind opens with any one field missing, and keeps an unknown field', async () => {
  startBrowser();
  (await openTab()).dispatch(switchCoach, commit('2c2b'), pose(PUZZLE), study.play(['1d1c']));
  const stored = { ...localStorage };
  assert.equal(Object.keys(stored).length, Object.keys((await openTab()).kinds).length);
  for (const [key, text] of Object.entries(stored)) {
    const fieldsOf = (value) => value.state ?? value;
    // A cursor such as `at` means nothing without its tree, so the tree is the one field that is not left out.
    for (const field of Object.keys(fieldsOf(JSON.parse(text))).filter((name) => !['version', 'tree'].includes(name))) {
      const value = JSON.parse(text);
      delete fieldsOf(value)[field];
      fieldsOf(value).fromNewerRelease = true;
      startBrowser({ ...stored, [key]: JSON.stringify(value) });
      const tab = await openTab();
      tab.dispatch(switchCoach, commit('1a2b'), update('player', { solved: 1 }), study.goTo(0));
      assert.deepEqual(await tab.errors(), [], `${key}: ${field}`);
      const kept = keysLike(new RegExp(`^${key.replace(/\d+-\d+/, '')}`)).map((key) => localStorage[key]);
      if (!key.endsWith('.puzzle')) assert.match(kept.at(-1), /fromNewerRelease/, `${key}: ${field}`);
    }
  }
});

test("tabs share the settings and the player's progress, but each keeps its own game", async () => {
  startBrowser();
  const [one, two] = [await openTab(), await openTab()];
  const solveOne = update('player', ({ solved }) => ({ solved: solved + 1 }));
  one.dispatch(commit('2c2b'), switchCoach, solveOne);
  two.dispatch(commit('1d1c'), solveOne);
  assert.deepEqual([two.world.settings.coach, two.world.player.solved], [true, 2]);
  assert.deepEqual([one.earlierGames().map(movesIn), two.earlierGames().map(movesIn)], [['1d1c'], ['2c2b']]);
  assert.equal(movesIn((await one.reload()).world.play.match), '2c2b');
});

test('a game is saved under one key, until an undo or a new game would overwrite moves', async () => {
  startBrowser();
  const tab = await openTab();
  tab.dispatch(commit('2c2b'), commit('1a2b'), commit('1d1c'));
  assert.equal(keysLike(/\.game\./).length, 1);
  tab.dispatch(undo, commit('2d3c'), playAgain);
  assert.deepEqual(tab.earlierGames().map(movesIn), ['2c2b 1a2b 2d3c', '2c2b 1a2b 1d1c']);
});

test('past fifty games the oldest are deleted', async () => {
  startBrowser();
  const tab = await openTab();
  const startOf = (number) => `gle/1c1/1C1/ELG b - ${number}`;
  for (let number = 1; number <= 60; number++) {
    tab.dispatch(begin({ ...INITIAL_PLAY.match, game: { ...gameOf('2c2b'), start: startOf(number) } }));
  }
  assert.equal(keysLike(/\.game\./).length, 50);
  assert.equal(tab.earlierGames().at(-1).game.start, startOf(11));
});

test('many versions of one study push no other study out', async () => {
  startBrowser();
  const tab = await openTab();
  for (const name of ['Ala', 'Ola'])
    tab.dispatch(study.begin(readLink(`v=1&variant=dobutsu&moves=2c2b&first=${name}`)));
  for (let version = 100; version < 160; version++) {
    tab.dispatch(study.openComment, study.changeDialog({ text: String(version) }), study.closeDialog);
  }
  const names = tab.earlierStudies().map(({ first }) => first);
  assert.deepEqual([names.length, names.at(-1)], [49, 'Ala']);
});

test('past a million characters the oldest studies are deleted, but never the latest two', async () => {
  startBrowser();
  const tab = await openTab();
  for (const name of ['Ala', 'Ola', 'Ula']) {
    tab.dispatch(study.begin(readLink(`v=2&variant=dobutsu&first=${name}&comment0=${'x'.repeat(600_000)}`)));
  }
  assert.deepEqual(
    tab.earlierStudies().map(({ first }) => first),
    ['Ola'],
  );
});

test('an unsent comment and an unconfirmed position outlast their tab, under one key', async () => {
  startBrowser();
  const tab = await openTab();
  tab.dispatch(
    study.play(['2c2b']),
    study.openComment,
    ...['g', 'gx', 'g', 'good'].map((text) => study.changeDialog({ text })),
  );
  const later = await openTab();
  assert.deepEqual([later.world.study.tree[1].comment, keysLike(/\.study\./).length], ['good', 1]);
  const editor = ['1d', '1b'].reduce(pressed, later.dispatch(study.openEditor).study.editor);
  later.dispatch(study.edit(editor));
  assert.deepEqual([(await openTab()).world.study.draft, keysLike(/\.study\./).length], [editor, 1]);
});

test('a game that the engine refuses is backed up, is not loaded again, and takes no other game with it', async () => {
  startBrowser();
  const tab = await openTab();
  const illegal = { ...INITIAL_PLAY.match, game: { ...gameOf(), start: '3/3/3/3 b - 1' } };
  tab.dispatch(commit('1d1c'), playAgain, commit('2c2a'), discardView, begin(illegal), discardView);
  assert.deepEqual(await tab.errors(), ['damaged']);
  assert.match(
    keysLike(/\.unread$/)
      .map((key) => localStorage[key])
      .join(),
    /2c2a.*3\/3\/3\/3/,
  );
  const later = await openTab();
  assert.deepEqual([later.world.play.match, ...later.earlierGames()].map(movesIn), ['', '1d1c']);
});

test('each player has their own game and study, and removing one player spares the other', async () => {
  startBrowser();
  const tab = await openTab();
  const fish = tab.dispatch(commit('2c2b'), study.play(['2d3c']), choosePlayer('fish'));
  assert.deepEqual([fish.study.tree, fish.saved.studies, fish.undo.steps], [[{}], [], []]);
  tab.dispatch(commit('1d1c'), study.play(['1d1c']));
  assert.equal((await tab.reload()).world.page.dialog, null);
  const other = await openTab();
  assert.deepEqual([other.world.page.dialog.name, movesIn(other.world.play.match)], ['players', '1d1c']);

  const armed = [openPlayers, changePlayersDialog({ answer: '84' })];
  tab.dispatch(...armed);
  assert.deepEqual(other.dispatch(...armed, removePlayer).page.dialog.outcome, { name: 'removed', picture: 'fish' });
  for (const { player, play, page } of [tab.dispatch(), other.world]) {
    assert.deepEqual([player.picture, movesIn(play.match), page.dialog.answer], ['sun', '2c2b', '']);
  }
  assert.doesNotMatch(JSON.stringify([{ ...localStorage }, { ...tab.session }, { ...other.session }]), /1d1c/);
});

test('storage is never without a player, which another tab would make up for with a player of its own', async (t) => {
  const storage = Object.getPrototypeOf(startBrowser());
  const tab = await openTab();
  const { removeItem } = storage;
  t.mock.method(storage, 'removeItem', function (key) {
    removeItem.call(this, key);
    assert.notDeepEqual(keysLike(/player$/), []);
  });
  tab.dispatch(commit('2c2b'), removePlayer, choosePlayer('fish'), choosePlayer('sun'), removePlayer, removePlayer);
  const { players, games, studies } = tab.dispatch(openPlayers).saved;
  assert.deepEqual([await tab.errors(), players.map(({ picture }) => picture), games, studies], [[], ['sun'], [], []]);
});

test('a link to a study that is waiting goes to the player who is chosen', async () => {
  startBrowser();
  const tab = await openTab();
  const link = { kind: 'link', query: 'v=1&variant=dobutsu' };
  assert.deepEqual(tab.dispatch(study.request(link), choosePlayer('moon')).study.request, link);
  assert.equal(tab.dispatch(study.request(null), choosePlayer('sun')).study.request, null);
});

const OLD_GAME = { version: 1, ...gameOf('2c2b'), side: 'first', twoPeople: true, level: 0 };
const gameEntry = (game) => ({ version: 1, savedAt: 1, state: { ...INITIAL_PLAY.match, game } });
for (const [damage, name, stored] of [
  ['cut short', 'sun.game.1-1', '{"version":1,"state":{"id'],
  ['null', 'device', 'null'],
  ['of the wrong shape', 'sun.game.1-1', gameEntry({ ...gameOf(), moves: '2c2b' })],
  ['with a command in it', 'sun.game.1-1', gameEntry(gameOf('2c2b\nquit'))],
  ['with a move past the end', 'sun.study.1-1', { version: 1, savedAt: 1, state: { at: 5 } }],
  ['a language that is a number', 'device', { version: 2, language: 7, coach: true }],
  ['a player with a negative count', 'sun.player', { version: 2, solved: -1 }],
  ['a version 2 game without fields', 'sun.play.1-1', { version: 2, savedAt: 1, state: {} }],
  ['a version 1 game of the wrong shape', 'play', { ...OLD_GAME, moves: '2c2b' }],
]) {
  test(`storage that is ${damage} is backed up and reported once, and the page starts fresh`, async () => {
    const text = typeof stored === 'string' ? stored : JSON.stringify(stored);
    startBrowser({ [`zlapmy-lwa.${name}`]: text });
    const tab = await openTab();
    assert.deepEqual([await tab.errors(), localStorage[`zlapmy-lwa.${name}.unread`]], [['damaged'], text]);
    assert.deepEqual([tab.world.play, tab.world.study.tree, tab.world.settings.coach], [INITIAL_PLAY, [{}], false]);
    assert.deepEqual(await (await tab.reload()).errors(), []);
  });
}

test('a damaged value stays until it has a backup, which spares an earlier backup', async () => {
  const stored = {
    'zlapmy-lwa.sun.player': 'damaged',
    'zlapmy-lwa.sun.player.unread': 'earlier',
    'zlapmy-lwa.sun.game.1-1': '{',
  };
  startBrowser(stored).setFull(true);
  const tab = await openTab();
  tab.dispatch(update('player', { solved: 1 }));
  assert.deepEqual({ ...localStorage }, stored);
  localStorage.setFull(false);
  tab.dispatch(update('player', { solved: 2 }));
  assert.deepEqual(
    keysLike(/player.*unread$/).map((key) => localStorage[key]),
    ['earlier', 'damaged'],
  );
  assert.equal((await openTab()).world.player.solved, 2);
});

test('values from a newer release are reported, and are left exactly as they are', async () => {
  const names = ['device', 'sun.player', 'sun.puzzle', 'sun.game.1-1', 'sun.study.1-1'];
  const stored = Object.fromEntries(names.map((name) => [`zlapmy-lwa.${name}`, '{"version":99}']));
  startBrowser(stored);
  const tab = await openTab();
  const { player, settings } = tab.dispatch(switchCoach, commit('2c2b'), pose(PUZZLE), study.play(['1d1c']));
  assert.deepEqual([await tab.errors(), player.posed, settings.coach], [['later'], 1, true]);
  for (const key of Object.keys(stored)) assert.equal(localStorage[key], stored[key]);
});

test('full storage is reported once, and the game is saved when there is room again', async () => {
  startBrowser();
  const tab = await openTab();
  localStorage.setFull(true);
  tab.dispatch(commit('2c2b'), switchCoach, commit('1a2b'));
  assert.deepEqual([await tab.errors(), tab.world.settings.coach], [['full'], true]);
  localStorage.setFull(false);
  tab.dispatch(openSetup);
  assert.equal(movesIn((await openTab()).world.play.match), '2c2b 1a2b');
});
