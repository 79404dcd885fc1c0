import { restart, undo } from '@perkind/core/ops';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { container, onNode, podsOf, put, running, workload } from './pods.ts';

onNode('restart and undo', () => {
  const t = useSharedCluster();
  const versionOf = (kind, name, ...names) =>
    workload(kind, name, running(container('', { env: names.map((name) => ({ name, value: '1' })) })));

  test.concurrent.each(['Deployment', 'StatefulSet', 'DaemonSet'])('a %s', async (kind) => {
    const target = { kind, name: kind.toLowerCase() };
    const version = (...names) => versionOf(kind, target.name, ...names);
    const uids = () => podsOf(t, target.name).map(({ metadata }) => metadata.uid);
    const template = () => t.stored(kind, target.name).spec.template;
    await put(t, version('A', 'OLD'));
    await expect(undo(t.cluster, target)).rejects.toThrow(/no earlier revision; it has 1/);
    const first = uids();
    expect(await restart(t.cluster, target, { check: true })).toMatchObject({ changed: true, diff: [{}] });
    expect(template().metadata.annotations).toBeUndefined();

    expect(await restart(t.cluster, target, { wait: true })).toMatchObject({ changed: true, action: 'updated' });
    expect([uids().length, uids()[0] === first[0]]).toEqual([1, false]);
    expect(await put(t, version('A', 'OLD'))).toMatchObject({ changed: false });

    const second = template();
    await put(t, version('A', 'NEW'));
    expect(await undo(t.cluster, target, { check: true })).toMatchObject({ changed: true });
    await undo(t.cluster, target, { wait: true });
    expect([template(), podsOf(t, target.name)[0].spec.containers[0].env]).toEqual([
      second,
      second.spec.containers[0].env,
    ]);
    expect(await undo(t.cluster, target, { revision: 4 })).toMatchObject({ changed: false });
    expect(await put(t, version('A', 'OLD'))).toMatchObject({ changed: false });

    t.kubectl(['rollout', 'undo', kind, target.name, '--to-revision=1']);
    const oldest = template();
    await undo(t.cluster, target);
    await undo(t.cluster, target);
    expect(template()).toEqual(oldest);
    t.kubectl(['delete', kind, target.name]);
  });

  test('a paused Deployment, or a pod, is refused', async () => {
    await t.cluster.ensureAll([workload('Deployment', 'paused', running(), { paused: true })]);
    await expect(restart(t.cluster, { kind: 'Deployment', name: 'paused' })).rejects.toThrow(/is paused/);
    await expect(restart(t.cluster, { name: 'paused' })).rejects.toThrow(/not for a Pod/);
  });
});
