import { define, toSnake, validate } from '@perkind/core';
import { control } from '@perkind/core/controller';
import { defineKind, field } from '@perkind/core/crd';
import { runTask } from '@perkind/core/task';
import { Lease } from '@perkind/lease';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { useSharedCluster } from '../../support/cluster.ts';
import { specSchemaOf, useOwnKinds } from './own-kinds.ts';

const t = useSharedCluster();
const { group, install } = useOwnKinds(t);

const User = z.object({ name: z.string().max(63), isAdmin: z.boolean().default(false) }).meta({ id: 'User' });
const spec = z.object({
  engine: z.enum(['postgres', 'mysql']).default('postgres').describe('Which database to run.'),
  replicas: z.int32().min(0).default(1),
  users: field.keyedList(z.array(User).max(20), 'name').optional(),
  owner: User.describe('Who to call.').optional(),
  backup: z.object({ keepDays: z.int().default(7) }).prefault({}),
  legacy: z.string().meta({ deprecated: true }).optional(),
});
const status = z.object({ replicas: z.int32().optional(), conditions: field.conditions().optional() });
const Database = defineKind({
  group,
  kind: 'Database',
  shortNames: ['owndb'],
  versions: {
    v1: {
      spec: z.object({ size: z.int32() }),
      status,
      deprecated: 'use v2',
      toStorage: (old) => ({ spec: { replicas: old.spec.size }, status: old.status }),
      fromStorage: (stored) => ({ spec: { size: stored.spec.replicas }, status: stored.status }),
    },
    v2: {
      spec,
      status,
      storage: true,
      scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' },
      columns: [
        { name: 'Replicas', jsonPath: '.spec.replicas' },
        { name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
        { name: 'Team', jsonPath: '.metadata.labels.example\\.com/team' },
        { name: 'Age', jsonPath: '.metadata.creationTimestamp' },
      ],
    },
  },
});
const loose = z.looseObject({}).optional();
const Policy = defineKind({
  group,
  kind: 'Policy',
  scope: 'Cluster',
  versions: { v1beta1: { spec: loose, deprecated: true }, v1: { spec: loose, storage: true } },
});
const databases = `databases.${group}`;

beforeAll(() => install(Database, Policy));

test('what is written comes back with its defaults, and a second write is needless', async () => {
  const main = { metadata: { name: 'main' }, spec: { users: [{ name: 'ann' }] } };
  expect((await t.api(Database).ensure(main)).action).toBe('created');
  expect((await t.api(Database).ensure(main)).changed).toBe(false);
  expect(t.stored(databases, 'main').spec).toEqual(spec.parse(main.spec));
});

test('it works wherever a generated kind does, also spread or as JSON', async () => {
  const object = { metadata: { name: 'copies', generateName: 'a' }, spec: { owner: { name: 'ann', isAdmin: true } } };
  for (const kind of [{ ...Database }, JSON.parse(JSON.stringify(Database))]) {
    expect(await validate(kind, object)).toEqual([]);
    const problems = await validate(kind, { metadata: { name: 'a', label: {} }, spec: { replicas: -1 } });
    expect(problems.map(({ path }) => path)).toEqual(['metadata.label', 'spec.replicas']);
    expect(toSnake(kind, object)).toMatchObject({
      metadata: { generate_name: 'a' },
      spec: { owner: { is_admin: true } },
    });
    await t.api(kind).ensure(define(kind, object));
  }
  const task = { name: 'task', namespace: t.namespace, spec_backup_keep_days: 3 };
  expect(await runTask(Database, task, { cluster: t.cluster })).toMatchObject({ changed: true });
  expect(t.stored(databases, 'task').spec.backup).toEqual({ keepDays: 3 });
});

test('its metadata is that of the generated kinds', () => {
  const metadataOf = ({ schema }) => Object.entries(schema.definitions).filter(([name]) => name.includes('.meta.v1.'));
  expect(metadataOf(Database)).toEqual(metadataOf(Lease));
});

test('columns, short names, scale, descriptions and conditions reach kubectl', async () => {
  const metadata = { name: 'shown', labels: { 'example.com/team': 'shop' } };
  await t.api(Database).ensure({ metadata, spec: {} });
  t.kubectl(['scale', databases, 'shown', '--replicas=3']);
  const stop = new AbortController();
  const running = control(t.cluster, Database, {
    name: 'own-kinds',
    namespace: t.namespace,
    signal: stop.signal,
    async reconcile(_database, context) {
      await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Done' }] });
    },
  });
  await t.api(Database).waitFor({ name: 'shown' }, { condition: { type: 'Ready' } });
  stop.abort();
  await running;
  expect(t.kubectl(['get', `owndb.${group}`, 'shown'])).toMatch(
    /^NAME +REPLICAS +READY +TEAM +AGE\nshown +3 +True +shop +\d+s\n$/,
  );
  expect(t.stored(databases, 'shown').status.conditions).toMatchObject([{ observedGeneration: 2, message: '' }]);
  expect(specSchemaOf(t.stored('crd', databases), 1).properties).toMatchObject({
    engine: { description: 'Which database to run.' },
    owner: { description: 'Who to call.', required: ['name'] },
    replicas: { format: 'int32' },
    legacy: { description: 'Deprecated.' },
  });
});

test('with no operator, another version fails loudly, and converts in the process', async () => {
  const { object } = await t.api(Database).ensure({ metadata: { name: 'versions' }, spec: { replicas: 5 } });
  const { stderr } = t.tryKubectl(
    ['create', '-f', '-'],
    define(Database.at('v1'), { metadata: { name: 'old' }, spec: { size: 1 } }),
  );
  expect(stderr).toContain('use v2');
  expect(stderr).toContain('no-operator-is-installed');
  expect(Database.convert(object, 'v1')).toMatchObject({ apiVersion: `${group}/v1`, spec: { size: 5 } });
  expect(Database.at('v1')).toMatchObject({ version: 'v1', versions: ['v2', 'v1'], subresources: ['status'] });
});

test('versions with one schema need no functions, and a spec is required unless it is optional', async () => {
  await t.api(Policy.at('v1beta1')).create({ metadata: { name: 'any' }, spec: { a: { b: 1 } } });
  await t.api(Policy).create({ metadata: { name: 'none' } });
  expect(t.stored(`policies.${group}`, 'any')).toMatchObject({ apiVersion: `${group}/v1`, spec: { a: { b: 1 } } });
  await expect(t.api(Database).create({ metadata: { name: 'none' } })).rejects.toThrow(/spec: Required/);
});

test.each([
  ['Policy', 'policies'],
  ['Gateway', 'gateways'],
  ['Ingress', 'ingresses'],
  ['Mesh', 'meshes'],
])('the plural of %s is %s', (kind, plural) => {
  expect(defineKind({ group, kind, versions: { v1: { spec } } }).plural).toBe(plural);
});
