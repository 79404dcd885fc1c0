import { ConfigMap } from '@perkind/config-map';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';
import { answer, open, serveTls, writeKubeconfig } from './stand-ins.ts';

const t = useSharedCluster();

/** A cluster of one connection, whose server answers only when the test does. */
async function openNarrow(options) {
  const held = [];
  const server = await serveTls((_, response) => held.push(response));
  return { held, cluster: await open(writeKubeconfig({ server }), { maxConnections: 1, ...options }) };
}

test('1,000 concurrent gets share 64 connections', async () => {
  const sockets = new Set();
  const server = await serveTls(({ socket }, response) => (sockets.add(socket), answer(response, configMap('x'))));
  const api = (await open(writeKubeconfig({ server }))).api(ConfigMap);
  await Promise.all(Array.from({ length: 1000 }, () => api.get({ name: 'x' })));
  expect(sockets.size).toBeLessThanOrEqual(64);
  expect(sockets.size).toBeGreaterThan(1);
});

test('watches leave room for other requests', async () => {
  const api = (await t.connect({ maxConnections: 1 })).api(ConfigMap);
  await api.ensure(configMap('watched'));
  const watches = [1, 2, 3].map(() => api.watch({ fieldSelector: 'metadata.name=watched' })[Symbol.asyncIterator]());
  await Promise.all(watches.map((watch) => watch.next()));
  const changes = Promise.all(watches.map((watch) => watch.next()));
  await api.ensure(configMap('watched', { changed: 'yes' }));
  expect((await changes).map(({ value }) => value.object.data)).toEqual(Array(3).fill({ changed: 'yes' }));
  await Promise.all(watches.map((watch) => watch.return()));
});

test('time in the queue is not part of a deadline', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { cluster, held } = await openNarrow({ requestTimeout: 60_000 });
  const calls = Promise.all([1, 2, 3].map(() => cluster.request('/who')));
  for (const count of [1, 2, 3]) {
    while (held.length < count) await new Promise(setImmediate);
    vi.advanceTimersByTime(50_000);
    answer(held.at(-1), { count });
  }
  expect(await calls).toEqual([{ count: 1 }, { count: 2 }, { count: 3 }]);
});

test('a write that is aborted or closed in the queue was not sent', async () => {
  const { cluster, held } = await openNarrow();
  const stop = new AbortController();
  const [sent, aborted, queued] = [undefined, stop.signal, undefined].map((signal) =>
    rejectionOf(cluster.request('/who', { method: 'POST', body: {}, signal })),
  );
  await expect.poll(() => held.length).toBe(1);
  stop.abort(new Error('stop'));
  expect((await aborted).message).toBe('stop');
  await cluster.close();
  expect([(await sent).mayHaveWritten, (await queued).mayHaveWritten, held.length]).toEqual([true, false, 1]);
});
