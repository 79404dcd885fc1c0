// What a deletion takes along, and what must go before it.
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, crdOf, deployment } from '../../support/objects.ts';
import { answerWith, passOn, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { actionsOf, annotated, claim, isThere, namespace, newApp, ownedBy, secret, statefulSet } from './apps.ts';
import { KEEP, warningsOf } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const create = (object) => JSON.parse(t.kubectl(['create', '-f', '-', '-o', 'json'], object));
const setFinalizers = (what, finalizers) =>
  t.kubectl(['patch', what, '--type=merge', '-p', JSON.stringify({ metadata: { finalizers } })]);

/** An application that has `anchor` and `more`, so that deploying `anchor` alone drops the rest. */
async function deployed(more, cluster = t.cluster) {
  const shop = newApp(cluster);
  const anchor = configMap(shop.own('anchor'));
  const { results } = await shop.deploy([anchor, ...more(shop.own)]);
  /** Deploys, and requires the preview to have said the same. */
  async function deploy(objects, options) {
    const preview = await shop.deploy([anchor, ...objects], { ...options, check: true });
    const result = await shop.deploy([anchor, ...objects], options);
    expect([actionsOf(preview), warningsOf(preview)]).toEqual([actionsOf(result), warningsOf(result)]);
    return { actions: actionsOf(result).slice(1), warnings: warningsOf(result) };
  }
  return { shop, anchor, own: shop.own, deploy, stored: results.slice(1).map(({ object }) => object) };
}

describe('an owner stays', () => {
  test('while a declared object is its dependent, at any depth', async () => {
    const { own, deploy, stored } = await deployed((own) => [configMap(own('database'))]);
    const between = create(ownedBy(deployment(own('between')), stored[0]));
    create(ownedBy(secret(own('login')), between));
    expect(await deploy([secret(own('login'))], { allowDataLoss: true })).toEqual({
      actions: ['updated', 'skipped'],
      warnings: expect.stringMatching(
        /database is not deleted: that would also delete Secret .*login, which is declared/,
      ),
    });
    t.kubectl(['patch', 'secret', own('login'), '--type=merge', '-p', '{"metadata":{"ownerReferences":null}}']);
    expect((await deploy([secret(own('login'))])).actions).toEqual(['unchanged', 'deleted']);
  });

  test('but not if the dependent has another owner that stays', async () => {
    const { own, deploy, stored } = await deployed((own) => [configMap(own('database'))]);
    create(ownedBy(secret(own('login')), stored[0], create(configMap(own('other')))));
    expect((await deploy([secret(own('login'))])).actions).toEqual(['updated', 'deleted']);
  });

  test("while it has somebody's marked dependent, also for a removal", async () => {
    const { shop, own, stored } = await deployed((own) => [configMap(own('database'))]);
    create(ownedBy(annotated(secret(own('login')), KEEP), stored[0]));
    expect(actionsOf(await shop.remove({ allowDataLoss: true }))).toEqual(['deleted', 'skipped']);
    expect(actionsOf(await shop.remove({ propagationPolicy: 'Orphan', wait: true }))).toEqual(['deleted']);
    expect(isThere(t, 'secret', own('login'))).toBe(true);
  });

  test('while it has a dependent that the application has let go as kept', async () => {
    const { own, deploy, stored } = await deployed((own) => [
      configMap(own('a')),
      annotated(deployment(own('b')), KEEP),
    ]);
    await deploy([configMap(own('a'))]);
    const { metadata } = ownedBy({}, stored[0]);
    t.kubectl(['patch', 'deployment', own('b'), '--type=merge', '-p', JSON.stringify({ metadata })]);
    expect((await deploy([])).actions).toEqual(['skipped']);
  });

  test('with an unmarked claim, unless data may be lost', async () => {
    const { own, deploy, stored } = await deployed((own) => [configMap(own('database'))]);
    create(ownedBy(claim(own('data')), stored[0]));
    expect((await deploy([])).warnings).toMatch(/data, which holds data. Add `allowDataLoss: true`/);
    expect((await deploy([], { allowDataLoss: true })).actions).toEqual(['deleted']);
  });

  test('that owns the Namespace of a declared object', async () => {
    const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
    const { own, deploy, stored } = await deployed((own) => [{ ...role, metadata: { name: own('tenant') } }]);
    create(ownedBy(namespace(own('space')), stored[0]));
    const inside = configMap('inside', {}, { namespace: own('space') });
    expect((await deploy([inside], { allowDataLoss: true })).actions).toEqual(['created', 'skipped']);
  });

  test('if an owner in between cannot be read, and else the search needs no rights', async () => {
    const user = await t.userWho(['get', 'create', 'update', 'patch', 'delete'], ['configmaps', 'secrets', 'leases']);
    const { own, deploy, stored } = await deployed((own) => [configMap(own('a')), configMap(own('b'))], user);
    expect((await deploy([configMap(own('a'))])).actions).toEqual(['unchanged', 'deleted']);
    create(ownedBy(secret(own('login')), create(ownedBy(deployment(own('between')), stored[0]))));
    expect((await deploy([secret(own('login'))])).warnings).toMatch(/might also delete Secret .* cannot be read/);
  });

  test('as a StatefulSet that would delete a kept claim', async () => {
    const set = (own) => statefulSet(own('db'), 0, { whenDeleted: 'Delete' });
    const { own, deploy } = await deployed((own) => [set(own)]);
    create(annotated(claim(`data-${own('db')}-0`), KEEP));
    expect((await deploy([], { allowDataLoss: true })).actions).toEqual(['skipped']);
  });

  test('rather than be recreated', async () => {
    const frozen = (own, key) => ({ ...configMap(own('database'), { key }), immutable: true });
    const { shop, own, stored } = await deployed((own) => [frozen(own, '1')]);
    create(ownedBy(secret(own('login')), stored[0]));
    const objects = [frozen(own, '2'), secret(own('login'))];
    for (const check of [true, false])
      await expect(shop.deploy(objects, { recreate: true, check })).rejects.toThrow(/not recreated: that would also/);
    expect(t.stored('configmap', own('database')).data).toEqual({ key: '1' });
  });

  test.each([
    ['with a member that has yet to be pruned', false, /login, which has yet to be pruned/],
    ['beside the other owner of a declared object', true, /login, which is declared/],
  ])('rather than be recreated %s', async (_, isDeclared, reason) => {
    const frozen = (own, key) => ['a', 'b'].map((end) => ({ ...configMap(own(end), { key }), immutable: true }));
    const { shop, own, stored } = await deployed((own) => [...frozen(own, '1'), secret(own('login'))]);
    const { metadata } = ownedBy({}, ...stored.slice(0, isDeclared ? 2 : 1));
    t.kubectl(['patch', 'secret', own('login'), '--type=merge', '-p', JSON.stringify({ metadata })]);
    const objects = [...frozen(own, '2'), ...(isDeclared ? [secret(own('login'))] : [])];
    for (const check of [true, false])
      await expect(shop.deploy(objects, { recreate: true, check })).rejects.toThrow(reason);
    expect(t.stored('configmap', own('a')).data).toEqual({ key: '1' });
  });
});

describe('a member with an owner reference', () => {
  test.each([
    ["is left to another's", (own) => create(configMap(own('other'))), ['deleted', 'updated']],
    ['goes with an owner that is pruned too', (_, stored) => stored[0], ['deleted', 'deleted']],
  ])('%s', async (_, ownerOf, expected) => {
    const { own, deploy, stored } = await deployed((own) => [configMap(own('a')), secret(own('b'))]);
    const { metadata } = ownedBy({}, ownerOf(own, stored));
    t.kubectl(['patch', 'secret', own('b'), '--type=merge', '-p', JSON.stringify({ metadata })]);
    expect((await deploy([])).actions).toEqual(expected);
  });

  test('goes if it was declared with it', async () => {
    const owner = create(configMap(unique('other')));
    const { deploy } = await deployed((own) => [ownedBy(secret(own('b')), owner)]);
    expect((await deploy([])).actions).toEqual(['deleted']);
  });
});

describe('a Namespace or CRD', () => {
  test('stays with marked contents of any kind, and takes unmarked ones along', async () => {
    const group = `${unique('g')}.example`;
    const { own, deploy } = await deployed((own) => [namespace(own('a')), namespace(own('b')), crdOf('Widget', group)]);
    t.kubectl(['wait', '--for=condition=Established', `crd/widgets.${group}`]);
    const metadata = { name: 'w', annotations: { 'helm.sh/resource-policy': 'keep' } };
    t.kubectl(['create', '-n', own('a'), '-f', '-'], { apiVersion: `${group}/v1`, kind: 'Widget', metadata });
    t.kubectl(['create', '-n', own('b'), '-f', '-'], claim('data'));
    expect((await deploy([], { allowDataLoss: true })).actions).toEqual(['updated', 'deleted', 'updated']);
    expect([isThere(t, 'ns', own('a')), isThere(t, 'crd', `widgets.${group}`)]).toEqual([true, true]);
  });

  test('stays if it cannot be listed', async () => {
    const { own, deploy } = await deployed((own) => [namespace(own('a'))], await proxy.connect());
    proxy.on(/^GET .*namespaces\/[^/]+\/serviceaccounts\?/, answerWith(403, statusOf(403, 'forbidden')), Infinity);
    expect((await deploy([], { allowDataLoss: true })).warnings).toMatch(/cannot be listed/);
    expect(isThere(t, 'ns', own('a'))).toBe(true);
  });
});

describe('marks', () => {
  test("of every tool count, in each tool's own spelling", async () => {
    const marks = [
      { annotations: { 'helm.sh/resource-policy': ' Keep ' } },
      { annotations: { 'client.lifecycle.config.k8s.io/deletion': 'detach' } },
      { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } },
      { labels: { 'kustomize.toolkit.fluxcd.io/prune': 'Disabled' } },
      { annotations: { 'argocd.argoproj.io/sync-options': 'Validate=false, Prune=false' } },
      { annotations: { 'argocd.argoproj.io/sync-options': 'Delete=false' } },
      { annotations: { 'argocd.argoproj.io/sync-options': 'PruneLast=false' } },
      { annotations: { 'perkind.dev/keep': 'false' } },
    ];
    const { deploy } = await deployed((own) => marks.map((mark, index) => configMap(own(index), {}, mark)));
    expect((await deploy([])).actions).toEqual([...Array(6).fill('updated'), 'deleted', 'deleted']);
  });

  test('an unreadable value is refused in new input, and means keep on a stored object', async () => {
    const { shop, own, deploy } = await deployed((own) => [configMap(own('a'))]);
    for (const name of ['keep', 'recreate', 'append-hash']) {
      const objects = [annotated(configMap(own('a')), { [`perkind.dev/${name}`]: 'True' })];
      await expect(shop.deploy(objects)).rejects.toThrow(/must be "true" or "false"/);
    }
    t.kubectl(['annotate', 'configmap', own('a'), 'perkind.dev/keep=yes']);
    expect((await deploy([])).actions).toEqual(['updated']);
  });

  test.each(['stored', 'declared'])('stop a recreate when %s, but not that of a plain ensure', async (where) => {
    const frozen = (own, key, isMarked) => ({
      ...annotated(configMap(own('a'), { key }), isMarked ? KEEP : {}),
      immutable: true,
    });
    const { shop, own } = await deployed((own) => [frozen(own, '1', where === 'stored')]);
    const objects = [frozen(own, '2', where === 'declared')];
    await expect(shop.deploy(objects, { recreate: true })).rejects.toThrow(/marked to be kept/);
    expect(actionsOf(await t.cluster.ensureAll(objects, { recreate: true }))).toEqual(['recreated']);
  });

  test('one that comes just before the delete stops it, and that of its Namespace', async () => {
    const inside = (own) => configMap('late', {}, { namespace: own('space') });
    const { shop, anchor, own } = await deployed(
      (own) => [namespace(own('space')), inside(own)],
      await proxy.connect(),
    );
    proxy.on(/^DELETE .*configmaps\/late/, (exchange) => {
      t.kubectl(['annotate', '-n', own('space'), 'configmap', 'late', 'perkind.dev/keep=true']);
      return passOn(exchange);
    });
    expect(actionsOf(await shop.deploy([anchor], { allowDataLoss: true }))).toEqual([
      'unchanged',
      'skipped',
      'skipped',
    ]);
  });

  test('a scale-down leaves a kept claim', async () => {
    const set = (own, replicas) => statefulSet(own('db'), replicas, { whenScaled: 'Delete' });
    const { own, deploy } = await deployed((own) => [set(own, 2)]);
    t.kubectl(['wait', '--for=create', `pvc/data-${own('db')}-1`]);
    t.kubectl(['annotate', 'pvc', `data-${own('db')}-1`, 'perkind.dev/keep=true']);
    expect((await deploy([set(own, 1)])).warnings).toMatch(/with whenScaled: Retain, as Delete would delete .*db-1/);
    t.kubectl(['wait', '--for=delete', `pod/${own('db')}-1`]);
    expect(t.stored('pvc', `data-${own('db')}-1`).metadata).not.toHaveProperty('ownerReferences');
  });
});

