import { defineKind, migrateStorage } from '@perkind/core/crd';
import { operator } from '@perkind/core/operator';
import { checkRoundTrips, startCluster } from '@perkind/core/testing';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { Service } from '@perkind/service';
import { afterAll, expect, test } from 'vitest';
import webApps from './operator.ts';
import { specV1, status, WebApp } from './web-app.ts';

const lab = await startCluster({ pods: 'simulated' });
afterAll(lab.stop);
const { cluster } = lab;
const v1 = cluster.api(WebApp.at('v1'));
const v2 = cluster.api(WebApp);
const image = 'example.com/shop:1';

test('any WebApp survives a round trip through the other version', async () => {
  await checkRoundTrips(WebApp);
});

test('WebApps that the first release stored in v1 are upgraded to v2', async () => {
  const metadata = { name: 'stored' };
  const OnlyV1 = defineKind({ group: 'example.com', kind: 'WebApp', versions: { v1: { spec: specV1, status } } });
  const firstRelease = await lab.run(operator({ name: 'web-apps', kinds: [OnlyV1] }));
  await v1.ensure({ metadata, spec: { image, port: 80 } });
  await firstRelease.stop();

  await using running = await lab.run(webApps);
  await running.settled();
  await migrateStorage(cluster, WebApp);
  expect((await v2.get(metadata)).spec.ports).toEqual([{ name: 'http', port: 80 }]);
  const crd = await cluster.api(CustomResourceDefinition).get({ name: 'webapps.example.com' });
  expect(crd.status.storedVersions).toEqual(['v2']);
});

test('a WebApp becomes ready, and loses its Service with its ports', async () => {
  await using running = await lab.run(webApps);
  const metadata = { name: 'shop' };
  await v2.ensure({ metadata, spec: { image, ports: [{ name: 'http', port: 80 }] } }, { wait: { condition: 'Ready' } });
  expect(await cluster.api(Service).find(metadata)).toBeDefined();

  await v2.ensure({ metadata, spec: { image } });
  await running.settled();
  expect(await cluster.api(Service).find(metadata)).toBeUndefined();
});

test('a write through v1 keeps the ports that v1 lacks', async () => {
  await using running = await lab.run(webApps);
  const metadata = { name: 'both' };
  const metrics = { name: 'metrics', port: 9090 };
  await v2.ensure({ metadata, spec: { image, ports: [{ name: 'http', port: 80 }, metrics] } });
  await v1.patch(metadata, { spec: { port: 8080 } }, { type: 'merge' });
  expect((await v2.get(metadata)).spec.ports).toEqual([{ name: 'http', port: 8080 }, metrics]);
});

test('the server checks the rule and the embedded type, and asks the webhooks', async () => {
  await using running = await lab.run(webApps);
  const ensure = (spec) => v2.ensure({ metadata: { name: 'checked' }, spec });
  await expect(ensure({ image: 'shop' })).rejects.toThrow('must have a tag or a digest');
  await expect(ensure({ image, resources: { limits: { cpu: 'a lot' } } })).rejects.toThrow('spec.resources.limits.cpu');

  const { object, warnings } = await ensure({ image: 'shop:latest', replicas: 2 });
  expect(object.spec.resources).toEqual({ requests: { cpu: '50m', memory: '64Mi' } });
  expect(warnings).toEqual([expect.stringContaining('the tag latest')]);
  await expect(ensure({ image, replicas: 0 })).rejects.toThrow('scale to 1 before you scale to 0');
});
