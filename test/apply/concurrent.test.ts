import { ConfigMap } from '@perkind/config-map';
import { ConfigMap as SnakeConfigMap } from '@perkind/config-map/snake';
import { ConflictError, ConnectionError, NotFoundError, ValidationError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Pod } from '@perkind/pod';
import { beforeAll, describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment, FREE_FORM, podSpec } from '../support/objects.ts';
import { passOn, resetAfter } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const times = (count, work) => Promise.all(Array.from({ length: count }, work));
const increment = (object) => ({ ...object, data: { count: `${Number(object.data.count) + 1}` } });

describe('update', () => {
  test('loses none of twenty concurrent changes', async () => {
    t.kubectl(['create', 'configmap', 'counter', '--from-literal=count=0']);
    const results = await times(20, () => t.api(ConfigMap).update({ name: 'counter' }, increment));
    expect(t.stored('configmap', 'counter').data.count).toBe('20');
    expect(results.map(({ diff: [{ before, after }] }) => after - before)).toEqual(Array(20).fill(1));
  });

  test('works in either casing, in place or not, with check, and writes nothing for no change', async () => {
    t.kubectl(['create', 'configmap', 'edited', '--from-literal=gone=1']);
    const api = (await proxy.connect()).api(SnakeConfigMap);
    const edit = async (object) => Object.assign(object, { data: undefined, binary_data: { someKey: 'eA==' } });
    const predicted = await api.update({ name: 'edited' }, edit, { check: true });
    expect(predicted.diff).toEqual([
      { path: 'data.gone', before: '1' },
      { path: 'binary_data.someKey', after: 'eA==' },
    ]);
    expect(await api.update({ name: 'edited' }, edit)).toMatchObject({ action: 'updated', diff: predicted.diff });
    expect((await api.update({ name: 'edited' }, edit)).changed).toBe(false);
    expect(proxy.writes()).toHaveLength(1);
    expect(t.stored('configmap', 'edited').binaryData).toEqual({ someKey: 'eA==' });
  });

  test('never brings a deleted object back, or writes another', async () => {
    t.kubectl(['create', 'configmap', 'doomed', '--from-literal=count=0']);
    const update = (change) => t.api(ConfigMap).update({ name: 'doomed' }, change);
    await expect(update(() => undefined)).rejects.toThrow('must return');
    await expect(update(() => configMap('other'))).rejects.toThrow('cannot change the name');
    await expect(update((object) => (t.kubectl(['delete', 'configmap', 'doomed']), increment(object)))).rejects.toThrow(
      NotFoundError,
    );
    expect(t.stored('configmap', 'doomed')).toBeUndefined();
  });

  test('does not make its change twice when the answer is lost', async () => {
    t.kubectl(['create', 'configmap', 'once', '--from-literal=count=0']);
    proxy.on(/^PUT/, resetAfter);
    await expect((await proxy.connect()).api(ConfigMap).update({ name: 'once' }, increment)).rejects.toThrow(
      ConnectionError,
    );
    expect(t.stored('configmap', 'once').data.count).toBe('1');
  });
});

describe.each([
  ['changed', (name) => t.kubectl(['label', 'configmap', name, 'a=b'])],
  ['deleted and created again', (name) => t.kubectl(['replace', '--force', '-f', '-'], configMap(name))],
])('a copy of an object that has been %s', (happened, interfere) => {
  const stale = async (kind = ConfigMap) => {
    const { object } = await t.api(kind).ensure({ metadata: { name: unique('stale') }, data: { key: 'value' } });
    interfere(object.metadata.name);
    return { ...object, data: { key: 'edited' } };
  };

  test('is refused under ifUnchanged', async () => {
    const copy = await stale();
    const before = t.stored('configmap', copy.metadata.name);
    const options = { ifUnchanged: true };
    for (const strategy of ['apply', 'client-apply', 'patch', 'replace'])
      await expect(t.api(ConfigMap).ensure(copy, { ...options, strategy })).rejects.toThrow(ConflictError);
    await expect(t.api(ConfigMap).remove(copy, options)).rejects.toThrow(ConflictError);
    await expect(t.cluster.ensureAll([copy], options)).rejects.toThrow(happened);
    await expect(t.cluster.removeAll([copy], options)).rejects.toThrow(happened);
    expect(t.stored('configmap', copy.metadata.name)).toEqual(before);
  });

  test.each(['ensure', 'remove'])('gives %s a warning', async (method) => {
    const { changed, warnings } = await t.api(SnakeConfigMap)[method](await stale(SnakeConfigMap));
    expect([changed, warnings[0]]).toEqual([
      true,
      expect.stringContaining(`has ${happened === 'changed' ? '' : 'been '}${happened}`),
    ]);
  });
});

test('ifUnchanged passes a fresh copy, needs one from the server, and never brings a deleted object back', async () => {
  const [api, options] = [t.api(ConfigMap), { ifUnchanged: true }];
  await expect(api.ensure(configMap('fresh'), options)).rejects.toThrow(ValidationError);
  const { object: first } = await api.ensure(configMap('fresh'));
  await expect(api.remove({ name: 'fresh' }, options)).rejects.toThrow(ValidationError);
  const { object, warnings } = await api.ensure({ ...first, data: { key: 'edited' } }, options);
  expect([object.data, warnings]).toEqual([{ key: 'edited' }, []]);

  proxy.on(/^PATCH/, async (exchange) => (await api.remove(object, options), passOn(exchange)));
  await expect((await proxy.connect()).api(ConfigMap).ensure({ ...object, data: {} }, options)).rejects.toThrow(
    'deleted',
  );
  expect(t.stored('configmap', 'fresh')).toBeUndefined();
  expect((await api.remove(object, options)).changed).toBe(false);
});