describe('order', () => {
  const group = `${unique('g')}.example`;
  const bucket = (name) => ({ apiVersion: `${group}/v1`, kind: 'Bucket', metadata: { name } });
  const operator = (own) =>
    deployment(own('operator'), {}, { volumes: [{ name: 'a', secret: { secretName: own('key') } }] });

  test('a controller, and what it uses, stay until a finalizer has cleared', async () => {
    t.install(crdOf('Bucket', group));
    const { shop, anchor, own } = await deployed((own) => [
      bucket(own('b')),
      operator(own),
      secret(own('key')),
      secret(own('other')),
    ]);
    setFinalizers(`buckets.${group}/${own('b')}`, ['example.com/empty']);
    const first = await shop.deploy([anchor], { timeout: 500 });
    expect(actionsOf(first)).toEqual(['unchanged', 'deleted', 'skipped', 'skipped', 'deleted']);
    expect(warningsOf(first)).toMatch(/operator is not deleted: Bucket .* waits on example.com\/empty/);
    expect(await shop.deploy([anchor])).toMatchObject({ changed: false });
    setFinalizers(`buckets.${group}/${own('b')}`, null);
    expect(actionsOf(await shop.deploy([anchor]))).toEqual(['unchanged', 'deleted', 'deleted']);
  });

  test("a controller, and what it uses, stay until others' objects of its CRD have been finalized", async () => {
    const own = `${unique('g')}.example`;
    const { shop, anchor } = await deployed((name) => [crdOf('Bucket', own), operator(name), secret(name('key'))]);
    create({ ...bucket('theirs'), apiVersion: `${own}/v1` });
    setFinalizers(`buckets.${own}/theirs`, ['example.com/empty']);
    const drop = () => shop.deploy([anchor], { allowDataLoss: true, timeout: 500 });
    const first = await drop();
    expect(actionsOf(first)).toEqual(['unchanged', 'deleted', 'skipped', 'skipped']);
    expect(warningsOf(first)).toMatch(/operator is not deleted: CustomResourceDefinition .* waits on its objects/);
    expect(await drop()).toMatchObject({ changed: false });
    setFinalizers(`buckets.${own}/theirs`, null);
    await expect.poll(() => t.stored('crd', `buckets.${own}`)).toBeUndefined();
    expect(actionsOf(await drop())).toEqual(['unchanged', 'deleted', 'deleted']);
  });

  test('what is marked during the wait for a finalizer still counts', async () => {
    const first = (own) =>
      annotated(configMap(own('first')), { 'config.kubernetes.io/depends-on': `/Secret/${own('then')}` });
    const { shop, anchor, own, stored } = await deployed((own) => [first(own), secret(own('then'))]);
    setFinalizers(`configmap/${own('first')}`, ['example.com/slow']);
    function onWait(awaited) {
      if (!awaited.length) return;
      create(ownedBy(annotated(secret(own('late')), KEEP), stored[1]));
      setFinalizers(`configmap/${own('first')}`, null);
    }
    expect(actionsOf(await shop.deploy([anchor], { onWait }))).toEqual(['unchanged', 'deleted', 'skipped']);
  });

  test("an object that fails to go holds up its CRD, and the application's own Namespace", async () => {
    const [space, own] = [unique('space'), `${unique('g')}.example`];
    const shop = newApp(await proxy.connect(), { namespace: space });
    await shop.deploy([namespace(space), crdOf('Bucket', own), { ...bucket('b'), apiVersion: `${own}/v1` }]);
    proxy.on(/^DELETE .*buckets\/b/, answerWith(403, statusOf(403, 'deletion protection is on')), Infinity);
    for (const check of [true, false]) {
      const error = await rejectionOf(shop.remove({ allowDataLoss: true, check }));
      expect(actionsOf(error).sort()).toEqual(['failed', 'skipped', 'skipped']);
    }
    expect([isThere(t, 'ns', space), isThere(t, 'crd', `buckets.${own}`)]).toEqual([true, true]);
  });

  test("the application's own Namespace keeps the record of a member that is held back elsewhere", async () => {
    const [space, name] = [unique('space'), unique('owner')];
    const shop = newApp(t.cluster, { namespace: space });
    const { results } = await shop.deploy([namespace(space), configMap(name, {}, { namespace: t.namespace })]);
    create(ownedBy(annotated(secret(name), KEEP), results[1].object));
    for (const check of [true, false])
      expect(actionsOf(await shop.remove({ allowDataLoss: true, check }))).toEqual(['skipped', 'skipped']);
    t.kubectl(['delete', 'secret', name]);
    expect(actionsOf(await shop.remove({ allowDataLoss: true }))).toEqual(['deleted', 'deleted']);
  });
});

