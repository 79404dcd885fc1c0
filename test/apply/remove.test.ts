import { ConfigMap } from '@perkind/config-map';
import { ConfigError, ConflictError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Pod } from '@perkind/pod';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, podSpec } from '../support/objects.ts';

const t = useSharedCluster();

test('is idempotent, and check writes nothing', async () => {
  t.kubectl(['create', 'configmap', 'once']);
  expect((await t.api(ConfigMap).remove({ name: 'once' }, { check: true })).action).toBe('deleted');
  expect(t.stored('configmap', 'once')).toBeDefined();
  expect(await t.api(ConfigMap).remove({ name: 'once' })).toMatchObject({ changed: true, action: 'deleted' });
  expect(await t.api(ConfigMap).remove({ name: 'once' })).toMatchObject({ changed: false, action: 'unchanged' });
  expect(t.stored('configmap', 'once')).toBeUndefined();
});

test('heeds preconditions', async () => {
  t.kubectl(['create', 'configmap', 'guarded']);
  await expect(t.api(ConfigMap).remove({ name: 'guarded' }, { preconditions: { uid: 'other' } })).rejects.toThrow(
    ConflictError,
  );
  expect(t.stored('configmap', 'guarded')).toBeDefined();
});

test.each([
  [{ preconditions: { UID: 'other' } }, 'did you mean "uid"'],
  [{ preconditions: { resource_version: '1' } }, 'did you mean "resourceVersion"'],
  [{ preconditions: { uid: null } }, 'uid must be a string'],
  [{ preconditions: 'other' }, 'must be an object with uid, resourceVersion'],
  [{ wait: { timeOut: 1 } }, 'did you mean "timeout"'],
  [true, 'as an object'],
])('the options %j delete nothing', async (options, message) => {
  const { object } = await t.api(ConfigMap).ensure(configMap('misspelt'));
  await expect(t.api(ConfigMap).remove({ name: 'misspelt' }, options)).rejects.toThrow(message);
  await expect(t.cluster.removeAll([object], options)).rejects.toThrow(message);
  expect(t.stored('configmap', 'misspelt')).toBeDefined();
});

test.each([
  { name: 'here', namepsace: 'elsewhere' },
  { name: 'here', ns: 'elsewhere' },
  { metadata: { name: 'here', nameSpace: 'elsewhere' } },
  { metadata: { name: 'here' }, namespace: 'elsewhere' },
])("%j does not delete the default namespace's object", async (ref) => {
  await t.api(ConfigMap).ensure(configMap('here'));
  await expect(t.api(ConfigMap).remove(ref)).rejects.toThrow(/did you mean "(metadata.)?namespace"/);
  expect(t.stored('configmap', 'here')).toBeDefined();
});

test('a wait names the finalizer that holds the object, and ends when it lets go', async () => {
  await t.api(ConfigMap).ensure(configMap('held', {}, { finalizers: ['example.com/hold'] }));
  await expect(t.api(ConfigMap).remove({ name: 'held' }, { wait: { timeout: 200 } })).rejects.toThrow(
    'example.com/hold',
  );
  const removal = t.api(ConfigMap).remove({ name: 'held' }, { wait: true });
  await t.api(ConfigMap).patch({ name: 'held' }, { metadata: { finalizers: null } });
  expect((await removal).changed).toBe(false);
  expect(t.stored('configmap', 'held')).toBeUndefined();
});

test.each([
  ['Orphan', 1],
  ['Foreground', 0],
])('with %s, %i ReplicaSets are left', async (propagationPolicy, left) => {
  const name = propagationPolicy.toLowerCase();
  await t.api(Deployment).ensure(deployment(name), { wait: true });
  await t.api(Deployment).remove({ name }, { propagationPolicy, wait: true });
  await expect.poll(() => t.stored('replicasets', '-l', `app=${name}`)?.items.length ?? 0).toBe(left);
});

test('a grace period is sent, and a shorter one hastens it', async () => {
  await t.api(Pod).ensure({ metadata: { name: 'slow' }, spec: podSpec({ nodeName: 'nowhere' }) });
  await t.api(Pod).remove({ name: 'slow' }, { gracePeriodSeconds: 77 });
  expect(t.stored('pod', 'slow').metadata.deletionGracePeriodSeconds).toBe(77);
  await t.api(Pod).remove({ name: 'slow' }, { gracePeriodSeconds: 0 });
  expect(t.stored('pod', 'slow')).toBeUndefined();
});

test('an empty selector never means everything', async () => {
  for (const name of ['a', 'b']) await t.api(ConfigMap).ensure(configMap(name, {}, { labels: { team: name } }));
  for (const selection of [
    {},
    { labelSelector: '' },
    { labelSelector: {} },
    { labelSelector: ' ' },
    { fieldSelector: ',' },
  ])
    await expect(t.api(ConfigMap).removeMatching(selection)).rejects.toThrow(ConfigError);
  const { results } = await t.api(ConfigMap).removeMatching({ labelSelector: { team: 'a' } });
  expect(results).toMatchObject([{ name: 'a', action: 'deleted' }]);
  expect(t.stored('configmaps', '-l', 'team').items.map(({ metadata }) => metadata.name)).toEqual(['b']);
});
