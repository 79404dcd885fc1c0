// A rollback gets back, and loses nothing on the way.
import { describe, expect, onTestFinished, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster } from '../../support/cluster.ts';
import { configMap, crdOf, deployment, job, workloadSpec } from '../../support/objects.ts';
import { answerWith, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import {
  actionsOf,
  annotated,
  isThere,
  namesWith,
  namespace,
  newApp,
  service,
  statefulSet,
  warningsOf,
} from './apps.ts';

const t = useOwnCluster({ pods: 'simulated' });
const proxy = useProxy(t);

const invalid = (name) => deployment(name, { replicas: -1 });
const failing = (shop, objects, options) => rejectionOf(shop.deploy(objects, { rollbackOnFailure: true, ...options }));
const valueOf = (name) => t.stored('configmap', name).data.key;

function simulating(outcome, workload) {
  workload.spec.template.metadata = {
    ...workload.spec.template.metadata,
    annotations: { 'perkind.dev/simulate': outcome },
  };
  return workload;
}

/** Its server never answers. */
function webhook(name, resources) {
  onTestFinished(() => void t.kubectl(['delete', 'validatingwebhookconfiguration', name, '--ignore-not-found']));
  const hook = {
    name: `${name}.example.com`,
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { service: { name: 'absent', namespace: t.namespace } },
    rules: [{ apiGroups: ['*'], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources }],
  };
  const kind = 'ValidatingWebhookConfiguration';
  return { apiVersion: 'admissionregistration.k8s.io/v1', kind, metadata: { name }, webhooks: [hook] };
}

describe('all that can be restored is', () => {
  test.each(['automatic', 'manual'])('by a %s rollback, past a refusal and what depends on it', async (mode) => {
    const shop = newApp(t.cluster);
    const { own } = shop;
    const after = { 'config.kubernetes.io/depends-on': `/ConfigMap/${own('frozen')}` };
    const version = (key, more) => [
      { ...configMap(own('frozen'), { key }), ...more },
      annotated(configMap(own('web'), { key }), after),
    ];
    await shop.deploy(version('1'));
    const broken = [...version('2', { immutable: true }), configMap(own('new')), annotated(invalid(own('bad')), after)];
    let error = await failing(shop, broken, { rollbackOnFailure: mode === 'automatic' });
    if (mode === 'manual') error = await rejectionOf(shop.rollback());
    expect(error.message).toMatch(/ConfigMap .*frozen: .*immutable/);
    expect([valueOf(own('web')), isThere(t, 'configmap', own('new'))]).toEqual(['1', false]);
  });

  test('though a kind has gone, and the revision stays whole', async () => {
    const [shop, group] = [newApp(t.cluster), `${unique('g')}.example`];
    t.install(crdOf('Widget', group));
    await shop.deploy([
      configMap(shop.own('a'), { key: '1' }),
      { apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'w' } },
    ]);
    await shop.deploy([configMap(shop.own('a'), { key: '2' })]);
    t.kubectl(['delete', 'crd', `widgets.${group}`]);
    await expect(newApp(await t.connect(), { name: shop.name }).rollback()).rejects.toThrow(/Widget/);
    expect([valueOf(shop.own('a')), (await shop.history()).at(-1)]).toMatchObject([
      '1',
      { objects: 2, status: 'failed' },
    ]);
  });

  test('but what an unrestored object uses stays', async () => {
    const shop = newApp(await proxy.connect());
    const { own } = shop;
    await shop.deploy([deployment(own('web'))]);
    const mounting = deployment(own('web'), {}, { volumes: [{ name: 'a', configMap: { name: own('new') } }] });
    await rejectionOf(shop.deploy([mounting, configMap(own('new')), job(own('bad'), { parallelism: -1 })]));
    proxy.on(/^PATCH .*deployments/, answerWith(403, statusOf(403, 'no')), Infinity);
    expect(warningsOf(await rejectionOf(shop.rollback()))).toMatch(/new is not deleted: Deployment .* may need it/);
  });
});

