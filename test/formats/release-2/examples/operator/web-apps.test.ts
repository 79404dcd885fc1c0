import { join } from 'node:path';
import { WebApp } from '@example/example-com-web-app';
import { control } from '@perkind/core/controller';
import { startCluster } from '@perkind/core/testing';
import { Service } from '@perkind/service';
import { expect, test } from 'vitest';
import { webApps } from './web-apps.ts';

test('a WebApp becomes ready, loses its Service with its port, and leaves the directory when it goes', async () => {
  await using lab = await startCluster({ crds: join(import.meta.dirname, 'crd.yaml'), pods: 'simulated' });
  const { cluster } = lab;
  const entries = new Map<string, string>();
  const directory = {
    register: async (id: string, address: string) => void entries.set(id, address),
    unregister: async (id: string) => void entries.delete(id),
  };
  const stop = new AbortController();
  const running = control(cluster, WebApp, { ...webApps(directory), signal: stop.signal });

  const [api, metadata] = [cluster.api(WebApp), { name: 'shop' }];
  await api.ensure({ metadata, spec: { image: 'example.com/shop:1', port: 80 } }, { wait: { condition: 'Ready' } });
  expect([await cluster.api(Service).find(metadata), ...entries.values()]).toMatchObject([
    { metadata },
    'shop.default',
  ]);

  await api.ensure({ metadata, spec: { image: 'example.com/shop:2' } }, { wait: { condition: 'Ready' } });
  expect(await cluster.api(Service).find(metadata)).toBeUndefined();

  await api.remove(metadata, { wait: true });
  expect(entries.size).toBe(0);
  stop.abort();
  await running;
});
