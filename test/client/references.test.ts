import { ClusterRole } from '@perkind/cluster-role';
import { ConfigMap } from '@perkind/config-map';
import { copyTo, exec, restart, undo } from '@perkind/core/ops';
import { Deployment } from '@perkind/deployment';
import { Pod } from '@perkind/pod';
import { Pod as SnakePod } from '@perkind/pod/snake';
import { ServiceAccount } from '@perkind/service-account';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, podSpec } from '../support/objects.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

const WRITES = {
  remove: (cluster, ref) => cluster.api(Pod).remove(ref),
  'remove of a whole object': (cluster, metadata) => cluster.api(SnakePod).remove({ metadata }),
  evict: (cluster, ref) => cluster.api(Pod).evict(ref),
  'scale.set': (cluster, ref) => cluster.api(Deployment).scale.set(ref, 0),
  patch: (cluster, ref) => cluster.api(ConfigMap).patch(ref, { data: null }),
  update: (cluster, ref) => cluster.api(ConfigMap).update(ref, (object) => object),
  'status.patch': (cluster, ref) => cluster.api(Pod).status.patch(ref, {}),
  'status.ensure': (cluster, ref) => cluster.api(Pod).status.ensure(ref, {}),
  createToken: (cluster, ref) => cluster.api(ServiceAccount).createToken(ref),
  "a subresource's create": (cluster, ref) => cluster.api(Pod).subresource('eviction').create(ref, {}),
  "a subresource's patch": (cluster, ref) => cluster.api(Deployment).subresource('scale').patch(ref, {}),
};

test.each(Object.keys(WRITES))('%s sends nothing for an empty or misspelt namespace', async (method) => {
  const cluster = await proxy.connect();
  const write = (ref) => WRITES[method](cluster, { name: 'web', ...ref });
  for (const namespace of ['', null]) await expect(write({ namespace })).rejects.toThrow(/namespace: is empty/);
  for (const key of ['namspace', 'Namespace', 'name_space', 'namespaces', 'ns', 'NS', 'nmspc', 'inNamespace'])
    await expect(write({ [key]: 'other' })).rejects.toThrow(/did you mean "(metadata.)?namespace"/);
  await expect(write({ namespace: t.namespace, namspace: 'other' })).rejects.toThrow(/did you mean/);
  expect(proxy.requests).toEqual([]);
});

test('nor do removeMatching and the operations that write, for an empty one', async () => {
  const cluster = await proxy.connect();
  const target = { kind: 'Deployment', name: 'web', namespace: '' };
  for (const write of [
    () => cluster.api(ConfigMap).removeMatching({ namespace: '', labelSelector: 'a' }),
    () => cluster.api(ConfigMap).removeMatching({ namespace: null, all: true }),
    () => cluster.api(ConfigMap).removeMatching({ namespace: '', allNamespaces: true, labelSelector: unique('a') }),
    () => restart(cluster, target),
    () => undo(cluster, target),
    () => exec(cluster, target, ['true']),
    () => copyTo(cluster, target, import.meta.filename, '/tmp/copy'),
  ])
    await expect(write()).rejects.toThrow(/namespace:? is empty/);
  expect(proxy.requests).toEqual([]);
});

test('metadata in either casing, a whole object and a wider value are references all the same', async () => {
  const pod = async (kind, name) => (await t.api(kind).ensure({ metadata: { name }, spec: podSpec() })).object;
  await t.api(Pod).evict((await pod(Pod, 'wire')).metadata);
  await t.api(SnakePod).evict((await pod(SnakePod, 'snake')).metadata);
  await t.api(SnakePod).remove(await pod(SnakePod, 'whole'));
  expect(t.stored('pods')?.items ?? []).toEqual([]);

  await t.api(Deployment).ensure(deployment('web', { replicas: 1 }));
  await t.api(Deployment).scale.set({ name: 'web', namespace: undefined, kind: 'Deployment', note: 'mine' }, 0);
  expect(t.stored('deployment', 'web').spec.replicas).toBe(0);
});

test('an empty namespace is none for a cluster-scoped kind, in a manifest, and for a read', async () => {
  const [name, manifest] = [unique('role'), configMap('rendered', {}, { namespace: '' })];
  await t.api(ClusterRole).ensure({ metadata: { name } });
  await t.api(ClusterRole).remove({ name, namespace: '' });
  await t.cluster.ensureAll([manifest]);
  expect((await t.api(ConfigMap).get(manifest.metadata)).metadata.namespace).toBe(t.namespace);
  await t.cluster.removeAll([manifest]);
  expect([t.stored('clusterrole', name), t.stored('configmap', 'rendered')]).toEqual([undefined, undefined]);
});
