import { ClusterRoleBinding } from '@perkind/cluster-role-binding';
import { ClusterRoleBinding as SnakeBinding } from '@perkind/cluster-role-binding/snake';
import { ConfigMap } from '@perkind/config-map/snake';
import { UnknownFieldError, ValidationError } from '@perkind/core';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition/snake';
import { Deployment } from '@perkind/deployment/snake';
import { Event } from '@perkind/events-event';
import { HorizontalPodAutoscaler } from '@perkind/horizontal-pod-autoscaler';
import { LimitRange } from '@perkind/limit-range';
import { NetworkPolicy } from '@perkind/network-policy/snake';
import { Secret } from '@perkind/secret/snake';
import { Service } from '@perkind/service';
import { Service as SnakeService } from '@perkind/service/snake';
import { expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { crdOf, deployment, objectOf } from '../support/objects.ts';

const t = useSharedCluster();
const view = { kind: 'ClusterRole', name: 'view' };

test.each([
  ['roleRef', ClusterRoleBinding],
  ['role_ref', SnakeBinding],
])('a binding with a nested %s, no apiVersion and no apiGroup keeps both of its names', async (field, kind) => {
  const name = unique('runner');
  const binding = { metadata: { name, labels: { 'example.io': '' } }, [field]: view };
  expect(await t.api(kind).ensure(binding)).toMatchObject({
    changed: true,
    action: 'created',
    object: { [field]: view },
  });
  expect(await t.api(kind).ensure(binding)).toMatchObject({ changed: false, action: 'unchanged', diff: [] });
  expect(t.stored('clusterrolebinding', name)).toMatchObject({
    metadata: { name, labels: { 'example.io': '' } },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', ...view },
  });
});

test('a namespace on a cluster-scoped object is ignored with a warning', async () => {
  const name = unique('installer');
  const { warnings } = await t
    .api(ClusterRoleBinding)
    .ensure({ metadata: { name, namespace: 'kube-system' }, roleRef: view });
  expect(warnings).toEqual([expect.stringContaining('its namespace "kube-system" is ignored')]);
  expect(t.stored('clusterrolebinding', name).metadata.namespace).toBeUndefined();
});

test.each(['v1', 'rbac.authorization.k8s.io/v1'])('apiVersion %s is accepted', async (apiVersion) => {
  const name = unique('versioned');
  await t.api(ClusterRoleBinding).ensure({ apiVersion, metadata: { name }, roleRef: view });
  expect(t.stored('clusterrolebinding', name).apiVersion).toBe('rbac.authorization.k8s.io/v1');
});

test.each(['autoscaling/v1', 'apps/v1'])('apiVersion %s is refused with the versions there are', async (apiVersion) => {
  const error = await rejectionOf(t.api(HorizontalPodAutoscaler).ensure({ apiVersion, metadata: { name: 'x' } }));
  expect(error).toBeInstanceOf(ValidationError);
  expect(error.message).toContain('autoscaling/v2, autoscaling/v1');
});

test('kinds with no status work, and their data keys stay as written', async () => {
  const data = JSON.parse('{"name":"other","displayName":"Other","repo_owner":"team","__proto__":"kept"}');
  const { object } = await t.api(ConfigMap).ensure({ metadata: { name: 'folder' }, data }, { wait: true });
  expect(Object.entries(object.data).sort()).toEqual(Object.entries(data).sort());
  expect(Object.entries(t.stored('configmap', 'folder').data).sort()).toEqual(Object.entries(data).sort());
  await t.api(Secret).ensure({ metadata: { name: 'folder' }, string_data: { credentialsId: 'x' } }, { wait: true });
  expect(t.stored('secret', 'folder').data).toEqual({ credentialsId: 'eA==' });
});

test('from, default and x-kubernetes-* reach the server', async () => {
  const from = [{ pod_selector: { match_labels: { teamName: 'a' } } }];
  await t.api(NetworkPolicy).ensure({ metadata: { name: 'only-a' }, spec: { pod_selector: {}, ingress: [{ from }] } });
  expect(t.stored('networkpolicy', 'only-a').spec.ingress).toEqual([
    { from: [{ podSelector: { matchLabels: { teamName: 'a' } } }] },
  ]);

  await t
    .api(LimitRange)
    .ensure({ metadata: { name: 'limits' }, spec: { limits: [{ type: 'Container', default: { cpu: '1' } }] } });
  expect(t.stored('limitrange', 'limits').spec.limits[0].default).toEqual({ cpu: '1' });

  const spec = objectOf({
    maxLength: { 'x-kubernetes-int-or-string': true },
    mode: { type: 'string', enum: ['', 'a'], default: 'a' },
  });
  const crd = crdOf('Limit', `${unique('founding')}.example.com`, spec);
  await t.api(CustomResourceDefinition).ensure(crd);
  expect(t.stored('crd', crd.metadata.name).spec.versions[0].schema.openAPIV3Schema.properties.spec).toEqual(spec);
});

test.each(['apply', 'patch'])(
  '%s warns of a typo where the server itself would drop it in silence',
  async (strategy) => {
    const crd = crdOf('Row', `${unique('typo')}.example.com`, {
      type: 'array',
      items: { type: 'string', maxLenght: 1 },
    });
    const { warnings } = await t.api(CustomResourceDefinition).ensure(crd, { strategy, validate: true });
    expect(warnings).toEqual([
      expect.stringMatching(/drops .*items\.maxLenght: unknown field; did you mean "max_length"/),
    ]);
  },
);

test('acronyms come back in their exact wire spelling', async () => {
  const { object } = await t.api(Deployment).ensure(deployment('acro', {}, { host_ipc: true, host_pid: true }));
  expect(object.spec.template.spec).toMatchObject({ host_ipc: true, host_pid: true });
  expect(t.stored('deployment', 'acro').spec.template.spec).toMatchObject({ hostIPC: true, hostPID: true });
  await t.api(SnakeService).ensure({ metadata: { name: 'acro' }, spec: { cluster_ip: 'None', cluster_ips: ['None'] } });
  expect(t.stored('service', 'acro').spec).toMatchObject({ clusterIP: 'None', clusterIPs: ['None'] });
});

test.each(['apply', 'client-apply', 'patch', 'replace'])(
  '%s refuses a misspelt field, in the casing of the caller',
  async (strategy) => {
    const service = (port) => ({ metadata: { name: 'typo' }, spec: { ports: [{ port: 80, ...port }] } });
    const wire = await rejectionOf(t.api(Service).ensure(service({ target_port: 9000 }), { strategy }));
    expect(wire).toBeInstanceOf(UnknownFieldError);
    expect(wire.problems).toEqual([
      { path: 'spec.ports[0].target_port', message: 'unknown field; did you mean "targetPort"?' },
    ]);
    const snake = await rejectionOf(t.api(SnakeService).ensure(service({ targt_port: 9000 }), { strategy }));
    expect(snake.message).toBe(
      `Service ${t.namespace}/typo: spec.ports[0].targt_port: unknown field; did you mean "target_port"?`,
    );
    expect(t.stored('service', 'typo')).toBeUndefined();
  },
);

test('a required field may come back null', async () => {
  const involvedObject = { kind: 'ConfigMap', name: 'x', namespace: t.namespace };
  t.kubectl(['create', '-f', '-'], {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: 'no-time' },
    involvedObject,
    reason: 'Example',
  });
  expect(await t.api(Event).get({ name: 'no-time' })).toMatchObject({ eventTime: null, reason: 'Example' });
});
