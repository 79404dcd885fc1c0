import { ConfigMap } from '@perkind/config-map';
import { ForbiddenError, ImmutableFieldError, InvalidError, RecreateError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { Job } from '@perkind/job';
import { PersistentVolumeClaim } from '@perkind/persistent-volume-claim';
import { Pod } from '@perkind/pod';
import { RoleBinding } from '@perkind/role-binding/snake';
import { Service } from '@perkind/service';
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf, deployment, objectOf, podSpec, workloadSpec } from '../support/objects.ts';
import { answerWith, passOn, resetAfter, statusOf } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const uidOf = (...what) => t.stored(...what).metadata.uid;
const frozen = (name, key) => ({ ...configMap(name, { key }), immutable: true });

test('an immutable change says what to do, and recreate does it', async () => {
  const binding = (role) => ({ metadata: { name: 'bound' }, role_ref: { kind: 'ClusterRole', name: role } });
  const { uid } = (await t.api(RoleBinding).ensure(binding('view'))).object.metadata;
  const error = await rejectionOf(t.api(RoleBinding).ensure(binding('edit')));
  expect(error).toBeInstanceOf(ImmutableFieldError);
  expect(error.message).toMatch(/role_ref: [^]*recreate: true/);

  expect((await t.api(RoleBinding).ensure(binding('edit'), { recreate: true, check: true })).action).toBe('recreated');
  expect(uidOf('rolebinding', 'bound')).toBe(uid);
  expect((await t.api(RoleBinding).ensure(binding('edit'), { recreate: true })).action).toBe('recreated');
  expect(t.stored('rolebinding', 'bound').roleRef.name).toBe('edit');
});

test.each([
  ['merely invalid', { replicas: -1 }],
  ['immutable and invalid', { ...workloadSpec('moved'), replicas: -1 }],
  ['invalid with the word in its value', { strategy: { type: 'field is immutable' } }],
])('a change that is %s deletes nothing', async (_, spec) => {
  const { uid } = (await t.api(Deployment).ensure(deployment('safe'))).object.metadata;
  await expect(t.api(Deployment).ensure(deployment('safe', spec), { recreate: true })).rejects.toThrow(InvalidError);
  expect(uidOf('deployment', 'safe')).toBe(uid);
});

test('nothing is deleted for a user who may not create', async () => {
  await t.api(ConfigMap).ensure(frozen('no-create', 'old'));
  const limited = await t.userWho(['get', 'patch', 'delete'], ['configmaps']);
  await expect(limited.api(ConfigMap).ensure(frozen('no-create', 'new'), { recreate: true })).rejects.toThrow(
    ForbiddenError,
  );
  expect(t.stored('configmap', 'no-create').data.key).toBe('old');
});

test('a claim is recreated only with allowDataLoss', async () => {
  const claim = (mode) => ({
    metadata: { name: 'data' },
    spec: { accessModes: [mode], resources: { requests: { storage: '1Gi' } } },
  });
  const api = t.api(PersistentVolumeClaim);
  const { uid } = (await api.ensure(claim('ReadWriteOnce'))).object.metadata;
  await expect(api.ensure(claim('ReadWriteMany'), { recreate: true })).rejects.toThrow('allowDataLoss');
  expect(uidOf('pvc', 'data')).toBe(uid);
  await api.ensure(claim('ReadWriteMany'), { recreate: true, allowDataLoss: true });
  expect(t.stored('pvc', 'data').spec.accessModes).toEqual(['ReadWriteMany']);
});

const RECREATE = { recreate: true };
const job = (name, image) => ({
  metadata: { name },
  spec: { suspend: true, template: { spec: { restartPolicy: 'Never', containers: [{ name: 'main', image }] } } },
});
const service = (name, clusterIP, nodePort) => ({
  metadata: { name },
  spec: { type: 'NodePort', clusterIP, ports: [{ port: 80, nodePort }] },
});