describe('what the failed revision did cannot block it:', () => {
  const neverReady = (name) => simulating('unready', deployment(name, { replicas: 1 }));

  test('a new webhook, also on the Secrets of the records', async () => {
    const shop = newApp(t.cluster);
    const { own } = shop;
    await shop.deploy([configMap(own('a'), { key: '1' })]);
    const objects = [
      configMap(own('a'), { key: '2' }),
      neverReady(own('web')),
      webhook(own('hook'), ['configmaps', 'secrets']),
    ];
    expect((await failing(shop, objects, { timeout: 1000 })).message).toMatch(/Rolled back to revision 1/);
    expect([valueOf(own('a')), namesWith(t, 'validatingwebhookconfigurations,deployments', shop.name)]).toEqual([
      '1',
      [],
    ]);
  });

  test("a new webhook on the deploy's own Lease, however long the timeout", async () => {
    const shop = newApp(t.cluster);
    await shop.deploy([configMap(shop.own('a'))]);
    const { message } = await failing(shop, [neverReady(shop.own('web')), webhook(shop.own('hook'), ['leases'])]);
    expect(message).toMatch(/failed calling webhook.*Rolled back to revision 1/s);
  });

  test('a webhook that it widened', async () => {
    const shop = newApp(t.cluster);
    const { own } = shop;
    await shop.deploy([configMap(own('a'), { key: '1' }), webhook(own('hook'), ['podtemplates'])]);
    const objects = [configMap(own('a'), { key: '2' }), neverReady(own('web')), webhook(own('hook'), ['configmaps'])];
    expect((await failing(shop, objects, { timeout: 1000 })).message).toMatch(
      /Rolled back to revision 1, as revision 3/,
    );
    expect(valueOf(own('a'))).toBe('1');
  });

  describe("a StatefulSet's broken pod", () => {
    const set = (name, outcome) =>
      simulating(outcome, {
        apiVersion: 'apps/v1',
        kind: 'StatefulSet',
        metadata: { name },
        spec: { replicas: 2, ...workloadSpec(name) },
      });
    async function broken(cluster) {
      const shop = newApp(cluster);
      await shop.deploy([set(shop.own('db'), 'run')], { wait: true });
      await shop.deploy([set(shop.own('db'), 'unready')]);
      const outcomeOf = (pod) => t.stored('pod', shop.own(pod))?.metadata.annotations['perkind.dev/simulate'];
      await expect
        .poll(() => [outcomeOf('db-1'), t.stored('sts', shop.own('db')).status.updatedReplicas])
        .toEqual(['unready', 1]);
      return { shop, outcomeOf };
    }

    test('is deleted, as the preview says', async () => {
      const { shop, outcomeOf } = await broken(t.cluster);
      const { uid } = t.stored('pod', shop.own('db-0')).metadata;
      for (const check of [true, false])
        expect(warningsOf(await shop.rollback({ check, wait: true }))).toMatch(
          /db-1 is not ready, .* so it is deleted/,
        );
      expect([outcomeOf('db-1'), t.stored('pod', shop.own('db-0')).metadata.uid]).toEqual(['run', uid]);
    });

    test('is named to a user who may not see it', async () => {
      const verbs = ['get', 'watch', 'create', 'update', 'patch', 'delete'];
      const { shop } = await broken(await t.userWho(verbs, ['statefulsets', 'secrets', 'leases']));
      expect(warningsOf(await shop.rollback())).toMatch(/until you delete its pod .*db-1/);
    });
  });
});

