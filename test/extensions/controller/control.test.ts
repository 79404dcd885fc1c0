import { once } from 'node:events';
import { createServer } from 'node:http';
import { ConfigMap } from '@perkind/config-map';
import { ConfigError, ForbiddenError } from '@perkind/core';
import { createMonitor } from '@perkind/core/controller';
import { Namespace } from '@perkind/namespace';
import { Secret } from '@perkind/secret';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { answerWith, passOn, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { aMoment, lagWatches, start, useWidgets, widgetCrd } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);
const { widget, put } = w;

const untilAborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

describe('the queue', () => {
  test('never runs a key twice at once, and folds the changes during a pass into one more', async () => {
    const [release, seen] = [Promise.withResolvers(), []];
    put(widget('a', { n: 0 }));
    const { passes } = start(t.cluster, w.Widget, {
      concurrency: 4,
      async reconcile({ metadata, spec }) {
        if (metadata.name === 'a') await (seen.push(spec.n), release.promise);
      },
    });
    await expect.poll(() => seen).toEqual([0]);
    put(widget('a', { n: 1 }), widget('a', { n: 2 }), widget('a', { n: 3 }), widget('b'));
    await expect.poll(() => passes).toEqual(['b']);
    release.resolve();
    await aMoment();
    expect(seen).toEqual([0, 3]);
  });

  test('runs no more at once than its concurrency, and a fresh change before the backlog', async () => {
    put(...Array.from({ length: 30 }, (_, index) => widget(`old-${index + 10}`)));
    const [release, counts] = [Promise.withResolvers(), { now: 0, most: 0 }];
    const { passes, started } = start(t.cluster, w.Widget, {
      concurrency: 3,
      async reconcile() {
        counts.most = Math.max(counts.most, ++counts.now);
        await release.promise;
        counts.now--;
      },
    });
    await started;
    await t.api(w.Widget).ensure(widget('fresh'));
    await aMoment();
    release.resolve();
    await expect.poll(() => passes.length).toBe(31);
    expect([counts.most, passes.indexOf('fresh')]).toEqual([3, 3]);
  });

  test('backs off after whatever is thrown, and starts anew after a success', async () => {
    put(widget('a'));
    const outcomes = [new Error('one'), 'two', undefined, 'succeeds', new Error('three')];
    const { logs, passes } = start(t.cluster, w.Widget, {
      backoff: { initial: 10, max: 30 },
      reconcile() {
        if (!outcomes.length) return;
        const outcome = outcomes.shift();
        if (outcome !== 'succeeds') throw outcome;
        return { requeueAfter: 20 };
      },
    });
    await expect.poll(() => passes.length).toBe(6);
    expect(logs.map(({ message }) => /in (\S+) s/.exec(message)[1])).toEqual(['0.01', '0.02', '0.03', '0.01']);
    expect(logs[0]).toMatchObject({ level: 'error', name: 'widget', object: { name: 'a' }, error: { message: 'one' } });
  });

  test('resyncs', async () => {
    put(widget('a'));
    const { passes } = start(t.cluster, w.Widget, { resync: 50 });
    await expect.poll(() => passes.length).toBeGreaterThan(3);
  });
});

test('no pass starts before every cache is complete', async () => {
  put(widget('a'));
  const release = Promise.withResolvers();
  proxy.on(/secrets/, (exchange) => release.promise.then(() => passOn(exchange)));
  const monitor = await createMonitor();
  const { passes } = start(await proxy.connect(), w.Widget, { owns: [Secret], monitor });
  await aMoment();
  expect([passes, monitor.isReady()]).toEqual([[], false]);
  release.resolve();
  await expect.poll(() => [passes, monitor.isReady()]).toEqual([['a'], true]);
});

