import { WaitError } from '@perkind/core';
import { cordon, drain, uncordon } from '@perkind/core/ops';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { container, onNode, pod, put, running, workload } from './pods.ts';
import { assertConfined } from './start-node.ts';

test('no kubelet starts where it could change the machine', () => {
  const readOnly = ['vm', 'kernel', 'fs'].map((name) => `proc /proc/sys/${name} proc ro,nosuid 0 0`);
  const cgroup = (options) => `cgroup2 /sys/fs/cgroup cgroup2 ${options} 0 0`;
  expect(() => assertConfined([...readOnly, cgroup('ro')].join('\n'))).not.toThrow();
  expect(() => assertConfined([...readOnly.slice(1), cgroup('ro'), cgroup('rw')].join('\n'))).toThrow(
    /proc.sys.vm, .sys.fs.cgroup/,
  );
});

onNode('drain', () => {
  const t = useSharedCluster();
  const NODE = 'test-node';
  const isCordoned = () => t.stored('node', NODE).spec.unschedulable === true;
  const labelSelector = 'app in (agent, bare, scratch, guarded, done)';
  const labelled = (name, spec, more = {}) => pod(name, spec, { labels: { app: name }, ...more });
  const onTheNode = () =>
    t
      .stored('pods', `--field-selector=spec.nodeName=${NODE}`)
      .items.map(({ metadata }) => metadata.labels.app)
      .sort();
  const all = { labelSelector, ignoreDaemonSets: true, deleteEmptyDirData: true, force: true };
  beforeAll(async () => {
    await put(
      t,
      workload('DaemonSet', 'agent'),
      labelled('bare'),
      labelled('done', running(container('true'), { restartPolicy: 'Never' })),
      workload('Deployment', 'scratch', running(container(), { volumes: [{ name: 'v', emptyDir: {} }] })),
      workload('Deployment', 'guarded'),
    );
    t.kubectl(['create', 'pdb', 'at-least-one', '--selector=app=guarded', '--min-available=1']);
    t.kubectl(['wait', 'pod/done', '--for=jsonpath={.status.phase}=Succeeded']);
    t.kubectl(['wait', 'pdb/at-least-one', '--for=jsonpath={.status.currentHealthy}=1']);
  });
  afterAll(() => void t.kubectl(['uncordon', NODE]));

  test('cordon and uncordon say whether they changed anything', async () => {
    const steps = [
      () => cordon(t.cluster, NODE, { check: true }),
      ...[cordon, cordon, uncordon, uncordon].map((step) => () => step(t.cluster, NODE)),
    ];
    const seen = [];
    for (const step of steps) seen.push([(await step()).changed, isCordoned()]);
    expect(seen.join(' ')).toBe('true,false true,true false,true true,false false,false');
  });

  test('it refuses the pods that kubectl refuses, all at once and before any write', async () => {
    const namesIn = (text) => text.match(new RegExp(`${t.namespace}/[\\w-]+`, 'g')).sort();
    const theirs = t.tryKubectl(['drain', NODE, '--dry-run=client', `--pod-selector=${labelSelector}`]).stderr;
    const { message } = await rejectionOf(drain(t.cluster, NODE, { labelSelector }));
    expect([namesIn(message), isCordoned(), onTheNode().length]).toEqual([[...new Set(namesIn(theirs))], false, 5]);
    expect(message).toMatch(/ignoreDaemonSets[^]*`force: true`[^]*deleteEmptyDirData/);
    await expect(drain(t.cluster, '', all)).rejects.toThrow(/is required/);
  });

  test('check says what would go, and which budget is in the way', async () => {
    const { evicted, ignored, warnings } = await drain(t.cluster, NODE, { ...all, check: true });
    expect([evicted.length, ignored.length, warnings]).toEqual([
      4,
      1,
      [expect.stringMatching(/guarded-.*budget at-least-one/)],
    ]);
    expect([isCordoned(), onTheNode().length]).toEqual([false, 5]);
  });

  test('a timeout names the pod and its budget, and the drain ends once that allows', async () => {
    const error = await rejectionOf(drain(t.cluster, NODE, { ...all, timeout: 3000 }));
    expect([error, error.message]).toEqual([
      expect.any(WaitError),
      expect.stringMatching(/guarded-.*budget at-least-one needs 1/),
    ]);
    const draining = drain(t.cluster, NODE, all);
    t.kubectl(['delete', 'pdb', 'at-least-one']);
    expect([(await draining).changed, onTheNode(), isCordoned()]).toEqual([true, ['agent'], true]);
    expect(await drain(t.cluster, NODE, all)).toMatchObject({ changed: false, evicted: [] });
  });

  test('without eviction no budget counts, and without a wait a pod may still be stopping', async () => {
    t.kubectl(['uncordon', NODE]);
    await put(t, pod('held', running(), { labels: { app: 'held' }, finalizers: ['example.com/hold'] }));
    t.kubectl(['create', 'pdb', 'held', '--selector=app=held', '--min-available=1']);
    await drain(t.cluster, NODE, { labelSelector: 'app=held', force: true, disableEviction: true, wait: false });
    expect(t.stored('pod', 'held').metadata.deletionTimestamp).toBeDefined();
    t.kubectl(['patch', 'pod', 'held', '--type=merge', '-p', '{"metadata":{"finalizers":null}}']);
  });
});