describe('nothing is deleted when the create is bound to fail', () => {
  test('an object too large for the last-applied annotation', async () => {
    await t.api(ConfigMap).ensure(frozen('large', 'old'));
    await expect(
      t.api(ConfigMap).ensure(frozen('large', 'x'.repeat(300_000)), { ...RECREATE, strategy: 'client-apply' }),
    ).rejects.toThrow('metadata.annotations: Too long');
    expect(t.stored('configmap', 'large').data.key).toBe('old');
  });

  test.each([
    ['the right to write bindings', ['admin']],
    ['the rights in the new role', ['bindings', 'admin']],
  ])('a binding that grants the caller %s', async (_, roles) => {
    const user = unique('user');
    const binding = (name, role) => ({
      metadata: { name: `${user}-${name}` },
      role_ref: { kind: role === 'bindings' ? 'Role' : 'ClusterRole', name: role },
      subjects: [{ kind: 'User', name: user }],
    });
    t.tryKubectl(['create', 'role', 'bindings', '--verb=*', '--resource=rolebindings']);
    for (const role of roles) await t.api(RoleBinding).ensure(binding(role, role));
    await expect.poll(() => t.tryKubectl(['auth', 'can-i', 'list', 'pods', `--as=${user}`]).status).toBe(0);
    const api = (await t.connect({ impersonate: { user } })).api(RoleBinding);
    await expect(api.ensure(binding('admin', 'edit'), RECREATE)).rejects.toThrow('under another name');
    expect(t.stored('rolebinding', `${user}-admin`).roleRef.name).toBe('admin');

    const others = (role) => ({ ...binding('other', role), subjects: [{ kind: 'User', name: 'other' }] });
    await api.ensure(others('view'));
    expect((await api.ensure(others('edit'), RECREATE)).action).toBe('recreated');
  });

  test('a clusterIP or a node port that another Service has', async () => {
    await t.api(Service).ensure(service('holder', '127.96.0.201', 30041));
    const { uid } = (await t.api(Service).ensure(service('mover', '127.96.0.202', 30042))).object.metadata;
    await expect(t.api(Service).ensure(service('mover', '127.96.0.201', 30042), RECREATE)).rejects.toThrow('holder');
    await expect(t.api(Service).ensure(service('mover', '127.96.0.203', 30041), RECREATE)).rejects.toThrow('allocated');
    expect(uidOf('service', 'mover')).toBe(uid);
  });
});

test.each(['apply', 'patch'])('under %s a Service keeps the node port that only it holds', async (strategy) => {
  const [name, step] = [unique('pinned'), strategy === 'apply' ? 0 : 2];
  await t.api(Service).ensure(service(name, `127.96.0.${211 + step}`, 30051 + step), { strategy });
  const next = service(name, `127.96.0.${212 + step}`, 30051 + step);
  const predicted = await t.api(Service).ensure(next, { ...RECREATE, strategy, check: true });
  expect(await t.api(Service).ensure(next, { ...RECREATE, strategy })).toMatchObject({
    action: 'recreated',
    diff: predicted.diff,
  });
  expect(t.stored('service', name).spec).toMatchObject(next.spec);
});

test('a full quota counts the room that the old object leaves, and no more', async () => {
  const namespace = unique('quota');
  t.kubectl(['create', 'namespace', namespace]);
  await expect.poll(() => t.stored('-n', namespace, 'serviceaccount', 'default')).toBeDefined();
  const pod = (cpu) => ({
    metadata: { name: 'only', namespace },
    spec: {
      containers: [{ name: 'main', image: 'example.invalid/app:1', command: [cpu], resources: { requests: { cpu } } }],
    },
  });
  await t.api(Pod).ensure(pod('500m'));
  t.kubectl(['-n', namespace, 'create', 'quota', 'small', '--hard=pods=1,requests.cpu=1']);
  await expect.poll(() => t.stored('-n', namespace, 'quota', 'small').status?.used?.pods).toBe('1');
  await expect(t.api(Pod).ensure(pod('1100m'), RECREATE)).rejects.toThrow('exceeded quota');
  expect((await t.api(Pod).ensure(pod('1'), RECREATE)).action).toBe('recreated');
  expect(t.stored('-n', namespace, 'pod', 'only').spec.containers[0].command).toEqual(['1']);
});

test.each([
  ['a renamed container', { containers: [{ name: 'other', image: 'example.invalid/app:1' }] }],
  ['an added container', { containers: ['main', 'other'].map((name) => ({ name, image: 'example.invalid/app:1' })) }],
  ['a new restart policy', { restartPolicy: 'Never' }],
  ['a longer deadline', { activeDeadlineSeconds: 200 }],
])('a Pod with %s is recreated', async (_, change) => {
  const pod = (more) => ({ metadata: { name }, spec: podSpec({ activeDeadlineSeconds: 100, ...more }) });
  const name = unique('pod');
  await t.api(Pod).ensure(pod());
  expect((await rejectionOf(t.api(Pod).ensure(pod(change)))).message.length).toBeLessThan(900);
  expect((await t.api(Pod).ensure(pod(change), RECREATE)).action).toBe('recreated');
  expect(t.stored('pod', name).spec).toMatchObject(change);
});

