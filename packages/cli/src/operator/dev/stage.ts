import type { Outline } from './messages.ts';
import type { OperatorProcess } from './operator-process.ts';

export interface DevFlags {
  namespace?: string;
  context?: string;
  kubeconfig?: string;
}

/** One life of the operator's process, whose file has loaded. */
export interface Run {
  child: OperatorProcess;
  outline: Outline;
  /** Aborts when the process is to end. */
  signal: AbortSignal;
  /** Ends this run, and begins the next. */
  restart(this: void, reason: string): void;
}

/** The cluster on which the operator runs. */
export interface Stage {
  /** Prepares the cluster, and starts the operator. Settles when its process has ended, or if it cannot be started. */
  run(run: Run): Promise<void>;
  close(): Promise<void>;
}
