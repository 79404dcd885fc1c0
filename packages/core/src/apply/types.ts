import type { WriteOptions } from '../api/types.ts';
import type { Wait } from '../readiness/types.ts';
import type { Stored } from '../schema/stored.ts';
import type { KubernetesObject } from '../util/object.ts';

export interface EnsureOptions<Shape = KubernetesObject> extends WriteOptions {
  /** Default: `apply`, on the server. */
  strategy?: 'apply' | 'client-apply' | 'patch' | 'replace';
  /** For a field that another manager owns: take it with a warning (the default), or refuse. */
  conflicts?: 'force' | 'fail';
  /** If an immutable field must change, delete the object and create it again. */
  recreate?: boolean;
  /** Lets `recreate` delete a Namespace, CRD, volume or claim, and the data with it. */
  allowDataLoss?: boolean;
  /** Add kubectl's hash of the content to a ConfigMap's or Secret's name. */
  appendHash?: boolean;
  /** Check the object offline first. Problems are an error unless `onProblem` is `warn`. */
  validate?: boolean | { strict?: boolean; onProblem?: 'fail' | 'warn' };
  wait?: boolean | Wait<Stored<Shape>>;
  /** Throw `ConflictError` unless the object's `uid` and `resourceVersion` are still those of the stored one. */
  ifUnchanged?: boolean;
}

export interface RemoveOptions extends WriteOptions {
  /** What happens to dependents. Default: `Background`, as with kubectl. */
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  gracePeriodSeconds?: number;
  preconditions?: { uid?: string; resourceVersion?: string };
  /** Remove the object whose name `ensure` made with this option. Takes the whole object. */
  appendHash?: boolean;
  /** Wait until the object is gone. */
  wait?: boolean | { timeout?: number };
  /** Throw `ConflictError` unless the object's `uid` and `resourceVersion` are still those of the stored one. */
  ifUnchanged?: boolean;
}
