import { randomBytes } from 'node:crypto';
import { field } from '@perkind/core/crd';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { writeKept } from '../../../packages/core/src/extensions/shared/conversion-annotations.ts';
import { valuesOf } from '../../../packages/core/src/extensions/testing/round-trips-values.ts';
import { digestOf } from '../../../packages/core/src/util/digest.ts';
import { defineStore, down, RICH, RICH_AT_V1, up, V1, V2 } from './conversion-kind.ts';

const GROUP = 'example.com';
const Store = defineStore(GROUP);
const at = (version, spec, rest = {}) => ({
  apiVersion: `${GROUP}/${version}`,
  kind: 'Store',
  metadata: { name: 'one', namespace: 'shop' },
  spec,
  ...rest,
});

const same = (spec) => spec;
/** A kind whose specs have these fields, and whose functions map specs. */
const kindOf = (old, stored, toStorage = same, fromStorage = same) =>
  defineStore(GROUP, {
    v1: {
      spec: z.object(old),
      toStorage: ({ spec }) => ({ spec: toStorage(spec) }),
      fromStorage: ({ spec }) => ({ spec: fromStorage(spec) }),
    },
    v2: { spec: z.object(stored), storage: true },
  });

/** The spec of v2 after somebody has read it at v1, replaced some fields, and written it back. */
function afterWrite(kind, spec, changes = {}) {
  const read = kind.convert(at('v2', spec), 'v1');
  const written = { ...read, spec: JSON.parse(JSON.stringify({ ...read.spec, ...changes })) };
  const stored = kind.convert(written, 'v2');
  expect(kind.convert(stored, 'v1').spec).toEqual(written.spec);
  return stored.spec;
}

test('an object that loses nothing has no annotations, and has the defaults and no other fields', () => {
  const stored = Store.convert(at('v1', { gigabytes: 1 }), 'v2');
  expect(stored).toEqual(at('v2', { storage: { gigabytes: 1 }, replicas: 1, tier: 'free' }));
  expect(Store.convert(stored, 'v1')).toEqual(at('v1', { gigabytes: 1, replicas: 1, mode: 'old' }));
});

test('any object comes back as it was, and any change through v1 is what v1 then reads', () => {
  const [v1, v2] = Store.crd.spec.versions.map(({ name, schema }) => {
    const { spec, status } = schema.openAPIV3Schema.properties;
    const content = { properties: { spec, status }, required: ['spec'] };
    // Few names, so that the items of two objects meet.
    const chosenFor = (place) => (/\.(name|host)$/.test(place) ? ['a', 'b', 'c'] : undefined);
    return valuesOf({ fc, chosenFor }, content).map(({ spec, ...rest }) => Store.convert(at(name, spec, rest), name));
  });
  const property = fc.property(v1, v2, (old, stored) => {
    expect(Store.convert(Store.convert(old, 'v2'), 'v1')).toEqual(old);
    const read = Store.convert(stored, 'v1');
    expect(Store.convert(read, 'v2')).toEqual(stored);

    const written = Store.convert({ ...read, spec: old.spec }, 'v2');
    expect(Store.convert(written, 'v1').spec).toEqual(old.spec);
    expect([written.spec.notes, written.spec.tier, written.status]).toEqual([
      stored.spec.notes,
      stored.spec.tier,
      stored.status,
    ]);
    for (const { name, role } of written.spec.users ?? [])
      expect(role).toBe(stored.spec.users?.find((user) => user.name === name)?.role);
    for (const rule of written.spec.rules ?? []) if ('port' in rule) expect(stored.spec.rules).toContainEqual(rule);
  });
  fc.assert(property, { numRuns: 300, seed: 24 });
});

