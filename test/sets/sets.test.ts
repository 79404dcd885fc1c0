import { KindNotServedError, SetError } from '@perkind/core';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment, objectOf } from '../support/objects.ts';
import { answerWith, statusOf } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const actionsOf = ({ results }) => results.map(({ action }) => action);

function application() {
  const namespace = unique('app');
  const group = `${namespace}.example.com`;
  return [
    { apiVersion: `${group}/v1`, kind: 'Mouse', metadata: { name: 'one', namespace }, spec: { tailLength: 1 } },
    configMap('inside', {}, { namespace }),
    crdOf('Mouse', group, objectOf({ tailLength: { type: 'integer' } }), { plural: 'mice' }),
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
  ];
}

test('a CRD, its objects and their namespace preview, apply and go in one run each', async () => {
  const objects = application();
  const [mouse, , crd, { metadata }] = objects;
  const all = (action) => objects.map(() => action);
  expect(actionsOf(await t.cluster.ensureAll(objects, { check: true }))).toEqual(all('created'));
  expect([t.stored('namespace', metadata.name), t.stored('crd', crd.metadata.name)]).toEqual([undefined, undefined]);

  const { results } = await t.cluster.ensureAll(objects);
  expect(results.map(({ kind, action }) => [kind, action])).toEqual(objects.map(({ kind }) => [kind, 'created']));
  expect(t.stored(crd.metadata.name, 'one', '-n', metadata.name).spec).toEqual(mouse.spec);
  expect(actionsOf(await t.cluster.ensureAll(objects))).toEqual(all('unchanged'));

  expect(actionsOf(await t.cluster.removeAll(objects, { wait: true }))).toEqual(all('deleted'));
  expect(t.stored('namespace', metadata.name)).toBeUndefined();
  expect(actionsOf(await t.cluster.removeAll(objects))).toEqual(all('unchanged'));
});

test('a preview still finds a typo in an object whose CRD is not there yet', async () => {
  const objects = application();
  objects[0].spec = { tailLenght: 1 };
  await expect(t.cluster.ensureAll(objects, { check: true })).rejects.toThrow('did you mean "tailLength"');
});

test('webhooks come last, and go first', async () => {
  const name = unique('order');
  const webhook = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name },
  };
  const objects = [webhook, deployment(name), configMap(name)];
  const cluster = await proxy.connect();
  await cluster.ensureAll(objects);
  await cluster.removeAll(objects);
  const order = ['configmaps', 'deployments', 'validatingwebhookconfigurations'];
  expect(proxy.writes().map((line) => line.split('/').at(-2))).toEqual([...order, ...order.toReversed()]);
});

test('a failure stops the set, or not, and says what was done', async () => {
  const objects = [configMap('before'), configMap('Not_A_Name'), deployment('after')];
  const error = await rejectionOf(t.cluster.ensureAll(objects));
  expect(error).toBeInstanceOf(SetError);
  expect(actionsOf(error)).toEqual(['created', 'failed', 'skipped']);
  expect(t.stored('deployment', 'after')).toBeUndefined();
  expect(actionsOf(await t.cluster.ensureAll(objects, { continueOnError: true }))).toEqual([
    'unchanged',
    'failed',
    'created',
  ]);
});

test.each([
  [
    'throws',
    (error) => {
      throw error;
    },
  ],
  ['rejects', (error) => Promise.reject(error)],
])('an onProgress that %s stops the set, with no write left running', async (_, fail) => {
  const [label, error] = [unique('progress'), new Error('from the callback')];
  const objects = Array.from({ length: 30 }, (_, index) =>
    configMap(`${label}-${index}`, {}, { labels: { [label]: '' } }),
  );
  let told = 0;
  const onProgress = () => (told++ ? undefined : fail(error));
  await expect(t.cluster.ensureAll(objects, { concurrency: 4, onProgress, continueOnError: true })).rejects.toBe(error);
  expect(told).toBe(4);
  expect(t.stored('configmaps', '-l', label).items).toHaveLength(4);
});

