import { ConfigMap } from '@perkind/config-map';
import { ConfigError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment } from '../support/objects.ts';
import { perkind } from '../support/processes.ts';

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

test.each([
  ['creates, as Helm 3 does', ['create']],
  ['applies, as Helm 4 does', ['apply', '--server-side']],
])('adopt takes over from a manager that %s, and from no other', async (_, verb) => {
  const name = unique('adopted');
  const containers = (...names) => [
    { name: 'main', image: 'example.invalid/app:1', env: names.map((each) => ({ name: each })) },
  ];
  const running = (...names) => deployment(name, {}, { containers: containers(...names) });
  const environment = () => t.stored('deployment', name).spec.template.spec.containers[0].env.map((each) => each.name);
  t.kubectl([...verb, '--field-manager=helm', '-f', '-'], running('A', 'B', 'C'));
  t.kubectl(['set', 'env', `deployment/${name}`, 'THEIRS=1']);
  const api = t.api(Deployment);
  expect((await api.ensure(running('A', 'B'))).changed).toBe(false);

  const options = { adopt: ['helm'], conflicts: 'fail' };
  const predicted = await api.ensure(running('A', 'B'), { ...options, check: true });
  expect(await api.ensure(running('A', 'B'), options)).toMatchObject({
    changed: true,
    diff: predicted.diff,
    warnings: [],
  });
  expect(environment()).toEqual(['A', 'B', 'THEIRS']);
  expect(managersIn('deployment', name)).not.toContain('helm');
  await api.ensure(running('A'));
  expect(environment()).toEqual(['A', 'THEIRS']);
});

test('--adopt of the same content changes nothing but the owner', async () => {
  t.kubectl(['create', '--field-manager=helm', '-f', '-'], deployment('same'));
  const args = [
    'apply',
    '-f',
    '-',
    '--adopt=helm',
    '--adopt=other',
    '-n',
    t.namespace,
    '--kubeconfig',
    t.access.kubeconfig,
  ];
  expect(await perkind(args, { input: deployment('same') })).toMatchObject({
    stdout: 'deployment.apps/same unchanged\n',
  });
  expect(t.stored('deployment', 'same').metadata.generation).toBe(1);
  expect(managersIn('deployment', 'same')).not.toContain('helm');
});

test.each([{ adopt: 'helm' }, { adopt: [''] }, { adopt: ['helm'], strategy: 'patch' }])(
  '%j is refused',
  async (options) => {
    await expect(t.api(ConfigMap).ensure(configMap('refused'), options)).rejects.toThrow(ConfigError);
  },
);
