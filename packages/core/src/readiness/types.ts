import type { CallOptions } from '../api/types.ts';
import type { WireObject } from '../util/object.ts';

/** A condition's type, which must then be `True`, or the whole of what it must say. */
export type WantedCondition = string | { type: string; status?: 'True' | 'False' | 'Unknown'; reason?: string };

export interface WaitLimits {
  /**
   * How long to wait, in milliseconds.
   * @default 300_000
   * @example { timeout: 60_000 }
   */
  timeout?: number;
  /**
   * Milliseconds between looks, for a user who may not watch.
   * @default 1000
   * @example { pollInterval: 5000 }
   */
  pollInterval?: number;
}

export interface Wait<Shape> extends WaitLimits {
  /**
   * Wait for this condition in place of readiness.
   * @example { condition: 'Available' }
   */
  condition?: WantedCondition;
  /**
   * Wait until this holds, in place of readiness.
   * @example { predicate: ({ status }) => status?.readyReplicas === 3 }
   */
  predicate?: (object: Shape) => boolean | Promise<boolean>;
  /**
   * Whether the error may quote the last lines of a container's log. The values of Secrets are hidden there.
   * @default true
   */
  logs?: boolean;
}

/** One thing that keeps an object from being ready. */
export interface Cause {
  /** In Kubernetes' words, such as `CrashLoopBackOff`, `Unschedulable` or `FailedCreate`. */
  reason: string;
  message: string;
  /** The pods of the current revision that have it. None, if it is the object's own. */
  pods: string[];
  container?: string;
  exitCode?: number;
  /** The last lines of that container's log, in the first of the pods. */
  log: string[];
}

export interface WaitOptions<Shape> extends Wait<Shape>, CallOptions {
  /**
   * What to wait for. An object that does not exist yet is waited for.
   * @default 'ready'
   */
  for?: 'ready' | 'exists';
  /**
   * The limits, spelt as for `ensure`. They count before those beside it.
   * @example { wait: { timeout: 60_000 } }
   */
  wait?: WaitLimits;
  /**
   * The stored object as you last saw it. The wait is then for that very object, and fails if it is deleted. A Job that its
   * TTL has removed since is judged by how it ended.
   * @example await api.waitFor(ref, { live: await api.create(job) });
   */
  live?: Shape | WireObject | undefined;
}

export interface ReadinessOptions extends CallOptions, Pick<Wait<never>, 'logs'> {
  /**
   * Also look for `causes`, in its pods and their Events.
   * @default false
   */
  causes?: boolean;
}

export interface Readiness {
  ready: boolean;
  /** Why it is not ready, or why it is only taken to be. */
  reason: string | undefined;
  causes: Cause[];
}

/** What `readinessOf` gives. */
export interface ObjectReadiness {
  /** A wait ends with an error at `failed`, and goes on at `pending`. */
  state: 'ready' | 'pending' | 'failed';
  /** Why it is not ready. */
  reason: string | undefined;
}
