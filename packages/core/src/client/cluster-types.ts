/// <reference lib="esnext.disposable" preserve="true" />
import type { CallOptions, WriteEvent } from '../api/types.ts';
import type { RequestEvent } from '../connection/request-events.ts';
import type { Casing, Feature, Kind } from '../schema/kind.ts';
import type { EnsureAllOptions, PrunePlan, SetResult } from '../sets/types.ts';
import type { KubernetesObject } from '../util/object.ts';
import type { Target } from '../util/text.ts';
import type { Remedy } from '../util/remedy.ts';
import type { Api } from './api-types.ts';
import type { InputOptions, RemoveAllOptions } from './input-types.ts';
import type { FindAllOptions, Found, Plan, PlanOptions, PruneOptions } from './plan-types.ts';
import type { Stream, StreamOptions } from './stream-types.ts';

export interface ApiOptions {
  /**
   * In place of the connection's.
   * @example cluster.api(Endpoints, { onWarning: (message) => logger.warn(message) })
   */
  onWarning?: ((message: string) => void) | undefined;
}

export interface RequestOptions extends CallOptions, ApiOptions {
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

export interface DiscoverOptions extends CallOptions {
  /**
   * The name of the kind.
   * @example 'Deployment'
   */
  kind: string;
  /**
   * @default the kind's preferred one
   * @example 'apps/v1'
   */
  apiVersion?: string;
  /** @default 'wire' */
  casing?: Casing;
  /**
   * Also take the plural, lower case and short names that kubectl takes.
   * @default false
   * @example await cluster.discover({ kind: 'deploy', anyName: true });
   */
  anyName?: boolean;
  /**
   * Without the schema, which may be megabytes, the descriptor is enough for `cluster.api` in wire names.
   * @default true
   * @example await cluster.discover({ kind: 'Deployment', schema: false });
   */
  schema?: boolean;
}

/** What a connection was made from, less its credentials. */
export interface ConnectionDescription {
  /** The path of the file, if it came from one. */
  certificateAuthority: string | undefined;
  /** The path of the file, if it came from one. */
  clientCertificate: string | undefined;
  /** That of basic authentication. */
  username: string | undefined;
  /**
   * Whom it acts as, where that is known without the server: the impersonated user, or else the name in its client
   * certificate, service account token or basic authentication.
   */
  user?: string | undefined;
  /** The URL that the kubeconfig or the options name, without its login. */
  proxy: string | undefined;
  verifiesCertificate: boolean;
}

export interface Cluster extends AsyncDisposable {
  /** The server's URL. */
  readonly server: string;
  /** The namespace of objects that name none. */
  readonly namespace: string;
  /** The owner of the fields that it writes, unless a call names another. */
  readonly fieldManager: string;
  /** Aborts when the connection is closed. */
  readonly closed: AbortSignal;
  api<Shape, Features extends Feature>(kind: Kind<Shape, Features>, options?: ApiOptions): Api<Shape, Features>;
  /** The descriptor of any kind that the cluster serves, made from the cluster's own schema. */
  discover(which: DiscoverOptions): Promise<Kind<KubernetesObject>>;
  /** Ensures objects of any kinds, in the order of their dependencies. */
  ensureAll(objects: Iterable<object>, options?: EnsureAllOptions & InputOptions): Promise<SetResult>;
  /** Removes objects of any kinds, in the reverse order of their dependencies. */
  removeAll(objects: Iterable<object>, options?: RemoveAllOptions): Promise<SetResult>;
  /**
   * As `ensureAll`, but it stops before the first write, so that you can look at each object beside what is stored.
   * @example const plan = await cluster.plan(objects); if (plan.objects.every(({ live }) => !live)) await plan.apply();
   */
  plan(objects: Iterable<object>, options?: PlanOptions): Promise<Plan>;
  /** Reads objects of any kinds, each at whatever version is served now. It throws for none of them. */
  findAll(targets: Iterable<Target>, options?: FindAllOptions): Promise<Found[]>;
  /**
   * Judges objects that nobody has named, as an application's prune does: by their marks, their data, and what they would take along.
   * @example await (await cluster.planPrune(leftovers)).apply();
   */
  planPrune(objects: Iterable<{ kind: Kind; live: object }>, options?: PruneOptions): Promise<PrunePlan>;
  /**
   * Every apiVersion that the cluster lists now, each group's preferred one first. It includes those of a group that is down.
   * @example const hasRoutes = (await cluster.apiVersions()).includes('route.openshift.io/v1');
   */
  apiVersions(options?: CallOptions): Promise<string[]>;
  /** Every kind that the cluster serves now, each group's preferred version first. A group that is down gives a warning. */
  kinds(options?: CallOptions): Promise<ServedKind[]>;
  /**
   * Sends a request to any path, with this connection's credentials and retries. Gives the parsed JSON, or else the text.
   * @example const { gitVersion } = await cluster.request<{ gitVersion: string }>('/version');
   */
  request<Answer = unknown>(path: string, options?: RequestOptions): Promise<Answer>;
  /**
   * Opens a WebSocket to any path, with this connection's credentials, proxy and trust. Closing the connection ends it.
   * @example const stream = await cluster.openStream(`${podPath}/attach?stdout=true`, ['v5.channel.k8s.io']);
   */
  openStream(path: string, protocols: readonly string[], options?: StreamOptions): Promise<Stream>;
  /**
   * A view of this connection that sends only reads and dry runs. Closing it leaves this one open.
   * @example await using viewer = cluster.readOnly();
   */
  readOnly(): Cluster;
  /**
   * How it reaches the server, fit to be logged.
   * @example console.log(cluster.server, cluster.describeConnection().proxy);
   */
  describeConnection(): ConnectionDescription;
  /**
   * Tells of each request once it has been answered or has failed. Gives the function that ends that.
   * @example cluster.onRequest(({ method, path, status, duration }) => console.log(method, path, status, duration));
   */
  onRequest(listener: (event: RequestEvent) => void): () => void;
  /**
   * A remedy in the words of the program that connected, for the errors and warnings of an extension.
   * @example `It holds data; ${cluster.wordRemedy({ action: 'set', option: 'allowDataLoss', value: true })}`
   */
  wordRemedy(remedy: Remedy): string;
  /**
   * Tells of each write to an object before its caller hears of it, so that a cache need not wait for its watch. Dry runs
   * and calls of `request` are left out. Gives the function that ends that.
   * @example cluster.onWrite(({ kind, namespace, name }) => stale.add(`${kind.kind} ${namespace}/${name}`));
   */
  onWrite(listener: (event: WriteEvent) => void): () => void;
  /** Ends watches and closes connections. */
  close(): Promise<void>;
}
