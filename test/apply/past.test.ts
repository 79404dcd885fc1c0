import { ConfigMap } from '@perkind/config-map';
import { ConflictError, InvalidError } from '@perkind/core';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { Deployment } from '@perkind/deployment';
import { Service } from '@perkind/service';
import { StatefulSet } from '@perkind/stateful-set';
import { describe, expect, test } from 'vitest';
import { makeCertificate } from '../support/certificates.ts';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap, crdOf, deployment, FREE_FORM, objectOf, workloadSpec } from '../support/objects.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const TEXT = { type: 'string' };

/** Ensures an object, and requires that `check` predicted the result and that nothing is left for a second run. */
async function settle(kind, object, options = {}) {
  const predicted = await t.api(kind).ensure(object, { ...options, check: true });
  const result = await t.api(kind).ensure(object, options);
  if (result.action !== 'created') expect(predicted).toMatchObject({ action: result.action, diff: result.diff });
  expect((await t.api(kind).ensure(object, options)).diff).toEqual([]);
  return result;
}

const patchAs = (manager, kind, name, patch, type = Array.isArray(patch) ? 'json' : 'strategic') =>
  t.kubectl(['patch', kind, name, `--field-manager=${manager}`, `--type=${type}`, '-p', JSON.stringify(patch)]);
const podIn = (name, kind = 'deployment') => t.stored(kind, name).spec.template.spec;
const running = (name, container, pod) =>
  deployment(name, {}, { containers: [{ name: 'main', image: 'example.invalid/app:1', ...container }], ...pod });

async function customKind(spec, version) {
  const crd = crdOf('Thing', `${unique('past')}.example.com`, spec, version);
  t.install(crd);
  const kind = await t.cluster.discover({ kind: 'Thing', apiVersion: `${crd.spec.group}/v1` });
  return { crd, kind, resource: crd.metadata.name, stored: (name = 'one') => t.stored(crd.metadata.name, name).spec };
}
const thing = (spec, name = 'one') => ({ metadata: { name }, spec });

describe('a null', () => {
  test('means absent, unless the schema takes it as a value', async () => {
    const { kind, resource, stored } = await customKind(
      objectOf({
        size: TEXT,
        driver: objectOf({ option: TEXT }),
        steps: { type: 'array', items: objectOf({ name: TEXT, note: TEXT }) },
        mode: { ...TEXT, nullable: true, default: 'd' },
        free: FREE_FORM,
      }),
    );
    const spec = { size: 's', driver: null, steps: [{ name: 'a', note: null }], mode: null, free: { a: null } };
    await settle(kind, thing(spec));
    const expected = { size: 's', steps: [{ name: 'a' }], mode: null, free: { a: null } };
    expect(stored()).toEqual(expected);

    patchAs('other', resource, 'one', { spec: { driver: { option: 'x' }, mode: 'theirs' } }, 'merge');
    expect((await settle(kind, thing(spec))).warnings.join()).toContain('removed spec.driver from "other"');
    expect(stored()).toEqual(expected);

    for (const strategy of ['client-apply', 'patch', 'replace'])
      await settle(kind, thing(spec, strategy), { strategy });
    expect(stored('client-apply')).toEqual({ size: 's', steps: [{ name: 'a' }], mode: 'd', free: {} });
  });

  test('leaves a default, and so needs no write', async () => {
    const object = deployment('defaulted', { revisionHistoryLimit: null });
    const { object: created } = await t.api(Deployment).ensure(object);
    const api = (await t.userWho(['get'], ['deployments'])).api(Deployment);
    expect([created.spec.revisionHistoryLimit, (await api.ensure(object)).changed]).toEqual([10, false]);
  });

  test("for a whole map leaves others' keys, and is no empty string in it", async () => {
    await settle(ConfigMap, configMap('nulls', { a: '1', b: null }, { labels: { ours: '1' } }));
    t.kubectl(['label', 'configmap', 'nulls', 'theirs=1']);
    await settle(ConfigMap, configMap('nulls', { a: '1', b: null }, { labels: null }));
    const { data, metadata } = t.stored('configmap', 'nulls');
    expect([data, metadata.labels]).toEqual([{ a: '1' }, { theirs: '1' }]);
  });
});

