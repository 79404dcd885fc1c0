import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const project = useFolders()({
  'webhooks.mts': `
import { defineKind } from '@perkind/core/crd';
import { admission, type Admission } from '@perkind/core/operator';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { z } from 'zod';

const spec = z.object({ engine: z.string(), replicas: z.int32().default(1), users: z.array(z.object({ name: z.string() })).optional() });
const Database = defineKind({ group: 'db.example.com', kind: 'Database', versions: { v1: { spec } } });
declare const index: number;
declare const text: string;

export const webhooks: Admission[] = [
  admission(Database, {
    mutate(db) {
      db.spec.engine ??= 'postgres';
      (db.metadata.labels ??= {}).team = 'data';
      for (const user of db.spec.users ?? []) user.name = user.name?.trim();
    },
    validate(db, { old, deny }) {
      const known: [number, string, string | undefined] = [db.spec.replicas, db.spec.engine, old?.metadata.uid];
      if (old && old.spec.replicas > db.spec.replicas) deny('spec.replicas', known.join());
      // @ts-expect-error it may have no name yet
      void db.metadata.name.length;
      // @ts-expect-error a CREATE has none
      void old.spec;
    },
  }),
  admission(Database, {
    mutate(db) {
      // @ts-expect-error not validated yet
      void db.spec.engine.length;
      // @ts-expect-error wrong type
      db.spec.replicas = '3';
    },
  }),
  admission(Deployment, {
    async validate(web, { deny, signal }) {
      signal.throwIfAborted();
      deny('', web.metadata.name ?? '');
      deny(text, '');
      deny(\`spec.\${text}\`, '');
      deny(\`spec.template.spec.containers[\${index}].imagePullPolicy\`, '');
      deny('metadata.labels[example.com/team]', '');
      deny(index ? 'spec.paused' : 'spec.replicas', '');
      // @ts-expect-error misspelt
      deny('spec.replica', '');
      // @ts-expect-error one of them is misspelt
      deny(index ? 'spec.pause' : 'spec.replicas', '');
      // @ts-expect-error no index
      deny('spec.template.spec.containers.image', '');
      // @ts-expect-error misspelt
      deny(\`spec.template.spec.containers[\${index}].imag\`, '');
    },
  }),
  admission(SnakeDeployment, {
    mutate(web, { old, deny }) {
      web.spec.min_ready_seconds = old?.spec?.min_ready_seconds;
      web.spec.template?.spec?.containers?.push({ name: 'proxy' });
      deny('spec.min_ready_seconds', '');
      // @ts-expect-error the kind is in snake_case
      deny('spec.minReadySeconds', '');
    },
  }),
  admission(CustomResourceDefinition, {
    mutate(crd, { deny }) {
      if (crd.spec.versions?.[0]?.schema?.openAPIV3Schema?.not?.type) deny('spec.versions[0].schema.openAPIV3Schema.not.type', '');
    },
  }),
  // @ts-expect-error it must change the object in place
  admission(Deployment, { mutate: (web) => ({ ...web }) }),
  // @ts-expect-error it must call deny
  admission(Deployment, { validate: () => false }),
];
`,
});
linkWorkspace(project);
symlinkSync(join(ROOT, 'node_modules/zod'), join(project, 'node_modules/zod'));

test.each(Object.entries(COMPILERS))('handlers are typed by their kind under TypeScript %s', async (_, compiler) => {
  expect(await typeErrorsIn(project, { compiler, skipLibCheck: true })).toBe('');
});
