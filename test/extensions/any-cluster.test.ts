import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConfigMap } from '@perkind/config-map/snake';
import { runTask } from '@perkind/core';
import { toKubeConfig } from '@perkind/core/client-node';
import { cordon, drain, exec, explain, logs, portForward, restart } from '@perkind/core/ops';
import { describe, expect, test } from 'vitest';
import { unique, useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { startKubelet } from '../support/kubelet.ts';
import { configMap, deployment } from '../support/objects.ts';

// Its own server, as it has nodes. Without v5, the server passes a stream on to the kubelet as it is.
const t = useOwnCluster({
  controllers: false,
  apiServerFlags: ['--feature-gates=TranslateStreamCloseWebsocketRequests=false'],
});
const folderWith = useFolders();
const frame = (channel, text) => Buffer.concat([Buffer.of(channel), Buffer.from(text)]);

const CLUSTERS = {
  'in a Proxy': async () => new Proxy(await t.connect(), {}),
  'that was spread': async () => ({ ...(await t.connect()) }),
  'from another copy of core': async () => {
    const other = await import(pathToFileURL(join(ROOT, 'packages/core/dist/index.js')).href);
    return other.connect({ kubeconfig: t.access.kubeconfig });
  },
};

describe.each(Object.entries(CLUSTERS))('on a cluster %s', (_, connect) => {
  test('a task writes, shows its diff, and removes by name and by label', async () => {
    await using cluster = await connect();
    const name = unique('task');
    const place = { namespace: t.namespace, name };
    const options = { cluster, diff: true };
    await runTask(ConfigMap, { ...place, data: { a: '1' } }, options);
    const { diff } = await runTask({ ...place, kind: 'cm', data: { a: '2' } }, options);
    expect(diff).toMatchObject({ before: { data: { a: '1' } }, after: { data: { a: '2' } } });
    expect(t.stored('configmap', name).data).toEqual({ a: '2' });

    t.kubectl(['create', '-f', '-'], configMap(`${name}-b`, {}, { labels: { set: name } }));
    await runTask(ConfigMap, { ...place, state: 'absent' }, options);
    await runTask(ConfigMap, { namespace: t.namespace, state: 'absent', label_selectors: [`set=${name}`] }, options);
    expect(t.kubectl(['get', 'configmaps', '-o', 'name'])).not.toContain(name);
  });

  test('workloads and nodes are operated on', async () => {
    await using cluster = await connect();
    const name = unique('web');
    t.kubectl(['create', '-f', '-'], deployment(name));
    t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name } });
    const web = { kind: 'deploy', name, namespace: t.namespace };
    await restart(cluster, web);
    expect(t.stored('deployment', name).metadata.generation).toBe(2);
    expect(await explain(cluster, { ...web, apiVersion: 'apps/v1' })).toMatchObject({ ready: false });
    expect(await Array.fromAsync(logs(cluster, web))).toEqual([]);
    await cordon(cluster, name);
    expect(t.stored('node', name).spec.unschedulable).toBe(true);
    expect(await drain(cluster, name)).toMatchObject({ changed: false });
  });

  test('a command runs, its stream is reported, and a tunnel opens', async () => {
    await using cluster = await connect();
    const target = { name: unique('pod'), namespace: t.namespace };
    using kubelet = await startKubelet(t, folderWith(), target.name, (socket) => {
      socket.send(frame(1, 'hello'));
      socket.send(frame(3, '{"status":"Success"}'));
    });
    const events = [];
    cluster.onRequest((event) => events.push(event));
    expect(await exec(cluster, target, ['echo', 'hello'])).toEqual({ exitCode: 0, stdout: 'hello', stderr: '' });
    expect(events.at(-1)).toMatchObject({ path: expect.stringMatching(/\/exec$/), status: 101 });
    await using tunnel = await portForward(cluster, target, 80);
    expect(tunnel.port).toBeGreaterThan(0);
  });
});

test.each(['in a Proxy', 'that was spread'])('a cluster %s gives a KubeConfig', async (which) => {
  expect(toKubeConfig(await CLUSTERS[which]()).getCurrentCluster().server).toBe(t.cluster.server);
});
