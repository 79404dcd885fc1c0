import { ConfigMap } from '@perkind/config-map/snake';
import { ExpiredError } from '@perkind/core';
import { beforeAll, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';
import { resetBefore, stall } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

// With no cache and quick compaction, the server itself expires old versions.
const t = useOwnCluster({
  controllers: false,
  apiServerFlags: ['--watch-cache=false', '--etcd-compaction-interval=1s'],
});
const proxy = useProxy(t);
const namesOf = async (objects) => (await Array.fromAsync(objects)).map(({ metadata }) => metadata.name);
const put = (name, group, key = 'value') => t.api(ConfigMap).ensure(configMap(name, { key }, { labels: { group } }));

function watching(cluster, group, options = {}) {
  const events = cluster.api(ConfigMap).watch({ labelSelector: { group }, ...options });
  const next = async () => {
    const { type, object } = (await events.next()).value;
    return `${type} ${object.metadata.name} ${object.data.key}`;
  };
  return { next, [Symbol.asyncDispose]: () => events.return() };
}

/** Resolves once everything written so far is too old to watch from. */
async function compaction() {
  const { resource_version: version } = (await put('marker', 'marker', `${Date.now()}`)).object.metadata;
  await put('marker', 'marker', 'later');
  const path = `/api/v1/configmaps?resourceVersion=${version}&resourceVersionMatch=Exact&limit=1`;
  await expect.poll(() => t.tryKubectl(['get', '--raw', path]).stderr).toContain('too old');
}

const PAGED = ['p0', 'p1', 'p2', 'p3', 'p4'];
beforeAll(() => Promise.all(PAGED.map((name) => put(name, 'paged'))));

test('list reads page by page, and only as far as the caller goes', async () => {
  const api = (await proxy.connect()).api(ConfigMap);
  for await (const item of api.list({ labelSelector: 'group=paged', pageSize: 1 })) {
    expect(item).toMatchObject({ api_version: 'v1', kind: 'ConfigMap' });
    break;
  }
  expect(proxy.requests.length).toBeLessThanOrEqual(2);
  expect(await namesOf(api.list({ labelSelector: 'group=paged', pageSize: 2 }))).toEqual(PAGED);
});

test('list takes field selectors and all namespaces', async () => {
  t.kubectl(['create', 'configmap', 'p1', '-n', 'default']);
  expect(
    await namesOf(t.api(ConfigMap).list({ allNamespaces: true, fieldSelector: { 'metadata.name': 'p1' } })),
  ).toEqual(['p1', 'p1']);
});

test('an expired list is an error, or goes on with a warning', async () => {
  const warnings = [];
  const api = (await t.connect({ onWarning: (warning) => warnings.push(warning) })).api(ConfigMap);
  const [failing, going] = ['fail', 'continue'].map((onExpired) =>
    api.list({ labelSelector: 'group=paged', pageSize: 1, onExpired }),
  );
  await Promise.all([failing.next(), going.next()]);
  await compaction();
  await expect(namesOf(failing)).rejects.toThrow(ExpiredError);
  expect(await namesOf(going)).toEqual(PAGED.slice(1));
  expect(warnings).toEqual([expect.stringContaining('expired')]);
});

test('a watch reports what exists, then each change, and closes its connection on break', async () => {
  await put('a', 'plain');
  const cluster = await proxy.connect();
  const before = new Set(proxy.sockets);
  {
    await using watch = watching(cluster, 'plain');
    expect(await watch.next()).toBe('ADDED a value');
    await put('a', 'plain', 'new');
    await t.api(ConfigMap).remove({ name: 'a' });
    expect([await watch.next(), await watch.next()]).toEqual(['MODIFIED a new', 'DELETED a new']);
  }
  expect(proxy.requests.at(-1)).toContain('allowWatchBookmarks=true');
  await expect.poll(() => [...proxy.sockets].filter((socket) => !before.has(socket)).length).toBe(0);
});

test('after 410 it lists again, and reports what was deleted meanwhile', async () => {
  for (const name of ['goes', 'stays']) await put(name, 'gap');
  await using watch = watching(t.cluster, 'gap');
  expect([await watch.next(), await watch.next()]).toEqual(['ADDED goes value', 'ADDED stays value']);
  await t.api(ConfigMap).remove({ name: 'goes' });
  await put('new', 'gap');
  await compaction();
  expect([await watch.next(), await watch.next()]).toEqual(['ADDED new value', 'DELETED goes value']);
});

test("a caller's edits of what it was given do not change what is reported after a 410", async () => {
  for (const name of ['edited-goes', 'edited-stays']) await put(name, 'edited');
  const events = t.api(await t.cluster.discover({ kind: 'ConfigMap' })).watch({ labelSelector: 'group=edited' });
  for (let count = 0; count < 2; count++) Object.assign((await events.next()).value.object, { metadata: {}, data: {} });
  await t.api(ConfigMap).remove({ name: 'edited-goes' });
  await compaction();
  expect((await events.next()).value).toMatchObject({
    type: 'DELETED',
    object: { metadata: { name: 'edited-goes' }, data: { key: 'value' } },
  });
  await events.return();
});

test.each([
  ['dropped connections', resetBefore, 2],
  ['a silent stall', stall, 1],
])('it resumes after %s', async (_, fault, times) => {
  const group = `fault-${times}`;
  const retries = [];
  await put(group, group);
  proxy.on(/watch=true/, fault, times);
  await using watch = watching(await proxy.connect(), group, {
    stallTimeout: 1500,
    onRetry: (error) => retries.push(error),
  });
  await watch.next();
  await put(group, group, 'final');
  expect(await watch.next()).toBe(`MODIFIED ${group} final`);
  expect(retries.length).toBeGreaterThanOrEqual(times);
});

test('it goes on across a restart of the server', async () => {
  await put('survivor', 'restart');
  await using watch = watching(t.cluster, 'restart');
  await watch.next();
  const next = watch.next();
  await t.access.restartApiServer();
  await put('survivor', 'restart', 'after');
  expect(await next).toBe('MODIFIED survivor after');
});

test('closing the cluster ends a watch', async () => {
  const cluster = await proxy.connect();
  const events = Array.fromAsync(cluster.api(ConfigMap).watch({ labelSelector: 'group=none' }));
  await expect.poll(() => proxy.requests.at(-1)).toContain('watch=true');
  await cluster.close();
  expect(await events).toEqual([]);
});

test('onSynced comes once, after the first list has been taken, even if that is empty', async () => {
  for (const name of ['sync-a', 'sync-b'])
    await t.api(ConfigMap).ensure(configMap(name, {}, { labels: { sync: 'full' } }));
  for (const [sync, listed] of [
    ['full', ['sync-a', 'sync-b']],
    ['empty', []],
  ]) {
    const seen = [];
    const later = configMap(`later-${sync}`, {}, { labels: { sync } });
    const onSynced = () => (seen.push('synced'), t.kubectl(['create', '-f', '-'], later));
    for await (const { object } of t.api(ConfigMap).watch({ labelSelector: { sync }, onSynced })) {
      seen.push(object.metadata.name);
      if (object.metadata.name.startsWith('later')) break;
    }
    expect(seen).toEqual([...listed, 'synced', `later-${sync}`]);
  }
});

test('get, list and watch can ask for metadata only, which can be removed but not written', async () => {
  const labels = { partial: 'yes' };
  t.kubectl(['create', '-f', '-'], configMap('partial', { key: 'not-to-be-sent' }, { labels }));
  let sent = '';
  proxy.on(
    /partial/,
    async ({ response, forward }) => (await forward()).on('data', (chunk) => (sent += chunk)).pipe(response),
    Infinity,
  );
  const [api, options] = [(await proxy.connect()).api(ConfigMap), { labelSelector: labels, metadataOnly: true }];
  const found = [
    await api.get({ name: 'partial' }, { metadataOnly: true }),
    ...(await Array.fromAsync(api.list(options))),
  ];
  const onSynced = () => t.kubectl(['annotate', 'configmap', 'partial', 'a=b']);
  for await (const { type, object } of api.watch({ ...options, onSynced }))
    if (found.push(object) && type === 'MODIFIED') break;

  const metadata = expect.objectContaining({ name: 'partial', resource_version: expect.any(String) });
  expect(found).toEqual(Array(4).fill({ api_version: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata', metadata }));
  expect([sent.includes('MODIFIED'), sent.includes('not-to-be-sent')]).toEqual([true, false]);
  await expect(api.ensure(found[3])).rejects.toThrow('is not ConfigMap');
  expect((await api.remove(found[3], { ifUnchanged: true })).action).toBe('deleted');
});
