import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { COMPILERS, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const project = useFolders()({
  'operator.mts': `
import { ConfigMap } from '@perkind/config-map';
import { connect, type Stored } from '@perkind/core';
import { cache, control, rbacRules, type ControlOptions } from '@perkind/core/controller';
import { controller, operator } from '@perkind/core/operator';
import { reconcileOnce } from '@perkind/core/testing';
import { Deployment } from '@perkind/deployment/snake';
import { PodDisruptionBudget } from '@perkind/pod-disruption-budget';
import { Secret } from '@perkind/secret';
const cluster = await connect();

await control(cluster, PodDisruptionBudget, {
  owns: [ConfigMap, { kind: Deployment, labelSelector: 'a' }],
  indexes: { policy: ({ spec }) => spec?.unhealthyPodEvictionPolicy },
  watches: [
    { kind: Secret, map: ({ type }, budgets) => budgets.byIndex('policy', type ?? '').map(({ metadata }) => metadata) },
    // @ts-expect-error a ConfigMap has no type
    { kind: ConfigMap, map: ({ type }) => [] },
  ],
  finalizer: { name: 'example.com/x', async cleanUp({ spec }, context) { void [spec?.minAvailable, context.signal]; } },
  async reconcile(budget, context) {
    const { object } = await context.ensure(Deployment, { metadata: { name: budget.metadata.name } });
    const ready: number | undefined = object.status?.ready_replicas;
    // @ts-expect-error the kind is in snake_case
    await context.ensure(Deployment, { spec: { minReadySeconds: 1 } });
    await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Done' }], currentHealthy: ready });
    // @ts-expect-error misspelt
    await context.setStatus({ condition: [] });
    // @ts-expect-error misspelt
    await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Done', mesage: '' }] });
    if ((await context.get(Secret, { name: 'x' }))?.immutable) return { requeueAfter: 1 };
  },
});
await control(cluster, Deployment, {
  reconcile: async (_, context) => void (await context.setStatus({ conditions: [{ type: 'A', status: 'True' }] })),
});

await control(cluster, ConfigMap, {
  owns: [{ kind: Secret, optional: true }],
  reads: [Secret, { kind: Deployment, optional: true }],
  watches: [{ kind: Secret, optional: true, map: ({ type }) => [{ name: type ?? '' }] }],
  sources: [
    (enqueue, { objects }) => objects.values().forEach(({ data, metadata }) => data?.due && enqueue(metadata)),
    // @ts-expect-error it takes a reference
    (enqueue) => enqueue('name'),
  ],
  async reconcile(_, context) {
    const web = await context.track(Deployment, { name: 'web' });
    if (context.isServed(Deployment)) void web?.status?.ready_replicas;
    // @ts-expect-error it may be absent
    void web.status;
  },
});

const declared: ControlOptions<ConfigMap> = {
  watches: [
    { kind: Deployment, map: ({ metadata }) => [{ name: metadata.name, namespace: metadata.namespace }] },
    { kind: Secret, map: (secret: Stored<Secret>, maps) => maps.byIndex('type', secret.type ?? '').map(({ metadata }) => metadata) },
    // @ts-expect-error it gives references
    { kind: Secret, map: () => ['name'] },
  ],
  reconcile: ({ data }) => void data,
};
const exact: ControlOptions<ConfigMap, [Secret]> = {
  watches: [{ kind: Secret, map: ({ type }) => [{ name: type ?? '' }] }],
  reconcile() {},
};
await Promise.all([control(cluster, ConfigMap, declared), control(cluster, ConfigMap, exact)]);

const budgets = controller(PodDisruptionBudget, {
  reads: [Secret],
  indexes: { policy: ({ spec }) => spec?.unhealthyPodEvictionPolicy },
  watches: [
    { kind: Secret, map: ({ type }, budgets) => budgets.byIndex('policy', type ?? '').map(({ metadata }) => metadata) },
    // @ts-expect-error a ConfigMap has no type
    { kind: ConfigMap, map: ({ type }) => [] },
  ],
  async reconcile({ spec }, context) {
    await context.setStatus({ currentHealthy: Number(spec?.minAvailable) });
    // @ts-expect-error misspelt
    await context.setStatus({ condition: [] });
  },
});
const once = await reconcileOnce(budgets, { metadata: { name: 'a' }, spec: { minAvailable: 1 } });
const counts: (number | undefined)[] = [once.status?.currentHealthy, once.child(Deployment).spec?.min_ready_seconds];
// @ts-expect-error misspelt
await reconcileOnce(budgets, { metadata: { name: 'a' }, spec: { minAvailible: counts[0] } });
// @ts-expect-error the status is the kind's
void once.status?.readyReplicas;
controller(Deployment, {
  async reconcile(_, context) {
    const { object } = await context.remove(Secret, { name: 'a' });
    void object?.type;
    await context.setStatus({ conditions: [context.childrenReady()] });
  },
});
// @ts-expect-error the operator gives the signal
controller(Secret, { signal: AbortSignal.abort(), reconcile() {} });
// @ts-expect-error a generated kind has no CRD
operator({ name: 'budgets', kinds: [Secret], controllers: [budgets] });

const whole = await cache(cluster, Secret, { indexes: { type: ({ type }) => type } });
const name: string | undefined = whole.get({ name: 'x' })?.metadata.name;
const bare = await cache(cluster, Secret, { metadataOnly: true });
// @ts-expect-error it has only metadata
void bare.values()[0]?.data;
const sizes = await cache(cluster, Secret, { transform: ({ data }) => ({ size: Object.keys(data ?? {}).length }) });
const size: number | undefined = sizes.values()[0]?.size;
void [name, size, rbacRules(Secret, { owns: [ConfigMap] })];
`,
});
linkWorkspace(project);

test.each(Object.entries(COMPILERS))('a controller is typed by its kinds under TypeScript %s', async (_, compiler) => {
  expect(await typeErrorsIn(project, { compiler })).toBe('');
});
