// Each of these is a way in which other tools have lost data.
import { define, hashed } from '@perkind/core';
import { ConfigMap } from '@perkind/config-map';
import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useSharedCluster } from '../../support/cluster.ts';
import { configMap, crdOf, deployment, podSpec } from '../../support/objects.ts';
import { passOn } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { actionsOf, annotated, claim, isThere, namespace, namesWith, newApp, PART_OF, warningsOf } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);

/** An application that has `anchor` and `more`, so that deploying `anchor` alone drops the rest. */
async function deployed(more, cluster = t.cluster) {
  const shop = newApp(cluster);
  const anchor = configMap(shop.own('anchor'));
  await shop.deploy([anchor, ...more(shop.own)]);
  return { shop, anchor, own: shop.own };
}

test('what is no longer declared is deleted, after all that is', async () => {
  const { shop, anchor, own } = await deployed((own) => [configMap(own('old'))], await proxy.connect());
  proxy.reset();
  expect(actionsOf(await shop.deploy([anchor, deployment(own('new'))]))).toEqual(['unchanged', 'created', 'deleted']);
  const ofObjects = proxy.writes().filter((line) => /configmaps|deployments/.test(line));
  expect(ofObjects.map((line) => line.split(' ')[0])).toEqual(['PATCH', 'DELETE']);
  expect(t.stored('configmap', own('old'))).toBeUndefined();
});

test.each([
  ['a write', (name) => deployment(name, { replicas: -1 }), { continueOnError: true }],
  ['the wait', (name) => deployment(name, { replicas: 1 }), { wait: true, timeout: 1000 }],
])('nothing is pruned when %s fails, and it is not forgotten', async (_, failing, options) => {
  const { shop, anchor, own } = await deployed((own) => [configMap(own('old'))]);
  const outcome = await shop.deploy([anchor, failing(own('web'))], options).catch((error) => error);
  expect([outcome.results[1].error, isThere(t, 'configmap', own('old'))]).toEqual([expect.any(Error), true]);
  await shop.deploy([anchor]);
  expect(namesWith(t, 'configmaps,deployments', shop.name)).toEqual([`configmap/${own('anchor')}`]);
});

describe("others' objects stay", () => {
  test('with a copy of the label', async () => {
    const { shop, anchor, own } = await deployed((own) => [configMap(own('old'))]);
    const { labels } = t.stored('configmap', own('old')).metadata;
    t.kubectl(['create', '-f', '-'], configMap(own('child'), {}, { labels }));
    await shop.deploy([anchor]);
    await shop.remove();
    expect(namesWith(t, 'configmaps', shop.name)).toEqual([`configmap/${own('child')}`]);
  });

  test('in the place of ours, label and all', async () => {
    const { shop, anchor, own } = await deployed((own) => [configMap(own('old'))]);
    const { labels } = t.stored('configmap', own('old')).metadata;
    t.kubectl(['replace', '--force', '-f', '-'], configMap(own('old'), {}, { labels }));
    expect(warningsOf(await shop.deploy([anchor]))).toMatch(/somebody has replaced it/);
    expect([isThere(t, 'configmap', own('old')), (await shop.status()).retained]).toEqual([true, []]);
  });

  test('put in the place of ours just before the delete', async () => {
    const { shop, anchor, own } = await deployed((own) => [configMap(own('old'))], await proxy.connect());
    proxy.on(/^DELETE .*configmaps/, (exchange) => {
      t.kubectl(['replace', '--force', '-f', '-'], configMap(own('old'), { theirs: '1' }));
      return passOn(exchange);
    });
    expect(actionsOf(await shop.deploy([anchor]))).not.toContain('deleted');
    expect(t.stored('configmap', own('old')).data).toEqual({ theirs: '1' });
  });

  test('that a failed deploy had begun to take over', async () => {
    const { shop, anchor, own } = await deployed(() => []);
    t.kubectl(['create', '-f', '-'], configMap(own('theirs')));
    await rejectionOf(shop.deploy([anchor, configMap(own('theirs')), deployment(own('web'), { replicas: -1 })]));
    await shop.rollback();
    expect(t.stored('configmap', own('theirs')).metadata.labels).toBeUndefined();
  });
});

describe("another application's object", () => {
  test('is refused, and taken over by name, after which its old owner leaves it', async () => {
    const { shop, anchor, own } = await deployed((own) => [configMap(own('moving'))]);
    const taker = newApp(await proxy.connect());
    const objects = [configMap(taker.own('a')), configMap(own('moving'), { key: 'new' })];
    await expect(taker.deploy(objects)).rejects.toThrow(`adopt: ['${shop.name}']`);
    await expect(taker.deploy(objects, { adopt: ['helm', 'another'] })).rejects.toThrow(shop.name);
    expect(proxy.writes()).toEqual([]);

    await taker.deploy(objects, { adopt: [shop.name] });
    await expect(shop.deploy([anchor, configMap(own('moving'))])).rejects.toThrow(`application ${taker.name}`);
    expect(warningsOf(await shop.deploy([anchor]))).toMatch(/another application has it now/);
    await shop.remove();
    expect(t.stored('configmap', own('moving')).data).toEqual({ key: 'new' });
  });

  test("is refused if it is of another tool's ApplySet", async () => {
    const name = unique('theirs');
    t.kubectl(['create', '-f', '-'], configMap(name, {}, { labels: { [PART_OF]: 'applyset-abc-v1' } }));
    await expect(newApp(t.cluster).deploy([configMap(name)])).rejects.toThrow(/the ApplySet applyset-abc-v1/);
  });
});

