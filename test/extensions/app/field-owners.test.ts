import { describe, expect, test } from 'vitest';
import { rejectionOf, unique, useOwnCluster, useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { passOn } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { actionsOf, newApp, service, warningsOf } from './apps.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const dataOf = (name) => t.stored('configmap', name).data;
const managersOf = (name) => t.stored('configmap', name).metadata.managedFields.map(({ manager }) => manager);
const applyAs = (manager, object) => t.kubectl(['apply', '--server-side', `--field-manager=${manager}`, '-f-'], object);
const replace = (kind, name, path, value) =>
  t.kubectl(['patch', kind, name, '--type=json', '-p', JSON.stringify([{ op: 'replace', path, value }])]);
const running = (name, container) =>
  deployment(name, {}, { containers: [{ name: 'main', image: 'example.invalid/app:1', ...container }] });

describe('after the field manager changes', () => {
  test.each([
    ['with the change', false],
    ['after it', true],
  ])('a key that is dropped %s is removed, and that of another stays', async (_, isLater) => {
    const shop = newApp(t.cluster);
    const name = shop.own('users');
    await shop.deploy([configMap(name, { alice: '1', fired: '1' })], { fieldManager: 'laptop' });
    applyAs('other', configMap(name, { theirs: '1' }));
    const options = { fieldManager: 'ci', conflicts: 'fail', historyLimit: 1 };
    if (isLater) await shop.deploy([configMap(name, { alice: '1', fired: '1' })], options);
    const next = [configMap(name, { alice: '2' })];
    const preview = await shop.deploy(next, { ...options, check: true });
    expect((await shop.deploy(next, options)).results[0].diff).toEqual(preview.results[0].diff);
    expect([dataOf(name), managersOf(name).sort()]).toEqual([{ alice: '2', theirs: '1' }, ['ci', 'other']]);
  });

  test('the old name is free for another program', async () => {
    const shop = newApp(t.cluster);
    const name = shop.own('shared');
    await shop.deploy([configMap(name, { ours: '1' })]);
    await shop.deploy([configMap(name, { ours: '2' })], { fieldManager: 'ci' });
    await t.cluster.ensureAll([configMap(name, { theirs: '1' })]);
    await shop.deploy([configMap(name, { ours: '3' })], { fieldManager: 'ci' });
    expect(dataOf(name)).toEqual({ ours: '3', theirs: '1' });
  });
});

describe('adopting helm', () => {
  const marks = {
    labels: { 'app.kubernetes.io/managed-by': 'Helm' },
    annotations: { 'meta.helm.sh/release-name': 'web' },
  };
  test.each([
    ['an application', (objects) => newApp(t.cluster).deploy(objects, { adopt: ['helm'] })],
    ['a set', (objects) => t.cluster.ensureAll(objects, { adopt: ['helm'] })],
  ])('%s takes the fields of the program that wrote the release', async (_, adopt) => {
    const [created, applied] = [unique('created'), unique('applied')];
    const released = (name) => configMap(name, { stays: '1', goes: '1' }, marks);
    t.kubectl(['create', '--field-manager=helm-controller', '-f-'], released(created));
    applyAs('terraform-provider-helm', released(applied));
    for (const name of [created, applied]) applyAs('other', configMap(name, { theirs: '1' }, { labels: marks.labels }));
    await adopt([created, applied].map((name) => configMap(name, { stays: '1' })));
    for (const name of [created, applied]) expect(dataOf(name)).toEqual({ stays: '1', theirs: '1' });
  });

  test('somebody who only marked the object for Helm keeps their fields', async () => {
    const name = unique('marked');
    t.kubectl(['create', '--field-manager=helm', '-f-'], configMap(name, { goes: '1' }));
    t.kubectl(['patch', 'configmap', name, '-p', JSON.stringify({ metadata: marks, data: { theirs: '1' } })]);
    await t.cluster.ensureAll([configMap(name, { stays: '1' })], { adopt: ['helm'] });
    expect(dataOf(name)).toEqual({ stays: '1', theirs: '1' });
  });
});

describe('the key of one of our items is edited', () => {
  const CONTAINER = '/spec/template/spec/containers/0';
  test.each([
    ['a named port', (name) => service(name, { ports: [{ name: 'http', port: 80 }] }), '/spec/ports/0/port', 81],
    ['a port with no name', (name) => service(name), '/spec/ports/0/port', 81],
    [
      "a container's port",
      (name) => running(name, { ports: [{ name: 'http', containerPort: 80 }] }),
      `${CONTAINER}/ports/0/containerPort`,
      81,
    ],
    [
      'a container with a port of the host',
      (name) => running(name, { ports: [{ containerPort: 80, hostPort: 8080 }] }),
      `${CONTAINER}/name`,
      'renamed',
    ],
  ])('a deploy repairs %s, and says so', async (_, declare, path, value) => {
    const shop = newApp(t.cluster);
    const object = declare(shop.name);
    await shop.deploy([object]);
    const { spec } = t.stored(object.kind, shop.name);
    replace(object.kind, shop.name, path, value);
    expect((await shop.status()).objects).toMatchObject([{ drifted: true, error: undefined }]);
    await expect(shop.deploy([object], { conflicts: 'fail' })).rejects.toThrow(/kubectl-patch/);
    const repair = await shop.deploy([object], { recreate: true });
    expect([actionsOf(repair), warningsOf(repair)]).toEqual([
      ['updated'],
      expect.stringMatching(/removed .*kubectl-patch/),
    ]);
    expect(t.stored(object.kind, shop.name).spec).toEqual(spec);
  });

  test("another's item that does not collide with ours stays, even where its going would help", async () => {
    const name = unique('shared');
    const withPorts = (...ports) => ({ ...service(name), spec: { clusterIP: 'None', ports } });
    await t.cluster.ensureAll([withPorts({ name: 'http', port: 80 })]);
    applyAs('other', withPorts({ name: 'metrics', port: 90 }));
    replace('service', name, '/spec/ports/0/port', 81);
    await t.cluster.ensureAll([withPorts({ name: 'http', port: 80 })]);
    await rejectionOf(t.cluster.ensureAll([withPorts({ port: 82 })]));
    expect(
      t
        .stored('service', name)
        .spec.ports.map(({ port }) => port)
        .sort(),
    ).toEqual([80, 90]);
  });
});

describe.each([
  ['a variable', { env: ['1', '2'].map((value) => ({ name: 'A', value })) }, 'env/1/value'],
  ['a port', { ports: ['a', 'b'].map((name) => ({ name, containerPort: 80 })) }, 'ports/1/name'],
])('with %s that is named twice', (_, container, second) => {
  test.each(['at once', 'later'])(
    'from %s, an unchanged deploy writes nothing, and drift is repaired',
    async (when) => {
      const shop = newApp(await proxy.connect());
      const objects = [running(shop.name, container)];
      const containers = () => t.stored('deployment', shop.name).spec.template.spec.containers;
      if (when === 'later') await shop.deploy([running(shop.name, {})]);
      await shop.deploy(objects);
      const deployed = containers();
      proxy.reset();
      await shop.deploy(objects);
      expect(proxy.writes()).toEqual([]);

      replace('deployment', shop.name, `/spec/template/spec/containers/0/${second}`, 'edited');
      expect(await shop.status()).toMatchObject({ drifted: true });
      await shop.deploy(objects);
      expect(containers()).toEqual(deployed);
      proxy.reset();
      await shop.deploy(objects);
      expect(proxy.writes()).toEqual([]);
    },
  );
});

const TWICE = { env: ['1', '2'].map((value) => ({ name: 'A', value })) };

test.each([
  ['annotates it', (name) => t.kubectl(['annotate', 'deployment', name, 'seen=yes']), false],
  [
    'changes a field of ours',
    (name) => replace('deployment', name, '/spec/template/spec/containers/0/image', 'x'),
    true,
  ],
])(
  'when somebody %s just after a write that was merged here, only real drift costs a write',
  async (_, act, drifts) => {
    const shop = newApp(await proxy.connect());
    proxy.on(/^POST .*deployments/, (exchange) =>
      passOn({ ...exchange, forward: () => exchange.forward().finally(() => act(shop.name)) }),
    );
    await shop.deploy([running(shop.name, TWICE)]);
    proxy.reset();
    const { changed } = await shop.deploy([running(shop.name, TWICE)]);
    expect([changed, proxy.writes().length > 0]).toEqual([drifts, drifts]);
  },
);

describe('on a server that tracks no fields of an object with a key twice', () => {
  const old = useOwnCluster({ version: '1.21' });
  const oldProxy = useProxy(old);

  test('an unchanged deploy writes nothing, and drift is repaired', async () => {
    const shop = newApp(await oldProxy.connect());
    const objects = [running(shop.name, TWICE)];
    await shop.deploy(objects);
    old.kubectl(['annotate', 'deployment', shop.name, 'seen=yes']);
    oldProxy.reset();
    await shop.deploy(objects);
    expect(oldProxy.writes()).toEqual([]);
    old.kubectl(['set', 'image', 'deployment', shop.name, 'main=edited']);
    expect(actionsOf(await shop.deploy(objects))).toEqual(['updated']);
  });
});
