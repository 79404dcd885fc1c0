import { ConfigMap } from '@perkind/config-map';
import { ConfigMap as SnakeConfigMap } from '@perkind/config-map/snake';
import { Secret } from '@perkind/secret';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { start } from './controllers.ts';

const t = useSharedCluster();

/** Whether the second of two controllers starts, or else why not. */
async function startSecond(first, second, { kind = SnakeConfigMap, fieldManager } = {}) {
  const cluster = await t.connect({ fieldManager });
  start(cluster, ConfigMap, first);
  const { started, running } = start(cluster, kind, second);
  return Promise.race([started, running]).then(
    () => 'started',
    (error) => `${error.name}: ${error.message}`,
  );
}

const REFUSAL = /^ConfigError: .*`name`/;
const labels = (...selectors) => selectors.map((labelSelector) => ({ labelSelector }));

test.each([
  [{}, {}],
  [{ name: 'same' }, { name: 'same' }],
  [{ name: 'a' }, { name: 'b', fieldManager: 'a-controller' }],
  [{ namespaces: ['a', 'b'] }, { namespace: 'b' }],
  [{ namespace: 'a' }, { allNamespaces: true, labelSelector: 'rare' }],
  [{ fieldSelector: 'metadata.name!=a' }, { fieldSelector: 'metadata.name!=b' }],
  labels('a=1', 'b=2'),
  labels('a in (1, 2)', 'a!=1'),
  labels('a!=1', '!a'),
  labels('a', 'a notin (1)'),
  labels('a>1', 'a<3'),
])('beside %j, a controller with %j is refused', async (first, second) => {
  expect(await startSecond(first, second)).toMatch(REFUSAL);
});

test.each([
  [{}, { name: 'other' }],
  [{}, { fieldManager: 'other' }],
  [{ namespaces: ['a', 'b'] }, { namespace: 'c' }],
  [{ namespace: 'a' }, { allNamespaces: true, labelSelector: 'rare', fieldSelector: 'metadata.namespace!=a' }],
  [{ fieldSelector: { 'metadata.name': 'a' } }, { fieldSelector: 'metadata.name==b' }],
  labels({ a: '1', b: '1' }, 'b=1,a=2'),
  labels('a in (1, 2)', 'a notin (2,1)'),
  labels('a', '!a'),
  labels('a=', 'a!='),
  labels('a>1', 'a<2'),
])('beside %j, one with %j starts', async (first, second) => {
  expect(await startSecond(first, second)).toBe('started');
});

test("names do not tell them apart under the connection's field manager, but kinds do", async () => {
  const refusal = await startSecond({ name: 'a' }, { name: 'b' }, { fieldManager: 'shared' });
  expect([refusal, refusal]).toEqual([expect.stringMatching(REFUSAL), expect.stringContaining('`fieldManager`')]);
  expect(await startSecond({}, {}, { fieldManager: 'shared', kind: Secret })).toBe('started');
});

test('one that was stopped, or failed to start, is in the way of none', async () => {
  await expect(start(t.cluster, ConfigMap, { labelSelector: 'a=(' }).running).rejects.toThrow(/parse/);
  const first = start(t.cluster, ConfigMap);
  await Promise.race([first.started, first.running]);
  void first.stop();
  const second = start(t.cluster, ConfigMap);
  await Promise.race([second.started, second.running]);
  await first.running;
  await expect(start(t.cluster, ConfigMap).running).rejects.toThrow(/`name`/);
});
