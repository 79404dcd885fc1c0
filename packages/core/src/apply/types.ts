import type { FieldManagerOptions, WriteOptions } from '../api/types.ts';
import type { Protection } from '../gate/types.ts';
import type { Wait, WaitLimits } from '../readiness/types.ts';
import type { Stored } from '../schema/stored.ts';
import type { KubernetesObject, WireObject } from '../util/object.ts';

export interface EnsureOptions<Shape = KubernetesObject> extends FieldManagerOptions {
  /**
   * How to write. Both applies remove what you no longer declare, `patch` leaves it, and `replace` also removes what
   * others have set.
   * @default 'apply'
   * @example { strategy: 'patch' }
   */
  strategy?: 'apply' | 'client-apply' | 'patch' | 'replace';
  /**
   * The type of patch under the strategy `patch`. A merge patch replaces lists whole.
   * @default 'strategic', or 'merge' for a kind that has no strategic merge
   */
  patchType?: 'strategic' | 'merge';
  /**
   * For a field that another manager owns: take it with a warning, or refuse.
   * @default 'force'
   * @example { conflicts: 'fail' }
   */
  conflicts?: 'force' | 'fail';
  /**
   * Managers whose fields become ours: those that we do not declare go now, and the rest once we stop declaring them.
   * `helm` also stands for the program that wrote a Helm release, such as `helm-controller`.
   * @default []
   * @example { adopt: ['helm'] }
   */
  adopt?: readonly string[];
  /**
   * If an immutable field must change, delete the object and create it again.
   * @default false
   * @example { recreate: true }
   */
  recreate?: boolean;
  /**
   * Lets `recreate` delete a Namespace, CRD, volume or claim, and the data with it.
   * @default false
   */
  allowDataLoss?: boolean;
  /**
   * Add kubectl's hash of the content to a ConfigMap's or Secret's name.
   * @default false
   */
  appendHash?: boolean;
  /**
   * Check the object offline first. Problems are an error unless `onProblem` is `warn`.
   * @default false
   * @example { validate: { onProblem: 'warn' } }
   */
  validate?: boolean | { strict?: boolean; onProblem?: 'fail' | 'warn' };
  /**
   * Wait until the object is ready.
   * @default false
   * @example { wait: { timeout: 60_000 } }
   */
  wait?: boolean | Wait<Stored<Shape>>;
  /**
   * Milliseconds for the wait, and for the old object of a `recreate` to go, where `wait` names none. It starts no wait.
   * @default 300_000
   * @example { wait: true, timeout: 60_000 }
   */
  timeout?: number;
  /**
   * Throw `ConflictError` unless the object's `uid` and `resourceVersion` are still those of the stored one.
   * @default false
   * @example await api.ensure({ ...(await api.get(ref)), data }, { ifUnchanged: true });
   */
  ifUnchanged?: boolean;
}

export interface PredictOptions {
  /**
   * With `check`, who works out what a write would do. `local` only reads, and knows nothing of admission. `auto` asks the
   * server, and predicts locally what you have no right to write.
   * @default 'server'
   * @example { check: true, predict: 'auto' }
   */
  predict?: 'server' | 'local' | 'auto';
}

/** For a program that writes on somebody else's behalf, as an application or a controller does. */
export interface WriteGuards {
  /** Sees each stored state, in wire names, before it is written over. It throws to leave the object alone. */
  beforeWrite?: (live: WireObject) => Promise<void> | void;
  /** With this, marks and dependents bind `recreate`, and a scale-down spares claims. */
  protect?: Protection | undefined;
}

/** For a program that keeps objects, as a controller does. */
export interface LiveOptions<Shape = KubernetesObject> {
  /**
   * The stored object as you last saw it, unedited. It saves the first read. If it is out of date, the write is refused
   * and the call reads after all. If it shows that nothing needs writing, no request is made at all.
   * @example await api.update(ref, change, { live: cached });
   */
  live?: Stored<Shape> | WireObject | undefined;
}

/** The options of `api.ensure`. */
export interface EnsureObjectOptions<Shape = KubernetesObject>
  extends EnsureOptions<Shape>, WriteGuards, PredictOptions {
  /**
   * The stored object as you last saw it, unedited, or `null` if there was none. It saves the first read. If it is out
   * of date, the write is refused and the call reads after all. If it matches already, no request is made at all.
   * @example await api.ensure(object, { live: cached ?? null });
   */
  live?: LiveOptions<Shape>['live'] | null;
  /**
   * You know, as from a digest in an annotation, that this very object is what your field manager last applied to `live`.
   * A value that is still yours then counts as matching, even if an admission webhook has rewritten it.
   * @default false
   * @example await api.ensure(object, { live, wasApplied: digestIn(live) === digestIn(object) });
   */
  wasApplied?: boolean;
  /**
   * Throw `NotFoundError` where the object would be created.
   * @default false
   * @example await nodes.ensure({ metadata: { name }, spec: { unschedulable: true } }, { mustExist: true });
   */
  mustExist?: boolean;
  /**
   * If `recreate` deletes a StatefulSet, its pods and claims stay, and the new one adopts them.
   * @default false
   * @example await statefulSets.ensure(withLargerClaimTemplate, { recreate: true, keepPods: true });
   */
  keepPods?: boolean;
}

export interface UpdateOptions<Shape = KubernetesObject> extends FieldManagerOptions, LiveOptions<Shape> {
  /**
   * Whether to send the whole object, which takes the right to update, or what has changed, which takes the right to patch.
   * @default 'replace'
   * @example { strategy: 'patch' }
   */
  strategy?: 'replace' | 'patch';
}

export interface RemoveOptions extends WriteOptions {
  /**
   * What happens to dependents.
   * @default 'Background', as with kubectl
   * @example { propagationPolicy: 'Foreground', wait: true }
   */
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  /**
   * How long a pod may take to stop.
   * @default the pod's own
   * @example { gracePeriodSeconds: 10 }
   */
  gracePeriodSeconds?: number;
  /**
   * Throw `ConflictError` unless the stored object has these.
   * @example { preconditions: { uid } }
   */
  preconditions?: { uid?: string; resourceVersion?: string };
  /**
   * Remove the object whose name `ensure` made with this option. Takes the whole object.
   * @default false
   */
  appendHash?: boolean;
  /**
   * Wait until the object is gone.
   * @default false
   * @example { wait: { timeout: 60_000 } }
   */
  wait?: boolean | WaitLimits;
  /**
   * Milliseconds for the wait, where `wait` names none. It starts no wait.
   * @default 300_000
   * @example { wait: true, timeout: 60_000 }
   */
  timeout?: number;
  /**
   * Throw `ConflictError` unless the object's `uid` and `resourceVersion` are still those of the stored one.
   * @default false
   * @example await api.remove(await api.get(ref), { ifUnchanged: true });
   */
  ifUnchanged?: boolean;
}

export type StatusEnsureOptions = FieldManagerOptions & Pick<EnsureOptions, 'conflicts'>;

/** A field or an item of a list that another manager has set, and that is not declared. */
export interface AddedField {
  /** @example 'spec.template.spec.containers[name="debug"]' */
  path: string;
  /** @example 'kubectl-edit' */
  manager: string;
}
