import type { LogEntry } from '../../controller.ts';
import type { Kind, Stored, WireObject } from '../../index.ts';

export interface ReconcileOnceOptions {
  /**
   * What else the cluster holds, as `define` gives it or as an earlier result has it.
   * @default []
   * @example { existing: [define(Secret, login), ...first.children] }
   */
  existing?: Iterable<object>;
  /**
   * The optional kinds whose CRD the cluster lacks.
   * @default []
   * @example { notServed: [Certificate] }
   */
  notServed?: readonly Kind[];
}

/** What one reconcile has left behind. */
export interface Reconciled<Shape> {
  /** The reconciled object. Undefined if it has gone with its last finalizer. */
  object: Stored<Shape> | undefined;
  status: (Shape & { status?: unknown })['status'];
  /** All that the object now controls, in wire names. */
  children: WireObject[];
  /**
   * One of them, in its kind's casing. Throws unless exactly one matches.
   * @example expect(child(Deployment).spec?.replicas).toBe(1);
   */
  child<Child>(this: void, kind: Kind<Child>, name?: string): Stored<Child>;
  /** The children that it has deleted, or deleted and created again. */
  removed: { kind: string; name: string }[];
  events: { type: 'Normal' | 'Warning'; reason: string; message: string }[];
  logs: LogEntry[];
  /** What the reconcile has returned. */
  requeueAfter: number | undefined;
  /** What it has thrown. */
  error: unknown;
}
