import type { EnsureObjectOptions, Kind, Ref, Result, Selection, StatusFields, Stored } from '../../index.ts';
import type { OfKind } from '../../util/of-kind.ts';
import type { Cache, Indexes, WatchSelection } from './cache-types.ts';
import type { LogEntry, RunningOptions } from './running-types.ts';

/** The fields of a condition that `setStatus` fills in. */
export type FilledConditionField =
  'lastTransitionTime' | 'last_transition_time' | 'observedGeneration' | 'observed_generation' | 'message';

/** Conditions, less what `setStatus` fills in. */
export type GivenConditions<Conditions> = Conditions extends readonly (infer Condition)[]
  ? (Omit<Condition, FilledConditionField> & Partial<Pick<Condition, FilledConditionField & keyof Condition>>)[]
  : Conditions;

export type GivenStatus<Status> = {
  [Field in keyof Status]: Field extends 'conditions' ? GivenConditions<Status[Field]> : Status[Field];
};

export type ChildOptions<Shape> = Pick<
  EnsureObjectOptions<Shape>,
  'adopt' | 'allowDataLoss' | 'appendHash' | 'conflicts' | 'keepPods' | 'recreate' | 'validate' | 'wait'
>;

/** What `context.childrenReady` gives. It is the same in either casing. */
export interface ReadyCondition {
  type: 'Ready';
  status: 'True' | 'False';
  reason: 'ChildrenReady' | 'ChildNotReady' | 'ChildFailed';
  /** Which children are not ready, and why. */
  message: string;
}

/** One reconcile of one object. Its reads see every write that was made through the same connection. */
export interface Context<Shape> {
  /** Aborts at the deadline, when the leadership is lost, and when a drain takes too long. */
  readonly signal: AbortSignal;
  /**
   * From a cache where one can tell, and else from the server. The namespace defaults to the object's.
   * @example const login = await context.get(Secret, { name: 'login' });
   */
  get<Other>(kind: Kind<Other>, ref: Ref): Promise<Stored<Other> | undefined>;
  /**
   * As `get`, and the object is reconciled again when this one appears, changes or goes. Its kind must be in `reads`.
   * @example const login = await context.track(Secret, { name: webApp.spec.login });
   */
  track<Other>(kind: Kind<Other>, ref: Ref): Promise<Stored<Other> | undefined>;
  /**
   * Whether the cluster serves a kind that is `optional`. When that changes, every object is reconciled again.
   * @example if (context.isServed(Certificate)) await context.ensure(Certificate, certificate);
   */
  isServed(kind: Kind): boolean;
  /** As `get`, for many. */
  list<Other>(kind: Kind<Other>, selection?: Omit<Selection, 'signal'>): Promise<Stored<Other>[]>;
  /**
   * Creates or updates a child, which the object then owns. If the cache shows it to match, no request is made.
   * @example await context.ensure(ConfigMap, { metadata: { name: webApp.metadata.name }, data });
   */
  ensure<Child>(kind: Kind<Child>, child: OfKind<Child>, options?: ChildOptions<Child>): Promise<Result<Stored<Child>>>;
  /**
   * Whether the children that this reconcile has ensured so far are ready. It makes no request.
   * @example await context.setStatus({ conditions: [context.childrenReady()] });
   */
  childrenReady(): ReadyCondition;
  /**
   * Deletes one child, and refuses anything that is not this object's child. If the cache shows none, no request is made.
   * @example if (!webApp.spec.host) await context.remove(Ingress, { name: webApp.metadata.name });
   */
  remove<Child>(kind: Kind<Child>, ref: Ref): Promise<Result<Stored<Child> | undefined>>;
  /** Deletes the children in `owns` that this reconcile has neither ensured nor read with `get` or `track`. Call it last. */
  prune(): Promise<Result<unknown>[]>;
  /**
   * Applies all of the status that this controller sets, with `observedGeneration` and the times of transitions.
   * @example await context.setStatus({ conditions: [{ type: 'Ready', status: 'True', reason: 'Done' }] });
   */
  setStatus(status: GivenStatus<StatusFields<Shape>>): Promise<Result<Stored<Shape>>>;
  /** Records an Event about the object, in the background. */
  event(type: 'Normal' | 'Warning', reason: string, message: string): void;
  /**
   * Writes to the controller's `log`, with its name and the object.
   * @example context.log.info('Registered', { address });
   */
  readonly log: ContextLog;
}

/** The field `error` becomes the entry's `error`, and the others its `fields`. */
export type ContextLog = Record<LogEntry['level'], (message: string, fields?: Record<string, unknown>) => void>;

export interface ReconcileResult {
  /** Milliseconds until the next reconcile, unless something changes sooner. */
  requeueAfter?: number | undefined;
}

