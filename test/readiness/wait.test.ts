import { ConfigMap } from '@perkind/config-map';
import { WaitError } from '@perkind/core';
import { DaemonSet } from '@perkind/daemon-set';
import { Deployment } from '@perkind/deployment/snake';
import { Job } from '@perkind/job';
import { Pod } from '@perkind/pod';
import { StatefulSet } from '@perkind/stateful-set';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, podSpec, workloadSpec } from '../support/objects.ts';

const t = useSharedCluster();
const RUNNING = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };

/** There is no kubelet, so the test plays its part. */
async function reportPod(labelSelector, status) {
  for await (const { object } of t.api(Pod).watch({ labelSelector }))
    return t.setStatus('pod', object.metadata.name, status);
}

test('a rollout is waited for, and changed is decided before it', async () => {
  const web = deployment('web', { replicas: 1 });
  const error = await rejectionOf(t.api(Deployment).ensure(web, { wait: { timeout: 500 } }));
  expect(error).toBeInstanceOf(WaitError);
  expect(error).toMatchObject({ reason: 'timeout', result: { action: 'created' } });

  const [result] = await Promise.all([t.api(Deployment).ensure(web, { wait: true }), reportPod('app=web', RUNNING)]);
  expect(result).toMatchObject({ changed: false, object: { status: { available_replicas: 1 } } });
});

test('a Deployment whose pods cannot be made fails at its deadline, quoting ReplicaFailure', async () => {
  const stuck = deployment(
    'stuck',
    { replicas: 1, progressDeadlineSeconds: 2 },
    { serviceAccountName: 'does-not-exist' },
  );
  const error = await rejectionOf(t.api(Deployment).ensure(stuck, { wait: true }));
  expect(error.reason).toBe('failed');
  expect(error.message).toMatch(/ProgressDeadlineExceeded.*ReplicaFailure.*does-not-exist/);
});

test('a failed Job ends the wait', async () => {
  const job = {
    metadata: { name: 'doomed' },
    spec: { backoffLimit: 0, template: { spec: podSpec({ restartPolicy: 'Never' }) } },
  };
  const [error] = await Promise.all([
    rejectionOf(t.api(Job).ensure(job, { wait: true })),
    reportPod('job-name=doomed', { phase: 'Failed' }),
  ]);
  expect(error).toMatchObject({ reason: 'failed', message: expect.stringContaining('BackoffLimitExceeded') });
});

test('idle workloads, which omit their counters, are ready', async () => {
  const set = await t
    .api(StatefulSet)
    .ensure({ metadata: { name: 'idle' }, spec: { replicas: 0, ...workloadSpec('idle') } }, { wait: true });
  const daemons = { metadata: { name: 'idle' }, spec: workloadSpec('idle-daemon', { nodeSelector: { none: 'such' } }) };
  const daemon = await t.api(DaemonSet).ensure(daemons, { wait: true });
  expect([set, daemon].map(({ object }) => object.status.observedGeneration)).toEqual([1, 1]);
});

test('one condition covers mixed kinds, and does not hang on one with no status', async () => {
  const objects = [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'mixed' } }, deployment('mixed')];
  const { results } = await t.cluster.ensureAll(objects, { wait: { condition: 'Available' } });
  expect(results[1].object.status.conditions).toContainEqual(
    expect.objectContaining({ type: 'Available', status: 'True' }),
  );
});

test('waitFor takes an object that does not exist yet, a predicate, and absence', async () => {
  const api = t.api(ConfigMap);
  const waiting = api.waitFor({ name: 'later' }, { predicate: ({ data }) => data.step === 'two' });
  for (const step of ['one', 'two']) await api.ensure(configMap('later', { step }));
  expect((await waiting).data.step).toBe('two');
  const [gone] = await Promise.all([api.waitFor({ name: 'later' }, { for: 'deleted' }), api.remove({ name: 'later' })]);
  expect(gone).toBeUndefined();
});

test('a wait stops with its signal', async () => {
  await expect(t.api(ConfigMap).waitFor({ name: 'never' }, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject(
    { name: 'TimeoutError' },
  );
});

test("a predicate's edits do not reach the result, and one that hangs does not outlast the timeout", async () => {
  const api = t.api(ConfigMap);
  const { object } = await api.ensure(configMap('judged'), { wait: { predicate: (given) => delete given.data } });
  expect(object.data).toEqual({ key: 'value' });
  await expect(
    api.waitFor({ name: 'judged' }, { timeout: 100, predicate: () => new Promise(() => {}) }),
  ).rejects.toThrow(WaitError);
});
