import { join } from 'node:path';
import { ClusterRoleBinding } from '@perkind/cluster-role-binding';
import { ConfigMap } from '@perkind/config-map/snake';
import { runTask } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';
import { afterEach, expect, test, vi } from 'vitest';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { configMap, crdOf, deployment, objectOf } from '../../support/objects.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const task = (...args) => runTask(...args, { cluster: t.cluster });
afterEach(() => vi.unstubAllEnvs());

test('name means metadata.name alone', async () => {
  const name = unique('flat');
  const parameters = { name, labels: { teamName: 'a' }, role_ref_kind: 'ClusterRole', role_ref_name: 'view' };
  expect(await task(ClusterRoleBinding, parameters)).toMatchObject({
    changed: true,
    method: 'create',
    result: { roleRef: { name: 'view' } },
    cluster_role_binding: { metadata: { name, labels: { teamName: 'a' } }, role_ref: { name: 'view' } },
  });
  expect(await task(ClusterRoleBinding, parameters)).toMatchObject({ changed: false, method: 'update' });
  expect(t.stored('clusterrolebinding', name).roleRef.name).toBe('view');
});

test('flat parameters fill in a definition, which wins with a warning', async () => {
  const definition = 'metadata: {name: filled, labels: {a: definition}}\nbinary_data: {someKey: eA==}';
  const { warnings } = await task(ConfigMap, { definition, name: 'other', labels: { b: 'flat' }, data: { name: 'x' } });
  expect(warnings).toEqual([expect.stringContaining('disagree about metadata.name')]);
  expect(t.stored('configmap', 'filled')).toMatchObject({
    metadata: { labels: { a: 'definition', b: 'flat' } },
    data: { name: 'x' },
    binaryData: { someKey: 'eA==' },
  });
});

test('templated strings are converted where the schema wants another type, and nowhere else', async () => {
  const containers = [
    {
      name: 'main',
      image: 'x',
      ports: [{ container_port: '80' }],
      env: [{ name: 'N', value: '1' }],
      resources: { limits: { cpu: '1' } },
    },
  ];
  await task(Deployment, {
    definition: deployment('typed', { replicas: undefined }, { containers }),
    spec_replicas: '0',
    spec_paused: 'True',
    labels: { on: 'true' },
  });
  expect(t.stored('deployment', 'typed')).toMatchObject({
    metadata: { labels: { on: 'true' } },
    spec: {
      replicas: 0,
      paused: true,
      template: { spec: { containers: [{ ports: [{ containerPort: 80 }], env: [{ value: '1' }] }] } },
    },
  });
  await task(Service, { name: 'typed', spec_ports: [{ port: '80', target_port: '8080' }] });
  expect(t.stored('service', 'typed').spec.ports[0].targetPort).toBe(8080);
});

test('the untyped form takes a list with a CRD and its objects, and a kind as kubectl names it', async () => {
  const group = `${unique('task')}.example.com`;
  const spec = objectOf({ a: objectOf({ bC: { type: 'string' } }), aB: objectOf({ c: { type: 'string' } }) });
  const thing = { api_version: `${group}/v1`, kind: 'Thing', metadata: { name: 'x' }, spec: { a_b: { c: 'set' } } };
  const src = join(folderWith({ 'all.json': [thing, crdOf('Thing', group, spec)] }), 'all.json');
  expect((await task({ src })).result.results).toMatchObject([{ method: 'create' }, { method: 'create' }]);
  expect(t.stored(`things.${group}`, 'x').spec).toEqual({ aB: { c: 'set' } });
  await expect(task({ kind: 'Thing', api_version: `${group}/v1`, name: 'x', spec_a_b_c: 'y' })).rejects.toThrow(
    'it spells spec.a.bC and spec.aB.c',
  );
  expect((await task({ kind: 'cm', name: 'short' })).result.kind).toBe('ConfigMap');
});

test.each([
  [{ replicas: 1 }, 'give the full name: spec_replicas'],
  [{ spec_replcas: 1 }, 'did you mean "spec_replicas"?'],
  [{ spec: { replicas: 1 }, spec_replicas: 2 }, 'disagrees with another parameter'],
  [{ apply: true, merge_type: 'merge' }, 'mutually exclusive: merge_type|apply'],
  [{ src: 'a', inline: {} }, 'mutually exclusive: resource_definition|src'],
  [{ generate_name: 'x-' }, 'mutually exclusive: name|generate_name'],
  [{ merge_type: 'json' }, 'merge_type json is not supported'],
  [{ template: 'x.j2' }, 'The option template is not supported'],
  [{ state: 'latest' }, 'state must be one of present, absent, patched'],
  [{ wait: 'maybe' }, 'wait must be true or false'],
  [{ delete_options: { propagation: 'Orphan' } }, 'delete_options has no option "propagation"'],
  [{ definition: { kind: 'Service' } }, '"Service" is not Deployment'],
  [{ validate: { fail_on_error: true }, spec_strategy_type: 'None' }, 'must be one of'],
])('%j is refused', async (parameters, message) => {
  await expect(task(Deployment, { name: 'refused', ...parameters })).rejects.toThrow(message);
});

