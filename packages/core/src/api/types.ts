export interface CallOptions {
  /**
   * Ends the call, which then throws the signal's reason.
   * @example { signal: AbortSignal.timeout(10_000) }
   */
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  /**
   * Write nothing, and predict the result through the server's dry run.
   * @default false
   * @example const { changed, diff } = await api.ensure(object, { check: true });
   */
  check?: boolean;
}

export interface FieldManagerOptions extends WriteOptions {
  /**
   * The owner of the fields that this call writes.
   * @default the connection's, which is 'perkind' unless you name another
   * @example { fieldManager: 'autoscaler' }
   */
  fieldManager?: string;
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

export interface WatchEvent<Shape> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  object: Shape;
}

/** One step of a JSON patch. Its paths and values are in wire names. */
export type JsonPatchOperation =
  | { op: 'add' | 'replace' | 'test'; path: string; value: unknown }
  | { op: 'remove'; path: string }
  | { op: 'move' | 'copy'; path: string; from: string };

export interface PatchOptions extends FieldManagerOptions {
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
