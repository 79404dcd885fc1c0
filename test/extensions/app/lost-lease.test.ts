import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificate } from '../../support/certificates.ts';
import { rejectionOf, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { answerWith, passOn, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { annotated, newApp } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const leaseDuration = 600_000;
afterEach(() => vi.restoreAllMocks());

/** The time of a whole Lease passes on one clock, and no timer has had its turn yet. */
function pause(clock) {
  const now = clock.now.bind(clock);
  vi.spyOn(clock, 'now').mockImplementation(() => now() + leaseDuration);
}

const frozen = (shop, v) => ({ ...configMap(shop.own('frozen'), { v }), immutable: true });
const kept = (shop) => annotated(configMap(shop.own('kept')), { 'helm.sh/resource-policy': 'keep' });
const first = (shop) => [frozen(shop, '1'), configMap(shop.own('old')), kept(shop)];
const second = (shop) => [frozen(shop, '2'), configMap(shop.own('new'))];
const options = { concurrency: 1, recreate: true, historyLimit: 1 };
const RUNS = {
  'a deploy': (shop) => shop.deploy(second(shop), options),
  'a deploy and its rollback': (shop) =>
    shop.deploy([configMap(shop.own('new')), deployment(shop.own('web'), { replicas: -1 })], {
      ...options,
      rollbackOnFailure: true,
    }),
  'a removal': (shop) => shop.remove({ concurrency: 1 }),
};

// A stopped process sees both clocks move, and a suspended machine only that of the wall.
describe.each([
  ['an answer', performance, passOn],
  ['a retry', Date, answerWith(429, statusOf(429, 'busy'))],
])('paused before %s', (_, clock, answer) => {
  test.each(Object.keys(RUNS))('%s writes nothing more, whichever write it was at', async (title) => {
    const cluster = await proxy.connect();
    for (let count = 1; ; count++) {
      const { name } = newApp(t.cluster);
      const shop = newApp(cluster, { name, leaseDuration });
      await newApp(t.cluster, { name }).deploy(first(shop));
      proxy.reset();
      let atPause;
      proxy.on(/^(?!GET|DELETE .*leases|.*dryRun)/, passOn, count);
      proxy.on(/^(?!GET|DELETE .*leases|.*dryRun)/, (exchange) => {
        atPause = [...proxy.requests];
        pause(clock);
        return answer(exchange);
      });
      const error = await RUNS[title](shop).catch((error) => error);
      vi.restoreAllMocks();
      if (!atPause) return expect(count).toBeGreaterThan(5);
      expect(proxy.requests.slice(atPause.length), `after ${atPause.at(-1)}`).toEqual([]);
      if (answer !== passOn) expect(error.message).toMatch(/could not be renewed/);
    }
  });
});

test('a write that waits for its turn is not sent after a pause', async () => {
  const shop = newApp(await proxy.connect({ maxConnections: 1 }), { leaseDuration });
  proxy.on(/^PATCH/, (exchange) => {
    pause(Date);
    return passOn(exchange);
  });
  await rejectionOf(shop.deploy([1, 2, 3].map((n) => configMap(shop.own(n)))));
  expect(proxy.writes().filter((line) => line.startsWith('PATCH'))).toHaveLength(1);
});

/** A webhook that is asked before an object of that name is deleted, and that never answers a real request. */
async function holdDeletesOf(name) {
  const folder = mkdtempSync(join(tmpdir(), 'hook-'));
  const { certFile, keyFile } = makeCertificate(folder, 'hook');
  const [cert, key] = [certFile, keyFile].map((file) => readFileSync(file));
  const asked = Promise.withResolvers();
  const server = createServer({ cert, key }, async (request, response) => {
    const { request: review, ...type } = await json(request);
    if (!review.dryRun) return asked.resolve(request.url);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ ...type, response: { uid: review.uid, allowed: true, warnings: ['hooked'] } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hook = {
    name: 'slow.example.com',
    clientConfig: { url: `https://127.0.0.1:${server.address().port}`, caBundle: cert.toString('base64') },
    objectSelector: { matchLabels: { held: name } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['DELETE'] }],
    ...{ admissionReviewVersions: ['v1'], sideEffects: 'None', timeoutSeconds: 30 },
  };
  const kind = 'ValidatingWebhookConfiguration';
  const type = { apiVersion: 'admissionregistration.k8s.io/v1', kind };
  t.kubectl(['create', '-f', '-'], { ...type, metadata: { name }, webhooks: [hook] });
  onTestFinished(() => {
    t.kubectl(['delete', kind, name]);
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  const warnings = [];
  const cluster = await t.connect({ onWarning: (warning) => warnings.push(warning) });
  const path = `/api/v1/namespaces/${t.namespace}/configmaps/${name}?dryRun=All`;
  const isActive = () => cluster.request(path, { method: 'DELETE' }).then(() => warnings.length > 0);
  await expect.poll(isActive, { timeout: 30_000 }).toBe(true);
  return { asked: asked.promise };
}

test('the server waits with a delete no longer than the Lease lasts', async () => {
  const shop = newApp(t.cluster, { leaseDuration: 10_000 });
  const orders = shop.own('orders');
  await shop.deploy([configMap(orders, {}, { labels: { held: orders } })]);
  const { asked } = await holdDeletesOf(orders);
  const closing = await t.connect();
  const deploying = newApp(closing, { name: shop.name, leaseDuration: 10_000 }).deploy([configMap(shop.own('web'))]);
  // The server passes on what is left of its own deadline.
  const [, seconds] = /timeout=(\d+)s/.exec(await asked);
  await Promise.all([rejectionOf(deploying), closing.close()]);
  expect(Number(seconds)).toBeLessThanOrEqual(10);
});
