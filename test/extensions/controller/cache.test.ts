import { ConfigMap } from '@perkind/config-map';
import { ConfigMap as SnakeConfigMap } from '@perkind/config-map/snake';
import { ConfigError, ForbiddenError, KindNotServedError } from '@perkind/core';
import { cache } from '@perkind/core/controller';
import { Namespace } from '@perkind/namespace';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);

const OURS = { labelSelector: 'team in (a, b),!hidden' };
const ofTeam = (name, team, more = {}) => configMap(name, { key: name }, { labels: { team }, ...more });
const namesIn = (objects) => objects.map(({ metadata }) => metadata.name).sort();
const watches = () => proxy.requests.filter((line) => line.includes('watch=true'));

test('it is complete when it resolves, follows changes, and keeps its indexes', async () => {
  w.put(ofTeam('one', 'a'), ofTeam('two', 'b'), ofTeam('other', 'c'));
  await using maps = await cache(t.cluster, ConfigMap, {
    ...OURS,
    indexes: { team: ({ metadata }) => metadata.labels.team },
  });
  expect([maps.size, namesIn(maps.values()), maps.get({ name: 'other' })]).toEqual([2, ['one', 'two'], undefined]);
  expect(maps.get({ name: 'one' })).toEqual(t.stored('configmap', 'one'));

  w.put(ofTeam('two', 'a'), ofTeam('three', 'a'));
  t.kubectl(['delete', 'configmap', 'one']);
  await expect.poll(() => namesIn(maps.byIndex('team', 'a'))).toEqual(['three', 'two']);
  expect([maps.size, maps.byIndex('team', 'b')]).toEqual([2, []]);
  expect(() => maps.byIndex('taem', 'a')).toThrow(/did you mean "team"/);
});

test('no caller can corrupt it', async () => {
  w.put(ofTeam('one', 'a'));
  await using maps = await cache(t.cluster, ConfigMap, {
    ...OURS,
    indexes: { bad: (object) => void delete object.data },
  });
  maps.get({ name: 'one' }).data.key = 'edited';
  maps.values()[0].metadata.labels.team = 'edited';
  expect(maps.get({ name: 'one' })).toEqual(t.stored('configmap', 'one'));
});

test('one namespace, several, or all', async () => {
  const [team, other, third] = [unique('team'), unique('other'), unique('third')];
  for (const namespace of [other, third]) t.kubectl(['create', 'namespace', namespace]);
  for (const namespace of [t.namespace, other, third])
    t.kubectl(['create', '-n', namespace, '-f', '-'], ofTeam('one', team));
  const labelSelector = { team };
  await using own = await cache(t.cluster, ConfigMap, { labelSelector });
  await using elsewhere = await cache(t.cluster, ConfigMap, { labelSelector, namespace: other });
  await using some = await cache(t.cluster, ConfigMap, { labelSelector, namespaces: [t.namespace, other, other] });
  await using all = await cache(t.cluster, ConfigMap, { labelSelector, allNamespaces: true });
  await using namespaces = await cache(t.cluster, Namespace);
  expect([own.size, some.size, all.size, some.get({ name: 'one', namespace: third })]).toEqual([1, 2, 3, undefined]);
  expect([elsewhere, all].map((each) => each.get({ name: 'one' }).metadata.namespace)).toEqual([other, t.namespace]);
  expect(namespaces.get({ name: third }).status.phase).toBe('Active');
  for (const bad of [
    { namespaces: [] },
    { namespaces: [''] },
    { namespaces: ['a'], allNamespaces: true },
    { lableSelector: 'a' },
  ])
    expect(await rejectionOf(cache(t.cluster, ConfigMap, bad))).toBeInstanceOf(ConfigError);
});

test('metadata only, or what a transform makes, in either casing', async () => {
  w.put({ ...ofTeam('one', 'a'), binaryData: { someKey: 'eA==' } }, ofTeam('skipped', 'a'), ofTeam('bad', 'a'));
  await using metadata = await cache(t.cluster, ConfigMap, { ...OURS, metadataOnly: true });
  expect(Object.keys(metadata.get({ name: 'one' }))).toEqual(['apiVersion', 'kind', 'metadata']);
  const logs = [];
  await using keys = await cache(t.cluster, SnakeConfigMap, {
    ...OURS,
    log: (entry) => logs.push(entry),
    transform: ({ metadata, binary_data }) => (metadata.name === 'skipped' ? undefined : Object.keys(binary_data)),
  });
  expect([keys.values(), logs]).toMatchObject([[['someKey']], [{ level: 'error', object: { name: 'bad' } }]]);
});

