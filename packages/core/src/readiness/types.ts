import type { CallOptions } from '../api/types.ts';

/** A condition's type, which must then be `True`, or the whole of what it must say. */
export type WantedCondition = string | { type: string; status?: 'True' | 'False' | 'Unknown'; reason?: string };

export interface Wait<Shape> {
  /** In milliseconds. Default: five minutes. */
  timeout?: number;
  /** Wait for this condition in place of readiness. */
  condition?: WantedCondition;
  /** Wait until this holds, in place of readiness. */
  predicate?: (object: Shape) => boolean | Promise<boolean>;
}

export interface WaitOptions<Shape> extends Wait<Shape>, CallOptions {
  /** Default: `ready`. An object that does not exist yet is waited for. */
  for?: 'ready' | 'exists';
}
