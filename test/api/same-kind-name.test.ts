import { runTask, unifiedDiff } from '@perkind/core';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../support/cluster.ts';
import { configMap, crdOf } from '../support/objects.ts';

// Its own server, since these CRDs would make kind names ambiguous for other tests.
const t = useOwnCluster({ controllers: false });
const newGroup = () => `${unique('same')}.example.com`;
const service = (name) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: 80 }] } });

test.each(['wire', 'snake'])('in %s casing, a v1 Service is the core one beside a CRD of that name', async (casing) => {
  const group = newGroup();
  const custom = { apiVersion: `${group}/v1`, kind: 'Service', metadata: { name: casing }, spec: { own: true } };
  const { apiVersion, ...core } = service(casing);
  const objects = [
    crdOf('Service', group),
    { ...core, [casing === 'wire' ? 'apiVersion' : 'api_version']: 'v1' },
    custom,
  ];
  await t.cluster.ensureAll(objects, { casing });
  expect(t.stored('services.v1.', casing).spec.ports).toMatchObject([{ port: 80 }]);
  expect(t.stored(`services.${group}`, casing).spec).toEqual({ own: true });
  await t.cluster.removeAll(objects, { casing });
  expect(t.stored('services.v1.', casing)).toBeUndefined();
});

test("a preview hides a core Secret's values beside a CRD of that name", async () => {
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, stringData: { password: 'hunter2' } };
  const { results } = await t.cluster.ensureAll([crdOf('Secret', newGroup()), secret], { check: true });
  expect(await unifiedDiff(results[1])).toContain('password: (hidden)');
});

test('so it is in a task', async () => {
  await runTask({ definition: [crdOf('Service', newGroup()), service('task')] }, { cluster: t.cluster });
  expect(t.stored('services.v1.', 'task').spec.ports).toMatchObject([{ port: 80 }]);
});

test.each([
  ['no apiVersion, and a core kind', 'Endpoints', undefined, 1],
  ['no group, and a built-in kind', 'Deployment', 'v1', 1],
  ['no group, and two CRDs', 'Twin', 'v1', 2],
  ['no apiVersion, and two CRDs', 'Twin', undefined, 2],
])('%s of the same name: refused before the first write', async (_, kind, apiVersion, count) => {
  const crds = Array.from({ length: count }, () => crdOf(kind, newGroup()));
  const objects = [...crds, configMap('untouched'), { apiVersion, kind, metadata: { name: 'which' } }];
  for (const call of [t.cluster.ensureAll, t.cluster.removeAll])
    expect((await rejectionOf(call(objects))).message).toMatch(`apiVersion: must be given in full, as one of`);
  expect([t.stored('configmap', 'untouched'), t.stored('crd', crds[0].metadata.name)]).toEqual([undefined, undefined]);
});

test('two CRDs of one group may not both claim a kind', async () => {
  const group = newGroup();
  const crds = ['mice', 'mouses'].map((plural) => crdOf('Mouse', group, undefined, { plural }));
  const mouse = { apiVersion: `${group}/v1`, kind: 'Mouse', metadata: { name: 'which' } };
  await expect(t.cluster.ensureAll([...crds, mouse])).rejects.toThrow(`defined by both mice.${group} and mouses.`);
});

test('a kind that only the set has still needs no group', async () => {
  const group = newGroup();
  await t.cluster.ensureAll([crdOf('Loner', group), { apiVersion: 'v1', kind: 'Loner', metadata: { name: 'one' } }]);
  expect(t.stored(`loners.${group}`, 'one').apiVersion).toBe(`${group}/v1`);
});

test('an object of a custom kind called CustomResourceDefinition defines nothing', async () => {
  const group = newGroup();
  t.install(crdOf('CustomResourceDefinition', group, undefined, { plural: 'lookalikes' }), crdOf('Gadget', group));
  const lookalike = { ...crdOf('Gadget', group, undefined, { plural: 'others' }), apiVersion: `${group}/v1` };
  await t.cluster.ensureAll([lookalike, { apiVersion: `${group}/v1`, kind: 'Gadget', metadata: { name: 'real' } }]);
  expect(t.stored(`gadgets.${group}`, 'real').kind).toBe('Gadget');
});
