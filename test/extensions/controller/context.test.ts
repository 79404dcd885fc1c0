import { ClusterRole } from '@perkind/cluster-role';
import { ConfigMap } from '@perkind/config-map';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { Namespace } from '@perkind/namespace';
import { Secret } from '@perkind/secret';
import { Service } from '@perkind/service';
import { describe, expect, test, vi } from 'vitest';
import { annotated, claim, KEEP, ownedBy } from '../app/apps.ts';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { answerWith, resetAfter, statusOf } from '../../support/proxy.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { aMoment, lagWatches, start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);
const { widget, put } = w;

const READY = { type: 'Ready', status: 'True', reason: 'Done' };
const isListOrWatch = (line) => /^GET .*[?&](limit|watch)=/.test(line);

/** Runs one pass over a new Widget, and gives what it returned or threw. */
async function inPass(work, { cluster = t.cluster, ...options } = {}) {
  put(widget('a'));
  const outcome = Promise.withResolvers();
  const controller = start(cluster, w.Widget, {
    ...options,
    async reconcile(object, context) {
      void controller.stop();
      outcome.resolve(await work(context, object).catch((error) => error));
    },
  });
  await controller.running;
  return outcome.promise;
}

describe('reads see our own writes', () => {
  async function withPassword(_, context) {
    const password = (await context.get(Secret, { name: 'login' }))?.data.password ?? btoa(String(Math.random()));
    await context.ensure(Secret, { metadata: { name: 'login' }, data: { password } });
    return { requeueAfter: 10 };
  }

  test.each([
    ['a cache that lags', [Secret]],
    ['a cache that leaves it out', [{ kind: Secret, labelSelector: 'other' }]],
    ['no cache', []],
  ])('a password is generated once, with %s', async (_, owns) => {
    put(widget('a'));
    lagWatches(proxy).pause();
    const { passes, logs } = start(await proxy.connect(), w.Widget, { owns, reconcile: withPassword });
    await expect.poll(() => passes.length).toBeGreaterThan(5);
    expect([proxy.writes().length, logs]).toEqual([1, []]);
  });

  test('also when the answer to the write was lost', async () => {
    put(widget('a'));
    lagWatches(proxy).pause();
    let first;
    proxy.on(/^PATCH .*secrets/, async (exchange) => {
      await resetAfter(exchange);
      first = t.stored('secret', 'login');
    });
    const { passes } = start(await proxy.connect(), w.Widget, { owns: [Secret], reconcile: withPassword });
    await expect.poll(() => passes.length).toBeGreaterThan(5);
    expect(t.stored('secret', 'login')).toEqual(first);
  });

  test('and what another has just made is not replaced', async () => {
    put(widget('a'));
    lagWatches(proxy).pause();
    const { passes } = start(await proxy.connect(), w.Widget, {
      owns: [Secret],
      reconcile(object, context) {
        if (!passes.length) t.kubectl(['create', 'secret', 'generic', 'login', '--from-literal=password=theirs']);
        return withPassword(object, context);
      },
    });
    await expect.poll(() => passes.length).toBeGreaterThan(2);
    expect(atob(t.stored('secret', 'login').data.password)).toBe('theirs');
  });

  test('made outside the context too, by any verb, and the pass is given them', async () => {
    const [cluster, lag] = [await proxy.connect(), lagWatches(proxy)];
    put(configMap('old', {}, { labels: { mine: '' } }), deployment('web'));
    const seen = await inPass(
      async (context) => {
        lag.pause();
        await cluster.api(ConfigMap).create(configMap('new', {}, { labels: { mine: '' } }));
        await cluster.api(ConfigMap).remove({ name: 'old' });
        await cluster.api(Deployment).scale.set({ name: 'web' }, 2);
        await context.setStatus({ lastSeen: 'now' });
        return [
          (await context.list(ConfigMap, { labelSelector: 'mine' })).map(({ metadata }) => metadata.name),
          (await context.get(Deployment, { name: 'web' })).spec.replicas,
          (await context.get(w.Widget, { name: 'a' })).status.lastSeen,
        ];
      },
      { cluster, owns: [ConfigMap, Deployment] },
    );
    expect(seen).toEqual([['new'], 2, 'now']);
  });

  test.each([
    ['read first', () => {}],
    ['could not read', () => proxy.on(/^GET .*configmaps\/token/, answerWith(403, statusOf(403, 'forbidden')))],
  ])('the delete of a namesake that the cache has not seen, and that we %s', async (_, prepare) => {
    const [cluster, lag] = [await proxy.connect(), lagWatches(proxy)];
    put(configMap('token'));
    const seen = await inPass(
      async (context) => {
        lag.pause();
        t.kubectl(['replace', '--force', '-f', '-'], configMap('token'));
        prepare();
        const { action } = await cluster.api(ConfigMap).remove({ name: 'token' });
        return [action, await context.get(ConfigMap, { name: 'token' })];
      },
      { cluster, owns: [ConfigMap] },
    );
    expect(seen).toEqual(['deleted', undefined]);
  });
});

