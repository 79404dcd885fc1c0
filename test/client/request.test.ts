import { ConfigError, NotFoundError } from '@perkind/core';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { configMap, crdOf } from '../support/objects.ts';
import { answerWith, resetAfter, statusOf } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const configMaps = () => `/api/v1/namespaces/${t.namespace}/configmaps`;

test('request gives JSON parsed, and other answers as text', async () => {
  expect(await t.cluster.request('/version')).toEqual(JSON.parse(t.kubectl(['get', '--raw=/version'])));
  expect(await t.cluster.request('/livez/ping')).toBe('ok');
  await expect(t.cluster.request('/apis/none.example.com/v1')).rejects.toThrow(NotFoundError);
});

test('request writes, and escapes its query', async () => {
  await t.cluster.request(configMaps(), { method: 'POST', body: configMap('raw') });
  await t.cluster.request(`${configMaps()}/raw?fieldManager=a`, {
    method: 'PATCH',
    body: { metadata: { labels: { a: 'b' } } },
  });
  expect(t.stored('configmap', 'raw').metadata.labels).toEqual({ a: 'b' });
  const { items } = await t.cluster.request(`${configMaps()}?limit=5`, { query: { labelSelector: 'a in (b, c)' } });
  expect(items.map(({ metadata }) => metadata.name)).toEqual(['raw']);
});

test('request repeats a read, and never a write that may have been done', async () => {
  const cluster = await proxy.connect();
  proxy.on(/^GET/, answerWith(503, statusOf(503, 'busy')));
  expect(await cluster.request('/livez/ping')).toBe('ok');
  proxy.on(/^POST/, resetAfter);
  await expect(cluster.request(configMaps(), { method: 'POST', body: configMap('once') })).rejects.toMatchObject({
    mayHaveWritten: true,
  });
});

test.each(['https://127.0.0.1:1/version', '//127.0.0.1:1/version', 'version'])('request refuses %s', async (path) => {
  await expect(t.cluster.request(path)).rejects.toThrow(ConfigError);
});

test('kinds lists what is served now, as kubectl does', async () => {
  await t.cluster.kinds();
  const crd = crdOf('Late', `${unique('kinds')}.example.com`, undefined, { subresources: { status: {} } });
  t.install(crd);
  await expect
    .poll(() => t.cluster.kinds())
    .toContainEqual({
      apiVersion: `${crd.spec.group}/v1`,
      kind: 'Late',
      plural: 'lates',
      namespaced: true,
      verbs: expect.arrayContaining(['get', 'watch']),
      subresources: ['status'],
    });
  const core = (await t.cluster.kinds()).filter(({ apiVersion, namespaced }) => apiVersion === 'v1' && !namespaced);
  const names = t.tryKubectl(['api-resources', '--api-group=', '--namespaced=false', '-o', 'name']).stdout;
  expect(core.map(({ plural }) => plural).sort()).toEqual(names.trim().split('\n'));
});
