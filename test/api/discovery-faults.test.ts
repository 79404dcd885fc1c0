import { SetError } from '@perkind/core';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf } from '../support/objects.ts';
import { answerWith, passOn, statusOf } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

/** Holds back the next request that matches. */
function hold(pattern) {
  const [arrived, released, closed] = Array.from({ length: 3 }, () => Promise.withResolvers());
  proxy.on(pattern, async (exchange) => {
    exchange.response.once('close', closed.resolve);
    arrived.resolve();
    await released.promise;
    await passOn(exchange);
  });
  return { arrived: arrived.promise, closed: closed.promise, release: released.resolve };
}

/** Aborts a call once its request is held, and gives its error once that request has been hung up. */
async function abortedAt(pattern, call) {
  const [held, stop] = [hold(pattern), new AbortController()];
  const failing = rejectionOf(call(await proxy.connect(), stop.signal));
  await held.arrived;
  stop.abort(new Error('stop'));
  await held.closed;
  return failing;
}

test.each([/^GET \/apis$/, /^GET \/apis\/apps\/v1$/, /openapi/])('discover stops at %s', async (pattern) => {
  const error = await abortedAt(pattern, (cluster, signal) => cluster.discover({ kind: 'DaemonSet', signal }));
  expect(error.message).toBe('stop');
});

test.each([
  ['finding its kinds', /^GET \/api\/v1$/, {}],
  ['reading a schema to validate', /openapi/, { validate: true }],
  ['reading a schema to write', /openapi/, { strategy: 'client-apply' }],
])('a set stops while %s', async (_, pattern, options) => {
  const error = await abortedAt(pattern, (cluster, signal) =>
    cluster.ensureAll([configMap('never')], { ...options, signal }),
  );
  expect(error).toBeInstanceOf(SetError);
  expect(error.results).toMatchObject([{ action: 'skipped' }]);
});

test("a set's timeout ends its discovery", async () => {
  proxy.on(/^GET \/api\/v1$/, () => {}, Infinity);
  const cluster = await proxy.connect();
  const errors = await Promise.all(
    [cluster.ensureAll, cluster.removeAll].map((call) =>
      rejectionOf(call([configMap('never')], { wait: { timeout: 100 } })),
    ),
  );
  for (const { message } of errors)
    expect(message).toContain('ConfigMap never: the server did not say within the timeout');
});

test('a call stops while a 404 is being explained', async () => {
  const kind = { ...(await t.cluster.discover({ kind: 'ConfigMap' })), plural: 'misplaced' };
  const error = await abortedAt(/^GET \/apis$/, (cluster, signal) => cluster.api(kind).get({ name: 'x' }, { signal }));
  expect(error.message).toBe('stop');
});

test("one caller's abort does not fail another that shares the look-up", async () => {
  const [cluster, held, stop] = [await proxy.connect(), hold(/^GET \/api\/v1$/), new AbortController()];
  const [leaving, staying] = [stop.signal, undefined].map((signal) =>
    cluster.discover({ kind: 'Pod', apiVersion: 'v1', signal }),
  );
  await held.arrived;
  stop.abort(new Error('stop'));
  await expect(leaving).rejects.toThrow('stop');
  held.release();
  expect((await staying).plural).toBe('pods');
  expect(proxy.requests.filter((line) => line === 'GET /api/v1')).toHaveLength(1);
});

test.each([undefined, 'v1'])(
  'with apiVersion %s, a kind is asked for once, and a later CRD is found',
  async (apiVersion) => {
    const cluster = await proxy.connect();
    await cluster.discover({ kind: 'DaemonSet', apiVersion });
    proxy.reset();
    await cluster.discover({ kind: 'DaemonSet', apiVersion });
    expect(proxy.requests).toEqual([]);

    const [kind, group] = [unique('Later').replace('-', ''), `${unique('later')}.example.com`];
    t.install(crdOf(kind, group));
    await expect.poll(() => cluster.discover({ kind, apiVersion })).toMatchObject({ group });
  },
);

test('while the core group cannot be read, its kinds are not looked for in other groups', async () => {
  proxy.on(/^GET \/api\/v1$/, answerWith(503, statusOf(503, 'unavailable')), Infinity);
  await expect((await proxy.connect({ retries: 0 })).discover({ kind: 'Event' })).rejects.toThrow('unavailable');
});

test('discover checks its options', async () => {
  await expect(t.cluster.discover({ kind: 'Pod', apiversion: 'v1' })).rejects.toThrow('did you mean "apiVersion"');
  await expect(t.cluster.discover({})).rejects.toThrow('needs the name of a kind');
});
