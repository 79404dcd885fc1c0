import { execFileSync } from 'node:child_process';
import { toSnake } from '@perkind/core';
import { expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { importKinds } from '../support/kinds.ts';
import { crdOf, podSpec, workloadSpec } from '../support/objects.ts';

// With no controllers, only the second call could change an object.
const t = useOwnCluster({ controllers: false });
const kinds = await importKinds(undefined, 'snake');
const canBeEnsured = ({ verbs }) => verbs.includes('create') && verbs.includes('get');

const signingRequest = execFileSync(
  'openssl',
  'req -new -newkey ed25519 -nodes -keyout /dev/null -subj /CN=x'.split(' '),
  { stdio: 'pipe' },
);
const job = { template: { spec: podSpec({ restartPolicy: 'Never' }) } };
const binding = { roleRef: { kind: 'ClusterRole', name: 'view' } };
const claim = { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu' } }] } };
const rule = { apiGroups: ['none.example.com'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['nones'] };
const webhook = {
  name: 'a.example.com',
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  clientConfig: { url: 'https://127.0.0.1:1' },
  rules: [rule],
};
const backend = { service: { name: 'x', port: { number: 80 } } };
const subjects = [{ kind: 'User', user: { name: 'nobody' } }];

/** What each kind needs besides a name. */
const SAMPLES = {
  APIService: {
    metadata: { name: 'v1.local.example.com' },
    spec: { group: 'local.example.com', version: 'v1', groupPriorityMinimum: 1, versionPriority: 1 },
  },
  CSIDriver: { spec: {} },
  CSINode: { spec: { drivers: [] } },
  CSIStorageCapacity: { storageClassName: 'x', capacity: '1024Mi' },
  CertificateSigningRequest: {
    spec: { request: signingRequest.toString('base64'), signerName: 'example.com/x', usages: ['client auth'] },
  },
  ClusterRoleBinding: binding,
  ControllerRevision: { revision: 1, data: { someKey: 1 } },
  CronJob: { spec: { schedule: '@daily', jobTemplate: { spec: job } } },
  CustomResourceDefinition: crdOf('Thing', 'example.com'),
  DaemonSet: { spec: workloadSpec('x') },
  Deployment: { spec: workloadSpec('x') },
  DeviceClass: { spec: {} },
  EndpointSlice: { addressType: 'IPv4', endpoints: [] },
  Event: { involvedObject: { kind: 'Pod', namespace: t.namespace } },
  'Event.events.k8s.io': {
    ...{ eventTime: '2030-01-01T00:00:00.000000Z', reportingController: 'example.com/x', reportingInstance: 'x' },
    ...{ action: 'Test', reason: 'Test', type: 'Normal', regarding: { kind: 'Pod', namespace: t.namespace } },
  },
  FlowSchema: {
    spec: {
      priorityLevelConfiguration: { name: 'catch-all' },
      rules: [{ subjects, nonResourceRules: [{ verbs: ['*'], nonResourceURLs: ['/x'] }] }],
    },
  },
  HorizontalPodAutoscaler: {
    spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'x' } },
  },
  IPAddress: { metadata: { name: '192.0.2.1' }, spec: { parentRef: { resource: 'services', name: 'x' } } },
  Ingress: { spec: { defaultBackend: backend } },
  IngressClass: { spec: { controller: 'example.com/x' } },
  Job: { spec: job },
  MutatingWebhookConfiguration: { webhooks: [webhook] },
  PersistentVolume: {
    spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, hostPath: { path: '/x' } },
  },
  PersistentVolumeClaim: { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
  Pod: { spec: podSpec() },
  PodTemplate: { template: { spec: podSpec() } },
  PriorityLevelConfiguration: { spec: { type: 'Limited', limited: { limitResponse: { type: 'Reject' } } } },
  ReplicaSet: { spec: workloadSpec('x') },
  ReplicationController: { spec: { template: workloadSpec('x').template } },
  ResourceClaim: { spec: claim },
  ResourceClaimTemplate: { spec: { spec: claim } },
  ResourceSlice: {
    spec: { driver: 'example.com', allNodes: true, pool: { name: 'x', generation: 1, resourceSliceCount: 1 } },
  },
  RoleBinding: binding,
  RuntimeClass: { handler: 'runc' },
  Service: { spec: { ports: [{ port: 80 }] } },
  ServiceCIDR: { spec: { cidrs: ['127.97.0.0/24'] } },
  StatefulSet: { spec: workloadSpec('x') },
  StorageClass: { provisioner: 'example.com/x' },
  ValidatingAdmissionPolicy: {
    spec: { matchConstraints: { resourceRules: [rule] }, validations: [{ expression: 'true' }] },
  },
  ValidatingAdmissionPolicyBinding: { spec: { policyName: 'x', validationActions: ['Warn'] } },
  ValidatingWebhookConfiguration: { webhooks: [webhook] },
  VolumeAttachment: { spec: { attacher: 'example.com', nodeName: 'x', source: { persistentVolumeName: 'x' } } },
  VolumeAttributesClass: { driverName: 'example.com', parameters: { someKey: 'x' } },
};

test.each(kinds.filter(canBeEnsured))('$kind at $group/$version is created, then unchanged', async (kind) => {
  const sample = SAMPLES[`${kind.kind}.${kind.group}`] ?? SAMPLES[kind.kind];
  const object = toSnake(kind, {
    metadata: { name: `${kind.version}-${kind.group || 'core'}`.replaceAll('.', '-') },
    ...sample,
  });
  const actions = [];
  for (const check of [false, true, false])
    actions.push((await t.api(kind).ensure(object, { check, validate: true })).action);
  expect(actions).toEqual(['created', 'unchanged', 'unchanged']);
  expect(t.stored(`${kind.plural}.${kind.group}`, object.metadata.name).kind).toBe(kind.kind);
});

test('the exceptions are requests that are never stored, and one read-only kind', () => {
  expect(
    Object.fromEntries(kinds.filter((kind) => !canBeEnsured(kind)).map(({ kind, verbs }) => [kind, verbs.join()])),
  ).toEqual({
    Binding: 'create',
    LocalSubjectAccessReview: 'create',
    SelfSubjectAccessReview: 'create',
    SelfSubjectReview: 'create',
    SelfSubjectRulesReview: 'create',
    SubjectAccessReview: 'create',
    TokenReview: 'create',
    ComponentStatus: 'get,list',
  });
});
