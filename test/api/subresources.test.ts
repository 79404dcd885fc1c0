import { execFileSync } from 'node:child_process';
import { CertificateSigningRequest } from '@perkind/certificate-signing-request/snake';
import { ConflictError, NotFoundError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Pod } from '@perkind/pod/snake';
import { describe, expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { crdOf, deployment, objectOf, podSpec } from '../support/objects.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

async function newPod(spec = podSpec()) {
  const ref = { name: unique('pod') };
  await t.api(Pod).create({ metadata: ref, spec });
  return ref;
}

describe('status.ensure', () => {
  const condition = (type, status = 'True') => ({ type, status });
  const conditionsIn = ({ name }) =>
    t
      .stored('pod', name)
      .status.conditions.map(({ type }) => type)
      .sort();

  test('says truthfully what changed, predicts it, and sends nothing for no change', async () => {
    const [ref, api] = [await newPod(), (await proxy.connect()).api(Pod)];
    const status = { nominated_node_name: 'a' };
    const predicted = await api.status.ensure(ref, status, { check: true });
    expect(predicted.diff).toEqual([{ path: 'status.nominated_node_name', after: 'a' }]);
    expect(await api.status.ensure(ref, status)).toMatchObject({ action: 'updated', diff: predicted.diff });
    expect((await api.status.ensure(ref, status)).changed).toBe(false);
    expect(proxy.writes()).toHaveLength(1);
    expect((await api.status.ensure(ref, {})).diff).toEqual([{ path: 'status.nominated_node_name', before: 'a' }]);
    expect(t.stored('pod', ref.name).status.nominatedNodeName).toBeUndefined();
  });

  test("keeps other managers' conditions, also at once, and removes its own", async () => {
    const ref = await newPod();
    const ensure = (fieldManager, conditions, more) =>
      t.api(Pod).status.ensure(ref, { conditions }, { fieldManager, ...more });
    const results = await Promise.all(['A', 'B', 'C', 'C', 'C'].map((type) => ensure(type, [condition(type)])));
    expect([conditionsIn(ref), results.filter(({ changed }) => changed).length]).toEqual([['A', 'B', 'C'], 3]);
    await ensure('A', [condition('D')]);
    expect(conditionsIn(ref)).toEqual(['B', 'C', 'D']);
    await expect(ensure('A', [condition('B', 'False')], { conflicts: 'fail' })).rejects.toThrow(ConflictError);
    expect((await ensure('A', [condition('B', 'False')])).warnings).toEqual([expect.stringContaining('from "B"')]);
  });

  test("empties a custom resource's status", async () => {
    const root = { properties: { status: objectOf({ phase: { type: 'string' } }) } };
    const crd = crdOf('Thing', `${unique('status')}.example.com`, undefined, { root, subresources: { status: {} } });
    t.install(crd);
    const kind = await t.cluster.discover({ kind: 'Thing', apiVersion: `${crd.spec.group}/v1` });
    await t.api(kind).create({ metadata: { name: 'one' } });
    const changes = [];
    for (const status of [{ phase: 'Up' }, { phase: 'Up' }, {}, {}])
      changes.push((await t.api(kind).status.ensure({ name: 'one' }, status)).changed);
    expect([changes, t.stored(crd.metadata.name, 'one').status]).toEqual([[true, false, true, false], undefined]);
  });

  test('creates nothing, and names a typo in the casing of the caller', async () => {
    await expect(t.api(Pod).status.ensure({ name: 'none' }, {})).rejects.toThrow(NotFoundError);
    await expect(t.api(Pod).status.ensure(await newPod(), { pod_ipp: 'x' })).rejects.toThrow(
      'status.pod_ipp: unknown field; did you mean "pod_ip"',
    );
  });
});

describe('subresource', () => {
  test("patches one that holds the kind itself, in the caller's casing", async () => {
    const ref = await newPod();
    const debug = { name: 'debug', image: 'example.invalid/debug:1', working_dir: '/' };
    const { spec } = await t
      .api(Pod)
      .subresource('ephemeralcontainers')
      .patch(ref, { spec: { ephemeral_containers: [debug] } });
    expect(spec.ephemeral_containers).toMatchObject([debug]);
    expect(t.stored('pod', ref.name).spec.ephemeralContainers[0].workingDir).toBe('/');
  });

  test('replaces an approval', async () => {
    const request = execFileSync(
      'openssl',
      'req -new -newkey ed25519 -nodes -keyout /dev/null -subj /CN=x'.split(' '),
      { stdio: 'pipe' },
    );
    const [api, name] = [t.api(CertificateSigningRequest), unique('csr')];
    await api.create({
      metadata: { name },
      spec: { request: request.toString('base64'), signer_name: 'example.com/x', usages: ['client auth'] },
    });
    const approval = api.subresource('approval');
    await approval.replace({
      ...(await approval.get({ name })),
      status: { conditions: [{ type: 'Approved', status: 'True' }] },
    });
    expect(t.stored('csr', name).status.conditions).toMatchObject([{ type: 'Approved' }]);
  });

  test('takes another kind of object, with check', async () => {
    const ref = await newPod();
    const binding = { apiVersion: 'v1', kind: 'Binding', target: { name: 'somewhere' } };
    await t.api(Pod).subresource('binding').create(ref, binding, { check: true });
    expect(t.stored('pod', ref.name).spec.nodeName).toBeUndefined();
    await t.api(Pod).subresource('binding').create(ref, binding);
    expect(t.stored('pod', ref.name).spec.nodeName).toBe('somewhere');

    await t.api(Deployment).ensure(deployment('scaled', { paused: true }), { wait: true });
    const scale = t.api(Deployment).subresource('scale');
    const patched = await scale.patch({ name: 'scaled' }, { spec: { replicas: 1 } });
    await scale.replace({ ...patched, metadata: { name: 'scaled' }, spec: { replicas: 2 } });
    expect([patched.kind, t.stored('deployment', 'scaled').spec.replicas]).toEqual(['Scale', 2]);
  });

  test.each([
    ['resise', 'did you mean "resize"'],
    ['../../secrets', 'has no subresource'],
    ['exec', 'holds no object'],
  ])('refuses the name %s', (name, message) => {
    expect(() => t.api(Pod).subresource(name)).toThrow(message);
  });
});