test.each([
  ['typed', objectOf({ policy: objectOf({ auto: objectOf({ heal: { type: 'boolean' } }) }) })],
  ['free-form', FREE_FORM],
])('an emptied %s object ends as {}', async (_, schema) => {
  const { kind, stored } = await customKind(schema);
  for (const auto of [{ heal: true }, {}]) await settle(kind, thing({ policy: { auto } }));
  expect(stored()).toEqual({ policy: { auto: {} } });
  await settle(kind, thing({}));
  expect(stored()).toEqual({});
});

test('a list with one key twice is stored whole with a warning, and can be put right later', async () => {
  const mode = (value) => ({ name: 'MODE', value });
  const { warnings } = await settle(Deployment, running('twice', { env: [mode('1'), mode('2')] }));
  expect(warnings.join()).toContain('env has [name="MODE"] more than once');
  patchAs('other', 'deployment', 'twice', [
    { op: 'add', path: '/spec/template/spec/containers/0/env/-', value: { name: 'THEIRS' } },
  ]);
  await settle(Deployment, running('twice', { env: [mode('1'), mode('3')] }));
  expect(podIn('twice').containers[0].env).toEqual([mode('1'), mode('3'), { name: 'THEIRS' }]);
  await settle(Deployment, running('twice', { env: [mode('1')] }));
  expect(podIn('twice').containers[0].env).toEqual([mode('1'), { name: 'THEIRS' }]);
});

describe('a default that nobody owns gives way', () => {
  test('in a Deployment', async () => {
    await settle(Deployment, deployment('default'));
    const { warnings } = await settle(Deployment, deployment('default', { strategy: { type: 'Recreate' } }), {
      conflicts: 'fail',
    });
    expect([t.stored('deployment', 'default').spec.strategy, warnings]).toEqual([{ type: 'Recreate' }, []]);
    const { managedFields } = t.stored('deployment', 'default').metadata;
    expect(managedFields.filter(({ manager }) => manager === 'perkind')).toMatchObject([{ operation: 'Apply' }]);
    await settle(Deployment, deployment('default'));
    expect(t.stored('deployment', 'default').spec.strategy.type).toBe('RollingUpdate');
  });

  test('in a StatefulSet, whose schema does not mark the alternatives', async () => {
    const set = (more) => ({
      metadata: { name: 'default' },
      spec: { replicas: 0, ...workloadSpec('default'), ...more },
    });
    for (const more of [{}, { updateStrategy: { type: 'OnDelete' } }]) await settle(StatefulSet, set(more));
    expect(t.stored('statefulset', 'default').spec.updateStrategy).toEqual({ type: 'OnDelete' });
  });
});

