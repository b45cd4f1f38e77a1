// The checks of stored values, and their checksum.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  checksum,
  either,
  oneOf,
  parse,
  refined,
  isCount,
  isString,
  listOf,
  optional,
  orNull,
  recordOf,
  shape,
} from '../../src/web/page/game/shape.js';

test('a shape accepts extra fields, and rejects a wrong type at any depth', () => {
  const isValid = shape({
    id: isCount,
    name: orNull(isString),
    note: optional(isString),
    lists: recordOf(listOf(isCount)),
  });
  const valid = { id: 0, name: null, lists: { a: [1] }, extra: true };
  assert.ok(isValid(valid));
  const wrongFields = [{ id: -1 }, { id: 0.5 }, { id: '1' }, { name: undefined }, { note: null }, { lists: null }];
  for (const fields of [...wrongFields, { lists: { a: 1 } }, { lists: { a: [null] } }]) {
    assert.equal(isValid({ ...valid, ...fields }), false, JSON.stringify(fields));
  }
  for (const value of [null, undefined, 'text', 1]) assert.equal(isValid(value), false);
});

test('a missing field takes its default at any depth, a wrong value does not, and an unknown field is kept', () => {
  const isItem = shape({ name: isString, count: isCount }, { count: 7 });
  const isDialog = either(shape({ name: oneOf(['a']) }), shape({ name: oneOf(['b']), page: isCount }, { page: 1 }));
  const isValid = refined(
    shape({ items: listOf(isItem), dialog: orNull(isDialog) }, { dialog: null }),
    ({ items }) => items.length > 0,
  );
  const items = [{ name: 'x', count: 7 }];
  assert.deepEqual(parse(isValid, { items: [{ name: 'x' }], extra: 1 }), { items, dialog: null, extra: 1 });
  assert.deepEqual(parse(isValid, { items, dialog: { name: 'b' } }).dialog, { name: 'b', page: 1 });
  for (const invalid of [{}, [], { items: [] }, { items: [{}] }, { items: [{ name: 'x', count: null }] }]) {
    assert.equal(parse(isValid, invalid), undefined, JSON.stringify(invalid));
  }
});

test("the checksum is 32-bit FNV-1a of the JSON in UTF-8, which saved players' files depend on", () => {
  assert.equal(checksum({ name: 'żółć', moves: [1, 2] }), 0xf967ff78);
});
