/// <reference lib="esnext.disposable" preserve="true" />
import type { KubernetesObject } from '../util/object.ts';
import type { Casing, Feature, Kind } from '../schema/kind.ts';

/** An object as the server returned it: it has a name and a uid. */
export type Stored<Shape> = Shape & { metadata: { name: string; uid: string } };

/** Which object. The namespace defaults to the connection's. */
export interface Ref {
  name: string;
  namespace?: string;
}

/** Which object, of a cluster-scoped kind. */
export interface ClusterRef {
  name: string;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  /** Write nothing, and predict the result through the server's dry run. */
  check?: boolean;
}

/** One changed field. `before` or `after` is absent where the field is. */
export interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
}

export type Action = 'created' | 'updated' | 'recreated' | 'deleted' | 'unchanged' | 'skipped';

export interface Result<Shape> {
  /** Whether the stored object's content changed. */
  changed: boolean;
  action: Action;
  /** The object now; after `remove`, the one that was removed, if any. */
  object: Shape;
  /** The object before the call, if there was one. */
  previous: Shape | undefined;
  /** What changed. It never holds a Secret's values. */
  diff: Change[];
  warnings: string[];
}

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

export interface Selection extends CallOptions {
  namespace?: string;
  allNamespaces?: boolean;
  /** Labels to match, or a selector as kubectl takes it. */
  labelSelector?: string | Record<string, string>;
  /** Wire paths and their values, or a selector as kubectl takes it. */
  fieldSelector?: string | Record<string, string>;
}

export interface ListOptions extends Selection {
  /** Objects per request. Default: 500. */
  pageSize?: number;
  /** If the list expires while it is read: fail (the default), or read the rest from a later state with a warning. */
  onExpired?: 'fail' | 'continue';
}

export interface WatchOptions extends Selection {
  /** Milliseconds of silence after which the connection is taken for dead. Default: 90,000. */
  stallTimeout?: number;
  /** Told of each fault that the watch goes on after. */
  onRetry?: (error: Error) => void;
}

export interface RemoveMatchingOptions
  extends Selection, Omit<RemoveOptions, 'appendHash' | 'preconditions' | 'ifUnchanged'> {
  /** Needed to remove with no selector. */
  all?: boolean;
}

export interface WatchEvent<Shape> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  object: Shape;
}

/** Any part of an object. `null` removes a field. */
export type Patch<Shape> = Shape extends object ? { [Field in keyof Shape]?: Patch<Shape[Field]> | null } : Shape;

/** One step of a JSON patch. Its paths and values are in wire names. */
export type JsonPatchOperation =
  | { op: 'add' | 'replace' | 'test'; path: string; value: unknown }
  | { op: 'remove'; path: string }
  | { op: 'move' | 'copy'; path: string; from: string };

export interface PatchOptions extends WriteOptions {
  /** Default: `json` for a list of operations; else `strategic`, and `merge` for kinds that have no strategic merge. */
  type?: 'strategic' | 'merge' | 'json';
}

export interface Scale {
  spec: { replicas: number };
  status: { replicas: number; selector?: string | undefined };
}

export interface LogOptions extends CallOptions {
  container?: string;
  follow?: boolean;
  previous?: boolean;
  timestamps?: boolean;
  sinceSeconds?: number;
  sinceTime?: string;
  tailLines?: number;
  limitBytes?: number;
}

export interface EvictOptions extends WriteOptions {
  gracePeriodSeconds?: number;
}

export interface TokenOptions extends CallOptions {
  audiences?: string[];
  expirationSeconds?: number;
  boundObjectRef?: { apiVersion: string; kind: string; name: string; uid?: string };
}

export interface Token {
  token: string;
  expirationTimestamp: string;
}

