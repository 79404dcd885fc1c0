import { join } from 'node:path';
import { ConfigError } from '@perkind/core';
import { defineKind, field } from '@perkind/core/crd';
import { catalogFromCrd, compileKind } from '@perkind/core/spec';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { Deployment } from '@perkind/deployment';
import { Pod } from '@perkind/pod';
import { Pod as SnakePod } from '@perkind/pod/snake';
import { ResourceClaim } from '@perkind/resource-claim';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';
import { StatefulSet } from '@perkind/stateful-set';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { ROOT } from '../../support/files.ts';
import { importKind } from '../../support/kinds.ts';
import { crdOf, objectOf } from '../../support/objects.ts';

const t = useSharedCluster();
const group = `${unique('embed')}.example`;
const TEXT = { type: 'string' };

function descriptorOf(crd) {
  const { kinds, definitions } = catalogFromCrd(crd, {});
  return compileKind(kinds[0], definitions);
}

const Foreign = descriptorOf(
  crdOf(
    'Foreign',
    'other.example',
    objectOf({
      mode: { ...TEXT, default: 'fast', enum: ['fast', 'slow'] },
      code: { ...TEXT, pattern: '(?i)^a+$', maxLength: 3 },
      ratio: { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 1 },
      note: { ...TEXT, nullable: true },
      tags: { type: 'array', items: TEXT, 'x-kubernetes-list-type': 'set', maxItems: 2 },
      extra: objectOf({ known: TEXT }, { 'x-kubernetes-preserve-unknown-fields': true }),
      any: { 'x-kubernetes-preserve-unknown-fields': true },
      labels: { type: 'object', additionalProperties: TEXT, maxProperties: 1 },
      tls: objectOf({ port: { type: 'integer', default: 443 } }, { default: {} }),
    }),
  ),
);
const earlier = (release) => importKind(join(ROOT, 'test/formats', release, 'packages/kinds'), 'deployment');
const resources = field.embed(Pod, 'ResourceRequirements');

const spec = z
  .object({
    template: field.embed(Deployment, 'PodTemplateSpec'),
    selector: field.embed(Deployment, 'LabelSelector').describe('Which pods.'),
    resources,
    bySize: z.record(z.string(), resources),
    tolerations: z.array(field.embed(Pod, 'Toleration')),
    claim: field.embed(StatefulSet, 'PersistentVolumeClaim'),
    service: field.embed(Service, 'ServiceSpec'),
    devices: field.embed(ResourceClaim, 'ResourceClaimStatus'),
    secret: field.embed(Secret, 'Secret'),
    foreign: field.embed(Foreign, 'Foreign'),
    first: field.embed(await earlier('release-0.1.0'), 'PodTemplateSpec'),
    second: field.embed(await earlier('release-2'), 'Container'),
  })
  .partial()
  .extend({ probe: field.embed(Pod, 'TCPSocketAction').default({ port: 80 }) });
const Holder = defineKind({ group, kind: 'Holder', versions: { v1: { spec } } });

const holder = (name, content) => ({ apiVersion: `${group}/v1`, kind: 'Holder', metadata: { name }, spec: content });
const applyAs = (manager, object) => t.kubectl(['apply', '--server-side', '--field-manager', manager, '-f-'], object);
const withContainer = (more) => ({ template: { spec: { containers: [{ name: 'a', ...more }] } } });

beforeAll(() => t.api(CustomResourceDefinition).ensure(Holder.crd, { wait: true }));
afterAll(() => t.kubectl(['delete', 'crd', Holder.crd.metadata.name, '--wait=false']));

