import { inspect } from 'node:util';
import { ClusterRole } from '@perkind/cluster-role';
import { ConfigMap } from '@perkind/config-map';
import { unifiedDiff } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { Namespace } from '@perkind/namespace';
import { NetworkPolicy } from '@perkind/network-policy';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment } from '../support/objects.ts';

const t = useSharedCluster();
const containers = [
  { name: 'main', image: 'example.invalid/app:1', resources: { limits: { cpu: 0.5, memory: '1024Mi' } } },
];

describe.each(['apply', 'client-apply', 'patch', 'replace'])('with %s', (strategy) => {
  test.each([
    ['normalised quantities', Deployment, (name) => deployment(name, {}, { containers })],
    [
      'an empty list',
      NetworkPolicy,
      (name) => ({ metadata: { name }, spec: { podSelector: {}, ingress: [{ from: [] }] } }),
    ],
    ['empty labels', ConfigMap, (name) => configMap(name, {}, { labels: {} })],
    ['stringData', Secret, (name) => ({ metadata: { name }, stringData: { word: 'made-up-value' } })],
    ['a bare Namespace', Namespace, (name) => ({ metadata: { name } })],
    [
      'allocated addresses',
      Service,
      (name) => ({ metadata: { name }, spec: { type: 'NodePort', ports: [{ port: 80 }] } }),
    ],
  ])('%s are no change the second time', async (_, kind, make) => {
    const object = make(unique('same'));
    const actions = [];
    for (const check of [true, false, true, false])
      actions.push((await t.api(kind).ensure(object, { strategy, check })).action);
    expect(actions).toEqual(['created', 'created', 'unchanged', 'unchanged']);
  });

  test('check predicts the diff of the real run, and writes nothing', async () => {
    const name = unique('preview');
    await t.api(ConfigMap).ensure(configMap(name, { level: 'info' }), { strategy });
    const before = t.stored('configmap', name);
    const predicted = await t.api(ConfigMap).ensure(configMap(name, { level: 'debug' }), { strategy, check: true });
    expect(t.stored('configmap', name)).toEqual(before);
    const real = await t.api(ConfigMap).ensure(configMap(name, { level: 'debug' }), { strategy });
    expect(predicted.diff).toEqual([{ path: 'data.level', before: 'info', after: 'debug' }]);
    expect(real).toMatchObject({ action: 'updated', diff: predicted.diff });
    expect(await unifiedDiff(real)).toContain('-  level: info\n+  level: debug\n');
  });

  test('text is stored as it is, whatever it holds', async () => {
    const data = { text: 'a\u0085b \u007f\u009f\u2028 c\ufeff\uffff\u0000😀\t\n  d' };
    const name = unique('text');
    await t.api(ConfigMap).ensure(configMap(name, data), { strategy });
    expect(t.stored('configmap', name).data).toEqual(data);
  });

  test('drift is put right', async () => {
    const desired = deployment(unique('drift'), { replicas: 2, paused: true });
    await t.api(Deployment).ensure(desired, { strategy });
    t.kubectl(['scale', 'deployment', desired.metadata.name, '--replicas=5']);
    expect((await t.api(Deployment).ensure(desired, { strategy })).diff).toEqual([
      { path: 'spec.replicas', before: 5, after: 2 },
    ]);
    expect(t.stored('deployment', desired.metadata.name).spec.replicas).toBe(2);
  });

  test("a Secret's values show nowhere, though its changed key does", async () => {
    const name = unique('secret');
    const secret = (word, more = {}) => ({ metadata: { name }, stringData: { word, other: 'steady-value' }, ...more });
    const created = await t.api(Secret).ensure(secret('first-value'), { strategy });
    const updated = await t.api(Secret).ensure(secret('second-value'), { strategy });
    const errors = await Promise.all(
      [{ type: 'kubernetes.io/tls' }, { dat: {} }, { data: { raw: 'second-value!' } }].map((more) =>
        rejectionOf(t.api(Secret).ensure(secret('second-value', more), { strategy })),
      ),
    );
    expect(updated.diff.map(({ path }) => path)).toEqual(['data.word']);
    const shown = inspect([created.diff, updated.diff, updated.warnings, await unifiedDiff(updated), errors], {
      depth: null,
    });
    for (const value of ['first-value', 'second-value', 'steady-value']) {
      expect(shown).not.toContain(value);
      expect(shown).not.toContain(btoa(value));
    }
  });

  test('of twenty concurrent calls, exactly one creates and one updates', async () => {
    const name = unique('race');
    for (const action of ['created', 'updated']) {
      const calls = Array.from({ length: 20 }, () =>
        t.api(ConfigMap).ensure(configMap(name, { action }), { strategy }),
      );
      expect((await Promise.all(calls)).filter(({ changed }) => changed).map((result) => result.action)).toEqual([
        action,
      ]);
    }
  });
});