test('list selects as the server does, and parses only what it gives', async () => {
  const labelled = (name, labels) => configMap(name, { marker: 'counted' }, { labels });
  put(
    labelled('a', { app: 'a', n: '1' }),
    labelled('b', { app: 'b', n: '2' }),
    labelled('c', { app: '' }),
    labelled('d'),
  );
  const names = (objects) => objects.filter(({ data }) => data.marker).map(({ metadata }) => metadata.name);
  const selectors = ['app=a', 'app in (b,a,a),n!=1', 'app=', 'n', '!app', 'app notin (a)', 'n>1', 'app=none', ''];
  const [cluster, found, expected] = [await proxy.connect(), [], []];
  lagWatches(proxy).pause();
  async function listEach(context) {
    for (const labelSelector of selectors) {
      const served = names(await Array.fromAsync(t.api(ConfigMap).list({ labelSelector })));
      using parse = vi.spyOn(JSON, 'parse');
      const listed = names(await context.list(ConfigMap, { labelSelector }));
      found.push([listed, parse.mock.calls.filter(([text]) => text.includes('counted')).length]);
      expected.push([served, served.length]);
    }
  }
  const error = await inPass(
    async (context) => {
      await listEach(context);
      await cluster.api(ConfigMap).patch({ name: 'b' }, { metadata: { labels: { app: 'a' } } });
      await cluster.api(ConfigMap).remove({ name: 'a' });
      await listEach(context);
      return context.list(ConfigMap, { labelSelector: 'app=none,(' });
    },
    { cluster, owns: [ConfigMap] },
  );
  expect([found.length, found, error.code]).toEqual([2 * selectors.length, expected, 400]);
});

