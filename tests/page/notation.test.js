// Squares, moves and positions as text.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as notation from '../../src/web/page/game/notation.js';
import { gameOf } from './support/world.js';

const { continues, isMove, isStart, moverIn, positionOf, readSfen, writeSfen } = notation;
const sfenAfter = (start, ...moves) => writeSfen(positionOf({ start, moves }));

test('every reference position is written as it was read', () => {
  const text = readFileSync(new URL('../data/dobutsu-values.tsv', import.meta.url), 'utf8');
  const rows = text.trim().split('\n').slice(1);
  assert.ok(rows.length > 1000);
  for (const [sfen, , moves] of rows.map((row) => row.split('\t'))) {
    assert.ok(isStart(sfen), sfen);
    assert.equal(writeSfen(readSfen(sfen)), sfen);
    for (const entry of moves.split(' ')) assert.ok(isMove(entry.split('=')[0]), entry);
  }
});

test('an SFEN gives each square its animal, and each hand its counts', () => {
  const { turn, pieces } = readSfen('l2/1+c1/3/2L w 2Ge 1');
  assert.equal(turn, 'second');
  assert.deepEqual(Object.fromEntries(pieces), {
    '3a': { side: 'second', animal: 'lion', count: 1 },
    '2b': { side: 'second', animal: 'hen', count: 1 },
    '1d': { side: 'first', animal: 'lion', count: 1 },
    'G*': { side: 'first', animal: 'giraffe', count: 2 },
    'e*': { side: 'second', animal: 'elephant', count: 1 },
  });
});

test('moves capture, drop and promote', () => {
  assert.equal(sfenAfter('startpos', '2c2b', '1a2b'), 'gl1/1e1/3/ELG b Cc 1');
  assert.equal(sfenAfter('startpos', '2c2b', '1a2b', 'C*2c', 'C*1a'), 'glc/1e1/1C1/ELG b - 1');
  assert.equal(sfenAfter('l2/2C/3/L2 b - 1', '1b1a+'), 'l1+C/3/3/L2 w - 1');
});

test('a captured hen joins the hand as a chick, and a captured lion joins no hand', () => {
  assert.equal(sfenAfter('l+C1/3/3/L2 w c 1', '3a2a'), '1l1/3/3/L2 b 2c 1');
  assert.equal(sfenAfter('startpos', '2c2b', '3a3b', '2b2a+'), '1+Ce/g2/3/ELG w C 1');
});

test('no move or start position that passes the checks can carry a second command', () => {
  for (const move of ['2c2b\nquit', '2c2b\n', '2c2b 1a2b', '4a3a', 'L*2b', 'C*2b+', '', null, ['2c2b']]) {
    assert.equal(isMove(move), false, String(move));
  }
  for (const start of ['startpos\nquit', 'startpos moves 2c2b', `${notation.START_SFEN}\ngo`, 'gle b', 7]) {
    assert.equal(isStart(start), false, String(start));
  }
});

test('the side to move follows from the start position and the number of moves', () => {
  assert.deepEqual([gameOf(), gameOf('2c2b')].map(moverIn), ['first', 'second']);
  assert.equal(moverIn({ start: 'gle/3/1C1/ELG w - 1', moves: ['2a2b'] }), 'first');
});

test('a game continues its own beginning, but no game with other moves, rules or start', () => {
  const game = gameOf('2c2b', '1a2b');
  assert.ok(continues(game, game) && continues(game, notation.newGame('zlapmylwa', notation.START_SFEN)));
  for (const other of [
    gameOf('1d1c'),
    notation.extend(game, '1d1c'),
    { ...game, variant: 'dobutsu' },
    { ...game, start: 'gle/3/1C1/ELG b - 1' },
  ]) {
    assert.equal(continues(game, other), false, JSON.stringify(other));
  }
  assert.deepEqual(notation.cut(game, 1, '2a2b'), gameOf('2c2b', '2a2b'));
});
