import { expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { annotated, newApp } from '../app/apps.ts';
import { list, useCertificates, webhookOf } from './certificates.ts';

const harness = useSharedCluster();
const setUp = useCertificates(harness);

/** The Secret's data and every caBundle. */
const injectedIn = (hooks) =>
  hooks
    .stored()
    .map(({ data, webhooks, spec }) => data ?? (webhooks?.[0] ?? spec.conversion.webhook).clientConfig.caBundle);

/** The replica is stopped, so that it cannot mend what a deploy breaks. */
async function inject(hooks) {
  await (await hooks.start()).stop();
  const injected = injectedIn(hooks);
  expect(injected.filter(Boolean)).toHaveLength(4);
  return injected;
}

/** The next release, which changes the very webhooks that hold a caBundle. */
function upgraded(hooks) {
  const [secret, crd, ...configurations] = structuredClone(hooks.objects);
  crd.spec.conversion.webhook.clientConfig.url += '/v2';
  for (const { webhooks } of configurations) webhooks[0].clientConfig.url += '/v2';
  return [annotated(secret, { ...secret.metadata.annotations, release: '2' }), crd, ...configurations];
}

test.for(['apply', 'client-apply'])('ensureAll with %s keeps what was injected', async (strategy) => {
  const hooks = await setUp({ install: () => [] });
  const ensureAll = (objects, options) => harness.cluster.ensureAll(objects, { strategy, ...options });
  await ensureAll(hooks.objects);
  const injected = await inject(hooks);

  expect((await ensureAll(hooks.objects, { check: true })).changed).toBe(false);
  expect((await ensureAll(hooks.objects, { check: true, predict: 'local' })).changed).toBe(false);
  expect((await ensureAll(hooks.objects)).changed).toBe(false);
  const { results } = await ensureAll(upgraded(hooks));
  expect(results.map(({ diff }) => diff.length)).toEqual([1, 1, 1, 1]);
  expect(injectedIn(hooks)).toEqual(injected);
});

test.for(['--server-side=false', '--server-side'])('kubectl apply %s keeps what was injected', async (flag) => {
  const hooks = await setUp({ install: () => [] });
  const apply = (objects) => harness.kubectl(['apply', flag, '-f', '-'], list(objects));
  apply(hooks.objects);
  const injected = await inject(hooks);
  apply(upgraded(hooks));
  expect(injectedIn(hooks)).toEqual(injected);
});

test("an application's deploy, prune and rollback keep what was injected, and see no drift in it", async () => {
  const hooks = await setUp({ install: () => [] });
  const app = newApp(harness.cluster);
  const first = [...structuredClone(hooks.objects), configMap(app.own('pruned'))];
  first[2].webhooks.push(webhookOf(hooks.group, 'dropped'));
  await app.deploy(first);
  const injected = await inject(hooks);

  expect((await app.deploy(first, { check: true })).changed).toBe(false);
  expect((await app.deploy(first)).changed).toBe(false);
  expect((await app.status()).drifted).toBe(false);
  const { results } = await app.deploy(upgraded(hooks));
  expect(results.map(({ action }) => action)).toEqual(['updated', 'updated', 'updated', 'updated', 'deleted']);
  expect(hooks.bundles()).toHaveLength(3);
  expect(injectedIn(hooks)).toEqual(injected);
  await app.rollback();
  expect(injectedIn(hooks)).toEqual(injected);
});

test('an application takes back a Secret that a replica has recreated, and can turn conversion off', async () => {
  const hooks = await setUp({ install: () => [] });
  const app = newApp(harness.cluster);
  await app.deploy(hooks.objects);
  harness.kubectl(['delete', 'secret', hooks.secretName]);
  const injected = await inject(hooks);
  await app.deploy(hooks.objects);
  expect(injectedIn(hooks)).toEqual(injected);

  const spec = { ...hooks.crd.spec, conversion: { strategy: 'None' } };
  await app.deploy(hooks.objects.with(1, { ...hooks.crd, spec }));
  expect(harness.stored('crd', hooks.crd.metadata.name).spec.conversion).toEqual({ strategy: 'None' });
});