test('a new manager with the same values changes nothing', async () => {
  await t.api(ConfigMap).ensure(configMap('shared'));
  const other = await t.connect({ fieldManager: 'other' });
  expect((await other.api(ConfigMap).ensure(configMap('shared'))).changed).toBe(false);
});

test('an aggregated role does not fight its controller', async () => {
  const selector = { matchLabels: { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' } };
  const role = {
    metadata: { name: unique('aggregated') },
    aggregationRule: { clusterRoleSelectors: [selector] },
    rules: [],
  };
  await t.api(ClusterRole).ensure(role, { wait: { predicate: ({ rules }) => rules?.length > 0 } });
  expect((await t.api(ClusterRole).ensure(role)).changed).toBe(false);
  expect(t.stored('clusterrole', role.metadata.name).rules.length).toBeGreaterThan(0);
});

test('an object read from the server can be passed back, and its diff is in its casing', async () => {
  await t.api(Deployment).ensure(deployment('round'), { wait: true });
  const read = await t.api(SnakeDeployment).get({ name: 'round' });
  expect(await t.api(SnakeDeployment).ensure(read)).toMatchObject({ changed: false, warnings: [] });
  const { diff } = await t.api(SnakeDeployment).ensure({ ...read, spec: { ...read.spec, min_ready_seconds: 4 } });
  expect(diff).toEqual([{ path: 'spec.min_ready_seconds', after: 4 }]);
  t.kubectl(['delete', 'deployment', 'round']);
  expect((await t.api(SnakeDeployment).ensure(read)).action).toBe('created');
});

test('generateName creates a new object each time', async () => {
  const object = { metadata: { generateName: 'made-' } };
  const [first, second] = [await t.api(ConfigMap).ensure(object), await t.api(ConfigMap).ensure(object)];
  expect(first.object.metadata.name).not.toBe(second.object.metadata.name);
  expect(t.stored('configmap', first.object.metadata.name).metadata.generateName).toBe('made-');
});

test("the server's warnings reach the result", async () => {
  const { warnings } = await t
    .api(Deployment)
    .ensure(deployment('warned', {}, { nodeSelector: { 'beta.kubernetes.io/os': 'linux' } }));
  expect(warnings).toEqual([expect.stringContaining('deprecated since v1.14')]);
});

test.each([
  [ConfigMap, { binaryData: { f: '/wE=' } }, 'h-m26646g5hf'],
  [ConfigMap, { binaryData: { f: '/wI=' } }, 'h-8m99k5fhmh'],
  [ConfigMap, { data: { k: '<é&>' } }, 'h-gbtc6th75m'],
  [Secret, { stringData: { k: 'one' } }, 'h-h9297t5t7f'],
  [Secret, { stringData: { k: 'two' } }, 'h-8m4dg2gdgh'],
])("appendHash gives kubectl's name, to remove too (%#)", async (kind, content, name) => {
  const object = { metadata: { name: 'h' }, ...content };
  await t.api(kind).ensure(object, { appendHash: true });
  expect(t.stored(kind.plural, name)).toBeDefined();
  expect((await t.api(kind).remove(object, { appendHash: true })).changed).toBe(true);
  expect(t.stored(kind.plural, name)).toBeUndefined();
});
