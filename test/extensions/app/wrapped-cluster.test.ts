import { join } from 'node:path';
import { listApps } from '@perkind/core/app';
import { expect, test } from 'vitest';
import { rejectionOf, useSharedCluster } from '../../support/cluster.ts';
import { ROOT } from '../../support/files.ts';
import { configMap, deployment } from '../../support/objects.ts';
import { actionsOf, namesWith, newApp } from './apps.ts';

const t = useSharedCluster();

async function fromOtherCopy() {
  const { connect } = await import(join(ROOT, 'packages/core/dist/index.js'));
  return connect({ kubeconfig: t.access.kubeconfig, namespace: t.namespace });
}

test.each([
  ['in a Proxy', () => new Proxy(t.cluster, {})],
  ['that was spread', () => ({ ...t.cluster })],
  ['from another copy of core', fromOtherCopy],
])('an application works on a cluster %s', async (_, wrap) => {
  const cluster = await wrap();
  const shop = newApp(cluster);
  const [a, b] = [configMap(shop.own('a')), configMap(shop.own('b'))];
  await shop.deploy([a]);
  expect(actionsOf(await shop.deploy([b]))).toEqual(['created', 'deleted']);
  const error = await rejectionOf(
    shop.deploy([a, deployment(shop.own('bad'), { replicas: -1 })], { rollbackOnFailure: true }),
  );
  expect([error.message, await shop.status()]).toMatchObject([
    expect.stringMatching(/Rolled back to revision 2/),
    { ready: true, drifted: false },
  ]);
  expect(await listApps(cluster)).toContainEqual(expect.objectContaining({ name: shop.name }));
  await shop.remove();
  expect(namesWith(t, 'configmaps,secrets', shop.name)).toEqual([]);
});
