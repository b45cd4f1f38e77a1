// Loading version 1 of the storage and of the links. The samples are what a release with that version really wrote.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readLink } from '../../src/web/page/game/link.js';
import { positionOf, writeSfen } from '../../src/web/page/game/notation.js';
import { gameAlong } from '../../src/web/page/game/record.js';
import { linesOf, movesOf, pathTo } from '../../src/web/page/game/tree.js';
import { isSettled } from '../../src/web/page/state/puzzles.js';
import { INITIAL_SETTINGS } from '../../src/web/page/state/settings.js';
import { openTab, startBrowser } from './support/browser.js';

const SAMPLES = JSON.parse(readFileSync(new URL('../data/board-storage-1.json', import.meta.url)));

/** Returns the world that the page loads from a sample's storage, after checking that the old keys are gone. */
async function migrated(name) {
  const { storage } = SAMPLES[name];
  startBrowser(storage);
  const tab = await openTab();
  assert.deepEqual([await tab.errors(), Object.keys(storage).filter((key) => key in localStorage)], [[], []]);
  return tab.world;
}

const lines = ({ tree }) => linesOf(tree).map((line) => movesOf(tree, line).join(' '));
const sfenOnBoard = (study) => writeSfen(positionOf(gameAlong(study, pathTo(study.tree, study.at))));

test('the game, its opponent and the settings are kept', async () => {
  const { play, settings, player } = await migrated('a game with a handicap, in Polish');
  const opponent = { kind: 'fixed', strength: 5 };
  const game = { variant: 'dobutsu', start: 'gle/1c1/1C1/EL1 b - 1', moves: ['2d3c', '3a3b', '3c2d'] };
  assert.deepEqual([play.match.game, play.match.opponent, play.match.side], [game, opponent, 'second']);
  assert.deepEqual(settings, { ...INITIAL_SETTINGS, language: 'pl', coach: true, coordinates: true });
  const setup = { variant: 'dobutsu', opponent, side: 'second', handicap: ['giraffe'], givesHandicap: false };
  assert.deepEqual([player.setup, player.home], [setup, 'play']);
});

test('the ladder is kept, a failed puzzle stays failed, and level 0 becomes the adaptive opponent', async () => {
  const { player, puzzles } = await migrated('a puzzle that is half solved');
  assert.deepEqual([player.rung, player.solved, player.setup.opponent.kind], [7, 1, 'growing']);
  assert.deepEqual([puzzles.found, puzzles.puzzle.grade, isSettled(player, puzzles.puzzle)], [2, 3, true]);
});

test('a variation is kept with its game and its players', async () => {
  const { study } = await migrated('a side line in a study');
  assert.deepEqual([study.first, study.second, study.result, study.bottom], ['Małgosia', 'Jaś & syn', '0-1', 'second']);
  assert.deepEqual(lines(study), ['2c2b 1a2b 1d1c', '2a2b C*3c']);
});

test("moves after the end stay out of the players' game", async () => {
  const { study } = await migrated('moves after the end of a resigned game');
  assert.deepEqual(lines(study), ['2c2b', '2c2b 1a2b 1d1c']);
});

for (const [name, sfen] of [
  ['a side line in a study', 'g1e/1l1/3/ELG b Cc 1'],
  ['moves after the end of a resigned game', 'gl1/1e1/2G/EL1 w Cc 1'],
  ['a position that was set up', 'gle/1c1/GC1/EL1 w - 1'],
]) {
  test(`the storage and the link of "${name}" both open its position`, async () => {
    assert.equal(sfenOnBoard((await migrated(name)).study), sfen);
    assert.equal(sfenOnBoard(readLink(SAMPLES[name].address.replace('#study?', ''))), sfen);
  });
}

test('while the storage is full the old keys stay, so that a later visit can migrate them', async () => {
  const { storage } = SAMPLES['a game with a handicap, in Polish'];
  startBrowser(storage).setFull(true);
  assert.deepEqual([await (await openTab()).errors(), { ...localStorage }], [['full'], storage]);
  localStorage.setFull(false);
  const { play, settings } = (await openTab()).world;
  assert.deepEqual([play.match.game.moves.length, settings.language], [3, 'pl']);
});