describe('a write through v1', () => {
  test('keeps a value that v1 rounds, until it is changed', () => {
    expect(afterWrite(Store, RICH, { replicas: 9 }).class).toBe('medium');
    expect(afterWrite(Store, RICH, { class: 'small' }).class).toBe('small');
    expect(afterWrite(Store, RICH, { class: undefined })).not.toHaveProperty('class');
  });

  test('joins a new field to the hidden ones of an object that v1 did not show', () => {
    const spec = { ...RICH, backup: { days: 7 } };
    expect(afterWrite(Store, spec, { schedule: 'now' }).backup).toEqual({ schedule: 'now', days: 7 });
  });

  test('follows the items of a list with no keys by their content, and guesses nothing', () => {
    const rules = (hosts, spec = RICH) =>
      afterWrite(Store, spec, { rules: [...hosts].map((host) => ({ host })) }).rules;
    expect(rules('ba')).toEqual(RICH.rules.toReversed());
    expect(rules('xb')).toEqual([{ host: 'x' }, RICH.rules[1]]);
    expect(rules('aab')).toEqual([{ host: 'a' }, { host: 'a' }, RICH.rules[1]]);
    const twins = { ...RICH, rules: [1, 2].map((port) => ({ host: 'a', port })) };
    expect(rules('xaa', twins)).toEqual([{ host: 'x' }, ...twins.rules]);
    expect(rules('a', twins)).toEqual([{ host: 'a' }]);
  });

  test('is not confused by a function that sorts and rounds the items', () => {
    const old = { disks: z.array(z.object({ name: z.string(), size: z.int32() })) };
    const stored = { disks: z.array(z.object({ name: z.string(), size: z.number(), zone: z.string().optional() })) };
    const kind = kindOf(old, stored, same, ({ disks }) => ({
      disks: disks.map((disk) => ({ ...disk, size: Math.ceil(disk.size) })).sort((a, b) => (a.name < b.name ? -1 : 1)),
    }));
    const disks = ['b', 'a'].map((name) => ({ name, size: 0.5, zone: name }));
    expect(afterWrite(kind, { disks })).toEqual({ disks });
    expect(afterWrite(kind, { disks }, { disks: [{ name: 'b', size: 1 }] })).toEqual({ disks: [disks[0]] });
  });

  test('keeps the order of a list that v1 has as a map', () => {
    const env = field.keyedList(z.array(z.object({ name: z.string(), value: z.string() })), 'name');
    const kind = kindOf(
      { env: z.record(z.string(), z.string()) },
      { env },
      (spec) => ({ env: Object.entries(spec.env).map(([name, value]) => ({ name, value })) }),
      (spec) => ({ env: Object.fromEntries(spec.env.map(({ name, value }) => [name, value])) }),
    );
    const spec = { env: ['z', 'a'].map((name) => ({ name, value: '1' })) };
    expect(afterWrite(kind, spec, { env: { a: '2', z: '1' } }).env).toEqual([spec.env[0], { name: 'a', value: '2' }]);
  });

  test('keeps the items that v1 does not show, unless they would take the place of a removed one', () => {
    const kind = kindOf(
      { host: z.string().optional() },
      { hosts: z.array(z.string()) },
      ({ host }) => ({ hosts: host ? [host] : [] }),
      ({ hosts }) => ({ host: hosts[0] }),
    );
    expect(afterWrite(kind, { hosts: ['a', 'b', 'c'] }, { host: 'z' })).toEqual({ hosts: ['z', 'b', 'c'] });
    expect(afterWrite(kind, { hosts: ['a', 'b', 'c'] }, { host: undefined })).toEqual({ hosts: [] });
  });

  test('drops only the hidden field that would override the change', () => {
    const shared = { replicas: z.int32(), image: z.string().optional() };
    const scaling = z.object({ paused: z.boolean().optional(), max: z.int32() });
    const kind = kindOf(shared, { ...shared, scaling: scaling.optional() }, same, (spec) => ({
      ...spec,
      replicas: spec.scaling?.paused ? 0 : spec.replicas,
    }));
    const spec = { replicas: 3, scaling: { paused: true, max: 9 } };
    expect(afterWrite(kind, spec, { image: 'b' })).toEqual({ ...spec, image: 'b' });
    expect(afterWrite(kind, spec, { replicas: 5 })).toEqual({ replicas: 5, scaling: { max: 9 } });
  });

  test("drops a hidden field that the union's new tag forbids", () => {
    const target = (more) =>
      z.discriminatedUnion('type', [
        z.object({ type: z.literal('s3'), bucket: z.string(), ...more }),
        z.object({ type: z.literal('disk'), path: z.string() }),
      ]);
    const kind = kindOf({ target: target({}) }, { target: target({ 'aws-region': z.string().optional() }) });
    const spec = { target: { type: 's3', bucket: 'a', 'aws-region': 'north' } };
    const [bucket, disk] = [{ target: { type: 's3', bucket: 'b' } }, { target: { type: 'disk', path: '/' } }];
    expect(afterWrite(kind, spec, bucket).target).toEqual({ ...spec.target, bucket: 'b' });
    expect(afterWrite(kind, spec, disk)).toEqual(disk);
  });
});

