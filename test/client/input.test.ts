import { ConfigMap } from '@perkind/config-map';
import { beforeAndAfter, ConfigError, NotFoundError, parseManifests, readManifests } from '@perkind/core';
import { Secret } from '@perkind/secret';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';

const t = useSharedCluster();
const actionsOf = ({ results }) => results.map(({ action }) => action);
const namesWith = (label) => t.kubectl(['get', 'configmaps,secrets', '-l', label, '-o', 'name']).trim().split('\n');

async function tracedCluster() {
  const cluster = await t.connect();
  const events = [];
  cluster.onRequest((event) => events.push(event));
  return { cluster, events, paths: () => events.map(({ path }) => path) };
}

test('discover takes the names that kubectl takes, and can do without the schema', async () => {
  const { cluster, paths } = await tracedCluster();
  const kind = await cluster.discover({ kind: 'cm', anyName: true, schema: false });
  expect([kind.kind, paths()]).toEqual(['ConfigMap', ['/api/v1']]);
  await expect(cluster.discover({ kind: 'cm' })).rejects.toThrow('does not serve cm');
  await expect(cluster.discover({ kind: 'Pod', schema: false, casing: 'snake' })).rejects.toThrow('needs the schema');
});

test.each([
  ['one descriptor', ConfigMap],
  ['a function', () => ConfigMap],
])('with %s as its kind, a set asks only for its objects', async (_, kind) => {
  const { cluster, paths } = await tracedCluster();
  const object = configMap(unique('known'));
  expect(actionsOf(await cluster.ensureAll([object], { kind }))).toEqual(['created']);
  expect(actionsOf(await cluster.removeAll([object], { kind }))).toEqual(['deleted']);
  expect(paths().filter((path) => !path.includes('/configmaps'))).toEqual([]);
});

test('an object may name its kind as kubectl does', async () => {
  const name = unique('short');
  await t.cluster.ensureAll([{ ...configMap(name, { a: 'b' }), kind: 'cm' }], { anyName: true });
  expect(t.stored('configmap', name).data).toEqual({ a: 'b' });
});

test('transform replaces objects, leaves them out, and warns', async () => {
  const set = unique('set');
  const { results } = await t.cluster.ensureAll([configMap('a'), configMap('b')], {
    transform(object, { kind, index, warn }) {
      warn(kind.plural);
      return index ? { ...object, metadata: { name: set, labels: { set } } } : undefined;
    },
  });
  expect(results).toMatchObject([
    { name: 'a', action: 'skipped', warnings: ['configmaps'] },
    { name: set, action: 'created', warnings: ['configmaps'] },
  ]);
  expect(namesWith(`set=${set}`)).toEqual([`configmap/${set}`]);
});

test('a transform that gives another kind stops the set before any write', async () => {
  const { cluster, events } = await tracedCluster();
  const transform = (object, { index }) => (index ? { ...object, kind: 'Secret' } : object);
  await expect(cluster.removeAll([configMap('a'), configMap('b')], { transform })).rejects.toThrow('the same kind');
  expect(events.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('removeAll removes what matches, and nothing for an empty name or selector', async () => {
  const set = unique('set');
  const labelled = (kind, name, tier) => ({ apiVersion: 'v1', kind, metadata: { name, labels: { set, tier } } });
  await t.cluster.ensureAll([
    labelled('ConfigMap', `${set}-a`, 'old'),
    labelled('ConfigMap', `${set}-b`, 'new'),
    labelled('Secret', `${set}-c`, 'old'),
  ]);
  const matching = { labelSelector: { set, tier: 'old' } };
  for (const [second, options, message] of [
    [{ kind: 'Secret', metadata: { name: '' } }, { matching }, 'metadata.name: is empty'],
    [{ kind: 'Secret', metadata: { namespace: '' } }, { matching }, 'metadata.namespace: is empty'],
    [{ kind: 'Secret' }, { matching, kind: ConfigMap }, 'must be ConfigMap'],
    [{ kind: 'Secret' }, { matching: {} }, 'empty selector'],
  ])
    await expect(t.cluster.removeAll([{ kind: 'ConfigMap' }, second], options)).rejects.toThrow(message);
  expect(namesWith(`set=${set}`)).toHaveLength(3);
  await t.cluster.removeAll([{ kind: 'ConfigMap' }, { kind: 'Secret' }], { matching });
  expect(namesWith(`set=${set}`)).toEqual([`configmap/${set}-b`]);
});

test("a result's sides hide a Secret's values, also once it is cloned", async () => {
  const api = t.cluster.api(Secret);
  const metadata = { name: unique('sides') };
  await api.ensure({ metadata, stringData: { key: 'first value' } });
  const result = await api.ensure({ metadata, stringData: { key: 'second value' } });
  const sides = beforeAndAfter(result);
  expect([sides.before.data, sides.after.data]).toEqual([{ key: '(hidden, before)' }, { key: '(hidden, after)' }]);
  expect(beforeAndAfter(structuredClone(result))).toEqual(sides);
  expect(beforeAndAfter(await api.ensure({ metadata, stringData: { key: 'second value' } }))).toBeUndefined();
});

test('a stream that is refused is reported, and a URL is not opened', async () => {
  const { cluster, events } = await tracedCluster();
  const path = `/api/v1/namespaces/${t.namespace}/pods/none/exec`;
  const error = await rejectionOf(cluster.openStream(`${path}?command=secret&stdout=true`, ['v5.channel.k8s.io']));
  expect([error instanceof NotFoundError, error.message.includes('secret')]).toEqual([true, false]);
  await expect(cluster.openStream(cluster.server, [])).rejects.toThrow(ConfigError);
  expect(events).toMatchObject([{ method: 'GET', path, status: 404 }]);
});

test('the description of a connection has no credential', async () => {
  const cluster = await t.connect({ proxyUrl: 'http://user:password@127.0.0.1:1' });
  expect(cluster.describeConnection()).toMatchObject({ proxy: 'http://127.0.0.1:1', verifiesCertificate: true });
  expect(JSON.stringify(cluster.describeConnection())).not.toContain(t.access.token);
});

test('manifests are read from text, and loosely if that is asked for', async () => {
  const list = '- metadata: { name: a }\n- metadata: { name: b }\n';
  const objects = [{ metadata: { name: 'a' } }, { metadata: { name: 'b' } }];
  expect(parseManifests(['kind: A\n---\nkind: B', { kind: 'C' }]).map(({ kind }) => kind)).toEqual(['A', 'B', 'C']);
  expect(() => parseManifests(list, { name: 'list.yaml' })).toThrow(/list\.yaml.*bare list/);
  expect(() => parseManifests('')).toThrow('holds no objects');
  expect(parseManifests(list, { loose: true })).toEqual(objects);
  expect(await readManifests(Readable.from([list]), { loose: true })).toEqual(objects);
  await expect(readManifests(Readable.from([list]), { name: 'piped' })).rejects.toThrow('piped');
});
