import { ConfigMap } from '@perkind/config-map';
import { ForbiddenError, ImmutableFieldError, InvalidError, RecreateError } from '@perkind/core';
import { Deployment } from '@perkind/deployment';
import { PersistentVolumeClaim } from '@perkind/persistent-volume-claim';
import { RoleBinding } from '@perkind/role-binding/snake';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../support/cluster.ts';
import { configMap, deployment, workloadSpec } from '../support/objects.ts';
import { answerWith, statusOf } from '../support/proxy.ts';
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

test('if the create still fails, the error has the old object to restore', async () => {
  await t.api(ConfigMap).ensure(frozen('lost', 'old'));
  proxy.on(/^DELETE/, async (exchange) => {
    proxy.on(/^PATCH/, answerWith(403, statusOf(403, 'a policy has just changed')));
    (await exchange.forward()).pipe(exchange.response);
  });
  const error = await rejectionOf(
    (await proxy.connect()).api(ConfigMap).ensure(frozen('lost', 'new'), { recreate: true }),
  );
  expect(error).toBeInstanceOf(RecreateError);
  await t.api(ConfigMap).ensure(error.previous);
  expect(t.stored('configmap', 'lost').data.key).toBe('old');
});
