import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from '@perkind/core/app';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';

const t = useSharedCluster();

// Each folder holds the Secrets that a release wrote in that format, for three revisions. They are never regenerated.
test.each(readdirSync(import.meta.dirname).filter((name) => /^app-\d+$/.test(name)))('%s opens whole', async (name) => {
  const namespace = `format-${name}`;
  t.kubectl(['create', 'namespace', namespace]);
  t.kubectl(
    ['create', '-n', namespace, '-f', '-'],
    readFileSync(join(import.meta.dirname, name, 'secrets.json'), 'utf8'),
  );
  const stored = (what) => t.stored(...what.split(' '), '-n', namespace);
  const shop = app(t.cluster, { name: 'shop', namespace });
  expect(await shop.history()).toMatchObject([
    { revision: 1, status: 'deployed', objects: 3 },
    { revision: 2, status: 'deployed', objects: 2 },
    { revision: 3, status: 'failed', objects: 3 },
  ]);
  expect((await shop.status()).objects.map(({ name }) => name)).toEqual(['settings', 'login', 'broken']);

  expect(await shop.rollback({ revision: 1 })).toMatchObject({ revision: 4 });
  expect([stored('configmap settings').data, stored('secret login').data]).toEqual([
    { mode: 'één' },
    { pin: btoa('0123') },
  ]);
  const id = stored('secret perkind.shop').metadata.labels['applyset.kubernetes.io/id'];
  expect(stored('configmap dropped').metadata.labels).toEqual({ 'applyset.kubernetes.io/part-of': id });
  await shop.remove();
  expect(t.kubectl(['get', 'secrets', '-n', namespace, '-o', 'name'])).toBe('');
});
