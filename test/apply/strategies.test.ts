import { ConfigMap } from '@perkind/config-map';
import { ConflictError, ValidationError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';
import { beforeAll, describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment } from '../support/objects.ts';

const t = useSharedCluster();
const running = (name, container) =>
  deployment(name, {}, { containers: [{ name: container, image: 'example.invalid/app:1' }] });
const containersOf = (name) =>
  t.stored('deployment', name).spec.template.spec.containers.map((container) => container.name);

test.each([
  ['apply', ['other']],
  ['client-apply', ['other']],
  ['replace', ['other']],
  ['patch', ['main', 'other']],
])('after a container is renamed, %s leaves %j', async (strategy, expected) => {
  const name = unique('renamed');
  for (const container of ['main', 'other']) await t.api(Deployment).ensure(running(name, container), { strategy });
  expect(containersOf(name).sort()).toEqual(expected);
});

test.each(['apply', 'client-apply', 'patch', 'replace'])('%s keeps one port on both TCP and UDP', async (strategy) => {
  const metadata = { name: unique('ports') };
  const ports = [
    { name: 't', port: 7000, protocol: 'TCP' },
    { name: 'u', port: 7000, protocol: 'UDP' },
  ];
  const ensure = (count) => t.api(Service).ensure({ metadata, spec: { ports: ports.slice(0, count) } }, { strategy });
  expect([await ensure(1), await ensure(2), await ensure(2)].map(({ action }) => action)).toEqual([
    'created',
    'updated',
    'unchanged',
  ]);
  expect(t.stored('service', metadata.name).spec.ports).toMatchObject(ports);
});

describe.each(['apply', 'client-apply'])('%s', (strategy) => {
  test('removes what kubectl apply set, as check predicts, and keeps what others added', async () => {
    const name = unique('adopted');
    t.kubectl(['apply', '-f', '-'], configMap(name, { kept: '1', dropped: '2' }));
    t.kubectl(['label', 'configmap', name, 'theirs=yes']);
    for (const check of [true, false]) {
      const { diff } = await t.api(ConfigMap).ensure(configMap(name, { kept: '1' }), { strategy, check });
      expect(diff).toEqual([{ path: 'data.dropped', before: '2' }]);
    }
    const { data, metadata } = t.stored('configmap', name);
    expect([data, metadata.labels]).toEqual([{ kept: '1' }, { theirs: 'yes' }]);
  });

  test('removes a key that is dropped from stringData', async () => {
    const metadata = { name: unique('folded') };
    for (const stringData of [{ a: 'x', b: 'y' }, { a: 'x' }])
      await t.api(Secret).ensure({ metadata, stringData }, { strategy });
    expect(t.stored('secret', metadata.name).data).toEqual({ a: 'eA==' });
  });

  test("keeps a Service's clusterIP and nodePort", async () => {
    const metadata = { name: unique('allocated') };
    const ensure = (targetPort) =>
      t.api(Service).ensure({ metadata, spec: { type: 'NodePort', ports: [{ port: 80, targetPort }] } }, { strategy });
    const { spec } = (await ensure(8080)).object;
    await ensure(9090);
    expect(t.stored('service', metadata.name).spec).toEqual({
      ...spec,
      ports: [{ ...spec.ports[0], targetPort: 9090 }],
    });
  });
});

test('kubectl apply can follow client-apply', async () => {
  await t.api(ConfigMap).ensure(configMap('handed-over', { a: '1', b: '2' }), { strategy: 'client-apply' });
  t.kubectl(['apply', '-f', '-'], configMap('handed-over', { a: '1' }));
  expect(t.stored('configmap', 'handed-over').data).toEqual({ a: '1' });
});

test("another manager's field is refused on request, and else taken with a warning", async () => {
  t.kubectl(['apply', '--server-side', '--field-manager=helm', '-f', '-'], configMap('owned', { key: 'theirs' }));
  await expect(t.api(ConfigMap).ensure(configMap('owned'), { conflicts: 'fail' })).rejects.toThrow(ConflictError);
  expect(t.stored('configmap', 'owned').data.key).toBe('theirs');
  expect((await t.api(ConfigMap).ensure(configMap('owned'))).warnings).toEqual([
    expect.stringContaining('data.key from "helm"'),
  ]);
  expect(t.stored('configmap', 'owned').data.key).toBe('value');
});

test('a value of the wrong type is named in plain words', async () => {
  await expect(t.api(ConfigMap).ensure(configMap('typed', { port: 80 }))).rejects.toThrow(
    'typed: data.port: must be of type string, not number; put it in quotes',
  );
});

test('client-apply clears a default that a new alternative excludes', async () => {
  await t.api(Deployment).ensure(deployment('cleared'));
  const ensure = (strategy) =>
    t.api(Deployment).ensure(deployment('cleared', { strategy: { type: 'Recreate' } }), { strategy });
  expect([(await ensure('client-apply')).action, (await ensure('apply')).action]).toEqual(['updated', 'unchanged']);
  expect(t.stored('deployment', 'cleared').spec.strategy).toEqual({ type: 'Recreate' });
});

test('the validate option fails before the write, or only warns', async () => {
  const invalid = deployment('invalid', { replicas: 'two', strategy: { type: 'Recreat' } });
  await expect(t.api(Deployment).ensure(invalid, { validate: true })).rejects.toThrow(ValidationError);
  const newer = { ...ConfigMap, schema: structuredClone(ConfigMap.schema) };
  delete newer.schema.definitions[newer.schema.root].properties.immutable;
  const { warnings } = await t
    .api(newer)
    .ensure({ ...configMap('ahead'), immutable: true }, { validate: { onProblem: 'warn' } });
  expect(warnings).toEqual([expect.stringContaining('immutable: unknown field')]);
  expect(t.stored('configmap', 'ahead').immutable).toBe(true);
});

describe('a custom resource', () => {
  const group = `${unique('strategies')}.example.com`;
  let bags;
  beforeAll(async () => {
    t.install(crdOf('Bag', group));
    bags = t.api(await t.cluster.discover({ kind: 'Bag', apiVersion: `${group}/v1` }));
  });

  test.each(['apply', 'client-apply', 'patch', 'replace'])('is updated by %s', async (strategy) => {
    const ensure = (size) => bags.ensure({ metadata: { name: strategy, labels: {} }, spec: { size } }, { strategy });
    expect([await ensure(1), await ensure(2), await ensure(2)].map(({ changed }) => changed)).toEqual([
      true,
      true,
      false,
    ]);
    expect(t.stored(`bags.${group}`, strategy).spec).toEqual({ size: 2 });
  });

  test('keeps an integer past 2^53', async () => {
    const bag = { metadata: { name: 'int64' }, spec: { big: 9007199254740993n } };
    expect((await bags.ensure(bag)).object.spec.big).toBe(9007199254740993n);
    expect(t.kubectl(['get', `bags.${group}`, 'int64', '-o', 'jsonpath={.spec.big}'])).toBe('9007199254740993');
    expect((await bags.ensure({ ...bag, spec: { big: 9007199254740992n } })).changed).toBe(true);
  });
});
