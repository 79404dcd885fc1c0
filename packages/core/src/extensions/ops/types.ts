import type { CallOptions, Cause, Kind, Ref, Wait, WriteOptions } from '../../entry/client.ts';

/** A pod, or a workload or Service that stands for its pods. */
export interface PodTarget extends Ref {
  /**
   * Pod, Deployment, StatefulSet, DaemonSet, ReplicaSet, ReplicationController, Job or Service, by any name that kubectl takes.
   * @default 'Pod'
   */
  kind?: string;
  /** @default the pod's default container; for `logs`, all */
  container?: string;
}

/**
 * A target whose kind is a descriptor. Results then have that kind's type and casing.
 * @example const { object } = await restart(cluster, { kind: Deployment, name: 'web' });
 */
export interface TypedTarget<Shape = unknown> extends Omit<PodTarget, 'kind'> {
  kind: Kind<Shape>;
}

/** @example await cordon(cluster, { kind: Node, name: 'worker-1' }); */
export interface NodeTarget<Shape = unknown> {
  kind: Kind<Shape>;
  name: string;
}

/** A Node stream will do. It is not ended. */
export interface Output {
  write(chunk: Uint8Array, done: (error?: Error | null) => void): boolean;
}

/** `process.stdout` will do. */
export interface Terminal {
  columns: number;
  rows: number;
  on?(event: 'resize', listener: () => void): unknown;
  off?(event: 'resize', listener: () => void): unknown;
}

export interface ExecOptions extends CallOptions {
  /** The command sees its end. That needs the v5 stream protocol, which Kubernetes has from 1.30. */
  stdin?: string | Uint8Array | AsyncIterable<Uint8Array | string>;
  /** Takes the output as it comes, in place of the result, and may slow the command down. */
  stdout?: Output;
  stderr?: Output;
  /**
   * Gives the command a terminal, which has only standard output.
   * @default false
   * @example { tty: process.stdout, stdin: process.stdin, stdout: process.stdout }
   */
  tty?: boolean | Terminal;
  /**
   * How many bytes of output the result may hold.
   * @default 64 MiB
   */
  maxBuffer?: number;
}

export interface ExecResult<Content = string> {
  exitCode: number;
  stdout: Content;
  stderr: Content;
}

export interface CopyToOptions extends CallOptions {
  /**
   * Without it, the container's umask applies to the modes.
   * @default true
   */
  preserve?: boolean;
}

export interface CopyResult {
  /** What was left out, and why: devices, and links that lead out of the copy. */
  warnings: string[];
}

export interface PortForwardOptions extends CallOptions {
  /** @default a free one */
  localPort?: number;
  /** @default '127.0.0.1' */
  address?: string;
  /** Told why a connection was dropped. The tunnel stays open. */
  onError?: (error: Error) => void;
}

export interface Tunnel extends AsyncDisposable {
  readonly address: string;
  readonly port: number;
  close(): Promise<void>;
}

export interface LogsOptions extends CallOptions {
  /**
   * Go on, with new pods and restarts too. For a single pod it ends with the pod.
   * @default false
   */
  follow?: boolean;
  /** Of each container that is there at the start. */
  tailLines?: number;
  sinceSeconds?: number;
}

export interface LogLine {
  pod: string;
  container: string;
  /** When it was written, in RFC 3339 and the node's time zone. */
  time: string;
  line: string;
}

export interface RolloutOptions extends WriteOptions {
  /** @default false */
  wait?: boolean | Pick<Wait<never>, 'timeout' | 'pollInterval' | 'logs'>;
}

export interface UndoOptions extends RolloutOptions {
  /**
   * As `kubectl rollout history` numbers them.
   * @default the one before the current
   */
  revision?: number;
}

export interface DrainOptions extends WriteOptions {
  /**
   * Leave the pods of DaemonSets, where it would otherwise refuse.
   * @default false
   */
  ignoreDaemonSets?: boolean;
  /**
   * Also evict pods that have an emptyDir, whose data is then lost.
   * @default false
   */
  deleteEmptyDirData?: boolean;
  /**
   * Also evict pods that nothing would make again.
   * @default false
   */
  force?: boolean;
  /**
   * Delete the pods, whatever their disruption budgets say.
   * @default false
   */
  disableEviction?: boolean;
  /**
   * Without it, the drain ends once every pod has begun to stop.
   * @default true
   * @example { wait: { timeout: 600_000 } }
   */
  wait?: boolean | Pick<Wait<never>, 'timeout' | 'pollInterval'>;
  /** Only the pods that have these labels. An empty selector is refused. */
  labelSelector?: string | Record<string, string>;
  /** @default each pod's own */
  gracePeriodSeconds?: number;
  /**
   * Milliseconds until every pod must be gone, if `wait` does not say.
   * @default 300_000
   */
  timeout?: number;
}

export interface DrainResult {
  changed: boolean;
  /** Or under `check`, those that would be. */
  evicted: Required<Ref>[];
  /** Mirror pods, and those of DaemonSets. */
  ignored: Required<Ref>[];
  /** Under `check`, the evictions that a budget would hold up. */
  warnings: string[];
}

export interface Explanation {
  ready: boolean;
  /** What the object itself lacks. If it is only taken for ready, the warning that a wait would give. */
  reason: string | undefined;
  causes: Cause[];
}