describe("another manager's field that blocks ours", () => {
  test('is refused on request, and else removed with a warning, while its other fields stay', async () => {
    const volumes = (source) => ({ volumes: [{ name: 'v', ...source }] });
    t.kubectl(['create', '-f', '-'], running('swap', { workingDir: '/theirs' }, volumes({ configMap: { name: 'c' } })));
    const next = running('swap', {}, volumes({ projected: { sources: [{ configMap: { name: 'c' } }] } }));
    await expect(t.api(Deployment).ensure(next, { conflicts: 'fail' })).rejects.toThrow(ConflictError);
    expect(podIn('swap').volumes[0].configMap).toBeDefined();
    expect((await settle(Deployment, next)).warnings).toEqual([
      expect.stringContaining('removed spec.template.spec.volumes[name="v"].configMap from "kubectl-create"'),
    ]);
    expect(Object.keys(podIn('swap').volumes[0])).toEqual(['name', 'projected']);
    expect(podIn('swap').containers[0].workingDir).toBe('/theirs');
  });

  test('a port whose protocol was changed, and not the port beside it', async () => {
    const port = { name: 'p', port: 80, protocol: 'TCP' };
    const theirs = { name: 'q', port: 81, protocol: 'TCP' };
    const service = { metadata: { name: 'proto' }, spec: { ports: [port] } };
    await settle(Service, service);
    patchAs('other', 'service', 'proto', { spec: { ports: [{ ...port, protocol: 'UDP' }, theirs] } }, 'merge');
    await settle(Service, service);
    expect(t.stored('service', 'proto').spec.ports).toHaveLength(2);
    expect(t.stored('service', 'proto').spec.ports).toEqual(
      expect.arrayContaining([port, theirs].map((each) => expect.objectContaining(each))),
    );
  });

  test('a caBundle inside a webhook that we drop', async () => {
    const crd = crdOf('Relic', `${unique('past')}.example.com`);
    const converted = (conversion) => ({ ...crd, spec: { ...crd.spec, conversion } });
    const webhook = {
      conversionReviewVersions: ['v1'],
      clientConfig: { service: { name: 'hook', namespace: 'default' } },
    };
    await t.api(CustomResourceDefinition).ensure(converted({ strategy: 'Webhook', webhook }));
    const caBundle = makeCertificate(folderWith(), 'ca').cert.toString('base64');
    patchAs(
      'injector',
      'crd',
      crd.metadata.name,
      { spec: { conversion: { webhook: { clientConfig: { caBundle } } } } },
      'merge',
    );
    await settle(CustomResourceDefinition, converted({ strategy: 'None' }));
    expect(t.stored('crd', crd.metadata.name).spec.conversion).toEqual({ strategy: 'None' });
  });

  test('a value that we declared and another changed, when we switch to valueFrom', async () => {
    await settle(Deployment, running('switch', { env: [{ name: 'A', value: '1' }] }));
    t.kubectl(['set', 'env', 'deployment/switch', 'A=2', 'B=3']);
    const from = { name: 'A', valueFrom: { configMapKeyRef: { name: 'c', key: 'k' } } };
    await settle(Deployment, running('switch', { env: [from] }));
    expect(podIn('switch').containers[0].env).toEqual([from, { name: 'B', value: '3' }]);
  });

  test("but a limit of another's is not removed to make room for our request", async () => {
    await settle(Deployment, running('limit'));
    t.kubectl(['set', 'resources', 'deployment/limit', '--limits=cpu=1']);
    const greedy = running('limit', { resources: { requests: { cpu: '2' } } });
    await expect(t.api(Deployment).ensure(greedy)).rejects.toThrow(InvalidError);
    expect(podIn('limit').containers[0].resources.limits).toEqual({ cpu: '1' });
  });
});

test.each(['apply', 'client-apply'])(
  '%s removes a service account, and changes it by its old name',
  async (strategy) => {
    const name = unique('account');
    for (const [pod, expected] of [
      [{ serviceAccountName: 'strong' }, 'strong'],
      [{}, undefined],
      [{ serviceAccount: 'one' }, 'one'],
      [{ serviceAccount: 'two' }, 'two'],
      [{ serviceAccountName: '' }, undefined],
    ]) {
      expect((await settle(Deployment, deployment(name, {}, pod), { strategy })).changed).toBe(true);
      expect([podIn(name).serviceAccountName, podIn(name).serviceAccount]).toEqual([expected, expected]);
    }
  },
);

describe.each([
  ['us', (kind, object) => t.api(kind).ensure(object)],
  ['kubectl', (_, object) => t.kubectl(['apply', '-f', '-'], object)],
  ['another manager', (_, object) => t.kubectl(['create', '-f', '-'], object)],
])('an object that was written at an older version by %s', (_, write) => {
  test.each(['has fewer fields', 'is removed'])('is updated when that version %s', async (fate) => {
    const fields = { port: TEXT, note: TEXT };
    const crd = crdOf(
      'Door',
      `${unique('aged')}.example.com`,
      objectOf({ ...fields, access: { ...TEXT, default: 'deny' } }),
    );
    const { group, versions } = crd.spec;
    const old = { ...crdOf('Door', group, objectOf(fields)).spec.versions[0], name: 'v1beta1', storage: false };
    t.install({ ...crd, spec: { ...crd.spec, versions: [old, ...versions] } });
    const discover = (version) => t.cluster.discover({ kind: 'Door', apiVersion: `${group}/${version}` });
    await write(await discover('v1beta1'), { apiVersion: `${group}/v1beta1`, kind: 'Door', ...thing({ port: 'web' }) });
    if (fate === 'is removed') {
      t.install(crd);
      await expect.poll(() => t.tryKubectl(['get', '--raw', `/apis/${group}/v1beta1/doors`]).status).toBe(1);
    }
    const kind = await discover('v1');
    expect((await settle(kind, thing({ port: 'admin', note: 'n' }))).action).toBe('updated');
    await settle(kind, thing({ port: 'admin' }));
    expect(t.stored(`doors.v1.${group}`, 'one').spec).toEqual({ port: 'admin', access: 'deny' });
  });
});

