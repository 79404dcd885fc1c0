import { createHash } from 'node:crypto';
import { ConfigError, NotFoundError, SetError } from '@perkind/core';
import { app, listApps } from '@perkind/core/app';
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, crdOf, deployment } from '../../support/objects.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { actionsOf, claim, namespace, namesWith, newApp, PART_OF, secret, service } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

/** The server rewrites a value in each but the first. */
const rewritten = ({ own }) => [
  configMap(own('settings')),
  secret(own('login'), { password: 'made-up' }),
  claim(own('data')),
  service(own('web'), { ports: [{ port: 80, targetPort: 0 }] }),
  deployment(
    own('web'),
    { strategy: {} },
    {
      hostNetwork: false,
      containers: [
        {
          name: 'main',
          image: 'example.invalid/app:1',
          resources: { limits: { cpu: 0.5 } },
          env: [
            { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
            { name: 'EMPTY', value: '' },
          ],
        },
      ],
    },
  ),
];

test('it follows the ApplySet convention, so that kubectl leaves the set alone', async () => {
  const shop = newApp(t.cluster);
  const other = unique('other');
  const far = configMap('far', {}, { namespace: other });
  expect(await shop.deploy([deployment(shop.own('web')), far, namespace(other)])).toMatchObject({ revision: 1 });

  const parent = `perkind.${shop.name}`;
  const id = `applyset-${createHash('sha256').update(`${parent}.${t.namespace}.Secret.`).digest('base64url')}-v1`;
  expect(t.stored('secret', parent).metadata).toMatchObject({
    labels: { 'applyset.kubernetes.io/id': id },
    annotations: {
      'applyset.kubernetes.io/tooling': expect.stringMatching(/^perkind\/v\d/),
      'applyset.kubernetes.io/contains-group-kinds': 'ConfigMap,Deployment.apps,Namespace',
      'applyset.kubernetes.io/additional-namespaces': other,
    },
  });
  const stored = t.stored('deployment', shop.own('web'));
  expect([stored.metadata.labels[PART_OF], stored.spec.template.metadata.labels[PART_OF]]).toEqual([id, undefined]);
  expect(t.stored('lease', parent)).toBeUndefined();
});

describe('an unchanged deploy', () => {
  test('sends nothing but reads, in any order, and makes no revision', async () => {
    const shop = newApp(await proxy.connect());
    await shop.deploy(rewritten(shop));
    t.kubectl(['label', 'deployment', shop.own('web'), 'theirs=1']);
    proxy.reset();
    expect(await shop.deploy(rewritten(shop).toReversed())).toMatchObject({ changed: false, revision: 1 });
    expect(proxy.requests.filter((line) => !line.startsWith('GET'))).toEqual([]);
    expect(await shop.history()).toMatchObject([{ revision: 1, status: 'deployed', objects: 5 }]);
  });

  test.each([
    ['a changed value', (own) => ['patch', 'configmap', own('settings'), '-p', '{"data":{"key":"theirs"}}']],
    ['a rewritten value', (own) => ['set', 'resources', 'deployment', own('web'), '--limits=cpu=2']],
    ['a value under stringData', (own) => ['patch', 'secret', own('login'), '-p', '{"stringData":{"password":"x"}}']],
    ['a removed field', (own) => ['set', 'env', 'deployment', own('web'), 'POD-']],
    ['a removed label', (own) => ['label', 'configmap', own('settings'), `${PART_OF}-`]],
    ['a deleted object', (own) => ['delete', 'service', own('web')]],
  ])('finds and repairs %s, and is then quiet again', async (_, drift) => {
    const shop = newApp(await proxy.connect());
    await shop.deploy(rewritten(shop));
    t.kubectl(drift(shop.own));
    const isDrifted = (await shop.status()).objects.map(({ drifted }) => drifted);
    expect(isDrifted.filter(Boolean)).toHaveLength(1);

    const repair = await shop.deploy(rewritten(shop));
    expect([repair.revision, repair.results.map(({ changed }) => changed)]).toEqual([1, isDrifted]);
    proxy.reset();
    expect(await shop.deploy(rewritten(shop))).toMatchObject({ changed: false });
    expect([proxy.writes(), (await shop.status()).drifted]).toEqual([[], false]);
    expect(atob(t.stored('secret', shop.own('login')).data.password)).toBe('made-up');
  });
});

test('check predicts the deletions too, and writes nothing', async () => {
  const shop = newApp(await proxy.connect());
  const [a, b, c] = ['a', 'b', 'c'].map((name) => configMap(shop.own(name)));
  expect(await shop.deploy([a, b], { check: true })).toMatchObject({ changed: true, revision: 1 });
  expect(proxy.writes()).toEqual([]);
  await shop.deploy([a, b]);
  proxy.reset();
  const predicted = await shop.deploy([a, c], { check: true });
  expect([actionsOf(predicted), proxy.writes()]).toEqual([['unchanged', 'created', 'deleted'], []]);
  expect(actionsOf(await shop.remove({ check: true }))).toEqual(['deleted', 'deleted']);
  expect(proxy.writes()).toEqual([]);
  expect(actionsOf(await shop.deploy([a, c]))).toEqual(actionsOf(predicted));
});

test('snake_case is the same application', async () => {
  const shop = newApp(t.cluster);
  const inSnakeCase = (name) => ({
    api_version: 'v1',
    kind: 'ConfigMap',
    metadata: { name },
    binary_data: { a_b: 'eA==' },
  });
  await shop.deploy([inSnakeCase(shop.own('a')), inSnakeCase(shop.own('b'))], { casing: 'snake' });
  const { results } = await shop.deploy([inSnakeCase(shop.own('a'))], { casing: 'snake' });
  expect(results[1]).toMatchObject({ action: 'deleted', previous: { binary_data: { a_b: 'eA==' } } });
  const wire = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: shop.own('a') }, binaryData: { a_b: 'eA==' } };
  expect(await shop.deploy([wire])).toMatchObject({ changed: false, revision: 2 });
});