test("its own writes do not trigger it, but a label, another's status and a namesake do", async () => {
  put(widget('a'));
  const { passes } = start(t.cluster, w.Widget, {
    owns: [ConfigMap],
    finalizer: { name: 'example.com/test', cleanUp() {} },
    async reconcile(_, context) {
      await context.ensure(ConfigMap, configMap('child', { at: String(Math.random()) }));
      await context.setStatus({ lastSeen: String(Math.random()) });
    },
  });
  for (const [index, args] of [
    ['get', w.resource],
    ['label', w.resource, 'a', 'new=label'],
    ['patch', w.resource, 'a', '--subresource=status', '--type=merge', '-p', '{"status":{"lastSeen":"theirs"}}'],
    ['delete', 'configmap', 'child'],
  ].entries()) {
    t.kubectl(args);
    await expect.poll(() => passes.length).toBe(index + 1);
    await aMoment(200);
    expect(passes).toHaveLength(index + 1);
  }
  await t.api(w.Widget).remove({ name: 'a' }, { wait: true });
  t.kubectl(['delete', 'configmap', 'child', '--ignore-not-found']);
  put(widget('a'));
  await expect.poll(() => w.stored('a').status?.observedGeneration).toBe(1);
});

test('watches map the old state and the new to keys, and a map that throws is logged', async () => {
  put(widget('a', { settings: 'x' }), widget('b', { settings: 'y' }), widget('c'));
  const { passes, logText } = start(t.cluster, w.Widget, {
    indexes: { settings: ({ spec }) => spec.settings },
    watches: [
      {
        kind: ConfigMap,
        labelSelector: 'for',
        map({ metadata: { labels } }, widgets) {
          if (labels.for === 'bad') throw new Error('no good');
          return widgets.byIndex('settings', labels.for).map(({ metadata }) => ({ name: metadata.name }));
        },
      },
    ],
  });
  await expect.poll(() => passes.splice(0, passes.length === 3 ? 3 : 0)).toHaveLength(3);
  put(configMap('bad', {}, { labels: { for: 'bad' } }), configMap('settings', {}, { labels: { for: 'x' } }));
  await expect.poll(() => passes).toEqual(['a']);
  put(configMap('settings', {}, { labels: { for: 'y' } }));
  await expect.poll(() => passes).toEqual(['a', 'a', 'b']);
  expect(logText()).toBe('the map of watches failed: no good');
});

describe('a finalizer', () => {
  test('is stored before the first pass, and goes only after a clean-up that succeeded', async () => {
    put(widget('a', {}, { finalizers: ['example.com/theirs'] }));
    const [seen, state] = [[], { isBroken: true, cleanUps: 0 }];
    const { passes } = start(await proxy.connect(), w.Widget, {
      backoff: { initial: 100, max: 100 },
      reconcile: () => void seen.push(w.stored('a').metadata.finalizers),
      finalizer: {
        name: 'example.com/ours',
        cleanUp() {
          if (state.isBroken) throw new Error('token hunter2 was refused');
          state.cleanUps++;
          // Another writer comes in between.
          t.kubectl([
            'patch',
            w.resource,
            'a',
            '--type=json',
            '-p',
            '[{"op":"remove","path":"/metadata/finalizers/0"}]',
          ]);
        },
      },
    });
    await expect.poll(() => seen).toEqual([['example.com/theirs', 'example.com/ours']]);
    t.kubectl(['delete', w.resource, 'a', '--wait=false']);
    await expect.poll(() => t.kubectl(['events'])).toMatch(/Warning +CleanUpFailed +Widget\/a .*example.com\/ours/);
    expect([t.kubectl(['events']).includes('hunter2'), w.stored('a').metadata.finalizers.length]).toEqual([false, 2]);
    state.isBroken = false;
    await expect.poll(() => w.stored('a')).toBeUndefined();
    expect([passes, state.cleanUps]).toEqual([['a'], 1]);
  });

  test("outlasts its user's apply, and a deletion while the controller was down", async () => {
    const cleaned = [];
    const options = {
      finalizer: { name: 'example.com/ours', cleanUp: ({ metadata }) => void cleaned.push(metadata.name) },
    };
    const first = start(t.cluster, w.Widget, options);
    await first.started;
    await t.api(w.Widget).ensure(widget('a'));
    await expect.poll(() => first.passes).toEqual(['a']);
    await first.stop();
    await t.api(w.Widget).ensure(widget('a', { n: 1 }));
    await t.api(w.Widget).remove({ name: 'a' });
    start(t.cluster, w.Widget, options);
    await expect.poll(() => [cleaned, w.stored('a')]).toEqual([['a'], undefined]);
  });

  test('that is left on an object outside the selection is warned of', async () => {
    put(widget('a', {}, { labels: { class: 'ours' } }));
    const { passes, logText } = start(t.cluster, w.Widget, {
      labelSelector: 'class=ours',
      finalizer: { name: 'example.com/ours', cleanUp() {} },
    });
    await expect.poll(() => passes).toEqual(['a']);
    t.kubectl(['label', w.resource, 'a', 'class-']);
    await expect.poll(logText).toMatch(/has left the selection with the finalizer/);
  });
});

