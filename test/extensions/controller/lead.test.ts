import { ForbiddenError } from '@perkind/core';
import { control, createMonitor, lead } from '@perkind/core/controller';
import { Namespace } from '@perkind/namespace';
import { expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { answerWith, passOn, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { aMoment } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

const untilAborted = (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve));

/** A contender that notes in `history` when its work begins and ends. */
function contend(cluster, history, options, work = untilAborted) {
  const abort = new AbortController();
  const running = lead(cluster, { signal: abort.signal, log() {}, leaseDuration: 3000, ...options }, async (signal) => {
    history.push(`${options.identity} begins`);
    await work(signal);
    history.push(`${options.identity} ends`);
  });
  const stop = () => (abort.abort(), running);
  onTestFinished(() => stop().catch(() => {}));
  return { running, stop };
}

test('one leads at a time; a stop drains first, and then hands over without waiting for the expiry', async () => {
  const [name, history, monitor] = [unique('lease'), [], await createMonitor({ metrics: true })];
  const slowly = (signal) => untilAborted(signal).then(() => aMoment(1500));
  const times = { leaseDuration: 600_000, retryPeriod: 200 };
  const first = contend(t.cluster, history, { name, identity: 'a', ...times }, slowly);
  await expect.poll(() => history).toEqual(['a begins']);
  contend(t.cluster, history, { name, identity: 'b', monitor, ...times });
  expect([monitor.isReady(), await monitor.metrics()]).toEqual([
    true,
    expect.stringContaining(`status{name="${name}"} 0`),
  ]);
  await first.stop();
  await expect.poll(() => history).toEqual(['a begins', 'a ends', 'b begins']);
  expect(t.stored('lease', name).spec).toMatchObject({
    holderIdentity: 'b',
    leaseTransitions: 1,
    leaseDurationSeconds: 600,
  });
  expect(await monitor.metrics()).toContain(`leader_election_master_status{name="${name}"} 1`);
});

test('a Lease expires by how long it has been seen unchanged, whatever its clock says', async () => {
  const [name, history] = [unique('lease'), []];
  const renew = (renewTime) =>
    t.cluster.ensureAll([
      {
        apiVersion: 'coordination.k8s.io/v1',
        kind: 'Lease',
        metadata: { name },
        spec: { holderIdentity: 'other', leaseDurationSeconds: 3, renewTime },
      },
    ]);
  await renew(new Date(0));
  contend(t.cluster, history, { name, identity: 'a' });
  for (let second = 1; second < 10; second++) await aMoment(500).then(() => renew(new Date(second * 1000)));
  expect(history).toEqual([]);
  await renew(new Date('2999-01-01'));
  await expect.poll(() => history).toEqual(['a begins']);
});

test('a blip costs nothing; an outage aborts the passes before another leads, and it stands again', async () => {
  const [name, history] = [unique('lease'), []];
  const cluster = await proxy.connect();
  const { promise: finished, resolve: finish } = Promise.withResolvers();
  const reconcile = (_, { signal }) => Promise.race([untilAborted(signal), finished]).then(() => {});
  const work = (signal) => control(cluster, Namespace, { signal, reconcile, drainTimeout: 600_000, log() {} });
  contend(cluster, history, { name, identity: 'a', leaseDuration: 4000, retryPeriod: 200 }, work);
  await expect.poll(() => history).toEqual(['a begins']);
  const second = contend(t.cluster, history, { name, identity: 'b' });
  proxy.on(/leases/, answerWith(503, statusOf(503, 'down')), 2);
  await aMoment(1500);
  expect(history).toEqual(['a begins']);

  proxy.on(/leases/, () => {}, Infinity);
  await expect.poll(() => history).toEqual(['a begins', 'a ends', 'b begins']);
  proxy.reset();
  await second.stop();
  await expect.poll(() => history.slice(3)).toEqual(['b ends', 'a begins']);
  finish();
});

test('a leader whose Lease is taken stops, and does not write over it', async () => {
  const [name, history] = [unique('lease'), []];
  const { stop } = contend(t.cluster, history, { name, identity: 'a', leaseDuration: 600_000, retryPeriod: 100 });
  await expect.poll(() => history).toEqual(['a begins']);
  t.kubectl(['patch', 'lease', name, '-p', '{"spec":{"holderIdentity":"other"}}']);
  await expect.poll(() => history).toEqual(['a begins', 'a ends']);
  await stop();
  expect(t.stored('lease', name).spec.holderIdentity).toBe('other');
});

test('work that returns or throws ends it, and frees the Lease', async () => {
  const name = unique('lease');
  await lead(t.cluster, { name }, () => {});
  await expect(lead(t.cluster, { name }, () => Promise.reject(new Error('no good')))).rejects.toThrow('no good');
  expect(t.stored('lease', name).spec).toMatchObject({ holderIdentity: '', leaseTransitions: 1 });
});

test.each([
  ['throws', () => Promise.reject(new Error('no good'))],
  ['returns', () => {}],
  ['throws during a stop', (stop) => (stop(), Promise.reject(new Error('no good')))],
])('when the work %s, the passes that it left running are aborted before the Lease is freed', async (_, end) => {
  const [name, cluster, isInPass] = [unique('lease'), await proxy.connect(), Promise.withResolvers()];
  let [sibling, passSignal, wasAborted] = [];
  const reconcile = (_, { signal }) => (isInPass.resolve((passSignal = signal)), untilAborted(signal).then(() => {}));
  const { running, stop } = contend(
    cluster,
    [],
    { name, leaseDuration: 600_000, retryPeriod: 60_000 },
    async (signal) => {
      sibling = control(cluster, Namespace, { signal, reconcile, drainTimeout: 600_000, log() {} });
      await isInPass.promise;
      proxy.on(/^PUT .*leases/, (exchange) => ((wasAborted = passSignal.aborted), passOn(exchange)));
      await end(stop);
    },
  );
  await running.catch(() => {});
  expect([wasAborted, t.stored('lease', name).spec.holderIdentity]).toEqual([true, '']);
  await sibling;
});

test('a missing permission, and bad options, are thrown', async () => {
  const refused = await rejectionOf(lead(await t.userWho(['get'], ['leases']), { name: unique('lease') }, () => {}));
  expect([refused, refused.message]).toEqual([
    expect.any(ForbiddenError),
    expect.stringContaining('cannot create resource "leases"'),
  ]);
  await expect(lead(t.cluster, { name: '../x' }, () => {})).rejects.toThrow(/name must be/);
  await expect(lead(t.cluster, { name: 'x', renewDeadline: 15_000 }, () => {})).rejects.toThrow(
    /less than leaseDuration/,
  );
});
