import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigMap } from '@perkind/config-map';
import { controller } from '@perkind/core/operator';
import { reconcileOnce } from '@perkind/core/testing';
import { Job } from '@perkind/job';
import { expect, test } from 'vitest';

/** A declared Job, that Job as it had completed, and its owner with the record of format 1. Never regenerated. */
const { declared, completed, owner } = JSON.parse(
  readFileSync(join(import.meta.dirname, 'completed-jobs-1/objects.json'), 'utf8'),
);
const migrations = controller(ConfigMap, { owns: [Job], reconcile: (_, context) => context.ensure(Job, declared) });

test('a Job in a record of format 1 does not run again', async () => {
  expect(await reconcileOnce(migrations, owner)).toMatchObject({ children: [], error: undefined });
});

test('a Job of format 1 that has completed is recorded, and gets its TTL', async () => {
  const unrecorded = { ...owner, metadata: { ...owner.metadata, annotations: {} } };
  const { object, child, removed } = await reconcileOnce(migrations, unrecorded, { existing: [completed] });
  expect([object.metadata.annotations, removed]).toEqual([owner.metadata.annotations, []]);
  expect(child(Job).spec.ttlSecondsAfterFinished).toBe(0);
});
