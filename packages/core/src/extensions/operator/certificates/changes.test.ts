import { EventEmitter, on } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Changes } from './changes.ts';
import { SECRET } from './source.ts';

test('changes end a wait at once, until they come so often that somebody must be undoing our writes', async () => {
  const [events, stopping] = [new EventEmitter(), new AbortController()];
  const cluster = { api: () => ({ watch: ({ signal }) => on(events, 'change', { signal }) }) };
  const changes = new Changes(cluster, stopping.signal);
  const watching = changes.watch({ kind: SECRET, name: 'a' }, expect.unreachable, expect.unreachable);

  const wereAtOnce = [];
  for (let count = 0; count < 31; count++) {
    changes.forget();
    events.emit('change');
    wereAtOnce.push(await Promise.race([changes.waitUntil(Infinity).then(() => true), setImmediate(false)]));
  }
  expect(wereAtOnce).toEqual([...Array(30).fill(true), false]);
  stopping.abort();
  await watching;
});
