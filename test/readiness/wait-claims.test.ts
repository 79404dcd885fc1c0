import { explain } from '@perkind/core/ops';
import { PersistentVolumeClaim } from '@perkind/persistent-volume-claim';
import { beforeAll, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';

// Its own server, as a default class would change every other test's claims.
const t = useOwnCluster();
const storageClass = (name, volumeBindingMode, annotations) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name, annotations },
  provisioner: 'example.invalid/disk',
  volumeBindingMode,
});
const claim = (name, storageClassName, annotations) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name, annotations },
  spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});
const userOf = async (...resources) =>
  (await t.userWho(['get', 'list', 'watch', 'create', 'patch'], ['persistentvolumeclaims', ...resources])).api(
    PersistentVolumeClaim,
  );

beforeAll(() => t.cluster.ensureAll([storageClass('late', 'WaitForFirstConsumer'), storageClass('now', 'Immediate')]));

test('a claim that waits for its first consumer is ready, by its own class or the default', async () => {
  const usual = storageClass('usual', 'WaitForFirstConsumer', {
    'storageclass.kubernetes.io/is-default-class': 'true',
  });
  const { results } = await t.cluster.ensureAll([usual, claim('named', 'late'), claim('unnamed')], {
    wait: { timeout: 20_000 },
  });
  expect(results.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(t.stored('pvc').items.map(({ status }) => status.phase)).toEqual(['Pending', 'Pending']);
  expect((await explain(t.cluster, { kind: 'PersistentVolumeClaim', name: 'named' })).ready).toBe(true);
});

test.each([
  [claim('immediate', 'now'), 'Pending, not Bound'],
  [claim('static', ''), 'Pending, not Bound'],
  [claim('misspelt', 'ltae'), 'there is no StorageClass ltae'],
  [claim('consumed', 'late', { 'volume.kubernetes.io/selected-node': 'node' }), 'Pending, not Bound'],
])('claim %# must still be bound', async (object, reason) => {
  await expect(t.api(PersistentVolumeClaim).ensure(object, { wait: { timeout: 200 } })).rejects.toThrow(reason);
});

test('with no right to read classes, its events tell', async () => {
  const api = await userOf('events');
  expect((await api.ensure(claim('by-events', 'late'), { wait: { timeout: 20_000 } })).warnings).toEqual([]);
  await expect(api.ensure(claim('by-events-now', 'now'), { wait: { timeout: 200 } })).rejects.toThrow('not Bound');
});

test('with no right to events either, it is taken for ready unless a volume has been asked for', async () => {
  const api = await userOf();
  const [late, now] = await Promise.allSettled(
    ['late', 'now'].map((name) => api.ensure(claim(`blind-${name}`, name), { wait: { timeout: 4500 } })),
  );
  expect(late.value.warnings).toEqual([expect.stringContaining('taken to wait for its first consumer')]);
  expect(now.reason.reason).toBe('timeout');
});
