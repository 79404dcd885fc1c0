import type {
  CallOptions,
  EvictOptions,
  JsonPatchOperation,
  ListOptions,
  MetadataOnly,
  LogOptions,
  PatchOptions,
  Result,
  Scale,
  Token,
  TokenOptions,
  WatchEvent,
  WatchOptions,
  FieldManagerOptions,
} from '../api/types.ts';
import type {
  EnsureObjectOptions,
  EnsureOptions,
  LiveOptions,
  RemoveOptions,
  StatusEnsureOptions,
  UpdateOptions,
} from '../apply/types.ts';
import type { Readiness, ReadinessOptions, WaitLimits, WaitOptions } from '../readiness/types.ts';
import type { Feature } from '../schema/kind.ts';
import type { Stored } from '../schema/stored.ts';
import type { RemoveMatchingOptions, SetResult } from '../sets/types.ts';
import type { WireObject } from '../util/object.ts';

/** Which object. The namespace defaults to the connection's. */
export interface Ref {
  name: string;
  namespace?: string;
}

/** Which object, of a cluster-scoped kind. */
export interface ClusterRef {
  name: string;
}

/** An object that leaves out a field named `constructor` still has the function that all objects inherit. */
type Inherited<Field> = Field extends keyof typeof Object.prototype ? (typeof Object.prototype)[Field] : never;

/** Any part of an object. `null` removes a field. */
export type Patch<Shape> = Shape extends object
  ? { [Field in keyof Shape]?: Patch<Shape[Field]> | null | Inherited<Field> }
  : Shape;

/** An object's metadata alone. It can be removed, but not written. */
export interface PartialObjectMetadata<Shape> {
  metadata: Stored<Shape>['metadata'];
}

/** Some of the fields of a kind's status. */
export type StatusFields<Shape> = Partial<NonNullable<(Shape & { status?: unknown })['status']>>;

/** The server refuses a verb that the subresource lacks. */
export interface Subresource<Body, Place = Ref> {
  get(ref: Place, options?: CallOptions): Promise<Body>;
  create(ref: Place, body: Body, options?: FieldManagerOptions): Promise<Body>;
  /** The body's metadata names the object. A resourceVersion in it is a precondition. */
  replace(body: Body, options?: FieldManagerOptions): Promise<Body>;
  patch(ref: Place, patch: Patch<Body> | JsonPatchOperation[], options?: PatchOptions): Promise<Body>;
}

