import { checkWaitLimits } from '../util/time.ts';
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
  checkWaitLimits({ timeout, pollInterval });
  return withNewGrace({ timeout, at: Date.now() + timeout, pollInterval });
}

/** The deadline of a `wait` option. `timeout` is the option beside it. */
export const waitDeadline = (wait: boolean | WaitLimits | undefined, timeout?: number): Deadline =>
  typeof wait === 'object' ? deadlineIn(wait.timeout ?? timeout, wait.pollInterval) : deadlineIn(timeout);
