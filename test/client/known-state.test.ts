import { ConfigMap } from '@perkind/config-map';
import { ConfigError, NotFoundError, ValidationError } from '@perkind/core';
import { Deployment } from '@perkind/deployment/snake';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment } from '../support/objects.ts';

const t = useSharedCluster();

/** `sent()` gives the methods of the requests since it was last called. */
async function counted(kind, options) {
  const cluster = await t.connect(options);
  const methods = [];
  cluster.onRequest(({ method }) => methods.push(method));
  return { cluster, api: cluster.api(kind), sent: () => methods.splice(0) };
}

test('ensure begins from the state that it is given, and reads only if that is out of date', async () => {
  const { api, sent } = await counted(ConfigMap);
  const name = unique('live');
  const { object: first } = await api.ensure(configMap(name, { key: '1' }), { live: null });
  expect(sent()).toEqual(['PATCH']);
  expect((await api.ensure(configMap(name, { key: '1' }), { live: first })).changed).toBe(false);
  expect(sent()).toEqual([]);
  await api.ensure(configMap(name, { key: '2' }), { live: first });
  expect(sent()).toEqual(['PATCH']);
  for (const [key, live] of Object.entries({ stale: first, absent: null })) {
    expect((await api.ensure(configMap(name, { key }), { live })).action).toBe('updated');
    expect([sent(), t.stored('configmap', name).data]).toEqual([['PATCH', 'GET', 'PATCH'], { key }]);
  }
});

test("a live that is not this object's stored state is refused before any request", async () => {
  const { api, sent } = await counted(ConfigMap);
  const name = unique('live');
  const live = await api.create(configMap(name));
  const bare = await api.get({ name }, { metadataOnly: true });
  sent();
  for (const wrong of [configMap(name), bare, 'text'])
    await expect(api.ensure(configMap(name), { live: wrong })).rejects.toThrow(ConfigError);
  await expect(api.ensure(live, { live })).rejects.toThrow(/edit a copy/);
  await expect(api.ensure(configMap('other'), { live })).rejects.toThrow(/`live` is another object/);
  await expect(api.update({ name: 'other' }, (same) => same, { live })).rejects.toThrow(ValidationError);
  expect(sent()).toEqual([]);
});

test('wasApplied trusts a value that is still ours, and no other', async () => {
  const { api, sent } = await counted(ConfigMap);
  const name = unique('applied');
  const { object } = await api.ensure(configMap(name, { key: 'as rewritten' }));
  const declared = configMap(name, { key: 'as declared' });
  sent();
  await api.ensure(declared, { live: object, wasApplied: true });
  expect(sent()).toEqual([]);
  const live = await api.patch({ name }, { data: { key: 'drifted' } }, { fieldManager: 'other' });
  await api.ensure(declared, { live, wasApplied: true });
  expect(t.stored('configmap', name).data).toEqual({ key: 'as declared' });
});

test('beforeWrite and mustExist leave the cluster as it is', async () => {
  const api = t.cluster.api(ConfigMap);
  const name = unique('guarded');
  await expect(api.ensure(configMap(name), { mustExist: true })).rejects.toThrow(NotFoundError);
  await api.create(configMap(name, { key: 'theirs' }));
  const beforeWrite = ({ data }) => Promise.reject(new Error(data.key));
  expect((await rejectionOf(api.ensure(configMap(name), { beforeWrite }))).message).toBe('theirs');
  expect(t.stored('configmap', name).data).toEqual({ key: 'theirs' });
});

test('prepare gives what ensure sends, with no request', async () => {
  const { api, sent } = await counted(ConfigMap);
  const settings = { metadata: { name: unique('hashed'), uid: 'old' }, data: { key: '1' } };
  const prepared = await api.prepare(settings, { appendHash: true });
  expect(sent()).toEqual([]);
  const { name } = (await api.ensure(settings, { appendHash: true })).object.metadata;
  expect(prepared).toEqual({ ...configMap(name, settings.data), metadata: { name, namespace: t.namespace } });
});

test('update and status.ensure take live in snake_case, and spare a namesake', async () => {
  const { api, sent } = await counted(Deployment);
  const ref = { name: unique('web') };
  const created = await api.create(deployment(ref.name));
  const slower = (web) => ({ ...web, spec: { ...web.spec, min_ready_seconds: 7 } });
  sent();
  const { object: live } = await api.update(ref, slower, { live: created, strategy: 'patch' });
  // The Deployment's controller writes too, so a read may follow.
  expect(sent()[0]).toBe('PATCH');
  await api.status.ensure(ref, { collision_count: 3 }, { live });
  expect(sent()[0]).toBe('PATCH');
  expect(t.stored('deployment', ref.name)).toMatchObject({
    spec: { minReadySeconds: 7 },
    status: { collisionCount: 3 },
  });

  await api.remove(ref);
  await api.create(deployment(ref.name));
  await expect(api.update(ref, slower, { live: created, strategy: 'patch' })).rejects.toThrow(NotFoundError);
  await expect(api.status.ensure(ref, { collision_count: 4 }, { live })).rejects.toThrow(NotFoundError);
  expect(t.stored('deployment', ref.name).spec.minReadySeconds).toBeUndefined();
});

test('onWrite tells of real writes until it is ended, and a listener that throws fails none', async () => {
  const warnings = [];
  const { cluster, api } = await counted(ConfigMap, { onWarning: (message) => warnings.push(message) });
  const name = unique('told');
  const events = [];
  const stop = cluster.onWrite((event) => {
    events.push(event);
    throw new Error('careless');
  });
  await api.ensure(configMap(name), { check: true });
  const { object } = await api.ensure(configMap(name));
  stop();
  await api.remove({ name });
  expect(events).toMatchObject([{ kind: { kind: 'ConfigMap' }, name, method: 'PATCH', answer: object }]);
  expect(warnings).toEqual(['A listener of onWrite has failed: careless']);
});

test('a watch keeps its objects in a Map, and a later one goes on from there', async () => {
  const api = t.cluster.api(ConfigMap);
  const labels = { set: unique('set') };
  const [kept, gone] = [unique('kept'), unique('gone')];
  for (const name of [kept, gone]) await api.create({ metadata: { name, labels }, data: { name } });
  const store = new Map();
  async function first(count) {
    const events = [];
    for await (const { type, object } of api.watch({ labelSelector: labels, store }))
      if (events.push(`${type} ${object.data.name}`) === count) return events;
  }
  expect(await first(2)).toEqual([`ADDED ${gone}`, `ADDED ${kept}`]);
  await api.remove({ name: gone });
  expect(await first(1)).toEqual([`DELETED ${gone}`]);
  expect([...store.keys()]).toEqual([`${t.namespace}/${kept}`]);
  await expect(Array.fromAsync(api.watch({ store: {} }))).rejects.toThrow(/as a Map has/);
});