describe('deadlines and stopping', () => {
  test('a pass past its deadline is aborted and tried again, and one that ignores that holds up only its key', async () => {
    put(widget('deaf'), widget('slow'));
    const [monitor, release] = [await createMonitor(), Promise.withResolvers()];
    const begun = [];
    const { passes } = start(t.cluster, w.Widget, {
      timeout: 200,
      monitor,
      reconcile({ metadata: { name } }, { signal }) {
        if (begun.push(name) > 2) return;
        return name === 'deaf' ? release.promise : untilAborted(signal);
      },
    });
    await expect.poll(() => [passes, monitor.isHealthy()]).toEqual([['slow', 'slow'], false]);
    release.resolve();
    await expect.poll(() => [passes.slice(2), monitor.isHealthy()]).toEqual([['deaf', 'deaf'], true]);
  });

  test('a stop lets the passes under way finish, and starts no more', async () => {
    put(widget('a'), widget('b'));
    const controller = start(t.cluster, w.Widget, {
      async reconcile(_, context) {
        void controller.stop();
        await aMoment(200);
        await context.setStatus({ lastSeen: 'drained' });
        context.event('Normal', 'Drained', 'Just in time');
      },
    });
    await controller.running;
    expect([controller.passes, w.stored('a').status.lastSeen]).toEqual([['a'], 'drained']);
    expect(t.kubectl(['events'])).toContain('Just in time');
  });

  test.each([
    ['a drain that takes too long', (controller) => controller.stop(), 100],
    ['closing the connection', (_, cluster) => cluster.close(), 600_000],
  ])('%s aborts them', async (_, end, drainTimeout) => {
    put(widget('a'));
    const cluster = await t.connect();
    const controller = start(cluster, w.Widget, {
      drainTimeout,
      reconcile: (_, { signal }) =>
        Promise.all([untilAborted(signal), end(controller, cluster) && undefined]).then(() => {}),
    });
    await controller.running;
    expect([controller.passes, controller.logs]).toEqual([['a'], []]);
  });
});

test('it waits for a CRD that is not there yet, and outlives its removal', async () => {
  const group = `${unique('g')}.example`;
  const { passes, logText } = start(t.cluster, { ...w.Widget, group });
  await expect.poll(logText).toMatch(/waits for its definition/);
  for (const name of ['first', 'second']) {
    t.install(widgetCrd(group));
    put({ ...widget(name), apiVersion: `${group}/v1` });
    await expect.poll(() => passes).toContain(name);
    t.kubectl(['delete', 'crd', `widgets.${group}`]);
    await aMoment(1000);
  }
  expect(passes).toEqual(['first', 'second']);
});

