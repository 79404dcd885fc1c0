import type { Cluster } from '../../entry/client.ts';
import type { KubernetesObject } from '../../util/object.ts';

export interface ConnectionParameters {
  /**
   * A path, or the content. Each of these parameters also comes from `K8S_AUTH_*`.
   * @default `KUBECONFIG`, then `~/.kube/config`
   */
  kubeconfig?: string | Record<string, unknown>;
  /** @default the current one */
  context?: string;
  /** @example 'https://127.0.0.1:6443' */
  host?: string;
  /** A bearer token. */
  api_key?: string;
  username?: string;
  password?: string;
  /** @default the kubeconfig's choice, else true */
  validate_certs?: boolean;
  /** The path of the certificate authority. */
  ca_cert?: string;
  client_cert?: string;
  client_key?: string;
  /** @example 'http://proxy.example:3128' */
  proxy?: string;
  no_proxy?: string;
  /** @example { proxy_basic_auth: 'user:password' } */
  proxy_headers?: { proxy_basic_auth?: string; user_agent?: string };
  /** Has no effect: a refreshed OIDC token is always saved, as kubectl does. */
  persist_config?: boolean;
  impersonate_user?: string;
  impersonate_groups?: string[];
  /** The old name of `validate_certs`. */
  verify_ssl?: boolean;
  /** The old name of `ca_cert`. */
  ssl_ca_cert?: string;
  /** The old name of `client_cert`. */
  cert_file?: string;
  /** The old name of `client_key`. */
  key_file?: string;
}

/** An object, several, or YAML text. Each field may be in either spelling. */
export type Definition = string | object | (string | object)[];

/** The options of Ansible's `k8s` module, with its defaults. */
export interface TaskParameters extends ConnectionParameters {
  /**
   * Needed where neither the definition nor a typed kind gives it.
   * @example 'ConfigMap'
   */
  kind?: string;
  /** @default the kind's preferred one */
  api_version?: string;
  /**
   * `patched` changes the object only if it exists.
   * @default 'present'
   */
  state?: 'present' | 'absent' | 'patched';
  /**
   * A file or URL that holds the definition.
   * @example 'deploy/app.yaml'
   */
  src?: string;
  /** Another name of `definition`. */
  resource_definition?: Definition;
  /** @example { metadata: { name: 'settings' }, data: { level: 'info' } } */
  definition?: Definition;
  /** Another name of `definition`. */
  inline?: Definition;
  /** Create an object whose name starts with this. */
  generate_name?: string;
  /**
   * Replace the object, and do not patch it.
   * @default false
   */
  force?: boolean;
  /** @default strategic where the kind has it, else merge */
  merge_type?: 'strategic-merge' | 'merge' | ('strategic-merge' | 'merge')[];
  /**
   * Remove the fields that an earlier apply declared and this one does not.
   * @default false
   */
  apply?: boolean;
  /**
   * With `apply`, let the server merge.
   * @example { field_manager: 'ansible', force_conflicts: true }
   */
  server_side_apply?: { field_manager: string; force_conflicts?: boolean };
  /**
   * Append a hash of a ConfigMap's or Secret's content to its name.
   * @default false
   */
  append_hash?: boolean;
  /**
   * Check the definition before sending it.
   * @example { fail_on_error: true, version: '1.31' }
   */
  validate?: { fail_on_error?: boolean; strict?: boolean; version?: string };
  /**
   * Wait until the object is ready, or gone.
   * @default false
   */
  wait?: boolean;
  /**
   * In seconds.
   * @default 120
   */
  wait_timeout?: number;
  /**
   * Seconds between looks, for a user who may not watch.
   * @default 5
   */
  wait_sleep?: number;
  /**
   * With `wait`, the condition to wait for.
   * @example { type: 'Available' }
   */
  wait_condition?: { type: string; status?: boolean | 'True' | 'False' | 'Unknown'; reason?: string };
  /**
   * Whether a failed wait may quote the last lines of a container's log.
   * @default true
   */
  wait_logs?: boolean;
  /** @example ['app=shop', 'tier!=cache'] */
  label_selectors?: string[];
  /** @example { propagationPolicy: 'Foreground' } */
  delete_options?: {
    propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
    gracePeriodSeconds?: number;
    preconditions?: { uid?: string; resourceVersion?: string };
  };
  /**
   * With `state: 'absent'` and no name, remove every object of the kind in the namespace.
   * @default false
   */
  delete_all?: boolean;
  /**
   * With several objects, go on after one fails.
   * @default false
   */
  continue_on_error?: boolean;
  /**
   * Left out of the result and the diff.
   * @example ['metadata.managedFields']
   */
  hidden_fields?: string[];
  /**
   * Return a Secret's values. They never show in a diff.
   * @default false
   */
  show_secret_values?: boolean;
  /**
   * Also return the changed paths, under `changes`.
   * @default false
   */
  debug?: boolean;
}

export interface TaskOptions {
  /**
   * @default a connection made from the task's parameters
   * @example { cluster: await connect() }
   */
  cluster?: Cluster;
  /**
   * Write nothing, as with Ansible's `--check`.
   * @default false
   */
  check?: boolean;
  /**
   * Return `diff`, as with Ansible's `--diff`.
   * @default false
   */
  diff?: boolean;
}

/** What a task did to one object. */
export interface TaskEntry {
  changed: boolean;
  method?: 'create' | 'update' | 'replace' | 'apply' | 'delete';
  /** The object in wire names. For a task about several, `results` has an entry each. */
  result: KubernetesObject & { results?: TaskEntry[] };
  diff?: { before: object; after: object } | { before: object; after: object }[];
  /** With `debug`, the paths that changed. */
  changes?: string[];
  /** Why nothing was done. */
  msg?: string;
  /** Those about this object, if there are any. */
  warnings?: string[];
  /** With `continue_on_error`. */
  error?: { msg: string; reason?: string };
  /** With `wait`, the seconds that the task took. */
  duration?: number;
}

export interface TaskResult extends TaskEntry {
  /** Those about the task and about each of its objects. */
  warnings: string[];
  /** With a kind, the object in snake_case under the kind's name, such as `config_map`. */
  [kindName: string]: unknown;
}
