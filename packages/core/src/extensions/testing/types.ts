/// <reference lib="esnext.disposable" preserve="true" />
import type { Log, LogEntry } from '../../controller.ts';
import type { Cluster } from '../../index.ts';
import type { Operator, RunningOperator } from '../../operator.ts';

export interface StartClusterOptions {
  /**
   * The version of Kubernetes: a minor, or one patch release.
   * @default '1.34'
   * @example '1.31'
   */
  version?: string;
  /**
   * CustomResourceDefinitions to install: files, folders (read recursively) or objects. Other kinds in files are left out.
   * @default []
   * @example ['config/crds', backupDefinition]
   */
  crds?: string | URL | object | readonly (string | URL | object)[];
  /**
   * With `simulated`, pods run, become ready, complete and go, with no container. The annotation `perkind.dev/simulate`
   * on a pod (`fail`, `unready` or `run`) chooses another outcome. With `pending` there is no node.
   * @default 'pending'
   */
  pods?: 'pending' | 'simulated';
  /**
   * Whether to run the controller manager. Without it nothing collects garbage, empties namespaces or makes pods.
   * @default true
   */
  controllers?: boolean;
  /**
   * More flags for kube-apiserver. Paths in them must be absolute.
   * @default []
   * @example ['--runtime-config=api/all=true']
   */
  apiServerFlags?: readonly string[];
}

export interface RunOptions {
  /**
   * @default warnings and errors go to standard error
   * @example { log: console.log }
   */
  log?: Log;
  /**
   * That of its ServiceAccount. What an earlier run there was allowed, and this one is not, is taken away.
   * @default a new one for each run
   * @example 'databases-system'
   */
  namespace?: string;
}

/** An operator that runs in the test's process. */
export interface TestOperator extends RunningOperator {
  /** That of its ServiceAccount. */
  readonly namespace: string;
  /** Its own connection, with its rights. */
  readonly cluster: Cluster;
  /** All that it has logged so far. */
  readonly logs: readonly LogEntry[];
}

export interface TestCluster extends AsyncDisposable {
  /** A connection as an administrator, in the namespace `default`. */
  readonly cluster: Cluster;
  /** The path of that administrator's kubeconfig. */
  readonly kubeconfig: string;
  /** The path of a kubectl of the server's version. Give it the kubeconfig. */
  readonly kubectl: string;
  /**
   * Installs an operator, and runs it in this process under its own rights. Resolves once its webhooks are in effect.
   * @example await using running = await lab.run(databases);
   */
  run(this: void, operator: Operator, options?: RunOptions): Promise<TestOperator>;
  /** Kills the API server, and starts it again on the same port and data. */
  restartApiServer(this: void): Promise<void>;
  /** Stops its operators, ends the programs and deletes their data. Disposal does the same. */
  stop(this: void): Promise<void>;
}
