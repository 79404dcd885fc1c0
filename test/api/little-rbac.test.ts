import { ConfigMap } from '@perkind/config-map';
import { ForbiddenError } from '@perkind/core';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';

const t = useSharedCluster();

test('with no get, changed is still truthful', async () => {
  const api = (await t.userWho(['create', 'patch', 'delete'], ['configmaps'])).api(ConfigMap);
  const actions = [];
  for (const key of ['one', 'one', 'two']) actions.push((await api.ensure(configMap('unseen', { key }))).action);
  for (let run = 0; run < 2; run++) actions.push((await api.remove({ name: 'unseen' })).action);
  expect(actions).toEqual(['created', 'unchanged', 'updated', 'deleted', 'unchanged']);
});

test('with no list or watch, sets and waits still work', async () => {
  const cluster = await t.userWho(['get', 'create', 'patch'], ['configmaps']);
  const objects = Array.from({ length: 6 }, (_, index) => configMap(`set-${index}`));
  expect([(await cluster.ensureAll(objects)).changed, (await cluster.ensureAll(objects)).changed]).toEqual([
    true,
    false,
  ]);
  const waiting = cluster.api(ConfigMap).waitFor({ name: 'polled' });
  setTimeout(() => t.kubectl(['create', 'configmap', 'polled']), 300);
  expect((await waiting).metadata.name).toBe('polled');
});

test('forbidden is never taken for absent', async () => {
  const api = (await t.userWho(['get'], ['services'])).api(ConfigMap);
  for (const call of [api.find, api.remove]) await expect(call({ name: 'x' })).rejects.toThrow(ForbiddenError);
  await expect(api.ensure(configMap('x'))).rejects.toThrow(ForbiddenError);
});
