import { ConfigMap } from '@perkind/config-map';
import { ConfigError, ConflictError, KindNotServedError, NotFoundError, ValidationError } from '@perkind/core';
import { Deployment } from '@perkind/deployment/snake';
import { Pod } from '@perkind/pod';
import { PodDisruptionBudget } from '@perkind/pod-disruption-budget';
import { SelfSubjectReview } from '@perkind/self-subject-review';
import { ServiceAccount } from '@perkind/service-account';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, podSpec } from '../support/objects.ts';

const t = useSharedCluster();

test('create, get, replace and the three patches', async () => {
  const api = t.api(ConfigMap);
  const ref = { name: 'plain' };
  const created = await api.create(configMap('plain', { a: '1' }));
  expect(await api.get(ref)).toEqual(created);
  await expect(api.create(configMap('plain'))).rejects.toThrow(ConflictError);
  await api.replace({ ...created, data: { b: '2' } });
  await expect(api.replace(created)).rejects.toThrow(ConflictError);
  await api.patch(ref, { data: { c: '3' } });
  await api.patch(ref, { data: { b: null } }, { type: 'merge' });
  await api.patch(ref, [{ op: 'copy', from: '/data/c', path: '/data/d' }]);
  await api.patch(ref, { data: { e: 'not written' } }, { check: true });
  expect(t.stored('configmap', 'plain').data).toEqual({ c: '3', d: '3' });
});

test("a missing object is undefined to find, and to get an error with the server's Status", async () => {
  expect(await t.api(ConfigMap).find({ name: 'none' })).toBeUndefined();
  const error = await rejectionOf(t.api(ConfigMap).get({ name: 'none' }));
  expect(error).toBeInstanceOf(NotFoundError);
  expect(error).toMatchObject({
    code: 404,
    status: { reason: 'NotFound' },
    target: { kind: 'ConfigMap', name: 'none' },
  });
});

test.each(['', '..', '.', 'a/b', '%2e%2e', undefined])('the name %j reaches no path', async (name) => {
  t.tryKubectl(['create', 'configmap', 'bystander']);
  await expect(t.api(ConfigMap).remove({ name })).rejects.toThrow(ValidationError);
  await expect(t.api(ConfigMap).get({ name })).rejects.toThrow(ValidationError);
  expect(t.stored('configmap', 'bystander')).toBeDefined();
});

test('a name is escaped, not read as a query', async () => {
  t.kubectl(['create', 'configmap', 'query']);
  expect(await t.api(ConfigMap).find({ name: 'query?x=1' })).toBeUndefined();
});

test('a version that is not served is never taken for an absent object', async () => {
  const api = t.api({ ...PodDisruptionBudget, version: 'v1beta1' });
  for (const call of [api.find, api.remove]) {
    const error = await rejectionOf(call({ name: 'x' }));
    expect(error).toBeInstanceOf(KindNotServedError);
    expect(error.servedVersions).toEqual(['policy/v1']);
  }
});

test('a misspelt option is refused before anything is written', async () => {
  await expect(t.api(ConfigMap).ensure(configMap('careful'), { dryRun: true })).rejects.toThrow(ConfigError);
  expect(t.stored('configmap', 'careful')).toBeUndefined();
});

test('a kind that is only created answers, and says what it lacks', async () => {
  expect((await t.api(SelfSubjectReview).create({})).status.userInfo.username).toBe('admin');
  await expect(t.api(SelfSubjectReview).ensure({})).rejects.toThrow('this kind has no "get"');
});

test('scale and status', async () => {
  const api = t.api(Deployment);
  await api.ensure(deployment('scaled', { paused: true }));
  expect((await api.scale.set({ name: 'scaled' }, 3)).spec.replicas).toBe(3);
  expect((await api.scale.get({ name: 'scaled' })).status.selector).toBe('app=scaled');
  expect(t.stored('deployment', 'scaled').spec.replicas).toBe(3);

  await t.api(Pod).ensure({ metadata: { name: 'reported' }, spec: podSpec() });
  await t.api(Pod).status.patch({ name: 'reported' }, { status: { message: 'first' } });
  const pod = await t.api(Pod).status.get({ name: 'reported' });
  await t.api(Pod).status.replace({ ...pod, status: { ...pod.status, reason: 'Second' } });
  expect(t.stored('pod', 'reported').status).toMatchObject({ message: 'first', reason: 'Second' });
});

test('eviction heeds a disruption budget', async () => {
  await t.api(Pod).ensure({ metadata: { name: 'guarded', labels: { guarded: 'yes' } }, spec: podSpec() });
  t.setStatus('pod', 'guarded', { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] });
  const budget = {
    metadata: { name: 'guard' },
    spec: { minAvailable: 1, selector: { matchLabels: { guarded: 'yes' } } },
  };
  await t.api(PodDisruptionBudget).ensure(budget);
  await expect(t.api(Pod).evict({ name: 'guarded' })).rejects.toMatchObject({ code: 429 });
  await t.api(PodDisruptionBudget).remove(budget);
  await t.api(Pod).evict({ name: 'guarded' });
  expect(t.stored('pod', 'guarded')).toBeUndefined();
});

test("a service account's token logs in as that account", async () => {
  const { token } = await t.api(ServiceAccount).createToken({ name: 'default' }, { expirationSeconds: 600 });
  const review = await (await t.connect({ token })).api(SelfSubjectReview).create({});
  expect(review.status.userInfo.username).toBe(`system:serviceaccount:${t.namespace}:default`);
});