test('holdPrune leaves an object for a later deploy', async () => {
  const { deploy } = await deployed((own) => [configMap(own('a')), secret(own('b'))]);
  const holdPrune = async ({ kind }) => (kind === 'Secret' ? 'not today' : undefined);
  expect(await deploy([], { holdPrune })).toEqual({
    actions: ['deleted', 'skipped'],
    warnings: expect.stringMatching(/not today/),
  });
  expect((await deploy([])).actions).toEqual(['deleted']);
});

test('pruneOnly leaves what a preview did not delete, and what that needs', async () => {
  let names;
  const { deploy } = await deployed((own) => {
    names = ['shown', 'owner', 'unseen'].map(own);
    return names.map((name) => configMap(name));
  });
  const owner = t.stored('configmap', names[1]);
  const { ownerReferences } = ownedBy(configMap(names[2]), owner).metadata;
  t.kubectl(['patch', 'configmap', names[2], '-p', JSON.stringify({ metadata: { ownerReferences } })]);
  const pruneOnly = names
    .slice(0, 2)
    .map((name) => ({ apiVersion: 'v1', kind: 'ConfigMap', namespace: t.namespace, name }));
  expect((await deploy([], { pruneOnly })).warnings).toContain('the preview did not delete it');
  expect(names.map((name) => t.stored('configmap', name) !== undefined)).toEqual([false, true, true]);
  expect((await deploy([])).actions).toEqual(['deleted', 'deleted']);
});
