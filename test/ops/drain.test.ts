import { ConfigError } from '@perkind/core';
import { cordon, drain } from '@perkind/core/ops';
import { runAnsibleModule } from '@perkind/core/task';
import { Node } from '@perkind/node/snake';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../support/cluster.ts';
import { podSpec, workloadSpec } from '../support/objects.ts';

// Its own server, as a node would give every other test's DaemonSet a pod.
const t = useOwnCluster({ controllers: false });

function nodeWithPod(metadata = {}) {
  const node = unique('node');
  t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name: node } });
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: node, ...metadata },
    spec: podSpec({ nodeName: node }),
  };
  t.kubectl(['create', '-f', '-'], pod);
  return node;
}

test('an empty selector is refused, and does not stand for every pod', async () => {
  const node = nodeWithPod();
  for (const labelSelector of ['', ' ', {}, [], null, 'app!=', 'app notin ()']) {
    const error = await rejectionOf(drain(t.cluster, node, { labelSelector, force: true, wait: false }));
    expect([error, error.message]).toEqual([expect.any(ConfigError), expect.stringMatching(/labelSelector .*empty/)]);
  }
  expect(t.stored('node', node).spec.unschedulable).toBeUndefined();
  expect(t.stored('pod', node).metadata.deletionTimestamp).toBeUndefined();
});

test('a task is refused an empty selector too, and an empty list means none', async () => {
  const name = nodeWithPod();
  const given = { kubeconfig: t.access.kubeconfig, name, delete_options: { force: true } };
  const task = (pod_selectors) => runAnsibleModule('k8s_drain', { ...given, pod_selectors }, { collection: {} });
  for (const empty of ['', ['']])
    expect(await task(empty)).toMatchObject({ failed: true, msg: expect.stringContaining('is empty') });
  expect(t.stored('pod', name).metadata.deletionTimestamp).toBeUndefined();
  expect(await task([])).toMatchObject({ changed: true, result: expect.stringContaining('1 pods evicted') });
});

test("the pod of another group's DaemonSet is evicted like any controller's", async () => {
  t.kubectl(['create', '-f', '-'], {
    apiVersion: 'apps/v1',
    kind: 'DaemonSet',
    metadata: { name: 'agent' },
    spec: workloadSpec('agent'),
  });
  for (const name of ['agent', 'no-namesake']) {
    const owner = { apiVersion: 'apps.kruise.io/v1alpha1', kind: 'DaemonSet', name, uid: 'other', controller: true };
    const node = nodeWithPod({ ownerReferences: [owner] });
    const { evicted } = await drain(t.cluster, node, { wait: false });
    expect(evicted).toEqual([{ name: node, namespace: t.namespace }]);
    expect(t.stored('pod', node).metadata.deletionTimestamp).toBeDefined();
  }
});

test('a node may be given with its descriptor, and a drain takes its timeout from wait', async () => {
  const node = { kind: Node, name: nodeWithPod() };
  expect((await cordon(t.cluster, node)).object).toMatchObject({ api_version: 'v1', spec: { unschedulable: true } });
  await expect(drain(t.cluster, node, { force: true, wait: { timeout: 0 } })).rejects.toThrow('timed out after 0 s');
});