test('a field that a CEL rule makes immutable is recreated, whatever the rule says', async () => {
  const fixed = (more) => ({ type: 'string', 'x-kubernetes-validations': [{ rule: 'self == oldSelf', ...more }] });
  const short = { type: 'string', 'x-kubernetes-validations': [{ rule: 'size(self) < 3', message: 'too long' }] };
  const crd = crdOf(
    'Link',
    `${unique('cel')}.example.com`,
    objectOf({ a: fixed(), b: fixed({ message: 'pick a new name' }), c: short }),
  );
  t.install(crd);
  const links = t.api(await t.cluster.discover({ kind: 'Link', apiVersion: `${crd.spec.group}/v1` }));
  const link = (a, b, c = '') => ({ metadata: { name: 'one' }, spec: { a, b, c } });
  await links.ensure(link('1', '1'));
  await expect(links.ensure(link('2', '1'))).rejects.toThrow(ImmutableFieldError);
  for (const next of [link('2', '1'), link('2', '2')])
    expect((await links.ensure(next, RECREATE)).action).toBe('recreated');
  await expect(links.ensure(link('2', '2', 'long'), RECREATE)).rejects.toThrow('too long');
  expect(t.stored(crd.metadata.name, 'one').spec).toEqual(link('2', '2').spec);
});

test("another's field that makes ours invalid is no reason to recreate", async () => {
  const { uid } = (await t.api(Deployment).ensure(deployment('limited'))).object.metadata;
  t.kubectl(['set', 'resources', 'deployment/limited', '--limits=cpu=1']);
  const containers = [{ name: 'main', image: 'example.invalid/app:1', resources: { requests: { cpu: '2' } } }];
  await expect(t.api(Deployment).ensure(deployment('limited', {}, { containers }), RECREATE)).rejects.toThrow('limit');
  expect(uidOf('deployment', 'limited')).toBe(uid);
});

test("patch keeps the keys that it was not given, and they stay their manager's", async () => {
  t.kubectl(['create', '-f', '-'], { ...configMap('kept', { key: 'old', theirs: '1' }), immutable: true });
  await t.api(ConfigMap).ensure(configMap('kept', { key: 'new' }), { ...RECREATE, strategy: 'patch' });
  await t.api(ConfigMap).ensure(configMap('kept', { key: 'new' }));
  expect(t.stored('configmap', 'kept')).toMatchObject({ data: { key: 'new', theirs: '1' }, immutable: true });
});

test.each(['apply', 'client-apply', 'patch', 'replace'])(
  '%s recreates a Job or a Pod only when it differs',
  async (strategy) => {
    const name = unique('again');
    const pod = (image) => ({ metadata: { name }, spec: podSpec({ hostname: image }) });
    for (const [kind, make] of [
      [Job, (image) => job(name, image)],
      [Pod, pod],
    ]) {
      const actions = [];
      for (const image of ['one', 'one', 'two', 'two'])
        actions.push((await t.api(kind).ensure(make(image), { ...RECREATE, strategy })).action);
      expect(actions).toEqual(['created', 'unchanged', 'recreated', 'unchanged']);
    }
  },
);

test('the error for an immutable template is short', async () => {
  await t.api(Job).ensure(job('short', 'one'));
  const error = await rejectionOf(t.api(Job).ensure(job('short', 'two')));
  expect(error.problems).toEqual([{ path: 'spec.template', message: 'field is immutable' }]);
});

describe('once the delete is sent', () => {
  test.each([
    ['an abort', (stop) => (exchange) => (stop.abort(), passOn(exchange))],
    ['a lost answer', () => resetAfter],
  ])('%s does not stop the create', async (_, fault) => {
    const [name, stop] = [unique('finish'), new AbortController()];
    await t.api(ConfigMap).ensure(frozen(name, 'old'));
    proxy.on(/^DELETE/, fault(stop));
    const api = (await proxy.connect({ retries: 0 })).api(ConfigMap);
    expect((await api.ensure(frozen(name, 'new'), { ...RECREATE, signal: stop.signal })).action).toBe('recreated');
    expect(t.stored('configmap', name).data.key).toBe('new');
  });

  test.each([
    [/^PATCH/, true],
    [/^(PATCH|POST)/, false],
  ])('a refusal of %s leaves the old object put back (%s), or in the error', async (refused, restored) => {
    const name = unique('lost');
    await t.api(Job).ensure(job(name, 'old'));
    proxy.on(/^DELETE/, (exchange) => {
      proxy.on(refused, answerWith(403, statusOf(403, 'a policy has just changed')), restored ? 1 : 2);
      return passOn(exchange);
    });
    const error = await rejectionOf((await proxy.connect()).api(Job).ensure(job(name, 'new'), RECREATE));
    expect(error).toBeInstanceOf(RecreateError);
    expect([error.restored, t.stored('job', name) !== undefined]).toEqual([restored, restored]);
    if (!restored) await t.api(Job).ensure(error.previous);
    expect(t.stored('job', name).spec.template.spec.containers[0].image).toBe('old');
  });
});
