import { ConfigMap } from '@perkind/config-map';
import { ConfigError } from '@perkind/core';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';

const t = useSharedCluster();
const managersIn = (...what) =>
  [...new Set(t.stored(...what).metadata.managedFields.map(({ manager }) => manager))].sort();

test('a fieldManager holds for one call, and its fields outlive the applies of another', async () => {
  const api = t.api(ConfigMap);
  await api.ensure(configMap('parts', { a: '1' }), { fieldManager: 'ensure' });
  await t.cluster.ensureAll([configMap('parts', { b: '1' })], { fieldManager: 'set' });
  await api.patch({ name: 'parts' }, { data: { c: '1' } }, { fieldManager: 'patch' });
  await api.update({ name: 'parts' }, (old) => ({ ...old, data: { ...old.data, d: '1' } }), { fieldManager: 'update' });
  await api.ensure(configMap('parts', { e: '1' }));
  expect(Object.keys(t.stored('configmap', 'parts').data)).toEqual(['a', 'b', 'c', 'd', 'e']);
  expect(managersIn('configmap', 'parts')).toEqual(['ensure', 'patch', 'perkind', 'set', 'update']);
  await expect(api.ensure(configMap('parts'), { fieldManager: '' })).rejects.toThrow(ConfigError);
});