test('it brings its own namespace and CRD, and takes them along when asked', async () => {
  const [home, group] = [unique('home'), `${unique('g')}.example`];
  const shop = newApp(t.cluster, { namespace: home });
  const widget = { apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'w' }, spec: { size: 1 } };
  const objects = [widget, crdOf('Widget', group), namespace(home)];
  expect(actionsOf(await shop.deploy(objects, { check: true }))).toEqual(['created', 'created', 'created']);
  expect(actionsOf(await shop.deploy(objects))).toEqual(['created', 'created', 'created']);
  expect(t.stored(`widgets.${group}`, 'w', '-n', home).spec).toEqual({ size: 1 });
  expect(await shop.deploy(objects)).toMatchObject({ changed: false, revision: 1 });
  expect(await listApps(t.cluster, { allNamespaces: true })).toContainEqual({
    name: shop.name,
    namespace: home,
    revision: expect.objectContaining({ revision: 1, objects: 3 }),
  });

  expect(actionsOf(await shop.remove({ allowDataLoss: true, wait: true }))).toEqual(['deleted', 'deleted', 'deleted']);
  expect([t.stored('namespace', home), t.stored('crd', `widgets.${group}`)]).toEqual([undefined, undefined]);
  expect(await shop.remove()).toMatchObject({ changed: false, results: [] });
});

test('rights in one namespace are enough for everything', async () => {
  const verbs = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];
  const cluster = await t.userWho(verbs, ['configmaps', 'secrets', 'leases', 'deployments']);
  const shop = newApp(cluster);
  await shop.deploy([configMap(shop.own('a')), deployment(shop.own('web'))], { wait: true });
  expect(actionsOf(await shop.deploy([configMap(shop.own('a'))]))).toEqual(['unchanged', 'deleted']);
  expect(await shop.rollback()).toMatchObject({ changed: true, revision: 3 });
  expect(await shop.status()).toMatchObject({ drifted: false, revision: { restores: 1 } });
  expect((await listApps(cluster)).map(({ name }) => name)).toContain(shop.name);
  await shop.remove({ wait: true });
  expect(namesWith(t, 'configmaps,secrets,leases,deployments', shop.name)).toEqual([]);
});

test('status says why an object is not ready', async () => {
  const shop = newApp(t.cluster);
  expect(await rejectionOf(shop.status())).toBeInstanceOf(NotFoundError);
  await shop.deploy([configMap(shop.own('a')), deployment(shop.own('web'), { replicas: 1 })]);
  expect(await shop.status()).toMatchObject({
    ready: false,
    drifted: false,
    objects: [{ ready: true }, { kind: 'Deployment', ready: false, reason: expect.any(String) }],
  });
});

describe('refused before any write', () => {
  const unnamed = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { generateName: 'x-' } };
  test.each([
    ['no objects', () => [], /no object to deploy/],
    ['a generated name', () => [unnamed], /generateName/],
    ['its own record', ({ name }) => [secret(`perkind.${name}`, {})], /own records/],
    ['a kind that is not served', () => [configMap('fine'), { ...configMap('x'), kind: 'ConfigMpa' }], /ConfigMpa/],
  ])('%s', async (_, objects, message) => {
    const shop = newApp(await proxy.connect());
    await shop.deploy([configMap(shop.own('a'))]);
    proxy.reset();
    await expect(shop.deploy(objects(shop), { continueOnError: true })).rejects.toThrow(message);
    expect(proxy.writes()).toEqual([]);
  });

  test('a namespace that does not exist', async () => {
    const deploying = newApp(t.cluster, { namespace: unique('absent') }).deploy([configMap('a')]);
    await expect(deploying).rejects.toThrow(/does not exist; create it, or declare it/);
  });

  test("a Secret of the record's name that is somebody else's", async () => {
    const shop = newApp(t.cluster);
    t.kubectl(['create', 'secret', 'generic', `perkind.${shop.name}`]);
    await expect(shop.deploy([configMap('a')])).rejects.toThrow(/no record of perkind's/);
    await expect(shop.remove()).rejects.toThrow(/no record of perkind's/);
    expect(t.stored('secret', `perkind.${shop.name}`)).toBeDefined();
  });

  test('a bad name, or a misspelt option', async () => {
    for (const name of ['', undefined, 'Shop', 'a/../b', 'a.v1.1'])
      expect(() => app(t.cluster, { name })).toThrow(ConfigError);
    expect(() => app(t.cluster, { name: 'a', namespace: '' })).toThrow(ConfigError);
    await expect(newApp(t.cluster).deploy([configMap('a')], { dryRun: true })).rejects.toThrow(/dryRun/);
    await expect(newApp(t.cluster).remove({ chek: true })).rejects.toThrow(/chek/);
  });
});

test('a failure gives the results so far', async () => {
  const shop = newApp(t.cluster);
  const error = await rejectionOf(
    shop.deploy([configMap(shop.own('a')), deployment(shop.own('web'), { replicas: -1 })]),
  );
  expect(error).toBeInstanceOf(SetError);
  expect([actionsOf(error), await shop.history()]).toMatchObject([['created', 'failed'], [{ status: 'failed' }]]);
});
