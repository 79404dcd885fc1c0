import { explain, restart, undo } from '@perkind/core/ops';
import { Deployment } from '@perkind/deployment/snake';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { deployment } from '../support/objects.ts';

const t = useSharedCluster();
const annotationsOf = (name) => t.stored('deployment', name).metadata.annotations;

/** Rolls out a revision for each set of annotations. */
async function release(name, ...revisions) {
  for (const [index, annotations] of revisions.entries()) {
    const object = { ...deployment(name, {}, { hostname: `v${index}` }), metadata: { name, annotations } };
    await t.cluster.ensureAll([object], { wait: true });
  }
  return { kind: 'Deployment', name };
}

test("a Deployment gets its revision's annotations, as with kubectl", async () => {
  const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';
  const first = { version: '1', dropped: 'yes', [lastApplied]: '{"kind":"first"}' };
  const second = {
    version: '2',
    added: 'yes',
    'kubernetes.io/change-cause': 'two',
    [lastApplied]: '{"kind":"second"}',
  };
  const [ours] = await Promise.all(['ours', 'theirs'].map((name) => release(name, first, second)));
  await undo(t.cluster, ours, { wait: true });
  t.kubectl(['rollout', 'undo', 'deployment', 'theirs']);
  t.kubectl(['rollout', 'status', 'deployment', 'theirs']);
  expect(annotationsOf('ours')).toEqual(annotationsOf('theirs'));
  expect(annotationsOf('ours')).toMatchObject({ version: '1', dropped: 'yes' });
});

test('going to the current revision changes nothing', async () => {
  const target = await release('current', { once: 'there' });
  t.kubectl(['annotate', 'deployment', 'current', 'once-']);
  expect(await undo(t.cluster, target, { revision: 1 })).toMatchObject({ changed: false });
});

test('a mark against deletion outlasts an undo', async () => {
  const marks = { 'perkind.dev/keep': 'true', 'helm.sh/resource-policy': 'keep' };
  const target = await release('kept', {}, marks);
  await undo(t.cluster, target);
  expect(annotationsOf('kept')).toMatchObject(marks);
});

test("with a descriptor, results are in the kind's casing", async () => {
  const target = { ...(await release('typed', {}, {})), kind: Deployment };
  const undone = await undo(t.cluster, target, { wait: { timeout: 60_000 } });
  expect(undone.object.status.observed_generation).toBe(3);
  expect(t.stored('deployment', 'typed').spec.template.spec.hostname).toBe('v0');
  const restarted = await restart(t.cluster, target, { wait: { timeout: 60_000 } });
  expect(restarted.object).toMatchObject({ api_version: 'apps/v1', status: { observed_generation: 4 } });
  expect(await explain(t.cluster, target)).toMatchObject({ ready: true });
});

test("another group's kind of the same name, or a bad timeout, is refused before any write", async () => {
  const target = await release('other', {}, {});
  const kind = { ...Deployment, group: 'example.com' };
  await expect(restart(t.cluster, { ...target, kind })).rejects.toThrow('A Deployment.example.com has no pods');
  await expect(undo(t.cluster, target, { wait: { timeout: -1 } })).rejects.toThrow('timeout must be');
  expect(t.stored('deployment', 'other').metadata.generation).toBe(2);
});