describe('data', () => {
  const group = `${unique('g')}.example`;
  test.each([
    ['pvc', claim(unique('data'))],
    ['namespace', namespace(unique('space'))],
    ['crd', crdOf('Widget', group)],
  ])('a %s goes only with allowDataLoss', async (kind, object) => {
    const { shop, anchor } = await deployed(() => [object]);
    const spared = await shop.deploy([anchor]);
    expect([actionsOf(spared), spared.changed]).toEqual([['unchanged', 'skipped'], false]);
    expect(warningsOf(spared)).toMatch(/holds data.*allowDataLoss/);
    expect((await shop.status()).retained).toMatchObject([{ name: object.metadata.name }]);
    expect(actionsOf(await shop.remove())).toEqual(['deleted', 'skipped']);
    expect(isThere(t, kind, object.metadata.name)).toBe(true);

    expect(actionsOf(await shop.remove({ allowDataLoss: true }))).toEqual(['deleted']);
    expect([isThere(t, kind, object.metadata.name), namesWith(t, 'secrets', shop.name)]).toEqual([false, []]);
  });

  test('a namespace stays while a declared or kept object is in it', async () => {
    const [used, keeping] = [unique('used'), unique('keeping')];
    const inside = configMap('inside', {}, { namespace: used });
    const kept = configMap('kept', {}, { namespace: keeping, annotations: { 'perkind.dev/keep': 'true' } });
    const { shop, anchor } = await deployed(() => [namespace(used), namespace(keeping), inside, kept]);
    expect(warningsOf(await shop.deploy([anchor, inside], { allowDataLoss: true }))).toMatch(/would also delete/);
    expect([isThere(t, 'namespace', used), isThere(t, 'namespace', keeping)]).toEqual([true, true]);
  });

  test.each([
    ['keep', (object) => define(ConfigMap, object, { keep: true })],
    ["Helm's policy", (object) => annotated(object, { 'helm.sh/resource-policy': 'keep' })],
  ])('%s spares an object, which another application may then have', async (_, mark) => {
    const { shop, anchor, own } = await deployed((own) => [mark(configMap(own('kept')))]);
    expect(warningsOf(await shop.deploy([anchor], { allowDataLoss: true }))).toMatch(/marked to be kept/);
    expect(actionsOf(await newApp(t.cluster).deploy([configMap(own('kept'))]))).toEqual(['updated']);
  });

  test('keep also counts when it was put on the stored object', async () => {
    const { shop, own } = await deployed(() => []);
    t.kubectl(['annotate', 'configmap', own('anchor'), 'perkind.dev/keep=true']);
    await shop.remove();
    expect(namesWith(t, 'configmaps,secrets', shop.name)).toEqual([`configmap/${own('anchor')}`]);
  });
});

describe('kinds that change', () => {
  const widget = (group, version) => ({ apiVersion: `${group}/${version}`, kind: 'Widget', metadata: { name: 'w' } });
  function withVersions(group, ...served) {
    const crd = crdOf('Widget', group);
    const [template] = crd.spec.versions;
    crd.spec.versions = ['v1', 'v2'].map((name) => ({
      ...template,
      name,
      served: served.includes(name),
      storage: name === 'v1',
    }));
    return crd;
  }

  test('a new apiVersion is the same object, and one that is gone does not hide it', async () => {
    const group = `${unique('g')}.example`;
    t.install(withVersions(group, 'v1', 'v2'));
    const { shop, anchor } = await deployed(() => [widget(group, 'v1')]);
    const { uid } = t.stored(`widgets.${group}`, 'w').metadata;
    expect(actionsOf(await shop.deploy([anchor, widget(group, 'v2')]))).not.toContain('deleted');
    expect(t.stored(`widgets.${group}`, 'w').metadata.uid).toBe(uid);

    t.install(withVersions(group, 'v1'));
    await expect.poll(() => t.tryKubectl(['get', '--raw', `/apis/${group}/v2`]).status).toBe(1);
    expect(actionsOf(await shop.deploy([anchor]))).toEqual(['unchanged', 'deleted']);
    expect(t.stored(`widgets.v1.${group}`, 'w')).toBeUndefined();
  });

  test('pruning goes on when a CRD is gone', async () => {
    const group = `${unique('g')}.example`;
    t.install(crdOf('Widget', group));
    const { shop, anchor } = await deployed((own) => [widget(group, 'v1'), configMap(own('old'))]);
    t.kubectl(['delete', 'crd', `widgets.${group}`]);
    await expect.poll(() => t.tryKubectl(['get', '--raw', `/apis/${group}/v1`]).status).toBe(1);
    expect(actionsOf(await shop.deploy([anchor]))).toEqual(['unchanged', 'deleted']);
    expect((await shop.status()).retained).toEqual([]);
  });
});

test('hashed settings stay while a kept revision or a pod needs them', async () => {
  const shop = newApp(t.cluster);
  const all = [1, 2, 3, 4].map((value) => hashed(configMap(shop.own('settings'), { value: String(value) })));
  const stored = () => all.map(({ metadata }) => t.stored('configmap', metadata.name) !== undefined);
  const spec = podSpec({ volumes: [{ name: 'settings', configMap: { name: all[0].metadata.name } }] });
  t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Pod', metadata: { name: shop.own('old') }, spec });
  for (const settings of all) await shop.deploy([settings], { historyLimit: 2 });
  expect(stored()).toEqual([true, false, true, true]);

  t.kubectl(['delete', 'pod', shop.own('old')]);
  expect(await shop.deploy([all[3]])).toMatchObject({ changed: true, revision: 4 });
  expect(stored()).toEqual([false, false, true, true]);
  await shop.remove();
  expect(stored()).toEqual([false, false, false, false]);
});
