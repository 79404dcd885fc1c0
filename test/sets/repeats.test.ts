import { unifiedDiff } from '@perkind/core';
import { describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, podSpec } from '../support/objects.ts';

const t = useSharedCluster();
const actionsOf = ({ results }) => results.map(({ action }) => action);

/** Previews and applies, and gives the actions, which must be the same for both, as must the diffs. */
async function previewAndApply(objects, options = {}) {
  const preview = await t.cluster.ensureAll(objects, { ...options, check: true });
  const real = await t.cluster.ensureAll(objects, options);
  expect(preview.results.map(({ diff }) => diff)).toEqual(real.results.map(({ diff }) => diff));
  expect(actionsOf(preview)).toEqual(actionsOf(real));
  return real;
}

describe.each(['apply', 'client-apply', 'patch', 'replace'])('%s', (strategy) => {
  test('an object given twice warns, and is judged by the net effect', async () => {
    const name = unique('twice');
    const objects = [configMap(name, { key: '1', early: 'x' }), configMap(name, { key: '2' })];
    const first = await previewAndApply(objects, { strategy });
    expect(actionsOf(first)).toEqual(['created', 'unchanged']);
    expect(first.results[1].warnings).toEqual([expect.stringContaining(`${name} is given more than once`)]);
    const stored = t.stored('configmap', name);
    expect(stored.data).toEqual({ key: '2', ...(strategy === 'patch' && { early: 'x' }) });

    const again = await previewAndApply(objects, { strategy });
    expect([again.changed, ...(await Promise.all(again.results.map(unifiedDiff)))]).toEqual([false, '', '']);
    expect(t.stored('configmap', name).metadata.resourceVersion).toBe(stored.metadata.resourceVersion);

    const { results } = await previewAndApply([objects[0], configMap(name, { key: '3' })], { strategy });
    expect(results.flatMap(({ diff }) => diff)).toEqual([{ path: 'data.key', before: '2', after: '3' }]);
  });

  test("with another's fields, the set stores what two calls do", async () => {
    const [together, apart] = [unique('together'), unique('apart')];
    const mentions = (name) => [configMap(name, { taken: 'ours', shared: 'same' }), configMap(name, { key: 'last' })];
    for (const name of [together, apart])
      t.kubectl(
        ['create', '-f', '-'],
        configMap(name, { taken: 'theirs', shared: 'same', other: 'theirs', key: 'last' }),
      );
    await previewAndApply(mentions(together), { strategy });
    for (const mention of mentions(apart)) await t.cluster.ensureAll([mention], { strategy });
    expect(t.stored('configmap', together).data).toEqual(t.stored('configmap', apart).data);
  });

  test('a second run rolls nothing out, though the first mention differs from a default', async () => {
    const name = unique('steady');
    const objects = [deployment(name, { revisionHistoryLimit: 3 }, { hostname: 'early' }), deployment(name)];
    await t.cluster.ensureAll(objects, { strategy });
    const { generation } = t.stored('deployment', name).metadata;
    expect((await previewAndApply(objects, { strategy })).changed).toBe(false);
    // A replace drops the controller's annotation, which counts as a generation.
    if (strategy !== 'replace') expect(t.stored('deployment', name).metadata.generation).toBe(generation);
  });
});

test('a later patch may be partial, or remove a field', async () => {
  const partial = { ...deployment('partial'), spec: { minReadySeconds: null, paused: true } };
  const objects = [deployment('partial', { minReadySeconds: 5 }), partial];
  expect(actionsOf(await previewAndApply(objects, { strategy: 'patch' }))).toEqual(['created', 'unchanged']);
  expect((await previewAndApply(objects, { strategy: 'patch' })).changed).toBe(false);
});

test('two versions of one object, in snake_case, are one object', async () => {
  const scaler = (version, max_replicas) => ({
    api_version: `autoscaling/${version}`,
    kind: 'HorizontalPodAutoscaler',
    metadata: { name: 'scaler' },
    spec: { max_replicas, scale_target_ref: { api_version: 'apps/v1', kind: 'Deployment', name: 'none' } },
  });
  const objects = [scaler('v1', 2), scaler('v2', 3)];
  await t.cluster.ensureAll(objects, { casing: 'snake' });
  expect((await previewAndApply(objects, { casing: 'snake' })).changed).toBe(false);
  expect(t.stored('hpa', 'scaler').spec.maxReplicas).toBe(3);
});

test('a detour through an immutable field recreates nothing on a second run', async () => {
  const objects = ['early', 'late'].map((hostname) => ({
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'chore' },
    spec: { suspend: true, template: { spec: podSpec({ restartPolicy: 'Never', hostname }) } },
  }));
  await t.cluster.ensureAll(objects, { recreate: true });
  const { uid } = t.stored('job', 'chore').metadata;
  expect((await previewAndApply(objects, { recreate: true })).changed).toBe(false);
  expect(t.stored('job', 'chore').metadata.uid).toBe(uid);
});

test('an object given twice is removed once', async () => {
  const objects = [configMap('goes'), configMap('goes')];
  await t.cluster.ensureAll(objects);
  for (const check of [true, false]) {
    const removal = await t.cluster.removeAll(objects, { check });
    expect(actionsOf(removal)).toEqual(['deleted', 'unchanged']);
    expect(removal.results[1].warnings).toEqual([expect.stringContaining('given more than once')]);
  }
});
