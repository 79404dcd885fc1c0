import { readManifests } from '@perkind/core';
import { hasShared, shared } from '../../support/files.ts';
import { configMap, crdOf, deployment, FREE_FORM, objectOf } from '../../support/objects.ts';

const TEXT = { type: 'string' };
const TAGS = { type: 'object', additionalProperties: TEXT };
const keyedList = (key, fields) => ({
  type: 'array',
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': [key],
  items: objectOf(fields, { required: [key] }),
});

export const CRD = crdOf(
  'Gadget',
  'history.example.com',
  objectOf({
    replicas: { type: 'integer', default: 1 },
    size: TEXT,
    tags: TAGS,
    pinned: { ...TAGS, 'x-kubernetes-map-type': 'atomic' },
    policy: objectOf({ auto: objectOf({ heal: { type: 'boolean' }, prune: { type: 'boolean', default: true } }) }),
    source: objectOf(
      { git: objectOf({ url: TEXT, ref: TEXT }), image: objectOf({ name: TEXT }) },
      { 'x-kubernetes-validations': [{ rule: '!(has(self.git) && has(self.image))' }] },
    ),
    parts: keyedList('name', { name: TEXT, note: TEXT, tags: TAGS }),
    steps: { type: 'array', items: objectOf({ run: TEXT, note: TEXT }) },
    zones: { type: 'array', 'x-kubernetes-list-type': 'set', items: TEXT },
    free: FREE_FORM,
  }),
  {
    subresources: { status: {}, scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } },
  },
);

/** Values that a field may take. `*` is the first item of a list, and `name=x` the item with that key. */
const METADATA = {
  'metadata.labels': [{}, null],
  'metadata.labels.tier': ['a', 'b', null],
  'metadata.annotations.note': ['a', '<b>'],
};
const POD = {
  serviceAccountName: ['one', 'two', null],
  'nodeSelector.disk': ['ssd', 'hdd'],
  'nodeSelector.zone': ['a'],
  securityContext: [{}, { runAsUser: 1000 }, null],
  'volumes.name=extra': [
    { name: 'extra', emptyDir: {} },
    { name: 'extra', emptyDir: { medium: 'Memory' } },
    { name: 'extra', configMap: { name: 'c' } },
    { name: 'extra', secret: { secretName: 's' } },
  ],
  'containers.name=side': [{ name: 'side', image: 'example.invalid/side:1' }],
  'containers.*.args': [['a'], ['b', 'a']],
  'containers.*.env.name=MODE': [
    { name: 'MODE', value: '1' },
    { name: 'MODE', value: '2' },
    { name: 'MODE', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
  ],
  'containers.*.env.name=LEVEL': [{ name: 'LEVEL', value: 'info' }],
  'containers.*.ports.name=extra': [
    { name: 'extra', containerPort: 7000 },
    { name: 'extra', containerPort: 7000, protocol: 'UDP' },
  ],
  'containers.*.startupProbe': [
    { exec: { command: ['true'] } },
    { tcpSocket: { port: 80 } },
    { tcpSocket: { port: 81 } },
  ],
};
const below = (prefix, fields) =>
  Object.fromEntries(Object.entries(fields).map(([path, values]) => [`${prefix}.${path}`, values]));
const WORKLOAD = { 'spec.replicas': [0, 2], 'spec.minReadySeconds': [5, 6, null], ...below('spec.template.spec', POD) };

const FIELDS = {
  ConfigMap: { data: [{}], 'data.a': ['1', '2', null], 'data.b': ['1', '2'] },
  Deployment: {
    ...WORKLOAD,
    'spec.strategy': [{}, { type: 'Recreate' }, { type: 'RollingUpdate', rollingUpdate: { maxSurge: 2 } }],
  },
  StatefulSet: { ...WORKLOAD, 'spec.updateStrategy': [{ type: 'OnDelete' }, { type: 'RollingUpdate' }] },
  ReplicationController: WORKLOAD,
  Service: {
    'spec.selector.tier': ['a', 'b'],
    'spec.sessionAffinity': ['ClientIP'],
    'spec.ports.*.name': ['first'],
    'spec.ports.name=extra': [
      { name: 'extra', port: 7000 },
      { name: 'extra', port: 7000, protocol: 'UDP' },
      { name: 'extra', port: 7000, targetPort: 7001 },
    ],
  },
  Gadget: below('spec', {
    replicas: [0, 2],
    size: ['s', 'm', null],
    tags: [{}],
    'tags.a': ['1', '2'],
    'tags.b': ['1'],
    'pinned.a': ['1', '2'],
    'pinned.b': ['1'],
    policy: [{}, { auto: {} }, { auto: { heal: true } }, null],
    'policy.auto.prune': [false],
    source: [{ git: { url: 'a' } }, { git: { url: 'b', ref: 'r' } }, { image: { name: 'i' } }],
    'parts.name=one': [{ name: 'one' }, { name: 'one', note: 'n' }, { name: 'one', tags: { a: '1' } }],
    'parts.name=two': [{ name: 'two', note: 'n' }],
    steps: [[], [{ run: 'a' }], [{ run: 'b', note: null }]],
    zones: [['a'], ['b', 'a']],
    free: [{}],
    'free.deep': [{}, { a: 1 }, { a: 2, b: [1] }],
  }),
};

export const fieldsFor = ({ kind }) => ({ ...METADATA, ...FIELDS[kind] });

export const OWN = [
  configMap('subject'),
  deployment('subject'),
  { apiVersion: 'v1', kind: 'Service', metadata: {}, spec: { type: 'NodePort', ports: [{ name: 'web', port: 80 }] } },
  ...[{}, { size: 's', tags: { a: '1' } }].map((spec) => ({
    apiVersion: `${CRD.spec.group}/v1`,
    kind: 'Gadget',
    metadata: {},
    spec,
  })),
];

/** The namespaced objects of the public manifests that can exist several times over. */
export async function corpusObjects() {
  if (!hasShared) return [];
  const objects = await readManifests(shared('corpus/manifests'), { recursive: true });
  const kinds = [
    ...Object.keys(FIELDS),
    'Role',
    'RoleBinding',
    'ServiceAccount',
    'Ingress',
    'Job',
    'HorizontalPodAutoscaler',
  ];
  return objects.filter((object) => kinds.includes(object.kind) && !JSON.stringify(object).includes('"nodePort"'));
}
