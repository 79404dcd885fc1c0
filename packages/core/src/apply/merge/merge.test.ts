import { expect, test } from 'vitest';
import { threeWayMerge } from './merge.ts';

const text = { type: 'string' };
const struct = (properties) => ({ type: 'object', properties });
const map = { type: 'object', values: text };
const port = struct({ port: { type: 'integer' }, protocol: { ...text, default: 'TCP' }, name: text });
const root = struct({
  size: text,
  note: { ...text, nullable: true },
  tags: map,
  selector: { ...map, atomic: true },
  probe: struct({ path: text, period: text }),
  strategy: { ...struct({ type: text, rollingUpdate: text }), retainKeys: true },
  args: { type: 'array', items: text },
  finalizers: { type: 'array', items: text, listKeys: [] },
  env: { type: 'array', items: struct({ name: text, value: text }), listKeys: ['name'] },
  ports: { type: 'array', items: port, listKeys: ['port', 'protocol'] },
});
const schema = { root: 'Root', definitions: { Root: root } };

const merge = (live, desired, options = {}) => threeWayMerge(schema, live, desired, options);
const merged = (...args) => merge(...args).merged;
const env = (...names) => ({ env: names.map((name) => ({ name })) });
const item = (name, fields = {}) => ({ [`k:{"name":"${name}"}`]: { '.': {}, 'f:name': {}, ...fields } });

test('maps are merged by key, and a list with no keys is replaced', () => {
  const live = { size: 'small', tags: { a: '1', b: '1' }, args: ['x', 'y'] };
  expect(merged(live, { tags: { b: '2' }, args: ['z'] })).toEqual({
    size: 'small',
    tags: { a: '1', b: '2' },
    args: ['z'],
  });
});

test('neither side is changed', () => {
  const sides = [
    { tags: { a: '1' }, ...env('A', 'B') },
    { tags: { a: null }, ...env('B', 'C') },
  ];
  const copies = structuredClone(sides);
  merge(...sides);
  expect(sides).toEqual(copies);
});

test('what was ours alone goes when it is no longer declared, and what others own too stays', () => {
  const ours = { 'f:tags': { 'f:a': {}, 'f:b': {} } };
  const theirs = { 'f:tags': { 'f:b': {}, 'f:c': {} } };
  const { merged, leftovers } = merge({ tags: { a: '1', b: '1', c: '1' } }, {}, { ours, theirs });
  expect(merged).toEqual({ tags: { b: '1', c: '1' } });
  expect(leftovers).toMatchObject([{ path: ['tags'], why: 'dropped', isTheirs: true }]);
});

test('the defaults in a struct go with it', () => {
  expect(merged({ probe: { path: '/', period: '10' } }, {}, { ours: { 'f:probe': { 'f:path': {} } } })).toEqual({});
});

test("items are in the declared order, and another's stays behind the one that it followed", () => {
  expect(merged(env('X', 'A', 'Y', 'B'), env('B', 'A', 'C'))).toEqual(env('X', 'B', 'A', 'Y', 'C'));
  expect(merged({ finalizers: ['x', 'a'] }, { finalizers: ['a', 'b'] })).toEqual({ finalizers: ['x', 'a', 'b'] });
});

test('an item that we drop goes, unless another manager owns the item itself', () => {
  const live = { env: [{ name: 'A', value: '1' }] };
  const ours = { 'f:env': item('A', { 'f:value': {} }) };
  expect(merged(live, { env: [] }, { ours })).toEqual({ env: [] });
  expect(merged(live, { env: [] }, { ours, theirs: { 'f:env': item('A') } })).toEqual(env('A'));
});

test('a key that is stored twice and declared once is left once', () => {
  expect(merged(env('A', 'A'), env('A'))).toEqual(env('A'));
});

test('one port on TCP and UDP is two items, which a strategic merge would mix up', () => {
  const udp = { port: 53, protocol: 'UDP' };
  const result = merge({ ports: [udp] }, { ports: [{ port: 53 }] });
  expect(result).toMatchObject({ ambiguous: true, leftovers: [{ path: ['ports', 0], why: 'lookalike' }] });
  expect(result.merged).toEqual({ ports: [udp, { port: 53 }] });
  expect(merge({ ports: [{ port: 53, protocol: 'TCP' }] }, { ports: [{ port: 53, name: 'dns' }] })).toEqual({
    merged: { ports: [{ port: 53, protocol: 'TCP', name: 'dns' }] },
    leftovers: [expect.objectContaining({ path: ['ports', 0, 'protocol'], why: 'field' })],
    ambiguous: false,
  });
});

test('an atomic map is replaced by an apply, and merged by a patch', () => {
  const sides = [{ selector: { a: '1' } }, { selector: { b: '1' } }];
  expect(merged(...sides, { storesNull: true })).toEqual({ selector: { b: '1' } });
  expect(merged(...sides)).toEqual({ selector: { a: '1', b: '1' } });
});

test('in a patch a null removes, while an apply stores it where it may, and leaves a whole map alone', () => {
  const sides = [
    { size: 'small', note: 'x', tags: { a: '1' } },
    { size: null, note: null, tags: null },
  ];
  expect(merged(...sides)).toEqual({});
  expect(merged(...sides, { storesNull: true })).toEqual({ note: null, tags: { a: '1' } });
});

test('a leftover is listed if it stays, and `removes` decides', () => {
  const sides = [
    { size: 'small', strategy: { type: 'Rolling', rollingUpdate: '1' } },
    { strategy: { type: 'Recreate' } },
  ];
  expect(merge(...sides).leftovers.map(({ why }) => why)).toEqual(['alternative', 'field']);
  const { merged, leftovers } = merge(...sides, { removes: ({ why }) => why === 'alternative' });
  expect(merged).toEqual({ size: 'small', strategy: { type: 'Recreate' } });
  expect(leftovers).toMatchObject([{ path: ['size'], isTheirs: false }]);
});

test('`__proto__` is a key like any other', () => {
  const desired = JSON.parse('{"tags":{"__proto__":"1"}}');
  expect(Object.keys(merged({ tags: { a: '1' } }, desired).tags)).toEqual(['a', '__proto__']);
});
