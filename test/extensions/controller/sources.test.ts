import { EventEmitter, on } from 'node:events';
import { ConfigMap } from '@perkind/config-map';
import { control, controller, createMonitor, lead } from '@perkind/core/controller';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { start } from './controllers.ts';

const t = useSharedCluster();

// Each test controls the ConfigMaps with a label of its own.
let name, monitor;
beforeEach(async () => {
  [name, monitor] = [unique('map'), await createMonitor()];
  await t.api(ConfigMap).ensure(configMap(name, { id: '7' }, { labels: { name } }));
});
const run = (options) => start(t.cluster, ConfigMap, { monitor, labelSelector: { name }, ...options });

test('a source queues the objects that the controller has, and all else is ignored', async () => {
  await t.api(ConfigMap).ensure(configMap('unselected'));
  let enqueue, objects;
  const { passes, logs, stop } = run({
    indexes: { id: ({ data }) => data.id },
    sources: [(...given) => void ([enqueue, { objects }] = given)],
  });
  await monitor.settled();
  for (const ref of [{ name: 'unknown' }, { name: 'unselected' }, { name, namespace: 'far' }, undefined, name])
    enqueue(ref);
  await monitor.settled();
  expect(passes).toHaveLength(1);
  expect(logs.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('sources[0] has queued')));

  for (const ref of [{ name }, objects.byIndex('id', '7')[0].metadata]) {
    enqueue(ref);
    enqueue(ref);
    await monitor.settled();
  }
  expect(passes).toHaveLength(3);
  await stop();
  enqueue(undefined);
  expect(logs).toHaveLength(2);
});

test('a source that fails is logged, told to stop, and started again', async () => {
  const signals = [];
  const attempts = [
    () => JSON.parse('{'),
    () => Promise.reject(new Error('the bus is down')),
    (enqueue) => enqueue({ name }),
  ];
  const { logText, passes, stop } = run({
    sources: [(enqueue, { signal }) => attempts[signals.push(signal) - 1](enqueue)],
  });
  await expect.poll(() => passes).toEqual([name, name]);
  expect(logText()).toMatch(/^sources\[0\] failed, and is started again: .*JSON.*\n.*the bus is down$/);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, false]);
  await stop();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true]);
});

test('a source that keeps failing is logged once, and then counted', async () => {
  let calls = 0;
  const { logs } = run({ sources: [() => ++calls <= 3 && Promise.reject(new Error('the bus is down'))] });
  await expect.poll(() => calls).toBe(4);
  expect(logs).toMatchObject([
    { level: 'error', error: { message: 'the bus is down' } },
    { message: 'sources[0] had failed 3 times in a row with: the bus is down', fields: { count: 3 } },
  ]);
});

test('under an election, only the leader runs its sources', async () => {
  const bus = new EventEmitter();
  const [passes, logs] = [[], []];
  function contend(identity) {
    const maps = controller(ConfigMap, {
      name: identity,
      labelSelector: { name },
      reconcile: () => void passes.push(identity),
      sources: [
        async (enqueue, { signal }) => {
          for await (const [ref] of on(bus, 'changed', { signal })) enqueue(ref);
        },
      ],
    });
    const abort = new AbortController();
    const log = (entry) => entry.level !== 'info' && logs.push(entry);
    const options = { name, identity, retryPeriod: 50, signal: abort.signal, log };
    const running = lead(t.cluster, options, (signal) => maps.run(t.cluster, {}, { signal, log }));
    const stop = () => (abort.abort(), running);
    onTestFinished(stop);
    return stop;
  }
  const stopFirst = contend('first');
  await expect.poll(() => passes).toEqual(['first']);
  contend('second');
  bus.emit('changed', { name });
  await expect.poll(() => passes).toEqual(['first', 'first']);
  expect(bus.listenerCount('changed')).toBe(1);

  await stopFirst();
  await expect.poll(() => passes).toHaveLength(3);
  bus.emit('changed', { name });
  await expect.poll(() => passes).toEqual(['first', 'first', 'second', 'second']);
  expect([bus.listenerCount('changed'), logs]).toEqual([1, []]);
});

test.each([
  [() => {}, 'sources must be a list'],
  [['bus'], 'each of sources must be a function'],
])('bad sources are refused', async (sources, message) => {
  await expect(control(t.cluster, ConfigMap, { sources, reconcile() {} })).rejects.toThrow(message);
});
