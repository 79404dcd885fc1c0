/// <reference lib="esnext.disposable" preserve="true" />
import type { Controller, LeadOptions, RunningOptions, SettledOptions } from '../../controller.ts';
import type { CustomKind } from '../../crd.ts';
import type { Cluster, WireObject } from '../../index.ts';
import type { Admission } from './admission/types.ts';
import type { CertificateOptions } from './certificates/options.ts';

export interface OperatorOptions {
  /**
   * Of its ServiceAccount, and in the names of its other objects.
   * @example 'databases'
   */
  name: string;
  /**
   * The kinds whose CRDs it installs and converts, from `defineKind`.
   * @default []
   */
  kinds?: readonly CustomKind[];
  /** @default [] */
  controllers?: readonly Controller[];
  /** @default [] */
  webhooks?: readonly Admission[];
  /** @default it makes and renews its own */
  certificate?: CertificateOptions;
  /** The times of its election, as for `lead`. */
  lease?: Pick<LeadOptions, 'leaseDuration' | 'renewDeadline' | 'retryPeriod'>;
  /**
   * The one namespace that it works in.
   * @default all
   */
  namespace?: string;
  /** Several, in place of `namespace`. */
  namespaces?: readonly string[];
}

export interface ObjectsOptions {
  /**
   * Where it runs. It must exist, or be declared beside these objects.
   * @default NAME-system, which is then among the objects
   */
  namespace?: string;
  /** With it, there are also a Deployment, its Service and its disruption budget. */
  image?: string;
  /** @default 2 */
  replicas?: number;
}

/** For an operator that runs outside its cluster, and on the API server's machine. */
export interface LocalInstaller {
  /** Is given the operator's objects, with the webhooks' address on loopback. Resolves once its rights are in effect. */
  install(objects: WireObject[]): Promise<void>;
  /** Is called when the webhooks are served and trusted. The controllers start once it has resolved. */
  confirm(): Promise<void>;
}

export interface StartOptions extends RunningOptions {
  /**
   * Where the webhook server listens in its pod. Port 0 is any that is free.
   * @default port 9443 of every address
   */
  listen?: { host?: string; port?: number };
  /**
   * Runs the controllers only while it holds the Lease of its name. The start then does not wait for them.
   * @default false
   */
  leaderElection?: boolean;
  /**
   * With `false` it runs only the controllers, and touches no certificate: for a copy that the API server cannot reach.
   * @default true
   */
  webhooks?: boolean;
  /**
   * Milliseconds for which it still serves its webhooks after its controllers have stopped.
   * @default 0
   */
  shutdownDelay?: number;
  /** @default it runs in the cluster, and its objects are installed */
  local?: LocalInstaller;
}

export interface RunningOperator extends AsyncDisposable {
  /** That of its webhook server, if it has one. */
  readonly port: number | undefined;
  /** Resolves when it has been stopped, and rejects if it has failed for good. */
  readonly done: Promise<void>;
  /**
   * Resolves when it has seen what the server holds now, and has nothing left to do. Rejects if a reconcile keeps
   * failing, or at the timeout.
   */
  settled(this: void, options?: SettledOptions): Promise<void>;
  /** Lets the reconciles and the webhooks' requests under way finish, and then settles as `done`. Disposal does the same. */
  stop(this: void): Promise<void>;
}

/** What `operator` gives. */
export interface Operator {
  readonly name: string;
  readonly kinds: readonly CustomKind[];
  readonly controllers: readonly Controller[];
  readonly webhooks: readonly Admission[];
  /**
   * What must be installed for it to run: its CRDs, account, rights and webhook configurations, and what runs its image.
   * @example await cluster.ensureAll(databases.objects({ image: 'registry.example.com/databases:1.0' }));
   */
  objects(options?: ObjectsOptions): WireObject[];
  /**
   * Makes it this process: it connects, logs JSON, serves probes, metrics and webhooks, and takes part in the election.
   * It exits the process, with 0 after SIGTERM or SIGINT, and with 1 if it has failed for good.
   */
  run(): Promise<never>;
  /**
   * Serves its webhooks, and then starts its controllers. Resolves once their caches are complete. The connection's
   * namespace is the one that it was installed in.
   */
  start(cluster: Cluster, options?: StartOptions): Promise<RunningOperator>;
}
