import { gzipSync } from 'node:zlib';
import { ConfigMap } from '@perkind/config-map';
import { ApiError, ConnectionError } from '@perkind/core';
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';
import { answerWith, resetAfter, resetBefore, stall, statusOf, truncate } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const WRITE = /^(PATCH|POST|PUT|DELETE)/;
const PAGE = '<html><body><h1>Bad Gateway</h1></body></html>';
const connect = async (options = {}) => (await proxy.connect({ requestTimeout: 2000, ...options })).api(ConfigMap);

const failAfter = async (exchange) => ((await exchange.forward()).resume(), answerWith(504, PAGE)(exchange));
const FAULTS = Object.entries({
  'a reset before the write': resetBefore,
  'a reset after the write': resetAfter,
  'a 504 after the write': failAfter,
  '429': answerWith(429, statusOf(429, 'slow down'), { 'Retry-After': '0' }),
  '503': answerWith(503, statusOf(503, 'busy')),
  'an error page': answerWith(502, PAGE),
  'a login page': answerWith(200, PAGE),
  'a truncated body': truncate,
  'an expired token': answerWith(401, statusOf(401, 'Unauthorized')),
});

describe.each(['apply', 'client-apply', 'patch', 'replace'])('%s', (strategy) => {
  test.each(FAULTS)('after %s, each write is stored and reported', async (_, fault) => {
    const [api, name] = [await connect(), unique('fault')];
    for (const action of ['created', 'updated']) {
      proxy.on(WRITE, fault);
      expect(await api.ensure(configMap(name, { action }), { strategy })).toMatchObject({ changed: true, action });
    }
    expect(t.stored('configmap', name).data).toEqual({ action: 'updated' });
    proxy.on(WRITE, fault);
    expect((await api.remove({ name })).action).toBe('deleted');
    expect(await t.api(ConfigMap).find({ name })).toBeUndefined();
  });
});

test.each([...FAULTS, ['a stall', stall]])('after %s on a read, unchanged is still unchanged', async (_, fault) => {
  await t.api(ConfigMap).ensure(configMap('steady'));
  proxy.on(/^GET/, fault);
  expect((await (await connect()).ensure(configMap('steady'))).changed).toBe(false);
});

test('a lost answer makes no duplicate from generateName, and the error says that it may be written', async () => {
  proxy.on(WRITE, resetAfter);
  const error = await rejectionOf(
    (await connect()).ensure({ metadata: { generateName: 'once-', labels: { once: 'yes' } } }),
  );
  expect(error).toBeInstanceOf(ConnectionError);
  expect(error.mayHaveWritten).toBe(true);
  expect(t.stored('configmaps', '-l', 'once').items).toHaveLength(1);
});

test('a JSON patch is not sent twice', async () => {
  await t.api(ConfigMap).ensure(configMap('appended', {}, { finalizers: ['example.com/a'] }));
  proxy.on(WRITE, resetAfter);
  const patch = [{ op: 'add', path: '/metadata/finalizers/-', value: 'example.com/b' }];
  await expect((await connect()).patch({ name: 'appended' }, patch)).rejects.toThrow(ConnectionError);
  expect(t.stored('configmap', 'appended').metadata.finalizers).toHaveLength(2);
});

test('Retry-After is waited for', async () => {
  proxy.on(/^GET/, answerWith(429, statusOf(429, 'slow down'), { 'Retry-After': '25' }));
  await expect((await connect()).find({ name: 'x' }, { signal: AbortSignal.timeout(1000) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect(proxy.requests).toHaveLength(1);
});

test('a fault that lasts ends in a clear error', async () => {
  proxy.on(/page/, answerWith(502, PAGE), Infinity);
  proxy.on(/stalled/, stall, Infinity);
  const error = await rejectionOf((await connect({ retries: 2 })).get({ name: 'page' }));
  expect(error).toBeInstanceOf(ApiError);
  expect(error.message).toBe(`ConfigMap ${t.namespace}/page: HTTP 502: Bad Gateway`);
  expect(proxy.requests).toHaveLength(3);
  await expect((await connect({ requestTimeout: 100 })).get({ name: 'stalled' })).rejects.toThrow(
    'no answer within 0.1 s',
  );
});

test("a proxy's 404 page is not an absent object", async () => {
  proxy.on(/./, answerWith(404, PAGE), Infinity);
  await expect((await connect()).find({ name: 'x' })).rejects.toThrow('a Kubernetes API server?');
});

test('a typo, which apply answers with 500, is not retried', async () => {
  await expect((await connect()).ensure({ ...configMap('typo'), dat: {} })).rejects.toThrow('did you mean "data"');
  expect(proxy.writes()).toHaveLength(1);
});

test('one connection serves many calls, and none is left after close', async () => {
  proxy.cut();
  await expect.poll(() => proxy.sockets.size).toBe(0);
  const cluster = await proxy.connect();
  for (let call = 0; call < 5; call++) await cluster.api(ConfigMap).find({ name: 'x' });
  expect(proxy.sockets.size).toBe(1);
  for (const [, fault] of FAULTS) proxy.on(/^GET/, fault);
  await Promise.allSettled(FAULTS.map(() => cluster.api(ConfigMap).find({ name: 'x' })));
  await cluster.close();
  await expect.poll(() => proxy.sockets.size).toBe(0);
});

test('a compressed page is bounded by its size once unpacked', async () => {
  const page = (items) => gzipSync(JSON.stringify({ metadata: {}, items }));
  const gzip = { 'Content-Encoding': 'gzip' };
  proxy.on(/limit=500/, ({ response }) => response.writeHead(200, gzip).end(page([configMap('x'.repeat(2e7))])));
  proxy.on(/limit=/, ({ response }) => response.writeHead(200, gzip).end(page([configMap('fits')])));
  expect(await Array.fromAsync((await connect()).list(), ({ metadata }) => metadata.name.slice(0, 4))).toEqual([
    'fits',
  ]);
});