test.each([
  ['a plain object', ConfigMap, (name) => configMap(name)],
  ['one with a finalizer', ConfigMap, (name) => configMap(name, {}, { finalizers: ['example.com/hold'] })],
  ['a pod on a node', Pod, (name) => ({ metadata: { name }, spec: podSpec({ nodeName: 'nowhere' }) })],
  ['a pod on no node', Pod, (name) => ({ metadata: { name }, spec: podSpec() })],
])('of twenty concurrent removes of %s, exactly one reports a change', async (_, kind, make) => {
  const name = unique('race');
  await t.api(kind).ensure(make(name));
  const results = await times(20, () => t.api(kind).remove({ name }));
  expect(results.filter(({ changed }) => changed)).toHaveLength(1);
});

describe.each([
  ['its own endpoint', { subresources: { status: {} } }],
  ['no endpoint', {}],
])('a status with %s', (_, version) => {
  const crd = crdOf('Busy', `${unique('busy')}.example.com`, FREE_FORM, {
    root: { 'x-kubernetes-preserve-unknown-fields': true },
    ...version,
  });
  const busy = (name, size) => ({ metadata: { name }, spec: { size, note: '<é>' } });
  let kind;
  beforeAll(async () => {
    t.install(crd);
    kind = await t.cluster.discover({ kind: 'Busy', apiVersion: `${crd.spec.group}/v1` });
  });

  /** A connection on which a controller writes the status just before each of our writes. */
  async function overtaken(name) {
    const controller = (await t.connect({ fieldManager: 'controller' })).api(kind);
    let tick = 0;
    const writeStatus = () =>
      (version.subresources ? controller.status : controller).patch({ name }, { status: { tick: ++tick } });
    proxy.on(/^(PATCH|PUT|DELETE)/, async (exchange) => (await writeStatus(), passOn(exchange)), Infinity);
    return (await proxy.connect()).api(kind);
  }

  test.each(['apply', 'client-apply', 'patch', 'replace'])(
    'that is written all the time does not starve %s',
    async (strategy) => {
      await t.api(kind).ensure(busy(strategy, 1), { strategy });
      const api = await overtaken(strategy);
      expect((await api.ensure(busy(strategy, 2), { strategy })).diff).toEqual([
        { path: 'spec.size', before: 1, after: 2 },
      ]);
      expect(proxy.requests.length).toBeLessThanOrEqual(10);
      const results = await times(5, () => api.ensure(busy(strategy, 3), { strategy }));
      expect(results.filter(({ diff }) => diff.some(({ path }) => path === 'spec.size'))).toHaveLength(1);
      expect(t.stored(crd.metadata.name, strategy).spec.size).toBe(3);
    },
  );

  if (version.subresources)
    test('that is written all the time does not starve status.ensure, which reports only its own change', async () => {
      await t.api(kind).ensure(busy('reported', 0));
      const api = await overtaken('reported');
      const ensureStatus = async (status) => (await api.status.ensure({ name: 'reported' }, status)).diff;
      expect(await ensureStatus({ phase: 'Up' })).toEqual([{ path: 'status.phase', after: 'Up' }]);
      expect(await ensureStatus({ ready: true })).toEqual([
        { path: 'status.phase', before: 'Up' },
        { path: 'status.ready', after: true },
      ]);
      expect(t.stored(crd.metadata.name, 'reported').status).toEqual({ ready: true, tick: expect.any(Number) });
    });

  test('that is written all the time starves neither update nor remove', async () => {
    await t.api(kind).ensure(busy('edited', 0));
    const api = await overtaken('edited');
    await times(5, () =>
      api.update({ name: 'edited' }, (object) => ({ ...object, spec: { size: object.spec.size + 1 } })),
    );
    expect(t.stored(crd.metadata.name, 'edited').spec).toEqual({ size: 5 });
    expect((await api.remove({ name: 'edited' })).action).toBe('deleted');
  });
});

test('a status that the server drops gives a warning, whichever way it is written', async () => {
  const warnings = [];
  const api = (await t.connect({ onWarning: (warning) => warnings.push(warning) })).api(Deployment);
  const status = { collisionCount: 0 };
  await api.create({ ...deployment('dropped'), status });
  await api.patch({ name: 'dropped' }, { status });
  await api.replace({ ...deployment('dropped'), status });
  warnings.push(...(await api.ensure({ ...deployment('dropped'), status }, { wait: true })).warnings);
  warnings.push(...(await api.update({ name: 'dropped' }, (object) => ({ ...object, status }))).warnings);
  warnings.push(...(await api.ensure({ ...(await api.get({ name: 'dropped' })), status })).warnings);
  expect(warnings).toEqual(Array(6).fill(expect.stringContaining('status is ignored')));
  expect((await api.ensure({ ...deployment('dropped'), status: { conditions: [] } })).warnings).toEqual([]);
});