/** Every method that a kind may have. `Place` is how its objects are addressed, and `Hidden` the options it lacks. */
export interface Methods<Shape, Place = Ref, Hidden extends string = never> {
  /** Creates or updates the object to match, and says whether that changed anything. */
  ensure(object: Shape, options?: EnsureObjectOptions<Shape>): Promise<Result<Stored<Shape>>>;
  /**
   * The object as `ensure` would send it: checked, in wire names, and with its namespace and its final name.
   * @example const { metadata } = await api.prepare(settings, { appendHash: true });
   */
  prepare(object: Shape, options?: Pick<EnsureOptions, 'appendHash' | 'validate' | 'signal'>): Promise<WireObject>;
  /** Reads the object, and writes what `change` makes of it. If another writer came in between, it starts again. */
  update(
    ref: Place,
    change: (object: Stored<Shape>) => Shape | Promise<Shape>,
    options?: UpdateOptions<Shape>,
  ): Promise<Result<Stored<Shape>>>;
  /** Deletes the object. One that is absent already is no change. */
  remove(
    ref: Place | Shape | PartialObjectMetadata<Shape>,
    options?: RemoveOptions,
  ): Promise<Result<Stored<Shape> | undefined>>;
  /** Removes each object that the selectors match. */
  removeMatching(options: Omit<RemoveMatchingOptions, Hidden>): Promise<SetResult<Stored<Shape>>>;
  /** Only the metadata. */
  get(ref: Place, options: CallOptions & MetadataOnly): Promise<PartialObjectMetadata<Shape>>;
  /** Throws `NotFoundError` if there is no such object. */
  get(ref: Place, options?: CallOptions): Promise<Stored<Shape>>;
  /** Only the metadata. */
  find(ref: Place, options: CallOptions & MetadataOnly): Promise<PartialObjectMetadata<Shape> | undefined>;
  /** Gives `undefined` if there is no such object. */
  find(ref: Place, options?: CallOptions): Promise<Stored<Shape> | undefined>;
  /** Only the metadata. */
  list(options: Omit<ListOptions, Hidden> & MetadataOnly): AsyncIterable<PartialObjectMetadata<Shape>>;
  /** Reads page by page. */
  list(options?: Omit<ListOptions, Hidden>): AsyncIterable<Stored<Shape>>;
  /** Only the metadata. */
  watch(options: Omit<WatchOptions, Hidden> & MetadataOnly): AsyncIterable<WatchEvent<PartialObjectMetadata<Shape>>>;
  /** Reports what exists as `ADDED`, then every change, across lost connections. */
  watch(options?: Omit<WatchOptions, Hidden>): AsyncIterable<WatchEvent<Stored<Shape>>>;
  /** Waits until the object is gone. */
  waitFor(ref: Place, options: { for: 'deleted'; wait?: WaitLimits } & WaitLimits & CallOptions): Promise<undefined>;
  /** Waits for readiness, a condition or a predicate. Throws `WaitError` on a timeout or a failure. */
  waitFor(ref: Place, options?: WaitOptions<Stored<Shape>>): Promise<Stored<Shape>>;
  /**
   * What a wait would make of this state of an object, without waiting.
   * @example const { ready, reason } = await api.readiness(await api.get(ref));
   */
  readiness(object: Shape | Stored<Shape>, options?: ReadinessOptions): Promise<Readiness>;
  create(object: Shape, options?: FieldManagerOptions): Promise<Stored<Shape>>;
  /** A resourceVersion in the object is a precondition. */
  replace(object: Shape, options?: FieldManagerOptions): Promise<Stored<Shape>>;
  patch(ref: Place, patch: Patch<Shape> | JsonPatchOperation[], options?: PatchOptions): Promise<Stored<Shape>>;
  status: {
    get(ref: Place, options?: CallOptions): Promise<Stored<Shape>>;
    /**
     * Applies these fields of the status, and says whether that changed it. Other managers' fields and conditions stay.
     * @example await api.status.ensure(ref, { conditions: [{ type: 'Ready', status: 'True' }] });
     */
    ensure(
      ref: Place,
      status: StatusFields<Shape>,
      options?: StatusEnsureOptions & LiveOptions<Shape>,
    ): Promise<Result<Stored<Shape>>>;
  } & Pick<Methods<Shape, Place>, 'replace' | 'patch'>;
  /**
   * The verbs of any subresource that the kind has. One that holds another kind of object takes that as `Body`.
   * @example await pods.subresource('resize').patch(ref, { spec: { containers } });
   */
  subresource<Body = Shape>(name: string): Subresource<Body, Place>;
  scale: {
    get(ref: Place, options?: CallOptions): Promise<Scale>;
    set(ref: Place, replicas: number, options?: FieldManagerOptions): Promise<Scale>;
  };
  /** The log's lines, as they arrive. */
  log(ref: Place, options?: LogOptions): AsyncIterable<string>;
  /** Throws an `ApiError` with code 429 if a disruption budget forbids it. */
  evict(ref: Place, options?: EvictOptions): Promise<void>;
  createToken(ref: Place, options?: TokenOptions): Promise<Token>;
}

/** What each method needs of a kind. */
export interface Needs {
  ensure: 'get' | 'create' | 'patch';
  prepare: never;
  update: 'get' | 'update';
  remove: 'delete';
  removeMatching: 'list' | 'delete';
  get: 'get';
  find: 'get';
  list: 'list';
  watch: 'watch';
  waitFor: 'get';
  readiness: never;
  create: 'create';
  replace: 'update';
  patch: 'patch';
  status: 'status';
  subresource: never;
  scale: 'scale';
  log: 'log';
  evict: 'eviction';
  createToken: 'token';
}

/** The methods that a kind has. */
export type Api<Shape, Features extends Feature = Feature> = Pick<
  'namespaced' extends Features ? Methods<Shape> : Methods<Shape, ClusterRef, 'namespace' | 'allNamespaces'>,
  { [Name in keyof Needs]: Needs[Name] extends Features ? Name : never }[keyof Needs]
>;