test('each of three versions keeps its own fields', () => {
  const versionWith = (name) => ({ spec: z.object({ size: z.int32(), [name]: z.string().optional() }) });
  const functions = { toStorage: same, fromStorage: same };
  const kind = defineStore(GROUP, {
    v1: { ...versionWith('one'), ...functions },
    v2: { ...versionWith('two'), storage: true },
    v3: { ...versionWith('three'), ...functions },
  });
  const write = (object, version, changes) => {
    const read = kind.convert(object, version);
    return { ...read, spec: { ...read.spec, ...changes } };
  };
  const object = write(write(at('v1', { size: 1, one: 'a' }), 'v3', { three: 'c' }), 'v2', { two: 'b', size: 2 });
  const atV1 = kind.convert(object, 'v1');
  expect(['v1', 'v2', 'v3'].map((version) => kind.convert(atV1, version).spec)).toEqual([
    { size: 2, one: 'a' },
    { size: 2, two: 'b' },
    { size: 2, three: 'c' },
  ]);
});

test('large integers, and keys that objects inherit, are kept as they are', () => {
  const notes = JSON.parse('{"__proto__":"a","constructor":"b"}');
  const stored = Store.convert(Store.convert(at('v2', { ...RICH, notes, quorum: 2n ** 60n + 1n }), 'v1'), 'v2');
  expect(JSON.stringify(stored.spec.notes)).toBe('{"__proto__":"a","constructor":"b"}');
  expect(stored.spec.quorum).toBe(2n ** 60n + 1n);
});

test.each([
  'not JSON',
  'null',
  '{"path":[]}',
  '{"path":["metadata","name"],"value":"other"}',
  '{"path":["spec","unknown"],"value":1}',
  '{"path":["spec","quorum"],"value":"text"}',
  '{"path":["spec","notes"],"value":{"a":[]}}',
  '{"path":["spec","replicas"],"value":9}',
  '{"path":["spec","users"],"order":[0,0]}',
  '{"path":["spec","users",{"key":{"name":"eve"}}],"value":{"name":"eve"}}',
  '{"packed":"AAAA","count":{}}',
])('the annotation %s has no effect', (text) => {
  const plain = at('v1', RICH_AT_V1);
  for (const name of ['v2.conversion.perkind.dev/1', 'v2.conversion.perkind.dev/1-0']) {
    const { spec, metadata } = Store.convert(
      { ...plain, metadata: { ...plain.metadata, annotations: { [name]: text } } },
      'v2',
    );
    expect({ tier: 'free', ...spec, backup: {} }).toEqual({ ...Store.convert(plain, 'v2').spec, backup: {} });
    expect(metadata.name).toBe('one');
  }
});

// The next write through v1 would store what it shows, and an immutable rule would see no change.
test.each([
  ['gigabytes', 99],
  ['class', 'small'],
  ['class', undefined],
])('an annotation on a stored object cannot make v1 show another %s', (name, value) => {
  const difference = { path: ['spec', name], was: digestOf(RICH_AT_V1[name]), value };
  const annotations = writeKept({}, 'v1', [difference], digestOf({ spec: RICH }));
  expect(Store.convert(at('v2', RICH, { metadata: { name: 'one', annotations } }), 'v1').spec).toEqual(RICH_AT_V1);
});

test('annotations of a later format pass through', () => {
  const metadata = { name: 'one', annotations: { 'v2.conversion.perkind.dev/2': 'later' } };
  expect(Store.convert(at('v1', RICH_AT_V1, { metadata }), 'v2').metadata).toEqual(metadata);
});

describe('a failure names the object and the versions', () => {
  const withToStorage = (toStorage) =>
    defineStore(GROUP, { v1: { ...V1, toStorage, fromStorage: down }, v2: { ...V2, storage: true } });

  test.each([
    ['threw TypeError', ({ status }) => status.phase],
    ['must return { spec, status }', () => undefined],
    ['must return { spec, status }', () => Promise.reject(new Error('late'))],
  ])('toStorage %s', (reason, toStorage) => {
    expect(() => withToStorage(toStorage).convert(at('v1', RICH_AT_V1), 'v2')).toThrow(
      `Store shop/one cannot be converted from v1 to v2: toStorage of v1 ${reason}`,
    );
  });

  test('fields that fit in no annotation are not dropped', () => {
    const object = at('v2', { ...RICH, notes: { noise: randomBytes(300_000).toString('base64') } });
    expect(() => Store.convert(object, 'v1')).toThrow(/shop\/one cannot be converted from v2 to v1: .* 256 KiB/);
  });

  test('a function changes only its own copy', () => {
    const object = at('v1', structuredClone(RICH_AT_V1));
    const kind = withToStorage((given) => {
      const result = structuredClone(up(given));
      given.spec.users.pop();
      given.metadata.name = 'other';
      return result;
    });
    expect(kind.convert(object, 'v2')).toEqual(Store.convert(at('v1', RICH_AT_V1), 'v2'));
    expect(object).toEqual(at('v1', RICH_AT_V1));
  });
});
