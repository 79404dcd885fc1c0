import type { Cluster, Kind, Ref } from '../../index.ts';
import type { WatchSelection } from './cache-types.ts';
import type { ControlOptions } from './control-types.ts';
import type { RbacRule, RunningOptions } from './running-types.ts';

/** Those of `control`, less what it is given when it is run. */
export interface ControllerOptions<
  Shape,
  Others extends readonly unknown[] = readonly { metadata?: { namespace?: string; labels?: Record<string, string> } }[],
> extends Omit<ControlOptions<Shape, Others>, keyof RunningOptions> {
  /**
   * The rights that its child Roles and bindings give. Kubernetes lets it give only those that it holds itself.
   * @default []
   * @example { grants: [{ apiGroups: [''], resources: ['pods'], verbs: ['list'] }] }
   */
  grants?: readonly RbacRule[];
}

/** Where a controller works, unless its own options say so. */
export type Namespaces = Pick<WatchSelection, 'namespace' | 'namespaces' | 'allNamespaces'>;

/** A rule, and the namespace in which it is needed. With none, it is needed in the whole cluster. */
export interface Right {
  namespace: string | undefined;
  rule: RbacRule;
}

export interface ControllerRunOptions extends RunningOptions {
  /** The operator that it is a part of. A failure sets Ready=False only on the operator's own kinds. */
  operator?: { kinds: readonly Kind[]; controllers: readonly Controller[] };
}

/** What one reconcile has returned, or thrown. */
export interface ReconcileEnding {
  requeueAfter: number | undefined;
  error: unknown;
}

/** What `controller` gives. */
export interface Controller<Shape = unknown> {
  readonly kind: Kind<Shape>;
  readonly name: string;
  readonly fieldManager: string;
  /** What it needs when it is run in these namespaces, on a connection whose own namespace is `home`. */
  rights(namespaces: Namespaces, home: string): Right[];
  /** As `control`, and it shows each failure on its object. */
  run(cluster: Cluster, namespaces: Namespaces, options?: ControllerRunOptions): Promise<void>;
  /** Reconciles one object once, as it would when run in all namespaces, and stops. */
  runOnce(cluster: Cluster, ref: Ref, options?: Omit<ControllerRunOptions, 'monitor'>): Promise<ReconcileEnding>;
}
