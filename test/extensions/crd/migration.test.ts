import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { ConfigMap } from '@perkind/config-map';
import { migrateStorage } from '@perkind/core/crd';
import { expect, test } from 'vitest';
import { rejectionOf, unique } from '../../support/cluster.ts';
import { defineStore, V1, V2 } from './conversion-kind.ts';
import { useWebhooks } from './conversion-server.ts';

const { lab, kubectl, install, denyUpdates, read } = useWebhooks();
const NOW = { settle: 0 };

/** Objects that were stored before v2 existed, and then a CRD that stores v2. */
async function upgrade(names: string[]) {
  const group = `${unique('migration')}.example.com`;
  const Old = defineStore(group, { v1: V1 });
  await install(Old);
  const spec = { gigabytes: 5, class: 'big', legacy: 'x' };
  for (const name of names) await lab.api(Old).ensure({ metadata: { name }, spec }, { fieldManager: 'old' });
  const Store = defineStore(group);
  const upgradeCrd = () => install(Store);
  const storedVersions = async () => (await read('crd', `stores.${group}`)).status.storedVersions;
  return { group, Old, Store, upgradeCrd, storedVersions };
}

function versionsInEtcd(group: string): string[] {
  const args = ['--endpoints=unix://etcd.sock:0', 'get', '--prefix', `/registry/${group}/`, '--print-value-only'];
  const text = execFileSync(join(dirname(lab.access.kubectl), 'etcdctl'), args, { cwd: lab.access.folder });
  return `${text}`.split('\n').flatMap((line) => (line ? JSON.parse(line).apiVersion.split('/')[1] : []));
}

/** The cluster, with something done just before each patch of an object. */
const beforePatch = (act) => ({
  ...lab.cluster,
  api(kind) {
    const api = lab.cluster.api(kind);
    return { ...api, patch: async (ref, ...rest) => (await act(ref), api.patch(ref, ...rest)) };
  },
});

test('rewrites every object unchanged, after which v1 can go and every manager can still apply', async () => {
  const names = Array.from({ length: 10 }, (_, index) => `store-${index}`);
  const { group, Old, Store, upgradeCrd, storedVersions } = await upgrade(names);
  const elsewhere = { name: 'far', namespace: 'default' };
  await lab.api(Old).create({ metadata: elsewhere, spec: { gigabytes: 1 } });
  await lab.api(Old).status.ensure({ name: 'store-0' }, { replicas: 1 }, { fieldManager: 'operator' });
  await upgradeCrd();
  await expect.poll(() => lab.api(Store).get(elsewhere)).toBeDefined();
  const before = await read(`stores.v2.${group}`, 'store-0');
  expect(before.spec).toEqual({ storage: { gigabytes: 5 }, class: 'large', replicas: 1, tier: 'free' });

  const preview = await migrateStorage(lab.cluster, Store, { check: true });
  expect(preview).toMatchObject({ complete: true, migrated: 11, storedVersions: ['v1', 'v2'] });
  expect(versionsInEtcd(group)).toEqual(Array(11).fill('v1'));

  const done = { complete: true, storageVersion: 'v2', storedVersions: ['v2'], migrated: 11, failed: [] };
  expect(await migrateStorage(lab.cluster, Old, NOW)).toEqual(done);
  expect(versionsInEtcd(group)).toEqual(Array(11).fill('v2'));
  expect(await storedVersions()).toEqual(['v2']);
  const after = await read(`stores.v2.${group}`, 'store-0');
  const { resourceVersion, managedFields } = after.metadata;
  expect(after).toEqual({ ...before, metadata: { ...before.metadata, resourceVersion, managedFields } });
  expect(managedFields.map(({ manager }) => manager).sort()).toEqual(['old', 'operator']);
  expect((await lab.api(Old).get({ name: 'store-0' })).spec.legacy).toBe('x');

  expect(await migrateStorage(lab.cluster, Store)).toEqual(done);
  expect(await lab.api(Store).get({ name: 'store-0' })).toEqual(after);

  await install(defineStore(group, { v2: V2 }));
  await expect.poll(() => lab.cluster.apiVersions()).not.toContain(`${group}/v1`);
  const apply = (manager, content, ...flags) =>
    kubectl(['apply', '--server-side', `--field-manager=${manager}`, ...flags, '-f', '-'], {
      ...{ apiVersion: `${group}/v2`, kind: 'Store', metadata: { name: 'store-0' } },
      ...content,
    });
  expect((await rejectionOf(apply('new', { spec: { class: 'small' } }))).message).toContain('conflict with "old"');
  await apply('new', { spec: { tier: 'gold' } });
  await apply('old', { spec: { storage: { gigabytes: 6 } } });
  await apply('operator', { status: { replicas: 2 } }, '--subresource=status');
  const { spec, status } = await read(`stores.v2.${group}`, 'store-0');
  expect([spec, status]).toEqual([{ storage: { gigabytes: 6 }, replicas: 1, tier: 'gold' }, { replicas: 2 }]);
});

