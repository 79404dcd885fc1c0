import { ConfigMap } from '@perkind/config-map';
import { ConflictError } from '@perkind/core';
import { Secret } from '@perkind/secret';
import { ServiceAccount } from '@perkind/service-account';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches, start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);

/** Runs one pass over an account, and gives what it returned or threw, and what was logged. */
async function inPass(work, { cluster = t.cluster, ...options } = {}) {
  t.tryKubectl(['create', 'serviceaccount', 'shop']);
  let outcome;
  const controller = start(cluster, ServiceAccount, {
    fieldSelector: 'metadata.name=shop',
    ...options,
    async reconcile(_, context) {
      void controller.stop();
      outcome = await work(context).catch((error) => error);
    },
  });
  await controller.running;
  return { outcome, log: controller.logs.map(({ message }) => message).join('\n') };
}

const secret = (stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' }, stringData });
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'shop' } };
const theirs = secret({ password: 'made-up' });
const ensureOurs = (kind, options) => (context) =>
  context.ensure(kind, { metadata: { name: 'db' }, data: { ours: 'eA==' } }, options);

test.each([
  ['kubectl-create', Secret, () => t.kubectl(['create', '-f', '-'], theirs)],
  ['kubectl-client-side-apply', Secret, () => t.kubectl(['apply', '-f', '-'], theirs)],
  ['vault', Secret, () => t.kubectl(['apply', '--server-side', '--field-manager=vault', '-f', '-'], theirs)],
  ['kubectl', ConfigMap, () => w.put({ ...configMap('db', {}), binaryData: { password: 'eA==' } })],
  [
    'before-first-apply',
    ConfigMap,
    () => {
      w.put(configMap('db', { password: 'made-up' }));
      t.kubectl(['patch', 'configmap', 'db', '--type=merge', '-p', '{"metadata":{"managedFields":[{}]}}']);
    },
  ],
])('undeclared keys of %s are not adopted, unless adopt names it', async (manager, kind, create) => {
  create();
  const before = t.stored(kind.plural, 'db');
  for (const [owns, adopt] of [[[kind]], [[], ['helm']]]) {
    const { outcome } = await inPass(ensureOurs(kind, { adopt }), { owns });
    expect(outcome).toBeInstanceOf(ConflictError);
    expect(outcome.message).toMatch(new RegExp(`password .*adopt: \\[.*'${manager}'\\]`));
    expect(outcome.message).not.toMatch(new RegExp(`made-up|${btoa('made-up')}`));
  }
  expect(t.stored(kind.plural, 'db')).toEqual(before);

  expect((await inPass(ensureOurs(kind, { adopt: [manager] }))).log).toMatch(/adopts .*\/db/);
  expect(t.stored(kind.plural, 'db').metadata.ownerReferences).toMatchObject([{ name: 'shop' }]);
});

test('any other adoption is logged once, and keys that others add to a child are no obstacle', async () => {
  t.kubectl(['create', '-f', '-'], secret({ ours: 'old' }));
  t.kubectl(['create', 'serviceaccount', 'worker']);
  const ensureBoth = async (context) => {
    await context.ensure(ServiceAccount, { metadata: { name: 'worker' } });
    return ensureOurs(Secret)(context);
  };
  expect((await inPass(ensureBoth)).log.match(/adopts \w+/g)).toEqual(['adopts ServiceAccount', 'adopts Secret']);
  t.kubectl(['patch', 'secret', 'db', '-p', '{"stringData":{"added":"x"}}']);
  expect(await inPass(ensureBoth)).toMatchObject({ outcome: { changed: false }, log: '' });
});

test('an orphan is adopted again, with the keys that are our own', async () => {
  await inPass((context) => context.ensure(Secret, secret({ earlier: 'x' })));
  t.kubectl(['delete', 'serviceaccount', 'shop', '--cascade=orphan']);
  expect((await inPass(ensureOurs(Secret))).outcome.object.data).toEqual({ ours: 'eA==' });
});

test.each([
  ['is gone', () => t.kubectl(['delete', 'serviceaccount', 'shop'])],
  ['has a successor', () => t.kubectl(['replace', '--force', '-f', '-'], ACCOUNT)],
  [
    'is being deleted',
    () => {
      t.kubectl(['patch', 'serviceaccount', 'shop', '-p', '{"metadata":{"finalizers":["example.com/hold"]}}']);
      t.kubectl(['delete', 'serviceaccount', 'shop', '--wait=false']);
    },
  ],
])('nothing is adopted for an owner that %s, although the cache has not heard', async (_, remove) => {
  t.kubectl(['create', '-f', '-'], secret({ ours: 'x' }));
  const [before, lag] = [t.stored('secret', 'db'), lagWatches(proxy)];
  const { outcome } = await inPass((context) => (lag.pause(), remove(), ensureOurs(Secret)(context)), {
    cluster: await proxy.connect(),
    owns: [Secret],
  });
  expect([outcome.message, t.stored('secret', 'db')]).toEqual([expect.stringContaining('is not adopted'), before]);
});

test('nor a child that the cache still shows as ours, after it was orphaned', async () => {
  await inPass((context) => context.ensure(Secret, secret({ ours: 'old' })));
  const lag = lagWatches(proxy);
  const orphan = () => t.kubectl(['delete', 'serviceaccount', 'shop', '--cascade=orphan']);
  await inPass((context) => (lag.pause(), orphan(), ensureOurs(Secret)(context)), {
    cluster: await proxy.connect(),
    owns: [Secret],
  });
  const { metadata, data } = t.stored('secret', 'db');
  expect([metadata.ownerReferences, data]).toEqual([undefined, { ours: btoa('old') }]);
});
