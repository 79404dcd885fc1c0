import type { Action, Result, Selection } from '../api/types.ts';
import type { RemoveOptions } from '../apply/types.ts';
import type { KubernetesObject } from '../util/object.ts';

export interface RemoveMatchingOptions
  extends Selection, Omit<RemoveOptions, 'appendHash' | 'preconditions' | 'ifUnchanged'> {
  /**
   * Needed to remove with no selector.
   * @default false
   * @example { namespace: 'preview', all: true }
   */
  all?: boolean;
}

/** What happened to one object of a set. `skipped` was not tried. */
export interface SetEntry<Shape = KubernetesObject> extends Omit<Result<Shape | undefined>, 'action'> {
  apiVersion: string | undefined;
  kind: string;
  namespace: string | undefined;
  name: string | undefined;
  action: Action | 'failed';
  /** Why it failed. With another action, the write was done and the wait failed. */
  error?: Error;
}

export interface SetResult<Shape = KubernetesObject> {
  changed: boolean;
  /** Whether any entry has an error. Only with `continueOnError`: otherwise a `SetError` is thrown. */
  failed: boolean;
  /** One per object, in input order. */
  results: SetEntry<Shape>[];
}
