import { Secret } from '@perkind/secret';
import { beforeAll, expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useOwnCluster({ controllers: false });
const proxy = useProxy(t);
const secret = (name, value = 'small') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, labels: { size: 'any' } },
  stringData: { value },
});
const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}-${100 + index}`);
const [LARGE, SMALL] = [numbered('large', 16), numbered('small', 40)];
const limits = () => proxy.requests.flatMap((line) => /limit=(\d+)/.exec(line)?.[1] ?? []).map(Number);

beforeAll(() =>
  t.cluster.ensureAll([...LARGE.map((name) => secret(name, 'x'.repeat(1e6))), ...SMALL.map((name) => secret(name))]),
);

test('pages shrink for large objects and grow again, and every object comes once', async () => {
  const names = await Array.fromAsync((await proxy.connect()).api(Secret).list(), ({ metadata }) => metadata.name);
  expect(names).toEqual([...LARGE, ...SMALL]);
  expect(limits()).toEqual([500, 63, 8, 8, 8, 16, 32]);
});

test("a set does not read others' large objects to learn of its own small ones", async () => {
  const { changed } = await (await proxy.connect()).ensureAll(SMALL.map((name) => secret(name)));
  expect(changed).toBe(false);
  expect(proxy.requests.filter((line) => line.includes('/small-'))).toHaveLength(SMALL.length);
});

test('removeMatching removes them all, and holds only so many whole', async () => {
  const { results } = await t.api(Secret).removeMatching({ labelSelector: 'size' });
  expect(t.stored('secrets')).toBeUndefined();
  expect(results.map(({ object }) => object.metadata.name)).toEqual([...LARGE, ...SMALL]);
  const partial = results.filter(({ object }) => !object.data);
  expect(partial).toMatchObject(
    LARGE.slice(12).map((name) => ({ name, warnings: [expect.stringContaining('only their metadata')] })),
  );
});
