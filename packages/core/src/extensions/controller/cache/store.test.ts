import { expect, test } from 'vitest';
import { Store } from './store.ts';

const KEY = '/a';
const at = (version: bigint, uid = 'first') => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: 'a', uid, resourceVersion: String(version) },
});

function watched(first: ReturnType<typeof at>) {
  const store = new Store(() => ({ text: '{}' }));
  function report(object: ReturnType<typeof at>): void {
    store.set(KEY, object);
    store.advance(object.metadata.resourceVersion);
  }
  report(first);
  return { store, report };
}

test.each([2n ** 53n, 2n ** 63n, 10n ** 30n])('resourceVersions from %s are told apart', (base) => {
  const { store, report } = watched(at(base));
  store.learn(KEY, String(base + 1n), at(base + 1n));
  expect(store.read(KEY)?.resourceVersion).toBe(String(base + 1n));
  store.learn(KEY, String(base + 5n), at(base + 5n));
  report(at(base + 4n));
  expect(store.read(KEY)?.resourceVersion).toBe(String(base + 5n));
  report(at(base + 6n));
  expect(store.read(KEY)?.resourceVersion).toBe(String(base + 6n));
});

test('the late answer to a delete does not hide a successor', () => {
  const { store } = watched(at(9n, 'successor'));
  store.learnDeleted(KEY, 'first', '5');
  expect(store.read(KEY)?.uid).toBe('successor');
});