test.each([
  [{ apiVersion: 'apps/v1', kind: 'Deploymnt' }, 'did you mean "Deployment"?'],
  [{ apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget' }, 'it serves it at policy/v1'],
  [{ apiVersion: 'extensions/v1beta1', kind: 'Ingress' }, 'it serves it at networking.k8s.io/v1'],
])('%j is found out before the first write', async (identity, remedy) => {
  const error = await rejectionOf(
    t.cluster.ensureAll([configMap('untouched'), { ...identity, metadata: { name: 'x' } }]),
  );
  expect(error.cause).toBeInstanceOf(KindNotServedError);
  expect(error.message).toContain(remedy);
  expect(t.stored('configmap', 'untouched')).toBeUndefined();
});

test('discovery is kept, refreshed on a miss, and outlives a broken group', async () => {
  const cluster = await proxy.connect();
  const group = `${unique('late')}.example.com`;
  proxy.on(/^GET \/apis\/batch\/v1$/, answerWith(503, statusOf(503, 'unavailable')), Infinity);
  await expect(cluster.discover({ kind: 'Latecomer' })).rejects.toThrow('could not read batch/v1');
  t.install(crdOf('Latecomer', group, objectOf({ arrivalTime: { type: 'string' } })));
  const kind = await cluster.discover({ kind: 'Latecomer', apiVersion: `${group}/v1`, casing: 'snake' });
  await cluster.api(kind).ensure({ metadata: { name: 'x' }, spec: { arrival_time: 'late' } }, { validate: true });
  expect(t.stored(`latecomers.${group}`, 'x').spec).toEqual({ arrivalTime: 'late' });
  proxy.reset();
  await cluster.discover({ kind: 'Latecomer', apiVersion: `${group}/v1` });
  expect(proxy.requests).toEqual([]);
});

test('an unchanged set costs one list and no write', async () => {
  const namespace = unique('many');
  t.kubectl(['create', 'namespace', namespace]);
  const objects = Array.from({ length: 50 }, (_, index) => configMap(`item-${index}`, undefined, { namespace }));
  await t.cluster.ensureAll(objects);
  expect((await (await proxy.connect()).ensureAll(objects)).changed).toBe(false);
  expect(proxy.requests.map((line) => line.split('?')[0])).toEqual([
    'GET /api/v1',
    `GET /api/v1/namespaces/${namespace}/configmaps`,
  ]);

  proxy.reset();
  expect((await (await proxy.connect()).ensureAll(objects.slice(-4))).changed).toBe(false);
  expect(proxy.requests.filter((line) => line.includes('/item-'))).toHaveLength(4);
});

test('a wait has one deadline, and names each object that is not ready', async () => {
  const objects = ['slow-a', 'slow-b'].map((name) => deployment(name, { replicas: 1 }));
  const { results } = await t.cluster.ensureAll(objects, { wait: { timeout: 300 }, continueOnError: true });
  expect(results).toMatchObject(objects.map(() => ({ action: 'created', error: { reason: 'timeout' } })));
});

test('a timeout names every object that is not ready or not gone, however many', async () => {
  const objects = Array.from({ length: 110 }, (_, index) =>
    configMap(`held-${index}`, {}, { finalizers: ['example.com/hold'] }),
  );
  const unready = await rejectionOf(t.cluster.ensureAll(objects, { wait: { timeout: 200, predicate: () => false } }));
  expect(unready.message.match(/held-\d+: timed out/g)).toHaveLength(objects.length);
  const held = await rejectionOf(t.cluster.removeAll(objects, { wait: { timeout: 200 } }));
  expect(held.message.match(/held-\d+: timed out/g)).toHaveLength(objects.length);
});

test("a set's timeout bounds the wait of a recreate", async () => {
  const held = (shape) => ({ ...configMap('held', { shape }, { finalizers: ['example.com/hold'] }), immutable: true });
  await t.cluster.ensureAll([held('first')]);
  const recreating = t.cluster.ensureAll([held('second')], { recreate: true, timeout: 200 });
  await expect(recreating).rejects.toThrow(/timed out after 0.2 s.*example.com\/hold/);
});
