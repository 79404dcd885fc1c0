import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { COMPILERS, editorOf, linkLibraries, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const KINDS = `
import { defineKind, field } from '@perkind/core/crd';
import { z } from 'zod';

const User = z.object({ name: z.string(), admin: z.boolean().default(false) });
export const spec = z.object({
  engine: field.immutable(z.enum(['postgres', 'mysql']).default('postgres')),
  users: field.keyedList(z.array(User).max(20), 'name').optional(),
  replicas: field.rule(z.int32(), 'self % 2 == 1', 'must be odd').default(1),
});
const status = z.object({ replicas: z.int().optional(), conditions: field.conditions().optional() });
const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
export const Database = defineKind({
  group: 'db.example.com',
  kind: 'Database',
  versions: {
    v1: {
      spec: z.object({ size: z.int().default(1) }),
      status,
      toStorage: ({ spec, status }) => ({ spec: { replicas: spec.size, engine: 'mysql' }, status }),
      fromStorage: ({ spec, metadata }) => ({ spec: { size: spec.replicas + (metadata.name?.length ?? 0) } }),
    },
    v2: { spec, status, scale, storage: true },
  },
});
export const Zone = defineKind({
  group: 'db.example.com',
  kind: 'Zone',
  scope: 'Cluster',
  versions: { v1: { spec: z.object({ size: z.int().default(1) }).prefault({}) } },
});
`;

const project = useFolders()({
  'kinds.mts': KINDS,
  'uses.mts': `
import { connect, define, type Stored } from '@perkind/core';
import { control } from '@perkind/core/controller';
import { defineKind, field, type CustomKind, type ObjectOf } from '@perkind/core/crd';
import { ConfigMap } from '@perkind/config-map';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { z } from 'zod';
import { Database, spec, Zone } from './kinds.mjs';

const cluster = await connect();
const api = cluster.api(Database);
const ref = { name: 'main' };
const written: ObjectOf<typeof Database> = { metadata: ref, spec: { users: [{ name: 'ann' }] } };
const read: Stored<ObjectOf<typeof Database>> = (await api.ensure(written)).object;
const replicas: number = read.spec.replicas;
const admins: boolean[] | undefined = read.spec.users?.map((user) => user.admin);
await api.update(ref, (live) => ({ ...live, spec: { ...live.spec, replicas: live.spec.replicas + 2 } }));
await api.scale.set(ref, 3);
define(ConfigMap, { metadata: read.metadata });
// @ts-expect-error misspelt
define(Database, { metadata: ref, spec: { replica: 1 } });
// @ts-expect-error the spec is required
define(Database, { metadata: ref });
await control(cluster, Database, {
  name: 'databases',
  async reconcile(database, context) {
    const conditions = [{ type: 'Ready', status: 'True', reason: 'Done' } as const];
    await context.setStatus({ replicas: database.spec.replicas, conditions });
  },
});

const old = cluster.api(Database.at('v1'));
const size: number = (await old.get(ref)).spec.size;
const converted: number | undefined = Database.convert(read, 'v1').spec.size;
// @ts-expect-error only v2 has it
void old.scale;
// @ts-expect-error no such version
Database.at('v3');

const zones = cluster.api(Zone);
const filled: number = (await zones.create({ metadata: ref })).spec.size;
// @ts-expect-error it has no status
void zones.status;
// @ts-expect-error it has no namespace
await zones.get({ name: 'a', namespace: 'b' });
const all: CustomKind[] = [Database, Database.at('v1'), Zone];

const names = { group: 'db.example.com', kind: 'Other' };
defineKind({
  ...names,
  versions: {
    v1: {
      spec: z.object({ size: z.string() }),
      // @ts-expect-error replicas is a number
      toStorage: (object) => ({ spec: { replicas: object.spec.size } }),
      // @ts-expect-error the storage version has no size
      fromStorage: (object) => ({ spec: { size: String(object.spec.size) } }),
    },
    v2: { spec, storage: true },
  },
});
// @ts-expect-error misspelt
defineKind({ ...names, versions: { v1: { spec, colums: [] } } });
// @ts-expect-error no schema
defineKind({ ...names, versions: { v1: { spec: { size: 1 } } } });
// @ts-expect-error no schema
defineKind({ ...names, versions: { v1: { spec, status: { size: 1 } } } });
// @ts-expect-error the items have no such field
field.keyedList(z.array(z.object({ name: z.string() })), 'id');

const Ark = defineKind({ ...names, versions: { v1: { spec: type({ size: 'number = 1' }) } } });
const ark: number = (await cluster.api(Ark).create({ metadata: ref, spec: {} })).spec.size;
const valibotSpec = toStandardJsonSchema(v.object({ size: v.optional(v.number(), 1) }));
const Vali = defineKind({ ...names, versions: { v1: { spec: valibotSpec } } });
const vali: number = (await cluster.api(Vali).create({ metadata: ref, spec: {} })).spec.size;
void [replicas, admins, size, converted, filled, all, ark, vali];
`,
});
linkWorkspace(project);
linkLibraries(project, 'zod', 'arktype', 'valibot', '@valibot/to-json-schema');

test.each(Object.entries(COMPILERS))('a kind of your own is typed under TypeScript %s', async (_, compiler) => {
  // With declarations, as a library that exports its kinds needs names for their types.
  expect(await typeErrorsIn(project, { compiler, skipLibCheck: true, declaration: true })).toBe('');
});

test("a hover shows the fields, and not the schema library's types", () => {
  const file = join(project, 'kinds.mts');
  const hover = editorOf(file, KINDS).getQuickInfoAtPosition(file, KINDS.indexOf('Zone ='));
  expect(ts.displayPartsToString(hover.displayParts).replaceAll(/\s+/g, ' ')).toContain(
    'read: { spec: { size: number; }; }',
  );
});
