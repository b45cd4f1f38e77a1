// Links to a study or a puzzle. `study.test.js` also sends random studies through a link.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { puzzleLink, readLink, readPuzzleLink, studyLink } from '../../src/web/page/game/link.js';
import { gameOf } from './support/world.js';

test('a link that needs nothing new is of version 1, which older boards open', () => {
  const query = 'v=1&variant=dobutsu&moves=2c2b.1a2b&first=Ala&result=1-0&ply=1';
  assert.equal(studyLink(readLink(query)), `#study?${query}`);
});

test('a link of version 2 carries variations, marks, comments and tags', () => {
  const query =
    'v=2&variant=dobutsu&moves=2c2b&line=0.1d1c&marks1=%3F&comment2=a+%26+b&preface2=or&tagEvent=Liga&ply=2';
  const study = readLink(query);
  assert.deepEqual(study.tree, [
    {},
    { parent: 0, move: '2c2b', marks: ['?'] },
    { parent: 0, move: '1d1c', comment: 'a & b', preface: 'or' },
  ]);
  assert.deepEqual([study.tags, study.at], [{ Event: 'Liga' }, 2]);
  assert.equal(studyLink(study), `#study?${query}`);
});

for (const query of [
  'v=3&variant=dobutsu',
  'v=2&variant=dobutsu&line=7.2c2b',
  'v=2&variant=dobutsu&comment1=lost',
  'v=1&variant=chess',
  'v=1&variant=dobutsu&sfen=startpos%0Aquit',
  'v=1&variant=dobutsu&moves=2c2b&ply=2',
  'v=1&variant=dobutsu&result=won',
  '%',
]) {
  test(`the study link ${query} is rejected`, () => assert.equal(readLink(query), undefined));
}

test('a puzzle comes back from its link', () => {
  for (const puzzle of [
    { game: { ...gameOf(), start: '2g/e1l/E2/2L b G2C 1' }, kind: 'win', played: null, level: 20 },
    { game: gameOf('2c2b'), kind: 'mistake', played: '3a3b', level: 0 },
  ]) {
    assert.deepEqual(readPuzzleLink(puzzleLink(puzzle).replace('#puzzles?', '')), puzzle);
  }
});

for (const query of [
  'v=2&variant=dobutsu',
  'v=1&variant=dobutsu&kind=mistake',
  'v=1&variant=dobutsu&kind=win&played=2c2b',
  'v=1&variant=dobutsu&kind=mistake&played=2c2b&level=21',
  'v=1&variant=dobutsu&moves=2c2b%0Aquit',
]) {
  test(`the puzzle link ${query} is rejected`, () => assert.equal(readPuzzleLink(query), undefined));
}
