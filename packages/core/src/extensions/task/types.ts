import type { KubernetesObject } from '../../util/object.ts';
import type { Cluster } from '../../client/cluster-types.ts';

export interface ConnectionParameters {
  kubeconfig?: string | Record<string, unknown>;
  context?: string;
  host?: string;
  api_key?: string;
  username?: string;
  password?: string;
  validate_certs?: boolean;
  ca_cert?: string;
  client_cert?: string;
  client_key?: string;
  proxy?: string;
  no_proxy?: string;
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
  kind?: string;
  api_version?: string;
  state?: 'present' | 'absent' | 'patched';
  src?: string;
  resource_definition?: Definition;
  definition?: Definition;
  inline?: Definition;
  generate_name?: string;
  force?: boolean;
  merge_type?: 'strategic-merge' | 'merge' | ('strategic-merge' | 'merge')[];
  apply?: boolean;
  server_side_apply?: { field_manager: string; force_conflicts?: boolean };
  append_hash?: boolean;
  validate?: { fail_on_error?: boolean; strict?: boolean; version?: string };
  wait?: boolean;
  /** In seconds. Default: 120. */
  wait_timeout?: number;
  /** Seconds between looks, for a user who may not watch. Default: 5. */
  wait_sleep?: number;
  wait_condition?: { type: string; status?: boolean | 'True' | 'False' | 'Unknown'; reason?: string };
  label_selectors?: string[];
  delete_options?: {
    propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
    gracePeriodSeconds?: number;
    preconditions?: { uid?: string; resourceVersion?: string };
  };
  delete_all?: boolean;
  continue_on_error?: boolean;
  hidden_fields?: string[];
  /** Return a Secret's values. They never show in a diff. */
  show_secret_values?: boolean;
  /** Also return the changed paths, under `changes`. */
  debug?: boolean;
}

export interface TaskOptions {
  /** Default: a connection made from the task's parameters. */
  cluster?: Cluster;
  /** Write nothing, as with Ansible's `--check`. */
  check?: boolean;
  /** Return `diff`, as with Ansible's `--diff`. */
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
  /** With `continue_on_error`. */
  error?: { msg: string };
}

export interface TaskResult extends TaskEntry {
  warnings: string[];
  /** With a kind, the object in snake_case under the kind's name, such as `config_map`. */
  [kindName: string]: unknown;
}