test("a stored Deployment's template is kept as it is, labels included", () => {
  const labels = { 'app.kubernetes.io/name': 'web' };
  const container = {
    name: 'web',
    image: 'example.invalid/web',
    ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }],
    env: [{ name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
    resources: { limits: { cpu: 0.5, memory: '1Gi' } },
    readinessProbe: { httpGet: { port: 'http' } },
    livenessProbe: { grpc: { port: 90 } },
  };
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const volumes = [
    { name: 'host', hostPath: { path: '/tmp' } },
    { name: 'scratch', ephemeral: { volumeClaimTemplate: { metadata: { labels }, spec: claim } } },
  ];
  applyAs('test', {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web' },
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels, annotations: { note: 'kept' } },
        spec: { containers: [container], volumes, imagePullSecrets: [{ name: 'registry' }] },
      },
    },
  });
  const { template } = t.stored('deployment', 'web').spec;
  applyAs('test', holder('copy', { template, first: template }));
  expect(t.stored(Holder.crd.metadata.name, 'copy').spec).toEqual({ template, first: template, probe: { port: 80 } });
  expect(spec.parse({ template }).template).toEqual(template);
});

test("two managers' applies merge by key, and an atomic map has one owner", () => {
  const own = (name, port) => withContainer({ env: [{ name }], ports: [{ containerPort: 53, ...port }] });
  applyAs('one', holder('shared', { ...own('A'), selector: { matchLabels: { a: 'a' } } }));
  applyAs('two', holder('shared', own('B', { protocol: 'UDP' })));
  expect(t.stored(Holder.crd.metadata.name, 'shared').spec.template.spec.containers).toEqual([
    {
      name: 'a',
      env: [{ name: 'A' }, { name: 'B' }],
      ports: ['TCP', 'UDP'].map((protocol) => ({ containerPort: 53, protocol })),
    },
  ]);
  expect(() => applyAs('two', holder('shared', { selector: { matchLabels: { b: 'b' } } }))).toThrow(
    'conflict with "one": .spec.selector',
  );
});

describe('parse and the server', () => {
  const limit = (cpu) => ({ resources: { limits: { cpu } } });
  const foreign = (content) => ({ foreign: { spec: content } });
  const create = (content) =>
    t.cluster.request(`/apis/${group}/v1/namespaces/${t.namespace}/holders?dryRun=All`, {
      method: 'POST',
      body: holder('tried', content),
    });

  test.for([
    {},
    ...['500m', '1.5Gi', '1e3', '.5', 2].map(limit),
    { resources: { unknown: 1, claims: null, limits: { cpu: null } } },
    { bySize: { small: { requests: { memory: '1Mi' } } }, tolerations: [{ tolerationSeconds: 2n ** 60n }] },
    withContainer({ ports: [{ containerPort: 1 }, { containerPort: 1, protocol: 'UDP' }] }),
    { template: { metadata: { creationTimestamp: null }, spec: { containers: [], imagePullSecrets: [{}] } } },
    { claim: { apiVersion: 'v1', metadata: { name: 'data', creationTimestamp: '2030-01-31T12:00:00Z' } } },
    { service: { ports: [80, 'http'].map((targetPort, port) => ({ port, targetPort })) } },
    { devices: { devices: [{ driver: 'a', pool: 'b', device: 'c', data: { any: [1, null] } }] } },
    { secret: { data: { a: 'YQ==' } } },
    { second: { name: 'a', resources: { limits: { cpu: '1' } } } },
    foreign({}),
    foreign({ mode: null, note: null, code: 'aA', ratio: 1, tags: ['a', 'b'], extra: { more: null }, any: [{}] }),
  ])('give the same for %o', async (content) => {
    expect(spec.parse(content)).toEqual((await create(content)).spec);
  });

  test.for([
    ...['lots', '1 Gi', '', 0.5, true].map((cpu) => ['resources.limits.cpu', limit(cpu)]),
    ['resources', { resources: 'large' }],
    ['bySize.small.limits.cpu', { bySize: { small: limit('x').resources } }],
    ['tolerations[0].effect', { tolerations: [{ effect: 'Never' }] }],
    ['template.spec.containers', { template: { spec: {} } }],
    ['template.spec.containers[0].ports[0].containerPort', withContainer({ ports: [{}] })],
    ['template.spec.containers[0].ports[0].containerPort', withContainer({ ports: [{ containerPort: 2 ** 31 }] })],
    ['template.spec.containers[0].env', withContainer({ env: [{ name: 'A' }, { name: 'A' }] })],
    ['claim.metadata.creationTimestamp', { claim: { metadata: { creationTimestamp: 'today' } } }],
    ...['not base64', ''].map((a) => ['secret.data.a', { secret: { data: { a } } }]),
    ['second.resources.limits.cpu', { second: { name: 'a', ...limit('lots') } }],
    ['foreign.spec.code', foreign({ code: 'b' })],
    ['foreign.spec.code', foreign({ code: 'aaaa' })],
    ['foreign.spec.ratio', foreign({ ratio: 0 })],
    ['foreign.spec.tags', foreign({ tags: ['a', 'a'] })],
    ['foreign.spec.tags', foreign({ tags: ['a', 'b', 'c'] })],
    ['foreign.spec.labels', foreign({ labels: { a: 'a', b: 'b' } })],
  ])('refuse %s in %o', async ([path, content]) => {
    expect(spec.safeParse(content).error.issues.map((issue) => z.core.toDotPath(issue.path))).toEqual([path]);
    await expect(create(content)).rejects.toThrow(`spec.${path}`);
  });
});

