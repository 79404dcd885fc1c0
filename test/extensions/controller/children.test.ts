import { ConfigMap } from '@perkind/config-map';
import { Deployment } from '@perkind/deployment';
import { Deployment as SnakeDeployment } from '@perkind/deployment/snake';
import { Namespace } from '@perkind/namespace';
import { describe, expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { useProxy } from '../../support/use-proxy.ts';
import { lagWatches, start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const w = useWidgets(t);
const { widget, put } = w;

const readyOf = (name) => w.stored(name).status?.conditions?.[0];
const isListOrWatch = (line) => /^GET .*[?&](limit|watch)=/.test(line);

/** Runs one reconcile of the Widget `a`, and gives what it returned or threw. */
async function inReconcile(owns, work, cluster = t.cluster) {
  put(widget('a'));
  const outcome = Promise.withResolvers();
  const controller = start(cluster, w.Widget, {
    owns,
    async reconcile({ metadata }, context) {
      if (metadata.name !== 'a') return;
      void controller.stop();
      outcome.resolve(await work(context).catch((error) => error));
    },
  });
  await controller.running;
  return outcome.promise;
}

describe('childrenReady', () => {
  test.each([
    ['wire', Deployment],
    ['snake', SnakeDeployment],
  ])('follows a Deployment in %s names, never on a stale status, and costs no request', async (_, kind) => {
    put(widget('a'));
    const seen = [];
    const options = {
      owns: [kind],
      async reconcile({ spec }, context) {
        await context.ensure(kind, deployment('web', { replicas: spec.n }));
        seen.push([spec.n, (await context.childrenReady()).status]);
        await context.setStatus({ conditions: [context.childrenReady()] });
      },
    };
    const first = start(t.cluster, w.Widget, options);
    await expect.poll(() => readyOf('a')).toMatchObject({ status: 'True', reason: 'ChildrenReady' });
    put(widget('a', { n: 1 }));
    const message = 'Deployment web is not ready: 0 of 1 replicas are available';
    await expect.poll(() => readyOf('a')).toMatchObject({ status: 'False', reason: 'ChildNotReady', message });
    expect(seen).not.toContainEqual([1, 'True']);
    await first.stop();
    const { passes } = start(await proxy.connect(), w.Widget, options);
    await expect.poll(() => passes.length).toBeGreaterThan(0);
    expect(proxy.requests.filter((line) => !isListOrWatch(line))).toEqual([]);
  });

  test('names the failed first, and only some of many', async () => {
    const conditions = [
      { type: 'Stalled', status: 'True', reason: 'No', message: 'x'.repeat(1000), lastTransitionTime: '' },
    ];
    const names = ['h', 'g', 'f', 'e', 'd', 'c', 'b'];
    put(widget('h'));
    t.setStatus(w.resource, 'h', { conditions });
    const { reason, message } = await inReconcile([w.Widget], async (context) => {
      for (const name of names) await context.ensure(w.Widget, widget(name));
      return context.childrenReady();
    });
    expect(reason).toBe('ChildFailed');
    expect(message).toMatch(
      /^Widget h has failed: Stalled is True \(No\): x{200,300}…; Widget b is not ready: no controller has reported its status yet; Widget c.*Widget e[^;]*; and 2 more$/,
    );
  });

  test('does not count a failed ensure that a later one has made good', async () => {
    const { status } = await inReconcile([ConfigMap], async (context) => {
      await context
        .ensure(ConfigMap, configMap('settings', { 'no key': '' }))
        .catch(() => context.ensure(ConfigMap, configMap('settings')));
      return context.childrenReady();
    });
    expect(status).toBe('True');
  });

  test("names the namespace of a cluster-scoped owner's child", async () => {
    const { namespace } = t;
    const outcome = Promise.withResolvers();
    start(t.cluster, Namespace, {
      fieldSelector: { 'metadata.name': namespace },
      owns: [{ kind: Deployment, fieldSelector: { 'metadata.namespace': namespace } }],
      async reconcile(_, context) {
        await context.ensure(Deployment, { ...deployment('web'), metadata: { name: 'web', namespace } });
        outcome.resolve(context.childrenReady().message);
      },
    });
    expect(await outcome.promise).toContain(`Deployment ${namespace}/web is not ready`);
  });

  test('counts an ensure that has failed, and refuses a child whose status is not watched', async () => {
    const outcomes = await inReconcile([{ kind: Deployment, labelSelector: 'mine' }], async (context) => {
      await context.ensure(ConfigMap, configMap('settings'));
      const alone = context.childrenReady().status;
      await context.ensure(ConfigMap, configMap('NO')).catch(() => {});
      const { message } = context.childrenReady();
      await context.ensure(Deployment, deployment('web'));
      expect(context.childrenReady).toThrow(/Deployment web is not among what `owns` selects/);
      return [alone, message];
    });
    expect(outcomes).toEqual(['True', 'ConfigMap NO is not ready: it has not been written']);
  });
});

describe('remove', () => {
  test('deletes a child, which then does not count; an absent one costs no request', async () => {
    const cluster = await proxy.connect();
    const outcomes = await inReconcile(
      [SnakeDeployment],
      async (context) => {
        await context.ensure(SnakeDeployment, deployment('web', { replicas: 1 }));
        const before = proxy.requests.length;
        const absent = await context.remove(SnakeDeployment, { name: 'other' });
        const requests = proxy.requests.length - before;
        const { action, object } = await context.remove(SnakeDeployment, { name: 'web' });
        const { status } = context.childrenReady();
        return [action, object.api_version, absent.action, requests, status];
      },
      cluster,
    );
    expect([outcomes, t.stored('deployment', 'web')]).toEqual([
      ['deleted', 'apps/v1', 'unchanged', 0, 'True'],
      undefined,
    ]);
  });

  test('leaves what has no owner, another owner or a mark', async () => {
    put(widget('b'), configMap('free'));
    const { apiVersion, kind, metadata } = w.stored('b');
    const ownerReferences = [{ apiVersion, kind, name: 'b', uid: metadata.uid, controller: true }];
    put(configMap('theirs', {}, { ownerReferences }));
    const outcomes = await inReconcile([ConfigMap], async (context) => {
      await context.ensure(ConfigMap, configMap('kept', {}, { annotations: { 'perkind.dev/keep': 'true' } }));
      const remove = (name) =>
        context.remove(ConfigMap, { name }).then(
          ({ action }) => action,
          ({ message }) => message,
        );
      return Promise.all(['free', 'theirs', 'kept', ''].map(remove));
    });
    const refusal = expect.stringMatching(/is no child of Widget .*\/a/);
    expect(outcomes).toEqual([refusal, refusal, 'skipped', expect.stringMatching(/name: is required/)]);
    expect(t.stored('configmap', 'free', 'theirs', 'kept').items).toHaveLength(3);
  });

  test.each([
    ['replaced', () => t.kubectl(['replace', '--force', '-f', '-'], configMap('child'))],
    ['released', () => t.kubectl(['patch', 'cm', 'child', '-p', '{"metadata":{"ownerReferences":null}}'])],
  ])('leaves a child that was %s behind the cache', async (_, change) => {
    lagWatches(proxy).pause();
    const work = async (context) => {
      await context.ensure(ConfigMap, configMap('child'));
      change();
      return context.remove(ConfigMap, { name: 'child' });
    };
    const { changed } = await inReconcile([ConfigMap], work, await proxy.connect());
    expect([changed, t.stored('configmap', 'child').kind]).toEqual([false, 'ConfigMap']);
  });
});
