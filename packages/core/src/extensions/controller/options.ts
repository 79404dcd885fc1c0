import type { CallOptions } from '../../index.ts';
import type { OptionTable } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import { SELECTION_OPTIONS } from '../../util/option-tables.ts';
import { LONGEST_TIMER } from '../../util/time.ts';
import type { WatchSelection } from './cache-types.ts';

export const WATCH_SELECTION: OptionTable<WatchSelection & CallOptions> = { ...SELECTION_OPTIONS, namespaces: true };
export const RUNNING_OPTIONS = { signal: true, log: true, monitor: true } as const;

/** Gives the duration, cut to what a timer can take. */
export function readDuration(option: string, value: number, least = 1): number {
  if (typeof value !== 'number' || !(value >= least))
    throw new ConfigError(`${option} must be a number of milliseconds, ${least} or more`);
  return Math.min(value, LONGEST_TIMER);
}

export function checkFunction(option: string, value: unknown): void {
  if (typeof value !== 'function') throw new ConfigError(`${option} must be a function`);
}
