import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { WorkQueue } from './queue.ts';

let queue;
beforeEach(() => {
  vi.useFakeTimers();
  queue = new WorkQueue(() => {});
});
afterEach(() => vi.useRealTimers());

const takeAll = () => Array.from({ length: queue.depth }, () => queue.take().key);

test('a key is queued once, and one that is added while it runs runs once more', () => {
  for (const key of 'abaab') queue.add(key);
  expect(takeAll()).toEqual(['a', 'b']);
  for (const key of 'aa') queue.add(key);
  expect(queue.take()).toBeUndefined();
  for (const key of 'ab') queue.done(key);
  expect(takeAll()).toEqual(['a']);
});

test('of two times the earlier wins', () => {
  for (const delay of [500, 100, 900]) queue.addAfter('a', delay);
  queue.addAfter('b', 100);
  queue.add('b');
  queue.addAfter('b', 50);
  queue.addAfter('c', Infinity);
  expect(takeAll()).toEqual(['b']);
  queue.done('b');
  vi.advanceTimersByTime(100);
  expect(takeAll()).toEqual(['a']);
  queue.done('a');
  vi.advanceTimersByTime(10_000);
  expect(queue.depth).toBe(0);
});

test('fresh changes go before the backlog, which still gets its turns', () => {
  for (const key of '123') queue.addToBacklog(key);
  for (const key of 'ab3cdefg') queue.add(key);
  expect(takeAll().join('')).toBe('ab31cde2fg');
});
