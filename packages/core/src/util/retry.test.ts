import { expect, test, vi } from 'vitest';
import { ApiError, ConflictError, ConnectionError } from './errors.ts';
import { isTransient, poll, retryOnConflict } from './retry.ts';

const target = { kind: 'ConfigMap', name: 'a' };
const conflict = new ConflictError(target, { code: 409 });

test('only an outage or an overload is transient', () => {
  const transient = [400, 403, 409, 429, 500, 503].filter((code) => isTransient(new ApiError(target, { code })));
  expect(transient).toEqual([429, 500, 503]);
  expect(isTransient(new ConnectionError('reset', { mayHaveWritten: false }))).toBe(true);
  expect(isTransient(new Error('a bug'))).toBe(false);
});

test('a conflict is tried again up to the limit, and nothing else is', async () => {
  const [write, beforeRetry] = [vi.fn().mockRejectedValue(conflict), vi.fn()];
  await expect(retryOnConflict(write, { tries: 3, beforeRetry })).rejects.toBe(conflict);
  expect([write.mock.calls.length, beforeRetry.mock.calls.length]).toEqual([3, 2]);

  const refused = vi.fn().mockRejectedValueOnce(new Error('refused'));
  await expect(retryOnConflict(refused, { tries: 3 })).rejects.toThrow('refused');
  expect(await retryOnConflict(vi.fn().mockRejectedValueOnce(conflict).mockResolvedValue(1), { tries: 2 })).toBe(1);
});

test('polling ends with a find, the tries, the time or the signal', async () => {
  expect(await poll(vi.fn().mockResolvedValueOnce(false).mockResolvedValue('found'), { interval: 0 })).toBe('found');
  const look = vi.fn().mockResolvedValue(undefined);
  expect(await poll(look, { interval: 0, tries: 3 })).toBeUndefined();
  expect(await poll(look, { interval: 60_000, timeout: 0 })).toBeUndefined();
  expect(look).toHaveBeenCalledTimes(4);
  await expect(poll(look, { interval: 60_000, signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
});