/** A kind that a controller uses beside its own. */
export interface KindEntry {
  kind: Kind;
  /**
   * The controller works without its CRD, and picks it up when it comes.
   * @default false
   */
  optional?: boolean;
}

/** A kind of children. With a selector, only some are cached. */
export interface Owned extends KindEntry, Pick<Selection, 'labelSelector' | 'fieldSelector'> {}

/**
 * Calls `enqueue` for each object that needs a reconcile, until the signal. If it throws, it is started again.
 * @example async (enqueue, { signal }) => { for await (const [name] of on(bus, 'changed', { signal })) enqueue({ name }); }
 */
export type Source<Shape> = (
  enqueue: (ref: Ref) => void,
  given: { signal: AbortSignal; objects: Omit<Cache<Stored<Shape>>, 'close' | typeof Symbol.asyncDispose> },
) => unknown;

/** A kind whose changes concern objects that do not own it. By default it is watched in their namespaces. */
export interface Watched<Other, Shape> extends KindEntry, WatchSelection {
  kind: Kind<Other>;
  /**
   * The objects to reconcile. It is asked of the old state and of the new. A namespace defaults to that of `other`.
   * @example (secret, webApps) => webApps.byIndex('login', secret.metadata.name).map(({ metadata }) => metadata)
   */
  map(
    this: void,
    other: Stored<Other>,
    objects: Omit<Cache<Stored<Shape>>, 'close' | typeof Symbol.asyncDispose>,
  ): readonly Ref[];
}

export interface Finalizer<Shape> {
  /** @example 'example.com/dns' */
  name: string;
  /**
   * Undoes what is outside the cluster. It is tried until it succeeds, and may run again after that. If it returns
   * `{ requeueAfter }`, it has not finished: the finalizer stays, and it is called again.
   */
  cleanUp: (
    object: Stored<Shape>,
    context: Context<Shape>,
  ) => Promise<ReconcileResult | undefined | void> | ReconcileResult | undefined | void;
}

/**
 * `Others` are the types of the objects in `watches`. Without them any kind may be watched, and each `map` sees only the
 * metadata unless it names its parameter's type.
 * @example const options: ControlOptions<WebApp, [Secret]> = { watches: [{ kind: Secret, map }], reconcile };
 */
export interface ControlOptions<
  Shape,
  Others extends readonly unknown[] = readonly { metadata?: { namespace?: string; labels?: Record<string, string> } }[],
>
  extends WatchSelection, RunningOptions {
  /** Is never run twice at once for one object, nor for one that is gone or being deleted. */
  reconcile: (
    object: Stored<Shape>,
    context: Context<Shape>,
  ) => Promise<ReconcileResult | undefined | void> | ReconcileResult | undefined | void;
  /**
   * The kinds of its children. A change of a child reconciles its owner.
   * @default []
   * @example { owns: [Deployment, { kind: Secret, labelSelector: 'example.com/web-app' }] }
   */
  owns?: readonly (Kind | Owned)[];
  /** @default [] */
  watches?: { readonly [Index in keyof Others]: Watched<Others[Index], OfKind<Shape>> };
  /**
   * Other kinds that `context.track`, `context.get` and `context.list` read.
   * @default []
   * @example { reads: [Secret, { kind: Issuer, optional: true }] }
   */
  reads?: readonly (Kind | KindEntry)[];
  /**
   * They queue work from outside the cluster, and run only while the controller does.
   * @default []
   */
  sources?: readonly Source<Shape>[];
  /** Of the controlled objects, for `sources` and the `map` of `watches`. */
  indexes?: Indexes<Stored<Shape>>;
  /** Is stored on an object before its first reconcile. */
  finalizer?: Finalizer<Shape>;
  /**
   * In logs, Events and metrics, and in the default field manager. Two controllers of the same objects each need their own.
   * @default the kind, in lower case
   */
  name?: string;
  /** @default the connection's if that was given one, and else NAME-controller */
  fieldManager?: string;
  /**
   * How many objects at once.
   * @default 1
   */
  concurrency?: number;
  /**
   * Milliseconds for one reconcile.
   * @default 120_000
   */
  timeout?: number;
  /**
   * Milliseconds after a failed reconcile. They double with each further failure.
   * @default { initial: 5, max: 1_000_000 }
   */
  backoff?: { initial?: number; max?: number };
  /**
   * Milliseconds between two reconciles of every object.
   * @default 36_000_000
   */
  resync?: number;
  /**
   * Milliseconds for the reconciles under way to finish, once the signal has aborted.
   * @default 30_000
   */
  drainTimeout?: number;
}

/** What `rbacRules` reads of a controller's options. */
export interface RbacOptions {
  owns?: readonly (Kind | Owned)[];
  watches?: readonly { kind: Kind }[];
  finalizer?: { name: string };
  reads?: readonly (Kind | KindEntry)[];
  /** The name that `lead` is given. */
  lease?: string;
}