/** Every method that a kind may have. `Place` is how its objects are addressed, and `Hidden` the options it lacks. */
export interface Methods<Shape, Place = Ref, Hidden extends string = never> {
  /** Creates or updates the object to match, and says whether that changed anything. */
  ensure(object: Shape, options?: EnsureOptions<Shape>): Promise<Result<Stored<Shape>>>;
  /** Reads the object, and writes what `change` makes of it. If another writer came in between, it starts again. */
  update(
    ref: Place,
    change: (object: Stored<Shape>) => Shape | Promise<Shape>,
    options?: WriteOptions,
  ): Promise<Result<Stored<Shape>>>;
  /** Deletes the object. One that is absent already is no change. */
  remove(ref: Place | Shape, options?: RemoveOptions): Promise<Result<Stored<Shape> | undefined>>;
  /** Removes each object that the selectors match. */
  removeMatching(options: Omit<RemoveMatchingOptions, Hidden>): Promise<SetResult<Stored<Shape>>>;
  /** Throws `NotFoundError` if there is no such object. */
  get(ref: Place, options?: CallOptions): Promise<Stored<Shape>>;
  /** Gives `undefined` if there is no such object. */
  find(ref: Place, options?: CallOptions): Promise<Stored<Shape> | undefined>;
  /** Reads page by page. */
  list(options?: Omit<ListOptions, Hidden>): AsyncIterable<Stored<Shape>>;
  /** Reports what exists as `ADDED`, then every change, across lost connections. */
  watch(options?: Omit<WatchOptions, Hidden>): AsyncIterable<WatchEvent<Stored<Shape>>>;
  /** Waits until the object is gone. */
  waitFor(ref: Place, options: { for: 'deleted'; timeout?: number } & CallOptions): Promise<undefined>;
  /** Waits for readiness, a condition or a predicate. Throws `WaitError` on a timeout or a failure. */
  waitFor(ref: Place, options?: WaitOptions<Stored<Shape>>): Promise<Stored<Shape>>;
  create(object: Shape, options?: WriteOptions): Promise<Stored<Shape>>;
  /** A resourceVersion in the object is a precondition. */
  replace(object: Shape, options?: WriteOptions): Promise<Stored<Shape>>;
  patch(ref: Place, patch: Patch<Shape> | JsonPatchOperation[], options?: PatchOptions): Promise<Stored<Shape>>;
  status: Pick<Methods<Shape, Place>, 'get' | 'replace' | 'patch'>;
  scale: {
    get(ref: Place, options?: CallOptions): Promise<Scale>;
    set(ref: Place, replicas: number, options?: WriteOptions): Promise<Scale>;
  };
  /** The log's lines, as they arrive. */
  log(ref: Place, options?: LogOptions): AsyncIterable<string>;
  /** Throws an `ApiError` with code 429 if a disruption budget forbids it. */
  evict(ref: Place, options?: EvictOptions): Promise<void>;
  createToken(ref: Place, options?: TokenOptions): Promise<Token>;
}

/** What each method needs of a kind. */
interface Needs {
  ensure: 'get' | 'create' | 'patch';
  update: 'get' | 'update';
  remove: 'delete';
  removeMatching: 'list' | 'delete';
  get: 'get';
  find: 'get';
  list: 'list';
  watch: 'watch';
  waitFor: 'get';
  create: 'create';
  replace: 'update';
  patch: 'patch';
  status: 'status';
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

export interface SetOptions {
  /** How many objects are worked on at once. Default: 16. */
  concurrency?: number;
  /** Try every object, and report failures in the result. */
  continueOnError?: boolean;
  /** The casing of the objects, in and out. Default: `wire`. */
  casing?: Casing;
  /** Told of each object once it has been written or has failed, before any wait. */
  onProgress?: (entry: SetEntry) => void;
}

export interface EnsureAllOptions extends EnsureOptions, SetOptions {
  /** Milliseconds for the set's waits, also those for its CRDs and namespaces, where `wait` names none. */
  timeout?: number;
}

export interface RequestOptions extends CallOptions {
  /** @default 'GET' */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /**
   * Added to the URL, escaped.
   * @example { labelSelector: 'app=web', limit: 10 }
   */
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON, as it is: in wire names. */
  body?: unknown;
  /** @default 'application/json', or for a PATCH 'application/merge-patch+json' */
  contentType?: string;
  /** @example 'application/json;as=Table;v=v1;g=meta.k8s.io' */
  accept?: string;
  /** In place of the connection's. A write is repeated only where it cannot have been done. */
  retries?: number;
}

/** A kind that the cluster serves, at one version. */
export interface ServedKind {
  apiVersion: string;
  kind: string;
  /** Its name in URLs and in RBAC rules. */
  plural: string;
  /** Its scope: true for a namespace, false for the cluster. */
  namespaced: boolean;
  verbs: string[];
  subresources: string[];
}

export interface Cluster extends AsyncDisposable {
  /** The server's URL. */
  readonly server: string;
  /** The namespace of objects that name none. */
  readonly namespace: string;
  api<Shape, Features extends Feature>(kind: Kind<Shape, Features>): Api<Shape, Features>;
  /** The descriptor of any kind that the cluster serves, made from the cluster's own schema. */
  discover(
    which: { kind: string; apiVersion?: string; casing?: Casing } & CallOptions,
  ): Promise<Kind<KubernetesObject>>;
  /** Ensures objects of any kinds, in the order of their dependencies. */
  ensureAll(objects: Iterable<object>, options?: EnsureAllOptions): Promise<SetResult>;
  /** Removes objects of any kinds, in the reverse order of their dependencies. */
  removeAll(objects: Iterable<object>, options?: RemoveOptions & SetOptions): Promise<SetResult>;
  /** Every kind that the cluster serves now, each group's preferred version first. A group that is down gives a warning. */
  kinds(options?: CallOptions): Promise<ServedKind[]>;
  /**
   * Sends a request to any path, with this connection's credentials and retries. Gives the parsed JSON, or else the text.
   * @example const { gitVersion } = await cluster.request<{ gitVersion: string }>('/version');
   */
  request<Answer = unknown>(path: string, options?: RequestOptions): Promise<Answer>;
  /** Ends watches and closes connections. */
  close(): Promise<void>;
}