test('an embedded type is required unless it says otherwise, and may be the whole spec', () => {
  expect(z.object({ resources }).safeParse({}).success).toBe(false);
  const schemaOf = (whole) =>
    defineKind({ group, kind: 'Other', versions: { v1: { spec: whole } } }).crd.spec.versions[0].schema.openAPIV3Schema
      .properties.spec;
  expect(schemaOf(z.object({ resources })).required).toEqual(['resources']);
  expect(schemaOf(field.embed(Pod, 'PodSpec')).required).toEqual(['containers']);
  // kubectl's client-side apply keeps a copy in an annotation, of at most 256 KiB.
  expect(JSON.stringify(schemaOf(field.embed(Deployment, 'PodTemplateSpec'))).length).toBeLessThan(80_000);
});

test('what cannot be embedded is refused, with the remedy', () => {
  const definitions = { 'a.v1.Port': { type: 'object' }, 'b.v1.Port': { type: 'object' } };
  const Twice = { ...Pod, schema: { ...Pod.schema, definitions } };
  for (const [kind, name, message] of [
    [Pod, 'ResourceRequirement', 'Pod has no type named "ResourceRequirement"; did you mean "ResourceRequirements"'],
    [Pod, 'Security', 'did you mean "SecurityContext" or "PodSecurityContext"'],
    [Pod, 'Resources', 'did you mean "ResourceRequirements" or'],
    [Pod, 'IngressRule', 'take it from a kind that has a field of that type'],
    [Pod, 'Time', 'use z.iso.datetime({ offset: true })'],
    [Pod, 'Quantity', 'use field.quantity()'],
    [Pod, undefined, 'needs the name of one of the types of Pod'],
    [Twice, 'Port', 'several types named "Port"; write "a.v1.Port" or "b.v1.Port"'],
    [SnakePod, 'Container', 'import it without "/snake"'],
    ['Pod', 'Container', 'Expected a kind'],
    [CustomResourceDefinition, 'JSONSchemaProps', 'cannot be in a CRD, as JSONSchemaProps.additionalItems may be'],
  ]) {
    expect(() => field.embed(kind, name)).toThrow(message);
    expect(() => field.embed(kind, name)).toThrow(ConfigError);
  }
  expect(field.embed(Twice, 'b.v1.Port').parse({ any: 1 })).toEqual({ any: 1 });

  const tree = { Tree: { type: 'object', properties: { children: { type: 'array', items: { ref: 'Tree' } } } } };
  expect(() => field.embed({ ...Pod, schema: { root: 'Tree', definitions: tree } }, 'Tree')).toThrow(
    'Tree.children[] is a Tree within a Tree',
  );
});
