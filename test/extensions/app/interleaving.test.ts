import { expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { answerWith, passOn, resetAfter, startProxy, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { namesWith, newApp, PART_OF } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

/** Holds back the next request that matches. */
function holdBack(pattern) {
  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
  proxy.on(pattern, async (exchange) => {
    arrived.resolve();
    await released.promise;
    return passOn(exchange);
  });
  return { arrived: arrived.promise, release: released.resolve };
}

test('deploys at the same time go one after the other', async () => {
  const name = unique('app');
  const version = (n) => [configMap(`${name}-a`, { n }), configMap(`${name}-b`, { n }), configMap(`${name}-only${n}`)];
  const all = await Promise.all(['1', '2', '3', '4'].map((n) => newApp(t.cluster, { name }).deploy(version(n))));
  expect(all.map(({ revision }) => revision).sort()).toEqual([1, 2, 3, 4]);
  const n = String(all.findIndex(({ revision }) => revision === 4) + 1);
  expect(namesWith(t, 'configmaps,leases', name)).toEqual(
    ['a', 'b', `only${n}`].map((end) => `configmap/${name}-${end}`),
  );
  expect(['a', 'b'].map((end) => t.stored('configmap', `${name}-${end}`).data)).toEqual([{ n }, { n }]);
});

test('a slow deploy keeps its Lease, and the next one says whom it waited for', async () => {
  const slow = newApp(await proxy.connect(), { leaseDuration: 3000 });
  const write = holdBack(/^PATCH .*configmaps/);
  const deploying = slow.deploy([configMap(slow.own('a'))]);
  await write.arrived;
  const awaited = [];
  const options = { timeout: 4500, onWait: (targets) => awaited.push(...targets) };
  const error = await rejectionOf(newApp(t.cluster, { name: slow.name }).deploy([configMap(slow.own('b'))], options));
  write.release();
  expect([error.message, awaited]).toMatchObject([expect.stringMatching(/is still changing/), [{ kind: 'Lease' }]]);
  expect(await deploying).toMatchObject({ revision: 1 });
});

test('a deploy that has lost its Lease prunes nothing', async () => {
  const shop = newApp(await proxy.connect(), { leaseDuration: 2000 });
  await shop.deploy([configMap(shop.own('old'))]);
  proxy.on(/^PUT .*leases/, answerWith(403, statusOf(403, 'no')), Infinity);
  const neverReady = deployment(shop.own('web'), { replicas: 1 });
  await expect(shop.deploy([neverReady], { wait: true })).rejects.toThrow(/could not be renewed/);
  expect(t.stored('configmap', shop.own('old'))).toBeDefined();
});

test('an abort is recorded, and frees the Lease', async () => {
  const shop = newApp(t.cluster);
  const abort = new AbortController();
  const options = { wait: true, signal: abort.signal, onWait: () => abort.abort() };
  await rejectionOf(shop.deploy([deployment(shop.own('web'), { replicas: 1 })], options));
  expect([await shop.history(), namesWith(t, 'leases', shop.name)]).toMatchObject([[{ status: 'failed' }], []]);
});

test.each([/^POST .*leases/, /^PUT .*secrets/, /^POST .*secrets/, /^PATCH/, /^DELETE .*configmaps/])(
  'a lost answer to %s leaves nothing behind',
  async (pattern) => {
    const shop = newApp(await proxy.connect(), { leaseDuration: 2000 });
    await shop.deploy([configMap(shop.own('a'))]);
    proxy.on(pattern, resetAfter);
    await shop.deploy([configMap(shop.own('b'))]).catch(() => undefined);
    await shop.deploy([configMap(shop.own('c'))]);
    expect(namesWith(t, 'configmaps,leases', shop.name)).toEqual([`configmap/${shop.own('c')}`]);
  },
);

/** Runs `work` on a connection of which the server hears only `count` requests, as if its process were then killed. */
async function killedAfter(count, name, work) {
  const own = await startProxy(t.access);
  onTestFinished(() => own.close());
  own.on(/./, passOn, count);
  own.on(/./, answerWith(403, statusOf(403, 'killed')), Infinity);
  const cluster = await t.connect({ kubeconfig: undefined, server: own.url, token: t.access.token });
  await work(newApp(cluster, { name, leaseDuration: 2000 })).catch(() => undefined);
  return own.requests.length;
}

const objectsOf = (name, ...ends) => ends.map((end) => configMap(`${name}-${end}`, { of: ends.join() }));
const RUNS = {
  'a first deploy': { before: [], run: (shop) => shop.deploy(objectsOf(shop.name, 'stays', 'new', 'brief')) },
  'a later deploy': {
    before: ['stays', 'old'],
    run: (shop) => shop.deploy(objectsOf(shop.name, 'stays', 'new', 'brief'), { historyLimit: 1 }),
  },
  'a removal': { before: ['stays', 'old'], run: (shop) => shop.remove() },
};

test.each(Object.keys(RUNS))('%s that is killed at any request converges on the next', async (title) => {
  const { before, run } = RUNS[title];
  const prefix = unique('killed');
  async function killAt(count) {
    const shop = newApp(t.cluster, { name: `${prefix}-${count}` });
    if (before.length) await shop.deploy(objectsOf(shop.name, ...before));
    return { shop, requests: await killedAfter(count, shop.name, run) };
  }
  const whole = await killAt(1000);
  expect(whole.requests).toBeGreaterThan(8);
  const shops = [whole.shop];
  for (let count = 0; count < whole.requests; count++) shops.push((await killAt(count)).shop);

  // Where the killed run had not got to `brief`, somebody else makes an object of that name, with a copy of the label.
  const made = new Set(namesWith(t, 'configmaps', prefix));
  const labels = (name) =>
    t.stored('secret', `perkind.${name}`)?.metadata.labels['applyset.kubernetes.io/id'] ?? 'none';
  const foreign = shops
    .filter(({ own }) => !made.has(`configmap/${own('brief')}`))
    .map(({ own, name }) => configMap(own('brief'), {}, { labels: { [PART_OF]: labels(name) } }));
  t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'List', items: foreign });
  const theirs = foreign.map(({ metadata }) => `configmap/${metadata.name}`);

  await Promise.all(shops.map((shop) => shop.deploy(objectsOf(shop.name, 'stays', 'new'))));
  const ours = shops.flatMap(({ own }) => [`configmap/${own('stays')}`, `configmap/${own('new')}`]);
  expect(namesWith(t, 'configmaps,leases', prefix)).toEqual([...ours, ...theirs].sort());
  for (const shop of shops) {
    expect(await shop.status()).toMatchObject({ drifted: false, retained: [], revision: { status: 'deployed' } });
    await shop.remove();
  }
  expect(namesWith(t, 'configmaps,secrets,leases', prefix)).toEqual(theirs.sort());
});
