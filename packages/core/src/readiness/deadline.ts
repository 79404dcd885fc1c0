import { ConfigError } from '../util/errors.ts';
import type { WaitLimits } from './types.ts';

const DEFAULT_TIMEOUT = 300_000;
const POLL_INTERVAL = 1000;
const GRACE = { least: 4000, most: 10_000 };

export interface Deadline {
  timeout: number;
  at: number;
  /** When an object that may never show its readiness is taken for ready. */
  graceEnds: number;
  pollInterval: number;
}

/** Starts the grace now. It is half of the timeout, within limits, so a very short timeout ends before it does. */
export function withNewGrace(deadline: Omit<Deadline, 'graceEnds'>): Deadline {
  const { timeout, at } = deadline;
  const grace = Math.min(Math.max(timeout / 2, GRACE.least), GRACE.most);
  return { ...deadline, graceEnds: grace > timeout ? Infinity : Math.min(Date.now() + grace, at) };
}

export function deadlineIn(timeout = DEFAULT_TIMEOUT, pollInterval = POLL_INTERVAL): Deadline {
  if (typeof timeout !== 'number' || !(timeout >= 0)) throw new ConfigError('timeout must be a number of milliseconds');
  if (!(pollInterval > 0)) throw new ConfigError('pollInterval must be a positive number of milliseconds');
  return withNewGrace({ timeout, at: Date.now() + timeout, pollInterval });
}

/** The deadline of a `wait` option. */
export const waitDeadline = (wait: boolean | WaitLimits | undefined): Deadline =>
  typeof wait === 'object' ? deadlineIn(wait.timeout, wait.pollInterval) : deadlineIn();

/** The timeout that a set's caller names, checked. */
export function givenTimeout({
  wait,
  timeout,
}: {
  wait?: boolean | { timeout?: number };
  timeout?: number;
}): number | undefined {
  const given = (typeof wait === 'object' ? wait.timeout : undefined) ?? timeout;
  return given === undefined ? undefined : deadlineIn(given).timeout;
}