test("a Secret's values are returned only on request, and fields can be hidden", async () => {
  const parameters = {
    name: 'quiet',
    string_data: { word: 'made-up-value' },
    apply: true,
    debug: true,
    hidden_fields: ['metadata.managedFields'],
  };
  const quiet = await runTask(Secret, parameters, { cluster: t.cluster, diff: true });
  expect(JSON.stringify(quiet)).not.toMatch(new RegExp(`made-up-value|${btoa('made-up-value')}|managed`));
  expect(quiet).toMatchObject({
    changes: expect.arrayContaining(['data.word']),
    diff: { before: {}, after: { data: { word: '(hidden)' } } },
  });
  expect((await task(Secret, { ...parameters, show_secret_values: true })).secret.data.word).toBe(
    btoa('made-up-value'),
  );
});

test('removing by labels spares a named object that lacks them, and no name alone is an error', async () => {
  await t.cluster.ensureAll([configMap('spared')]);
  expect((await task(ConfigMap, { state: 'absent', name: 'spared', label_selectors: ['app=other'] })).changed).toBe(
    false,
  );
  await expect(task(ConfigMap, { state: 'absent', label_selectors: [] })).rejects.toThrow('metadata.name: is required');
  expect(t.stored('configmap', 'spared')).toBeDefined();
});

test('check mode allows for a namespace that an earlier task would have made', async () => {
  const parameters = { name: 'early', namespace: 'not-made-yet' };
  const { changed, warnings } = await runTask(ConfigMap, parameters, { cluster: t.cluster, check: true });
  expect([changed, warnings]).toEqual([true, [expect.stringContaining('depends on Namespace not-made-yet')]]);
  await expect(task(ConfigMap, parameters)).rejects.toThrow('"not-made-yet" not found');
});

test('delete_all removes every object of the kind in the namespace, and only where no name is given', async () => {
  const lease = (name) => ({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name } });
  await t.cluster.ensureAll(['a', 'b', 'c'].map(lease));
  await task({ kind: 'Lease', state: 'absent', delete_all: true, name: 'a' });
  expect((await task({ kind: 'Lease', state: 'absent', delete_all: true })).result.results).toHaveLength(2);
  expect(t.kubectl(['get', 'leases', '-o', 'name'])).toBe('');
});

test('a removal by selector reads all before it writes, and goes on past failures only with continue_on_error', async () => {
  const metadata = { labels: { app: 'selected' } };
  await t.cluster.ensureAll([
    configMap('selected', {}, metadata),
    { ...deployment('selected'), metadata: { name: 'selected', ...metadata } },
  ]);
  const cluster = await t.userWho(['list'], ['configmaps', 'deployments']);
  const remove = (kinds, more, options = {}) =>
    runTask(
      { state: 'absent', label_selectors: ['app=selected'], definition: kinds.map((kind) => ({ kind })), ...more },
      { cluster: t.cluster, ...options },
    );

  const refused = await remove(['Secret', 'ConfigMap', 'Deployment'], { continue_on_error: true }, { cluster });
  expect(refused.changed).toBe(false);
  expect(refused.result.results.map(({ error }) => error.msg)).toEqual([
    expect.stringContaining('cannot list resource "secrets"'),
    expect.stringContaining('cannot delete resource "configmaps"'),
    expect.stringContaining('cannot delete resource "deployments"'),
  ]);

  await expect(remove(['ConfigMap', 'Deploymnet'])).rejects.toThrow('Deploymnet');
  expect(t.stored('configmap', 'selected')).toBeDefined();

  const { changed, result } = await remove(['Deploymnet', 'ConfigMap'], { continue_on_error: true });
  expect([changed, result.results.map((entry) => entry.changed)]).toEqual([true, [false, true]]);
  expect(t.stored('configmap', 'selected')).toBeUndefined();
});

test('the connection comes from parameters, their old names, and K8S_AUTH_*', async () => {
  const object = { name: 'connected', namespace: t.namespace };
  vi.stubEnv('K8S_AUTH_HOST', t.access.server);
  vi.stubEnv('K8S_AUTH_API_KEY', 'overridden');
  await expect(runTask(ConfigMap, { ...object, api_key: t.access.token })).rejects.toThrow('certificate');
  await runTask(ConfigMap, {
    ...object,
    api_key: t.access.token,
    ssl_ca_cert: t.access.certificateAuthority,
    proxy: 'http://127.0.0.1:1',
    no_proxy: '127.0.0.0/8',
  });
  vi.stubEnv('K8S_AUTH_VERIFY_SSL', 'no');
  await expect(runTask(ConfigMap, { ...object, api_key: t.access.token, impersonate_user: 'nobody' })).rejects.toThrow(
    'User "nobody" cannot get',
  );
  expect(t.stored('configmap', 'connected')).toBeDefined();
});
