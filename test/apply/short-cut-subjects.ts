// Objects for the property test of the proof that an apply is needless, with values that the server rewrites.
import * as fc from 'fast-check';

const of = fc.constantFrom;
const record = (fields) => fc.record(fields, { noNullPrototype: true });

/** Up to `most` of the fields. */
const some = (fields, most = 2) =>
  fc
    .tuple(
      fc.record(fields),
      fc.subarray(Object.keys(fields), { minLength: 1, maxLength: Math.min(most, Object.keys(fields).length) }),
    )
    .map(([all, names]) => Object.fromEntries(names.map((name) => [name, all[name]])));

const keyed = (key, names, fields, minLength = 0, most = 2) =>
  fc
    .shuffledSubarray(names, { minLength })
    .chain((chosen) => fc.tuple(...chosen.map((name) => some(fields, most).map((item) => ({ [key]: name, ...item })))));

const map = fc.oneof(
  { weight: 4, arbitrary: some({ a: of('1', '2', ''), b: of('1') }) },
  { weight: 1, arbitrary: of({}) },
);
const metadata = some({
  labels: map,
  annotations: map,
  finalizers: fc.shuffledSubarray(['example.com/a', 'example.com/b']),
});

const containers = keyed(
  'name',
  ['one', 'two'],
  {
    args: of([], ['a'], ['a', 'b'], ['b', 'a']),
    env: fc.oneof(
      keyed('name', ['A', 'B'], { value: of('0.5', '500m', '') }),
      keyed('name', ['A', 'B'], {
        valueFrom: of(
          { fieldRef: { fieldPath: 'metadata.name' } },
          { fieldRef: { fieldPath: 'metadata.name', apiVersion: 'v1' } },
          { resourceFieldRef: { resource: 'limits.cpu' } },
          { resourceFieldRef: { resource: 'limits.cpu', divisor: '1m' } },
        ),
      }),
    ),
    ports: keyed('containerPort', [53, 80], { protocol: of('TCP', 'UDP') }),
    resources: some({ limits: some({ cpu: of('500m', 0.5, '1'), memory: of('1Gi', '1024Mi', 1073741824) }) }),
    securityContext: some({ privileged: fc.boolean() }),
  },
  1,
  3,
).map((list) => list.map((container) => ({ image: 'example.invalid/app:1', ...container })));

const workload = (fields) =>
  fc.tuple(some(fields), some({ nodeSelector: map, hostPID: fc.boolean() }), containers).map(([spec, pod, list]) => ({
    ...spec,
    selector: { matchLabels: { app: 'x' } },
    template: { metadata: { labels: { app: 'x' } }, spec: { ...pod, containers: list } },
  }));

export const deployments = record({
  metadata,
  spec: workload({ replicas: of(0, 1, null), paused: fc.boolean(), strategy: of({}, { type: 'RollingUpdate' }) }),
});

export const services = record({
  metadata,
  spec: fc
    .tuple(
      some({ selector: map, sessionAffinity: of('None') }),
      keyed('port', [53, 80], { protocol: of('TCP', 'UDP'), targetPort: of(8080, 'http') }, 1),
    )
    .map(([spec, ports]) => ({ ...spec, ports: ports.map((port) => ({ name: `p${port.port}`, ...port })) })),
});

const text = { type: 'string' };
const thingFields = {
  type: 'object',
  properties: {
    size: { type: 'string', default: '1' },
    isOn: { type: 'boolean' },
    tags: { type: 'object', additionalProperties: text },
    args: { type: 'array', items: text },
    items: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
      items: { type: 'object', required: ['name'], properties: { name: text, value: text } },
    },
    free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
};