test('its users share one watch, in both casings, which ends with the last', async () => {
  const cluster = await proxy.connect();
  const [wire, snake] = await Promise.all([cache(cluster, ConfigMap, OURS), cache(cluster, SnakeConfigMap, OURS)]);
  await wire.close();
  w.put(ofTeam('one', 'a'));
  await expect.poll(() => snake.get({ name: 'one' })?.api_version).toBe('v1');
  expect([proxy.requests.length, watches().length]).toEqual([2, 1]);
  await snake.close();
  await expect.poll(() => proxy.sockets.size).toBe(0);
});

test("it shows the connection's own writes before the watch does", async () => {
  const [cluster, lag] = [await proxy.connect(), lagWatches(proxy)];
  w.put(ofTeam('old', 'a'), ofTeam('leaving', 'a'));
  await using maps = await cache(cluster, ConfigMap, {
    ...OURS,
    indexes: { team: ({ metadata }) => metadata.labels.team },
  });
  lag.pause();
  const api = cluster.api(ConfigMap);
  for (const object of [ofTeam('new', 'a'), ofTeam('brief', 'a'), ofTeam('new', 'b'), ofTeam('leaving', 'c')])
    await api.ensure(object);
  await api.ensure(ofTeam('dry', 'a'), { check: true });
  for (const name of ['old', 'brief']) await api.remove({ name });
  const view = () => [namesIn(maps.values()), maps.byIndex('team', 'a'), namesIn(maps.byIndex('team', 'b'))];
  expect(view()).toEqual([['new'], [], ['new']]);

  // It never steps back while the watch catches up.
  w.put(ofTeam('last', 'b'));
  lag.resume();
  while (!maps.get({ name: 'last' })) {
    expect(view()).toEqual([['new'], [], ['new']]);
    await new Promise(setImmediate);
  }
  t.kubectl(['delete', 'configmap', 'new']);
  await expect.poll(() => namesIn(maps.values())).toEqual(['last']);
});

test('what we delete stays gone, also if the watch had yet to tell that it was created', async () => {
  const [cluster, lag] = [await proxy.connect(), lagWatches(proxy)];
  w.put(ofTeam('replaced', 'a'), ofTeam('held', 'a'));
  const seen = [];
  const indexes = { seen: ({ metadata }) => void seen.push(metadata.name) };
  await using maps = await cache(cluster, ConfigMap, { ...OURS, indexes });
  lag.pause();
  t.kubectl(['delete', 'configmap', 'replaced', 'held']);
  w.put(ofTeam('replaced', 'a'), ofTeam('new', 'a'), ofTeam('held', 'a', { finalizers: ['example.com/hold'] }));
  t.kubectl(['delete', 'configmap', 'held', '--wait=false']);
  const api = cluster.api(ConfigMap);
  for (const name of ['replaced', 'new']) await api.remove({ name });
  await api.patch({ name: 'held' }, { metadata: { finalizers: null } });
  expect(maps.values()).toEqual([]);

  seen.length = 0;
  w.put(ofTeam('replaced', 'b'));
  lag.resume();
  await expect.poll(() => maps.get({ name: 'replaced' })?.metadata.labels.team).toBe('b');
  expect(seen).toEqual(['replaced']);
});

test('a relist finds the deletions that it missed, of what only we had seen too', async () => {
  const [cluster, lag] = [await proxy.connect(), lagWatches(proxy, /watch=true.*/)];
  w.put(ofTeam('gone', 'a'), ofTeam('stays', 'a'));
  await using maps = await cache(cluster, ConfigMap, { ...OURS, log() {} });
  await expect.poll(() => watches().length).toBe(1);
  lag.pause();
  await cluster.api(ConfigMap).ensure(ofTeam('ours', 'a'));
  t.kubectl(['delete', 'configmap', 'gone', 'ours']);
  proxy.reset();
  proxy.on(/watch=true/, answerWith(410, { ...statusOf(410, 'too old resource version'), reason: 'Expired' }));
  proxy.cut();
  await expect.poll(() => namesIn(maps.values())).toEqual(['stays']);
});

test('a refusal is thrown at once, and a missing kind after the timeout', async () => {
  const refused = await rejectionOf(cache(await t.userWho(['get'], ['configmaps']), ConfigMap));
  expect([refused, refused.message]).toEqual([
    expect.any(ForbiddenError),
    expect.stringContaining('cannot list resource "configmaps"'),
  ]);
  const missing = { ...w.Widget, group: 'absent.example' };
  expect(await rejectionOf(cache(t.cluster, missing, { timeout: 2000, log() {} }))).toBeInstanceOf(KindNotServedError);
});
