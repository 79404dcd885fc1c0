import { expect, test } from 'vitest';
import { cacheKey, WatchCache } from './watch-cache.ts';

const sized = (name, bytes) => ({ kind: 'Secret', metadata: { name, uid: name }, data: { value: 'x'.repeat(bytes) } });

test('past its budget it keeps the metadata of large objects, and all of ordinary ones', () => {
  const cache = new WatchCache();
  const objects = [...Array.from({ length: 20 }, (_, index) => sized(`large-${index}`, 1e6)), sized('small', 10)];
  for (const object of [...objects, ...objects]) cache.set(object);
  const kept = objects.map((object) => cache.take(cacheKey(object)));
  expect(kept.map(({ metadata }) => metadata)).toEqual(objects.map(({ metadata }) => metadata));
  expect(kept.filter(({ data }) => !data).map(({ metadata }) => metadata.name)).toEqual(
    [16, 17, 18, 19].map((index) => `large-${index}`),
  );
});