export const thingDefinition = (group) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `things.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { kind: 'Thing', plural: 'things' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', properties: { spec: thingFields, status: thingFields } } },
      },
    ],
  },
});

const thing = some(
  {
    size: of('0.5', '500m', '1'),
    isOn: fc.boolean(),
    tags: map,
    args: of([], ['a'], ['a', 'b']),
    items: keyed('name', ['A', 'B', 'C'], { value: of('1', '') }),
    free: some({ a: of(null, [], {}, 0), b: of('1') }),
  },
  4,
);

export const things = record({ metadata, spec: thing });
export const thingStatuses = record({ status: thing });

export const serviceStatuses = record({
  status: some({
    loadBalancer: of({}, { ingress: [] }),
    conditions: keyed('type', ['A', 'B'], { status: of('True', 'False') }).map((list) =>
      list.map((item) => ({ ...item, reason: 'Why', message: '', lastTransitionTime: '2020-01-01T00:00:00Z' })),
    ),
  }),
});

const quantities = { limits: { cpu: 0.5, memory: '1.5Gi' } };
const fieldRef = { fieldPath: 'metadata.name' };
const probe = { exec: { command: ['true'] }, initialDelaySeconds: 0 };
const container = { name: 'app', image: 'example.invalid/app:1' };
const pod = {
  containers: [
    {
      ...container,
      args: [],
      command: [],
      envFrom: [],
      ports: [],
      env: [
        { name: 'A', value: '' },
        { name: 'B', valueFrom: { fieldRef } },
        { name: 'C', valueFrom: { resourceFieldRef: { resource: 'limits.cpu' } } },
      ],
      volumeMounts: [{ name: 'scratch', mountPath: '/scratch', readOnly: false, subPath: '' }],
      resources: quantities,
      livenessProbe: probe,
      readinessProbe: probe,
      startupProbe: probe,
    },
  ],
  initContainers: [],
  volumes: [
    { name: 'scratch', emptyDir: { sizeLimit: '1024Mi' } },
    { name: 'down', downwardAPI: { items: [{ path: 'name', fieldRef }] } },
    { name: 'all', projected: { sources: [{ downwardAPI: { items: [{ path: 'name', fieldRef }] } }] } },
  ],
  nodeSelector: {},
  imagePullSecrets: [],
  hostNetwork: false,
  hostPID: false,
  hostIPC: false,
};
const labels = { app: 'x' };
const template = { metadata: { labels, annotations: {}, creationTimestamp: null }, spec: { ...pod, tolerations: [] } };
const controller = { selector: { matchLabels: labels }, template, minReadySeconds: 0 };
const job = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1024Mi' } } };
const target = { type: 'AverageValue', averageValue: 20 };
const rule = [{ ports: [{ port: 80 }] }];
const binding = {
  roleRef: { kind: 'ClusterRole', name: 'no-such-role' },
  subjects: [
    { kind: 'User', name: 'nobody' },
    { kind: 'ServiceAccount', name: 'nobody', namespace: 'nowhere', apiGroup: '' },
  ],
};
// No request is for this group, so the webhook is never called.
const webhooks = [
  {
    name: 'unused.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { url: 'https://127.0.0.1:1' },
    rules: [{ apiGroups: ['unused.example.com'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['none'] }],
  },
];

/** One of each kind whose rewrites are known, with every such value in it. */
export const REWRITTEN = [
  ['v1', 'ConfigMap', { metadata: { labels: {}, finalizers: [] }, data: null, binaryData: {} }],
  ['v1', 'Secret', { data: {} }],
  ['v1', 'Pod', { spec: { ...pod, automountServiceAccountToken: false } }],
  ['v1', 'ReplicationController', { spec: { template, minReadySeconds: 0 } }],
  [
    'v1',
    'PersistentVolume',
    {
      spec: {
        accessModes: ['ReadWriteMany'],
        capacity: { storage: '0.5Gi' },
        csi: { driver: 'none', volumeHandle: 'x' },
      },
    },
  ],
  ['v1', 'PersistentVolumeClaim', { spec: claim }],
  ['v1', 'ResourceQuota', { spec: { hard: { 'count/none.example.com': 1000 } } }],
  ['v1', 'Service', { spec: { ports: [{ port: 80 }], publishNotReadyAddresses: false } }],
  ['apps/v1', 'Deployment', { spec: { ...controller, replicas: 0, paused: false } }],
  ['apps/v1', 'ReplicaSet', { spec: { ...controller, replicas: 0 } }],
  ['apps/v1', 'DaemonSet', { spec: controller }],
  [
    'apps/v1',
    'StatefulSet',
    { spec: { ...controller, replicas: 0, volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }] } },
  ],
  ['batch/v1', 'Job', { spec: { ...job, suspend: true } }],
  ['batch/v1', 'CronJob', { spec: { schedule: '0 0 1 1 *', suspend: true, jobTemplate: { spec: job } } }],
  [
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    {
      spec: {
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'none' },
        maxReplicas: 2,
        metrics: [
          { type: 'Pods', pods: { metric: { name: 'a' }, target } },
          { type: 'External', external: { metric: { name: 'a' }, target: { type: 'Value', value: 0.5 } } },
          { type: 'Resource', resource: { name: 'cpu', target } },
          { type: 'ContainerResource', containerResource: { name: 'cpu', container: 'app', target } },
          {
            type: 'Object',
            object: { metric: { name: 'a' }, describedObject: { kind: 'Service', name: 'none' }, target },
          },
        ],
      },
    },
  ],
  ['networking.k8s.io/v1', 'NetworkPolicy', { spec: { podSelector: {}, ingress: rule, egress: rule } }],
  ['rbac.authorization.k8s.io/v1', 'RoleBinding', binding],
  ['rbac.authorization.k8s.io/v1', 'ClusterRoleBinding', binding],
  ['admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', { webhooks }],
  ['admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', { webhooks }],
].map(([apiVersion, kind, content]) => ({ apiVersion, kind, ...content }));
