import { ConfigMap } from '@perkind/config-map';
import { control, createMonitor } from '@perkind/core/controller';
import { Secret } from '@perkind/secret';
import { beforeEach, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches, start } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

// Each test controls the ConfigMaps with a label of its own.
let name, monitor, cluster;
beforeEach(async () => {
  [name, monitor, cluster] = [unique('map'), await createMonitor(), await proxy.connect()];
});
const put = (text) => t.api(ConfigMap).ensure(configMap(name, { text }, { labels: { name } }));
const run = (options) => start(cluster, ConfigMap, { monitor, labelSelector: { name }, ...options });
const copying = {
  owns: [Secret],
  reconcile: async ({ data }, context) => void (await context.ensure(Secret, { metadata: { name }, stringData: data })),
};
const copied = () => atob(t.stored('secret', name).data.text);
const whyNotSettled = async () => (await rejectionOf(monitor.settled({ timeout: 500 }))).message;

test.each([
  ['a change', 'ConfigMap', () => put('second'), 'second'],
  ['a deletion by kubectl', 'Secret', () => t.kubectl(['delete', 'secret', name]), 'first'],
])('it waits for a watch that has yet to tell of %s', async (_, kind, write, expected) => {
  const lag = lagWatches(proxy, new RegExp(`${kind.toLowerCase()}s.*watch=true`));
  await put('first');
  run(copying);
  await monitor.settled();
  lag.pause();
  await write();
  await expect.poll(whyNotSettled).toContain(`the watch of ${kind} has not caught up`);

  lag.resume();
  await monitor.settled();
  expect(copied()).toBe(expected);
});

test('it waits for a child that was deleted before the watch had told that it was made', async () => {
  const lag = lagWatches(proxy, /secrets.*watch=true/);
  lag.pause();
  await put('first');
  const { passes } = run(copying);
  await expect.poll(() => passes).toEqual([name]);
  t.kubectl(['delete', 'secret', name]);
  await expect.poll(whyNotSettled).toContain('the watch of Secret has not caught up');

  lag.resume();
  await monitor.settled();
  expect(copied()).toBe('first');
});

test("it follows one controller's writes to another, waits for Events, and causes no reconcile", async () => {
  const first = run(copying);
  const second = start(cluster, Secret, {
    monitor,
    fieldSelector: { 'metadata.name': name },
    reconcile: ({ data }, context) => context.event('Warning', name, atob(data.text)),
  });
  await monitor.settled();
  const sent = Promise.withResolvers();
  proxy.on(/POST .*events/, async ({ response, forward }) => {
    await sent.promise;
    const answer = await forward();
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  await put('passed on');
  await expect.poll(whyNotSettled).toContain('Events are still being sent');

  sent.resolve();
  await monitor.settled();
  expect(t.stored('events', `--field-selector=reason=${name}`).items).toMatchObject([{ message: 'passed on' }]);
  expect([first.passes, second.passes]).toEqual([[name], [name]]);
});

test('it waits for retries and near requeues, also past a failing list, and not for a far requeue', async () => {
  const steps = [new Error('once'), new Error('twice'), { requeueAfter: 50 }, { requeueAfter: 600_000 }];
  await put('first');
  const { started, passes } = run({
    reconcile() {
      const step = steps.shift();
      if (step instanceof Error) throw step;
      return step;
    },
  });
  await started;
  proxy.on(/GET .*configmaps\?labelSelector=[^&]*$/, answerWith(500, statusOf(500, 'not now')));
  await monitor.settled();
  expect(passes).toHaveLength(4);
});

test('a reconcile that keeps failing is named with its error, until the object is mended', async () => {
  const error = new Error('bad text');
  await put('bad');
  run({
    backoff: { initial: 300 },
    reconcile({ data }) {
      if (data.text === 'bad') throw error;
    },
  });
  expect(await rejectionOf(monitor.settled())).toMatchObject({
    message: `Not settled: the reconcile of ConfigMap ${t.namespace}/${name} by the controller configmap has failed 3 times in a row: bad text`,
    cause: error,
  });
  await put('good');
  await monitor.settled();
});

test.each([
  ['asks for another for ever', () => ({ requeueAfter: 20 }), 'keeps asking for another after 20 ms'],
  ['never converges', async () => void (await put(unique('text'))), 'does not end, or is set off again and again'],
  ['hangs', (_, { signal }) => new Promise((resolve) => (signal.onabort = resolve)), 'does not end'],
])('a reconcile that %s is named at the timeout', async (_, reconcile, why) => {
  await put('first');
  const { started } = run({ reconcile, drainTimeout: 0 });
  await started;
  expect(await whyNotSettled()).toContain(`ConfigMap ${t.namespace}/${name} by the controller configmap ${why}`);
});

test('a controller that waits for its CRD is named, and a signal ends the wait', async () => {
  const Absent = { ...ConfigMap, group: 'absent.example', kind: 'Absent', plural: 'absents' };
  void control(cluster, Absent, { monitor, reconcile() {}, log() {} });
  await expect.poll(whyNotSettled).toMatch(/the controller absent has not started: .*Absent/);

  const aborter = new AbortController();
  const settling = rejectionOf(monitor.settled({ signal: aborter.signal }));
  aborter.abort('enough');
  expect(await settling).toBe('enough');
  await cluster.close();
});
