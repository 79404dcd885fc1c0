import type { Log } from '../shared/log.ts';

export type { Log, LogEntry } from '../shared/log.ts';

export interface MonitorOptions {
  /**
   * Also keep Prometheus metrics, under controller-runtime's names.
   * @default false
   */
  metrics?: boolean;
}

export interface SettledOptions {
  /**
   * In milliseconds.
   * @default 30_000
   */
  timeout?: number;
  signal?: AbortSignal;
}

/** Tells how the controllers and elections fare that were given it. */
export interface Monitor {
  /** False while a reconcile has ignored its deadline for as long again: only a restart frees its object. */
  isHealthy(): boolean;
  /** Whether something runs, and every cache is complete and may be watched. One that waits to lead is ready. */
  isReady(): boolean;
  /**
   * Resolves when its controllers have seen what the server holds now, and have nothing left to do. Rejects if a
   * reconcile keeps failing, or at the timeout. It lists every watched kind, so it is for tests.
   * @example await configMaps.ensure(settings); await monitor.settled();
   */
  settled(options?: SettledOptions): Promise<void>;
  /** In Prometheus' text format. */
  metrics(): Promise<string>;
  /**
   * Answers `/healthz`, `/readyz` and `/metrics`.
   * @example http.createServer(monitor.handler).listen(8080);
   */
  handler: (
    request: { url?: string | undefined },
    response: { writeHead(code: number, headers: Record<string, string>): unknown; end(text: string): unknown },
  ) => void;
}

export interface RunningOptions {
  /** Stops it. */
  signal?: AbortSignal;
  /** @default warnings and errors go to standard error */
  log?: Log;
  monitor?: Monitor;
}

export interface LeadOptions extends RunningOptions {
  /** Of the Lease. */
  name: string;
  /** @default the connection's */
  namespace?: string;
  /**
   * No two contenders may have the same.
   * @default the host's name and a random id
   */
  identity?: string;
  /**
   * Milliseconds for which the others wait for a leader that has fallen silent.
   * @default 15_000
   */
  leaseDuration?: number;
  /**
   * Milliseconds without a renewal, after which the leader aborts its work.
   * @default two thirds of leaseDuration
   */
  renewDeadline?: number;
  /**
   * Milliseconds between two tries.
   * @default a fifth of renewDeadline, and at most 2_000
   */
  retryPeriod?: number;
}

/** One rule of a Role or ClusterRole, in wire names. */
export interface RbacRule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}