describe('a missing permission is named', () => {
  test('at the start, by a rejection', async () => {
    const cluster = await t.userWho(['list', 'watch'], [w.resource]);
    const error = await rejectionOf(start(cluster, w.Widget, { owns: [Secret] }).running);
    expect([error, error.message]).toEqual([
      expect.any(ForbiddenError),
      expect.stringMatching(/cannot list resource "secrets".*rbacRules/),
    ]);
  });

  test('later, in the log', async () => {
    put(widget('a'));
    const cluster = await t.userWho(['list'], [w.resource]);
    const { logText } = start(cluster, w.Widget, { reconcile: (_, context) => context.setStatus({ lastSeen: 'x' }) });
    await expect.poll(logText).toMatch(/cannot watch resource "widgets"/);
    await expect.poll(logText).toMatch(/cannot patch resource "widgets\/status"/);
  });
});

test.each([
  [{ concurrency: 0 }, /concurrency/],
  [{ own: [] }, /did you mean "owns"/],
  [{ owns: ['ConfigMap'] }, /Expected a kind/],
  [{ owns: [Namespace] }, /cannot own a Namespace/],
  [{ watches: [{ kind: Secret }] }, /map must be a function/],
  [{ finalizer: { name: 'dns', cleanUp() {} } }, /must have a domain/],
  [{ timeout: '5s' }, /milliseconds/],
  [{ monitor: createMonitor() }, /await createMonitor/],
])('bad options are refused before any request (%#)', async (options, message) => {
  const error = await rejectionOf(start(await proxy.connect(), w.Widget, options).running);
  expect([error, error.message, proxy.requests]).toEqual([expect.any(ConfigError), expect.stringMatching(message), []]);
});

test("its metrics have controller-runtime's names, and a log hook that throws does no harm", async () => {
  put(widget('a'));
  const monitor = await createMonitor({ metrics: true });
  const outcomes = [() => JSON.parse('{'), () => ({ requeueAfter: 0 }), () => {}];
  const log = ({ level }) => level === 'info' && Promise.reject(new Error('the log is full'));
  const { passes, stop } = start(t.cluster, w.Widget, { monitor, log, name: 'w', reconcile: () => outcomes.shift()() });
  await expect.poll(() => passes.length).toBe(3);
  const server = createServer(monitor.handler).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);
  const codes = () => Promise.all(['/healthz', '/readyz?verbose', '/x'].map(async (path) => (await get(path)).status));
  expect(await codes()).toEqual([200, 200, 404]);
  await stop();
  expect(await codes()).toEqual([200, 503, 404]);
  const text = await (await get('/metrics')).text();
  for (const result of ['success', 'error', 'requeue_after'])
    expect(text).toContain(`controller_runtime_reconcile_total{controller="w",result="${result}"} 1\n`);
  expect(text).toContain('controller_runtime_reconcile_time_seconds_count{controller="w"} 3\n');
  expect(text).toContain('workqueue_adds_total{name="w",controller="w"} 3\n');
});

test('a change that a relist shows only within our own later write is reconciled', async () => {
  put(widget('a', { n: 0 }));
  const lag = lagWatches(proxy);
  const seen = [];
  const { passes } = start(await proxy.connect(), w.Widget, {
    async reconcile({ spec }, context) {
      seen.push(spec.n);
      if (spec.n === 2) await context.setStatus({ lastSeen: '2' });
      if (spec.n > 0) return;
      lag.pause();
      put(widget('a', { n: 1 }));
      for (const lastSeen of ['begun', 'done']) await context.setStatus({ lastSeen });
    },
  });
  await expect.poll(() => passes).toEqual(['a']);
  proxy.reset();
  proxy.on(/watch=true/, answerWith(410, { ...statusOf(410, 'too old resource version'), reason: 'Expired' }));
  proxy.cut();
  await expect.poll(() => seen).toEqual([0, 1]);

  // From then on, its own writes are no changes again.
  put(widget('a', { n: 2 }));
  await expect.poll(() => w.stored('a').status.lastSeen).toBe('2');
  await aMoment();
  expect(seen).toEqual([0, 1, 2]);
});