describe('what was there before stays:', () => {
  test('a custom resource that the deploy declares at a version of its own bringing', async () => {
    const [shop, group] = [newApp(t.cluster), `${unique('g')}.example`];
    const [one, two] = [crdOf('Widget', group), crdOf('Widget', group)];
    two.spec.versions.push({ ...one.spec.versions[0], name: 'v2', storage: false });
    const widget = (version) => ({ apiVersion: `${group}/${version}`, kind: 'Widget', metadata: { name: 'w' } });
    await shop.deploy([one], { wait: true });
    t.kubectl(['create', '-f', '-'], widget('v1'));
    await failing(shop, [two, widget('v2'), webhook(shop.own('bad'), [])]);
    expect(t.stored(`widgets.v1.${group}`, 'w').metadata.labels).toBeUndefined();
  });

  test('an object that only a recreate could restore, unless the deploy itself has recreated it', async () => {
    const shop = newApp(t.cluster);
    const frozen = (name, key) => ({ ...configMap(shop.own(name), { key }), immutable: true });
    await shop.deploy([configMap(shop.own('kept'), { key: '1' }), frozen('replaced', '1')]);
    const { message } = await failing(shop, [frozen('kept', '2'), frozen('replaced', '2'), invalid(shop.own('bad'))], {
      recreate: true,
    });
    expect(message).toMatch(/not recreated: it was there before the deploy/);
    expect([valueOf(shop.own('kept')), valueOf(shop.own('replaced'))]).toEqual(['2', '1']);
  });

  test('a leftover of an earlier deploy', async () => {
    const shop = newApp(t.cluster);
    await shop.deploy([configMap(shop.own('a')), configMap(shop.own('held'))]);
    await shop.deploy([configMap(shop.own('a'))], { holdPrune: () => 'not yet' });
    await failing(shop, [configMap(shop.own('a')), invalid(shop.own('bad'))]);
    expect(isThere(t, 'configmap', shop.own('held'))).toBe(true);
  });

  test('an object that a good revision took over, when that is rolled back by hand', async () => {
    const shop = newApp(t.cluster);
    await shop.deploy([configMap(shop.own('a'))]);
    t.kubectl(['create', '-f', '-'], configMap(shop.own('theirs')));
    await shop.deploy([configMap(shop.own('a')), configMap(shop.own('theirs')), configMap(shop.own('new'))]);
    expect(actionsOf(await shop.rollback())).toEqual(['unchanged', 'updated', 'deleted']);
  });

  test('the claims of pods that a rollback scales away', async () => {
    const shop = newApp(t.cluster);
    const set = (replicas) => statefulSet(shop.own('db'), replicas, { whenScaled: 'Delete' });
    await shop.deploy([set(1)], { wait: true });
    t.kubectl(['scale', 'statefulset', shop.own('db'), '--replicas=2']);
    t.kubectl(['wait', '--for=create', `pod/${shop.own('db')}-1`]);
    expect((await failing(shop, [set(2), job(shop.own('bad'), { parallelism: -1 })])).message).toMatch(/Rolled back/);
    t.kubectl(['wait', '--for=delete', `pod/${shop.own('db')}-1`]);
    expect(await shop.status()).toMatchObject({ drifted: true });
    await shop.deploy([set(1)], { wait: true });
    expect(t.stored('statefulset', shop.own('db')).spec.persistentVolumeClaimRetentionPolicy.whenScaled).toBe('Delete');
    expect(t.stored('pvc', `data-${shop.own('db')}-1`).metadata).not.toHaveProperty('ownerReferences');
  });
});

