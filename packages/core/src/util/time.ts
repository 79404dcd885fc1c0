import { addAbortListener } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { ConfigError } from './errors.ts';
import { inheritFences } from './fence.ts';

/** Timers overflow past this, and would fire at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** The present time to the second, as the API server stores it. */
export const timestamp = (): string => new Date().toISOString().replace(/\.\d+/, '');

/** 0.1 s, doubling up to 5 s, spread so that many clients do not return together. */
export const backoff = (attempt: number): number => Math.min(100 * 2 ** attempt, 5000) * (0.75 + Math.random() / 2);

/** Rejects with the signal's own reason. */
export const sleep = (milliseconds: number, signal?: AbortSignal): Promise<void> =>
  delay(milliseconds, undefined, { signal }).catch(() => signal?.throwIfAborted());

/** Use this, and never `AbortSignal.any`, which would lose the fences. */
export function anySignal(...signals: (AbortSignal | undefined)[]): AbortSignal {
  const given = signals.filter((signal) => signal !== undefined);
  return inheritFences(AbortSignal.any(given), given);
}

/** Stops waiting for work that others may share, and rejects with the signal's reason. The work itself goes on. */
export function abortable<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  const { promise, resolve, reject } = Promise.withResolvers<Value>();
  // A signal of its own, as Node warns of more than ten listeners on one.
  const listener = addAbortListener(anySignal(signal), () => reject(signal.reason));
  work.then(resolve, reject);
  return promise.finally(() => listener[Symbol.dispose]());
}

export interface TimeLimits {
  timeout?: number;
  pollInterval?: number;
}

export function checkWaitLimits({ timeout = 0, pollInterval = 1 }: TimeLimits): void {
  if (typeof timeout !== 'number' || !(timeout >= 0))
    throw new ConfigError('timeout must be a number of milliseconds', { id: 'invalid-option' });
  if (!(pollInterval > 0))
    throw new ConfigError('pollInterval must be a positive number of milliseconds', { id: 'invalid-option' });
}

/** The timeout that a caller names, in `wait` or beside it, checked. */
export function givenTimeout({ wait, timeout }: { wait?: boolean | TimeLimits; timeout?: number }): number | undefined {
  const given = (typeof wait === 'object' ? wait.timeout : undefined) ?? timeout;
  checkWaitLimits({ ...(typeof wait === 'object' && wait), timeout: given });
  return given;
}
