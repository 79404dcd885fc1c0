import { ConfigMap } from '@perkind/config-map';
import { ConfigError } from '@perkind/core';
import { cache, lead } from '@perkind/core/controller';
import { expect, onTestFinished, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { configMap } from '../../support/objects.ts';
import { start, useWidgets } from './controllers.ts';

const t = useSharedCluster();
const w = useWidgets(t);

async function connectByBuiltCore() {
  const built = await import('../../../packages/core/dist/index.js');
  expect(built.ConfigError).not.toBe(ConfigError);
  const cluster = await built.connect({ kubeconfig: t.access.kubeconfig, namespace: t.namespace });
  onTestFinished(() => cluster.close());
  return cluster;
}

const WRAPPERS = { 'a Proxy': () => new Proxy(t.cluster, {}), 'a spread copy': () => ({ ...t.cluster }) };

test.each(Object.entries({ ...WRAPPERS, 'another copy of core': connectByBuiltCore }))(
  'control, cache and lead work on %s',
  async (_, getCluster) => {
    const cluster = await getCluster();
    await using settings = await cache(cluster, ConfigMap);
    w.put(w.widget('a', { child: 'first' }));

    await lead(cluster, { name: 'widgets', identity: 'me', log() {} }, async () => {
      expect(t.stored('lease', 'widgets').spec.holderIdentity).toBe('me');
      const { stop, logs } = start(cluster, w.Widget, {
        owns: [ConfigMap],
        finalizer: { name: 'example.com/test', cleanUp() {} },
        async reconcile({ spec }, context) {
          await context.ensure(ConfigMap, configMap(spec.child));
          await context.prune();
          await context.setStatus({ lastSeen: spec.child });
        },
      });
      await expect.poll(() => w.stored('a').status?.lastSeen).toBe('first');
      w.put(w.widget('a', { child: 'second' }));
      await expect.poll(() => w.stored('a').status?.lastSeen).toBe('second');
      await stop();
      expect(logs).toEqual([]);
    });

    expect(w.stored('a').metadata.finalizers).toEqual(['example.com/test']);
    expect(t.stored('configmap', 'second').metadata.ownerReferences).toMatchObject([{ name: 'a' }]);
    expect(['first', 'second'].map((name) => settings.get({ name })?.metadata.name)).toEqual([undefined, 'second']);
    expect(t.stored('lease', 'widgets').spec.holderIdentity).toBe('');
  },
);

test.each(Object.entries(WRAPPERS))('a cluster and %s of it share watches, and refuse rivals', async (_, wrap) => {
  await start(t.cluster, w.Widget).started;
  const paths = [];
  await using direct = await cache(t.cluster, ConfigMap);
  const stop = t.cluster.onRequest(({ path }) => paths.push(path));
  const opening = cache(wrap(), ConfigMap);
  // A watch of its own would need a list, and so a turn of the event loop.
  expect(await Promise.race([opening.then(() => 'shared'), new Promise(setImmediate)])).toBe('shared');
  await using wrapped = await opening;
  stop();
  expect([wrapped.size, paths]).toEqual([direct.size, []]);
  await expect(start(wrap(), w.Widget).running).rejects.toThrow(/another controller of Widget/);
});
