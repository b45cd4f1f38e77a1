// Everything that release 0.1.0 stored opens whole: storage version 2, players' files and links. The samples are what
// that release's page really wrote.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { choosePlayer, openPlayerFile, openPlayers } from '../../src/web/page/actions/page.js';
import { puzzleLink, readLink, readPuzzleLink, studyLink } from '../../src/web/page/game/link.js';
import { openTab, startBrowser } from './support/browser.js';

const {
  storage: SAMPLES,
  files,
  links,
} = JSON.parse(readFileSync(new URL('../data/board-storage-2.json', import.meta.url)));
const CHILDREN = SAMPLES['two children'].localStorage;

/** Returns the values whose names begin with `prefix`, without their version, from the newest to the oldest. */
const valuesIn = (items, prefix) =>
  Object.entries(items)
    .filter(([key]) => key.startsWith(`zlapmy-lwa.${prefix}`))
    .map(([, text]) => JSON.parse(text, (name, value) => (name === 'version' ? undefined : value)))
    .sort((one, other) => other.savedAt - one.savedAt);

/**
 * Asserts that `actual` has every value of `expected`, at any depth. It may have more fields, but no more list items.
 */
function assertHolds(actual, expected, path = '') {
  if (typeof expected !== 'object' || expected === null) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `${path}.length`);
  for (const [name, value] of Object.entries(expected)) assertHolds(actual[name], value, `${path}.${name}`);
}

const STUDY_FIELDS = ['variant', 'start', 'tree', 'at', 'first', 'second', 'result', 'tags', 'bottom', 'origin'];
const contentOf = (study) => Object.fromEntries(STUDY_FIELDS.map((name) => [name, study[name]]));

test("each child's progress, games, dates and puzzle are kept, and only current keys remain", async () => {
  startBrowser(CHILDREN);
  const tab = await openTab();
  assertHolds(tab.world.settings, valuesIn(CHILDREN, 'device')[0]);
  for (const picture of ['moon', 'sun']) {
    const { player, saved, play } = tab.dispatch(choosePlayer(picture));
    assertHolds(player, valuesIn(CHILDREN, `${picture}.player`)[0]);
    const games = valuesIn(CHILDREN, `${picture}.play.`).map(({ savedAt, state }) => ({
      ...state.match,
      playedAt: savedAt,
    }));
    assertHolds([play.match, saved.games.map(({ state }) => state)], [games[0], games]);
  }
  assertHolds(tab.world.puzzles, valuesIn(CHILDREN, 'sun.puzzles.')[0].state);
  assert.deepEqual(
    [await tab.errors(), Object.keys(localStorage).filter((key) => /\.(play\.|puzzles)|lwa\.study/.test(key))],
    [[], []],
  );
});

test("a study of a child's own game goes to that child, and the other studies go to both children", async () => {
  startBrowser(CHILDREN);
  const tab = await openTab();
  const studies = valuesIn(CHILDREN, 'study.').map(({ savedAt, state }) => ({ savedAt, state: contentOf(state) }));
  assertHolds(tab.dispatch(choosePlayer('moon')).saved.studies, studies);
  assertHolds(tab.dispatch(choosePlayer('sun')).saved.studies, studies.slice(1));
});

for (const [name, sample] of Object.entries(SAMPLES)) {
  test(`a tab that shows "${name}" keeps its screens when it is reloaded`, async () => {
    startBrowser(sample.localStorage);
    const tab = await openTab(sample.sessionStorage);
    const { picture } = valuesIn(sample.sessionStorage, 'who')[0];
    for (const part of ['lessons', 'play', 'puzzles', 'study', 'file', 'page']) {
      const [expected] = [`${picture}.${part}`, part].flatMap((name) => valuesIn(sample.sessionStorage, name));
      assertHolds(tab.world[part], expected, part);
    }
    assert.deepEqual(await tab.errors(), []);
  });
}

test('a new tab gets the position that was being set up, and shows a solved puzzle as solved', async () => {
  startBrowser(SAMPLES['a position in the editor'].localStorage);
  assert.equal((await openTab()).world.study.draft.sfen, 'gle/1CG/3/EL1 w C 1');
  startBrowser(SAMPLES['a solved puzzle'].localStorage);
  assert.equal((await openTab()).world.puzzles.step, 'solved');
});

test('while the storage is full the old keys stay, so that a later visit can migrate them', async () => {
  startBrowser(CHILDREN).setFull(true);
  assert.deepEqual([await (await openTab()).errors(), { ...localStorage }], [['full'], CHILDREN]);
  localStorage.setFull(false);
  assert.equal((await openTab()).world.saved.games.length, 2);
});

test("the players' files open whole, in their order and with the days of their games", async () => {
  startBrowser();
  const tab = await openTab();
  const day = (time) => new Date(time).toISOString().slice(0, 10);
  for (const text of [files.moon, files.sun]) {
    const { player, saved } = tab.dispatch(openPlayers, openPlayerFile(text));
    const [id] = player.joinedIds;
    assertHolds({ player: { ...player, id }, games: saved.games.map(({ state }) => state) }, JSON.parse(text).content);
    assert.deepEqual(new Set(saved.games.map(({ state }) => day(state.playedAt))), new Set([day(id)]));
  }
});

test('a file adds nothing to the migrated storage that it was saved from', async () => {
  startBrowser(CHILDREN);
  const { page } = (await openTab()).dispatch(openPlayers, openPlayerFile(files.sun));
  assert.deepEqual(page.dialog.outcome, { name: 'unchanged', picture: 'sun' });
});

test('each link is read with all that it holds', () => {
  for (const { address } of Object.values(links)) {
    const [view, query] = address.split('?');
    assert.equal(view === '#study' ? studyLink(readLink(query)) : puzzleLink(readPuzzleLink(query)), address);
  }
});
