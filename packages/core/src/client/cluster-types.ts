/// <reference lib="esnext.disposable" preserve="true" />
import type { CallOptions } from '../api/types.ts';
import type { EnsureOptions, RemoveOptions } from '../apply/types.ts';
import type { Api } from './api-types.ts';
import type { Casing, Feature, Kind } from '../schema/kind.ts';
import type { SetEntry, SetResult } from '../sets/types.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { Target } from '../util/text.ts';

export interface SetOptions {
  /**
   * How many objects are worked on at once.
   * @default 16
   * @example { concurrency: 4 }
   */
  concurrency?: number;
  /**
   * Try every object, and report failures in the result.
   * @default false
   * @example const { failed, results } = await cluster.ensureAll(objects, { continueOnError: true });
   */
  continueOnError?: boolean;
  /**
   * The casing of the objects, in and out.
   * @default 'wire'
   */
  casing?: Casing;
  /**
   * Told of each object once it has been written or has failed, before any wait.
   * @example { onProgress: ({ kind, name, action }) => console.log(kind, name, action) }
   */
  onProgress?: (entry: SetEntry) => void;
  /**
   * Told whenever it changes what is being waited for. Another deploy of an application shows as its Lease.
   * @example { onWait: (awaited) => console.log(awaited.map(({ name }) => name)) }
   */
  onWait?: (awaited: Target[]) => void;
}

export interface EnsureAllOptions extends EnsureOptions, SetOptions {
  /**
   * Whether the errors of its waits may quote a container's log, if `wait` does not say.
   * @default true
   */
  logs?: boolean;
  /**
   * Milliseconds for the set's waits, also those for its CRDs and namespaces, where `wait` names none.
   * @default 300_000 with `wait`, and else 60_000
   * @example { timeout: 120_000 }
   */
  timeout?: number;
  /**
   * Create nothing: an object that does not exist is `skipped`.
   * @default false
   */
  onlyIfExists?: boolean;
  /**
   * With `check`, take a missing namespace for one that will be there by the real run.
   * @default false
   */
  assumeNamespaces?: boolean;
}

export interface RequestOptions extends CallOptions {
  /** @default 'GET' */
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /**
   * Added to the URL, escaped.
   * @example { labelSelector: 'app=web', limit: 10 }
   */
  query?: Record<string, string | number | boolean | undefined>;
  /**
   * Sent as JSON, as it is: in wire names.
   * @example { method: 'PATCH', body: { metadata: { labels: { team: 'ci' } } } }
   */
  body?: unknown;
  /**
   * @default 'application/json', or for a PATCH 'application/merge-patch+json'
   * @example 'application/json-patch+json'
   */
  contentType?: string;
  /** @example 'application/json;as=Table;v=v1;g=meta.k8s.io' */
  accept?: string;
  /**
   * In place of the connection's. A write is repeated only where it cannot have been done.
   * @example 0
   */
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