describe('a field that we stop declaring is removed in one run', () => {
  const dataIn = (name) => t.stored('configmap', name).data;

  test('after kubectl apply has left it out', async () => {
    await settle(ConfigMap, configMap('between', { a: '1', b: '2' }));
    t.kubectl(['apply', '-f', '-'], configMap('between', { a: '1', c: '3' }));
    await settle(ConfigMap, configMap('between', { a: '1' }));
    expect(dataIn('between')).toEqual({ a: '1' });
  });

  test("from an object with last-applied and no managedFields, and others' fields stay", async () => {
    t.kubectl(['apply', '-f', '-'], configMap('ancient', { a: '1', b: '2' }, { labels: { ours: '1' } }));
    patchAs(
      'other',
      'configmap',
      'ancient',
      { data: { c: '3' }, metadata: { labels: { theirs: '1' }, managedFields: [{}] } },
      'merge',
    );
    expect(t.stored('configmap', 'ancient').metadata.managedFields).toBeUndefined();
    await settle(ConfigMap, configMap('ancient', { a: '1' }, { labels: { ours: '1' } }));
    expect(dataIn('ancient')).toEqual({ a: '1', c: '3' });
    await settle(ConfigMap, configMap('ancient', { a: '1' }));
    expect(t.stored('configmap', 'ancient').metadata.labels).toEqual({ theirs: '1' });
  });

  test.each(['patch', 'replace', 'client-apply'])('after our own %s set it', async (strategy) => {
    const name = unique('own');
    await settle(ConfigMap, configMap(name, { a: '1', b: '2', c: '3' }), { strategy });
    for (const data of [{ a: '1', b: '2' }, { a: '1' }]) {
      await settle(ConfigMap, configMap(name, data));
      expect(dataIn(name)).toEqual(data);
    }
  });
});

test("an apply is not skipped after a CRD's map has turned atomic", async () => {
  const map = { type: 'object', additionalProperties: TEXT };
  const { crd, kind, resource, stored } = await customKind(objectOf({ tags: map }));
  await settle(kind, thing({ tags: { ours: '1' } }));
  patchAs('other', resource, 'one', { spec: { tags: { theirs: '1' } } }, 'merge');
  t.install(crdOf('Thing', crd.spec.group, objectOf({ tags: { ...map, 'x-kubernetes-map-type': 'atomic' } })));
  await expect.poll(async () => (await t.api(kind).ensure(thing({ tags: { ours: '1' } }))).changed).toBe(true);
  expect(stored()).toEqual({ tags: { ours: '1' } });
});

test('a typo or a wrong type is named when we take an object over, and nothing is written', async () => {
  t.kubectl(['apply', '-f', '-'], configMap('typo'));
  const before = t.stored('configmap', 'typo');
  await expect(t.api(ConfigMap).ensure({ ...configMap('typo'), dat: { a: 'b' } })).rejects.toThrow(
    'did you mean "data"',
  );
  await expect(t.api(ConfigMap).ensure(configMap('typo', { port: 80 }))).rejects.toThrow(
    'data.port: must be of type string',
  );
  expect(t.stored('configmap', 'typo')).toEqual(before);
});

test('an atomic map is replaced in one run, even where no managedFields say that it is atomic', async () => {
  const service = (selector) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'atomic' },
    spec: { selector, ports: [{ port: 80 }] },
  });
  t.kubectl(['apply', '-f', '-'], service({ app: 'a' }));
  patchAs(
    'other',
    'service',
    'atomic',
    { spec: { selector: { tier: 'b' } }, metadata: { managedFields: [{}] } },
    'merge',
  );
  await settle(Service, service({ app: 'a' }));
  expect(t.stored('service', 'atomic').spec.selector).toEqual({ app: 'a' });
});

test('a part of an object can be applied over our own create', async () => {
  await t.api(Deployment).create(deployment('part', { paused: true }));
  const { warnings } = await settle(Deployment, { metadata: { name: 'part' }, spec: { replicas: 2 } });
  expect(warnings).toEqual([expect.stringContaining('are kept')]);
  expect(t.stored('deployment', 'part').spec).toMatchObject({ replicas: 2, ...workloadSpec('part') });
});
