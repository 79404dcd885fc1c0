import { expect, onTestFinished, test, vi } from 'vitest';
import { FailureLog, REMINDER_INTERVAL } from './failure-log.ts';

test('a lasting error is logged again every five minutes, with its count', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const entries = [];
  const log = new FailureLog(({ message }) => entries.push(message), 'it');
  for (let count = 0; count < 5; count++) {
    log.failed('a', undefined, 'it failed', new Error('no disk'));
    vi.advanceTimersByTime(REMINDER_INTERVAL / 2);
  }
  log.close();
  expect(entries).toEqual(['it failed', 'it failed (3 times in a row)', 'it failed (5 times in a row)']);
});