describe('a leftover that is in the way', () => {
  let lastPort = 30_000;
  const onPort = (name, nodePort, more) =>
    service(name, { clusterIP: undefined, type: 'NodePort', ports: [{ port: 80, nodePort }], ...more });
  async function renaming(metadata) {
    const [shop, port] = [newApp(t.cluster), ++lastPort];
    const old = onPort(shop.own('old'), port);
    await shop.deploy([{ ...old, metadata: { ...old.metadata, ...metadata } }]);
    return { shop, port, renamed: onPort(shop.own('new'), port), services: () => namesWith(t, 'services', shop.name) };
  }

  test.each(['port', 'address'])('goes first for its %s, as the preview says', async (held) => {
    const { shop, renamed, services } = await renaming();
    const { clusterIP } = t.stored('service', shop.own('old')).spec;
    for (const check of [true, false]) {
      const result = await shop.deploy([held === 'port' ? renamed : service(shop.own('new'), { clusterIP })], {
        check,
      });
      expect([actionsOf(result), warningsOf(result)]).toEqual([
        ['created', 'deleted'],
        expect.stringMatching(/is deleted first/),
      ]);
      expect(services()).toEqual([`service/${shop.own(check ? 'old' : 'new')}`]);
    }
  });

  test('goes first for its share of a quota', async () => {
    const space = unique('space');
    t.kubectl(['create', '-f', '-'], namespace(space));
    t.kubectl(['create', 'quota', 'few', '--hard=services=2', '-n', space]);
    t.kubectl(['wait', 'quota/few', '-n', space, '--for=jsonpath={.status.used.services}=0']);
    const shop = newApp(t.cluster, { namespace: space });
    await shop.deploy([service('a'), service('b')]);
    expect(actionsOf(await shop.deploy([service('c'), service('d')]))).toEqual([
      'created',
      'created',
      'deleted',
      'deleted',
    ]);
  });

  test.each([false, true])('is put back after a failure (rollbackOnFailure: %s)', async (rollbackOnFailure) => {
    const { shop, port, renamed, services } = await renaming();
    const { clusterIP } = t.stored('service', shop.own('old')).spec;
    await failing(shop, [renamed, invalid(shop.own('bad'))], { rollbackOnFailure });
    expect(services()).toEqual([`service/${shop.own('old')}`]);
    expect(t.stored('service', shop.own('old')).spec).toMatchObject({ clusterIP, ports: [{ nodePort: port }] });
    await shop.deploy([renamed]);
    expect(services()).toEqual([`service/${shop.own('new')}`]);
  });

  test('is put back after its port went to a Service that was there', async () => {
    const [shop, first, second] = [newApp(t.cluster), ++lastPort, ++lastPort];
    await shop.deploy([onPort(shop.own('old'), first), onPort(shop.own('other'), second)]);
    await rejectionOf(shop.deploy([onPort(shop.own('other'), first), invalid(shop.own('bad'))]));
    expect(['old', 'other'].map((name) => t.stored('service', shop.own(name)).spec.ports[0].nodePort)).toEqual([
      first,
      second,
    ]);
  });

  test.each([
    ['it is marked', { annotations: { 'perkind.dev/keep': 'true' } }, {}, {}],
    ['its prune is held back', {}, {}, { holdPrune: () => 'no' }],
    ['the new one is invalid anyway', {}, { sessionAffinity: 'Sometimes' }, {}],
  ])('stays if %s', async (_, metadata, spec, options) => {
    const { shop, port } = await renaming(metadata);
    const { uid } = t.stored('service', shop.own('old')).metadata;
    await rejectionOf(shop.deploy([onPort(shop.own('new'), port, spec)], options));
    expect(t.stored('service', shop.own('old')).metadata.uid).toBe(uid);
  });
});

test('a Job that has failed runs again with `recreate`, and one that has completed does not', async () => {
  const shop = newApp(t.cluster);
  const recreating = (name, outcome) =>
    annotated(outcome ? simulating(outcome, job(name, { backoffLimit: 0 })) : job(name), {
      'perkind.dev/recreate': 'true',
    });
  const objects = [recreating(shop.own('fails'), 'fail'), recreating(shop.own('completes'))];
  await shop.deploy(objects);
  t.kubectl(['wait', '--for=condition=Failed', `job/${shop.own('fails')}`]);
  t.kubectl(['wait', '--for=condition=Complete', `job/${shop.own('completes')}`]);
  for (const check of [true, false])
    expect(actionsOf(await shop.deploy(objects, { check }))).toEqual(['recreated', 'unchanged']);
});
