import { field } from '@perkind/core/crd';
import { checkRoundTrips } from '@perkind/core/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { rejectionOf } from '../../support/cluster.ts';
import { defineStore, down, up, V1, V2 } from './conversion-kind.ts';

const FEW = { runs: 40 };
const storeWith = (functions) =>
  defineStore('example.com', {
    v1: { ...V1, toStorage: up, fromStorage: down, ...functions },
    v2: { ...V2, storage: true },
  });
/** The function, with some fields of its spec replaced. */
const spoilt = (convert, change) => (object) => {
  const { spec, status } = convert(object);
  return { spec: { ...spec, ...change(object.spec, object) }, status };
};

test('passes sound functions, and lists what only the annotations keep', async () => {
  const [old, stored] = await checkRoundTrips(storeWith({}), FEW);
  expect(old).toEqual({ from: 'v1', through: 'v2', fields: ['spec.legacy', 'spec.mode', 'status.phase'] });
  expect(stored.fields).toEqual(expect.arrayContaining(['spec.class', 'spec.users[*].role', 'status.primary']));
  expect(stored.fields).not.toContain('spec.replicas');
});

test.each([
  ['toStorage of v1 threw TypeError: Cannot read', { toStorage: spoilt(up, (_, { status }) => status.none) }],
  ['not valid in v2: spec.class: must be one of', { toStorage: spoilt(up, (spec) => ({ class: spec.class })) }],
  ['not valid in v2: status.replicas', { toStorage: (object) => ({ ...up(object), status: { replicas: 'one' } }) }],
  ['both versions have spec.replicas', { fromStorage: spoilt(down, () => ({ replicas: undefined })) }],
  ['both versions have status.replicas', { fromStorage: (object) => ({ spec: down(object).spec }) }],
  [
    'both versions have spec.users[0].email',
    { toStorage: spoilt(up, ({ users }) => ({ users: users?.map(({ name }) => ({ name })) })) },
  ],
  [
    'do not undo each other: spec.storage.gigabytes',
    { fromStorage: spoilt(down, ({ storage }) => ({ gigabytes: storage.gigabytes * 2 })) },
  ],
  ['do not undo each other: spec.backup', { fromStorage: spoilt(down, () => ({ schedule: undefined })) }],
])('finds that %s', async (fault, functions) => {
  expect((await rejectionOf(checkRoundTrips(storeWith(functions), FEW))).message).toContain(fault);
});

test('shows the smallest object, and takes the options that excuse it', async () => {
  const kind = storeWith({ toStorage: spoilt(up, ({ replicas }) => ({ replicas: Math.min(replicas, 100) })) });
  const { message } = await rejectionOf(checkRoundTrips(kind, { seed: 7 }));
  const [, smallest] = message.split('with seed 7:\n');
  expect(JSON.parse(smallest).spec).toEqual({ gigabytes: 1, replicas: 101, mode: 'old' });
  await checkRoundTrips(kind, { runs: 10, values: { 'spec.replicas': [0, 100] } });
  await checkRoundTrips(kind, { runs: 10, accept: ({ spec }) => spec.replicas <= 100 });
  await checkRoundTrips(kind, { runs: 10, ignore: ['spec.replicas'] });
  expect((await rejectionOf(checkRoundTrips(kind, { runs: 1, accept: () => false }))).message).toContain('too few');
  expect((await rejectionOf(checkRoundTrips(kind, { runs: 0 }))).id).toBe('invalid-option');
});

test('makes only values that the schema library takes', async () => {
  const spec = z.object({
    name: z.string().regex(/^[a-z][a-z0-9-]{2,9}$/),
    when: z.iso.datetime(),
    share: z.number().gt(0).lt(1),
    even: z.int().multipleOf(2).min(3).max(9),
    port: z.union([z.int32(), z.string()]),
    labels: z.record(z.string(), z.boolean().nullable()),
    target: z.discriminatedUnion('type', [
      z.strictObject({ type: z.literal('s3'), bucket: z.string(), size: z.int32().max(5) }),
      z.strictObject({ type: z.literal('disk'), path: z.string().optional(), size: z.int32().min(9) }),
    ]),
    conditions: field.conditions(),
  });
  const seen = new Set();
  function parse(object) {
    seen.add(spec.parse(object.spec).target.type);
    return object;
  }
  const versions = { v1: { spec, toStorage: parse, fromStorage: parse }, v2: { spec, storage: true } };
  await checkRoundTrips(defineStore('example.com', versions), FEW);
  expect([...seen].sort()).toEqual(['disk', 's3']);
});