describe('a pass that changes nothing', () => {
  const container = {
    name: 'main',
    image: 'example.invalid/app:1',
    args: [],
    envFrom: [],
    resources: { limits: { cpu: 0.5 } },
    ports: [{ containerPort: 80 }],
    env: [
      { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      { name: 'EMPTY', value: '' },
    ],
  };
  const options = {
    owns: [ConfigMap, Secret, Service, Deployment],
    finalizer: { name: 'example.com/test', cleanUp() {} },
    async reconcile({ spec }, context) {
      await context.ensure(ConfigMap, configMap('empty', {}));
      await context.ensure(Secret, { metadata: { name: 'login' }, stringData: { password: 'made-up' } });
      await context.ensure(Service, {
        metadata: { name: 'web' },
        spec: { clusterIP: 'None', selector: { a: 'b' }, ports: [{ port: 80 }] },
      });
      await context.ensure(
        Deployment,
        deployment(
          'web',
          { strategy: {} },
          { hostNetwork: false, containers: [{ ...container, workingDir: spec.workingDir }] },
        ),
      );
      await context.prune();
      await context.setStatus({ conditions: [READY] });
      context.event('Normal', 'Deployed', 'All is there');
    },
  };
  const storedContainer = () => t.stored('deployment', 'web').spec.template.spec.containers[0];

  test('makes no request, after a restart too, and beside what others have added', async () => {
    put(widget('a'));
    const first = start(await proxy.connect(), w.Widget, options);
    await expect.poll(() => t.kubectl(['events'])).toContain('All is there');
    proxy.reset();
    t.kubectl(['set', 'env', 'deployment/web', 'THEIRS=1']);
    const theirs = { conditions: [{ ...READY, type: 'Theirs', message: '', lastTransitionTime: 'then' }] };
    t.kubectl(['apply', '--server-side', '--subresource=status', '--field-manager=other', '-f', '-'], {
      ...widget('a'),
      status: theirs,
    });
    await aMoment();
    await first.stop();
    expect([first.passes.length > 1, proxy.requests, first.logs]).toEqual([true, [], []]);

    const second = start(await proxy.connect(), w.Widget, options);
    await expect.poll(() => second.passes).toEqual(['a']);
    await second.stop();
    expect(proxy.requests.filter((line) => !isListOrWatch(line))).toEqual([]);
    expect(t.stored('secret', 'login').metadata.annotations).toBeUndefined();
  });

  test('is not mistaken for one that must repair drift, or drop a field', async () => {
    put(widget('a', { workingDir: '/srv' }));
    const { passes } = start(t.cluster, w.Widget, options);
    await expect.poll(() => passes).toContain('a');
    const before = storedContainer();
    const patch = (...operations) => ['patch', 'deployment', 'web', '--type=json', '-p', JSON.stringify(operations)];
    const at = '/spec/template/spec/containers/0';
    for (const drift of [
      ['set', 'resources', 'deployment', 'web', '--limits=cpu=2'],
      ['set', 'env', 'deployment', 'web', 'EMPTY=full'],
      patch({ op: 'remove', path: `${at}/resources/limits` }),
      patch({ op: 'add', path: `${at}/args`, value: ['x'] }),
      patch({ op: 'move', from: `${at}/env/0`, path: `${at}/env/1` }),
      patch({ op: 'replace', path: `${at}/env/0/valueFrom/fieldRef/fieldPath`, value: 'metadata.uid' }),
    ]) {
      t.kubectl(drift);
      await expect.poll(storedContainer, { message: drift.join(' ') }).toEqual(before);
    }
    t.kubectl(['patch', 'secret', 'login', '-p', '{"stringData":{"password":"x"}}']);
    await expect.poll(() => atob(t.stored('secret', 'login').data.password)).toBe('made-up');
    put(widget('a'));
    await expect.poll(() => storedContainer().workingDir).toBeUndefined();
  });
});

describe('owners', () => {
  test('the garbage collector deletes a child with its owner', async () => {
    await inPass((context) => context.ensure(ConfigMap, configMap('child')));
    expect(t.stored('configmap', 'child').metadata.ownerReferences).toEqual([
      {
        apiVersion: `${w.group}/v1`,
        kind: 'Widget',
        name: 'a',
        uid: w.stored('a').metadata.uid,
        controller: true,
        blockOwnerDeletion: true,
      },
    ]);
    t.kubectl(['delete', w.resource, 'a']);
    await expect.poll(() => t.stored('configmap', 'child'), { timeout: 90_000 }).toBeUndefined();
  });

  const foreign = () => ({
    ownerReferences: [
      {
        apiVersion: 'v1',
        kind: 'Namespace',
        name: t.namespace,
        uid: t.stored('namespace', t.namespace).metadata.uid,
        controller: true,
      },
    ],
  });
  test.each([
    [
      'in another namespace',
      () => [ConfigMap, configMap('x', {}, { namespace: 'default' })],
      /metadata.namespace: is not that of/,
    ],
    ['cluster-scoped', () => [ClusterRole, { metadata: { name: 'x' } }], /is cluster-scoped/],
    ['that names another controller', () => [ConfigMap, configMap('x', {}, foreign())], /another controlling owner/],
    [
      'that another controls',
      () => (put(configMap('x', {}, foreign())), [ConfigMap, configMap('x')]),
      /Namespace .* controls it/,
    ],
    [
      'with a generated name',
      () => [ConfigMap, { metadata: { generateName: 'x-' } }],
      /every reconcile would make another/,
    ],
    ['that is the owner', () => [w.Widget, widget('a')], /its own child/],
  ])('a child %s is refused', async (_, child, message) => {
    const [kind, object] = child();
    const error = await inPass((context) => context.ensure(kind, object), { cluster: await proxy.connect() });
    expect([error.message, proxy.writes()]).toEqual([expect.stringMatching(message), []]);
  });

  test('a cluster-scoped owner has its children anywhere', async () => {
    const { passes } = start(t.cluster, Namespace, {
      fieldSelector: { 'metadata.name': t.namespace },
      owns: [{ kind: ConfigMap, labelSelector: 'of-namespace' }],
      async reconcile({ metadata: { name } }, context) {
        await context.ensure(ConfigMap, configMap('child', {}, { namespace: name, labels: { 'of-namespace': '' } }));
      },
    });
    await expect.poll(() => passes).toHaveLength(1);
    t.kubectl(['delete', 'configmap', 'child']);
    await expect.poll(() => t.stored('configmap', 'child')?.metadata.ownerReferences[0].kind).toBe('Namespace');
  });

  test('prune deletes only our children of this owner that the pass has not named', async () => {
    const names = ['declared', 'dropped', 'kept', 'read'];
    const owns = [ConfigMap];
    await inPass((context) => Promise.all(names.map((name) => context.ensure(ConfigMap, configMap(name)))));
    t.kubectl(['annotate', 'configmap', 'kept', 'perkind.dev/keep=true']);
    const { ownerReferences } = t.stored('configmap', 'kept').metadata;
    put(configMap('theirs', {}, { ownerReferences }), configMap('unowned'));

    const afterFailure = (context) => context.ensure(ConfigMap, configMap('Bad Name')).catch(() => context.prune());
    expect(await inPass(afterFailure, { owns })).toEqual([]);
    async function declareSome(context) {
      await context.ensure(ConfigMap, configMap('declared'));
      await context.get(ConfigMap, { name: 'read' });
      return context.prune();
    }
    expect(await inPass(declareSome, { owns })).toMatchObject([
      { action: 'deleted', previous: { metadata: { name: 'dropped' } } },
    ]);
    expect(t.kubectl(['get', 'configmaps', '-o', 'name']).match(/(?<=\/)[a-z]+$/gm)).toEqual([
      'declared',
      'kept',
      'read',
      'theirs',
      'unowned',
    ]);
  });

  test("prune and recreate heed others' marks, dependents and owners", async () => {
    const names = ['helm', 'parent', 'shared', 'dropped'];
    const child = (name, key) => ({ ...configMap(name, { key }), immutable: true });
    await inPass((context) => Promise.all(names.map((name) => context.ensure(ConfigMap, child(name, '1')))));
    t.kubectl(['annotate', 'configmap', 'helm', 'helm.sh/resource-policy=Keep']);
    put(ownedBy(annotated(claim('data'), KEEP), t.stored('configmap', 'parent')), configMap('other'));
    put(ownedBy(configMap('shared', {}), t.stored('configmap', 'other')));

    const recreating = (name) => (context) =>
      context.ensure(ConfigMap, child(name, '2'), { recreate: true }).catch(({ message }) => message);
    expect(await inPass(recreating('helm'))).toMatch(/marked to be kept/);
    expect(await inPass(recreating('parent'))).toMatch(/would also delete PersistentVolumeClaim/);
    const pruned = await inPass((context) => context.prune(), { owns: [ConfigMap] });
    expect(pruned.map(({ previous }) => previous.metadata.name)).toEqual(['dropped']);
  });

  test('an unreadable value of our annotations is refused', async () => {
    const child = annotated(configMap('child'), { 'perkind.dev/keep': 'yes' });
    const error = await inPass((context) => context.ensure(ConfigMap, child).catch((error) => error));
    expect([error.message, t.stored('configmap', 'child')]).toEqual([
      expect.stringMatching(/must be "true"/),
      undefined,
    ]);
  });
});

describe('setStatus', () => {
  test('gives the generation that the pass saw, and moves the time only on a transition', async () => {
    const then = '2020-01-01T00:00:00Z';
    const condition = () => w.stored('a').status.conditions[0];
    await inPass((context) => context.setStatus({ conditions: [{ ...READY, lastTransitionTime: then }] }));
    await inPass((context) => {
      put(widget('a', { n: 2 }));
      return context.setStatus({ conditions: [{ ...READY, reason: 'Again' }] });
    });
    expect(w.stored('a')).toMatchObject({ metadata: { generation: 2 }, status: { observedGeneration: 1 } });
    expect(condition()).toEqual({
      ...READY,
      reason: 'Again',
      message: '',
      observedGeneration: 1,
      lastTransitionTime: then,
    });
    await inPass((context) => context.setStatus({ conditions: [{ ...READY, status: 'False' }] }));
    expect(Date.now() - Date.parse(condition().lastTransitionTime)).toBeLessThan(60_000);
  });

  test('is never written to a namesake', async () => {
    const error = await inPass((context) => {
      t.kubectl(['replace', '--force', '-f', '-'], widget('a'));
      return context.setStatus({ lastSeen: 'the old one' });
    });
    expect([error.message, w.stored('a').status]).toEqual([expect.stringMatching(/another has its name/), undefined]);
  });

  test('and all else work in snake_case', async () => {
    put(widget('a'));
    const seen = [];
    start(
      t.cluster,
      { ...w.Widget, casing: 'snake' },
      {
        owns: [SnakeDeployment],
        async reconcile({ api_version }, context) {
          const { template } = deployment('web').spec;
          const spec = { replicas: 0, min_ready_seconds: 3, selector: { match_labels: { app: 'web' } }, template };
          const { object } = await context.ensure(SnakeDeployment, { metadata: { name: 'web' }, spec });
          const { status } = (await context.setStatus({ last_seen: 'now', conditions: [READY] })).object;
          seen.push([
            api_version,
            object.metadata.owner_references[0].block_owner_deletion,
            status.observed_generation,
          ]);
        },
      },
    );
    await expect.poll(() => seen[0]).toEqual([`${w.group}/v1`, true, 1]);
    expect([w.stored('a').status.lastSeen, t.stored('deployment', 'web').spec.minReadySeconds]).toEqual(['now', 3]);
  });
});

describe('events', () => {
  const stored = () => t.stored('events').items.map(({ reason, message, count }) => ({ reason, message, count }));

  test('a repeat is counted, and kubectl shows it with its object', async () => {
    await inPass(async (context) => [1, 2, 3].forEach(() => context.event('Warning', 'Stuck', 'No room')));
    expect(stored()).toEqual([{ reason: 'Stuck', message: 'No room', count: 3 }]);
    expect(t.kubectl(['describe', w.resource, 'a'])).toMatch(/Warning +Stuck .*x3.* widget +No room/);
  });

  test('similar ones are combined, and a flood is cut off', async () => {
    async function flood(context) {
      for (let n = 0; n < 100; n++) await aMoment(5).then(() => context.event('Warning', 'Failed', `Try ${n}`));
    }
    await inPass(flood, { cluster: await proxy.connect() });
    expect([stored().length, proxy.writes().length <= 25]).toEqual([11, true]);
    expect(stored().filter(({ message }) => message.startsWith('(combined from similar events): Try'))).toHaveLength(1);
  });
});
