import { expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { configMap } from '../support/objects.ts';

const t = useOwnCluster({ controllers: false });

test('a set of 1,000 outlives a restart of the server, and reports each object as created', async () => {
  const objects = Array.from({ length: 1000 }, (_, index) => configMap(`item-${index}`, { index: `${index}` }));
  let done = 0;
  let restart;
  const onProgress = () => void (++done === 300 && (restart = t.access.restartApiServer()));
  const { results } = await t.cluster.ensureAll(objects, { onProgress });
  await restart;
  expect(results.filter(({ action }) => action !== 'created')).toEqual([]);
  const stored = new Map(t.stored('configmaps').items.map(({ metadata, data }) => [metadata.name, data]));
  expect(stored).toEqual(new Map(objects.map(({ metadata, data }) => [metadata.name, data])));
});