test('loses no write that comes between, and goes on after it was stopped', async () => {
  const { group, Store, upgradeCrd, storedVersions } = await upgrade(['changed', 'deleted', 'last']);
  await upgradeCrd();
  const stopping = beforePatch(({ name }) => name === 'last' || Promise.reject(new Error('killed')));
  expect((await rejectionOf(migrateStorage(stopping, Store, NOW))).message).toBe('killed');
  expect(await storedVersions()).toEqual(['v1', 'v2']);

  const api = lab.api(Store);
  const writes = new Map([
    ['changed', (ref) => api.patch(ref, { spec: { tier: 'gold' } }, { fieldManager: 'rival' })],
    ['deleted', (ref) => api.remove(ref)],
  ]);
  const racing = beforePatch((ref) => {
    const write = writes.get(ref.name);
    writes.delete(ref.name);
    return write?.(ref);
  });
  expect(await migrateStorage(racing, Store, NOW)).toMatchObject({ complete: true, migrated: 2 });
  const { spec, metadata } = await read(`stores.v2.${group}`, 'changed');
  expect(spec.tier).toBe('gold');
  expect(metadata.managedFields.map(({ manager, apiVersion }) => [manager, apiVersion]).sort()).toEqual([
    ['old', `${group}/v2`],
    ['rival', `${group}/v2`],
  ]);
});

test('names an object that a webhook denies, and keeps the old version', async () => {
  const { group, Store, upgradeCrd, storedVersions } = await upgrade(['denied', 'fine']);
  await upgradeCrd();
  await denyUpdates(Store, 'denied');
  await expect
    .poll(() => rejectionOf(lab.api(Store).patch({ name: 'denied' }, {}, { check: true })))
    .toMatchObject({ id: 'admission-failed' });
  const { complete, failed, migrated } = await migrateStorage(lab.cluster, Store, NOW);
  expect({ complete, migrated }).toEqual({ complete: false, migrated: 1 });
  expect(failed).toMatchObject([{ namespace: lab.namespace, name: 'denied', error: { id: 'admission-failed' } }]);
  expect(versionsInEtcd(group)).toEqual(['v1', 'v2']);
  expect(await storedVersions()).toEqual(['v1', 'v2']);
});

test('keeps the old version if the storage version changed meanwhile, even if it changed back', async () => {
  const { group, Store, upgradeCrd, storedVersions } = await upgrade(['only']);
  await upgradeCrd();
  const store = (first) =>
    lab.cluster.request(`/apis/apiextensions.k8s.io/v1/customresourcedefinitions/stores.${group}`, {
      method: 'PATCH',
      contentType: 'application/json-patch+json',
      body: [first, !first].map((value, index) => ({ op: 'replace', path: `/spec/versions/${index}/storage`, value })),
    });
  const flipping = beforePatch(() => store(true).then(() => store(false)));
  expect(await rejectionOf(migrateStorage(flipping, Store, NOW))).toMatchObject({ id: 'conflict' });
  expect(await storedVersions()).toEqual(['v1', 'v2']);
});

test('refuses a kind that has no CRD, and a misspelt option', async () => {
  expect((await rejectionOf(migrateStorage(lab.cluster, ConfigMap))).message).toContain('no CustomResourceDefinition');
  expect((await rejectionOf(migrateStorage(lab.cluster, ConfigMap, { dryRun: true }))).id).toBe('unknown-option');
});
