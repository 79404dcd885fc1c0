// `TaskParameters` is the list of a task's options. The compiler holds these names, and the collection's manual, to it.
import type { TaskParameters } from './types.ts';

const CONNECTION = [
  'kubeconfig',
  'context',
  'host',
  'api_key',
  'username',
  'password',
  'validate_certs',
  'ca_cert',
  'client_cert',
  'client_key',
  'proxy',
  'no_proxy',
  'proxy_headers',
  'persist_config',
  'impersonate_user',
  'impersonate_groups',
] as const;

export const CONNECTION_PARAMETERS: readonly string[] = CONNECTION;

export const WAIT_OPTIONS = ['wait', 'wait_timeout', 'wait_sleep', 'wait_condition', 'wait_logs'] as const;
export const OUTPUT_OPTIONS = ['hidden_fields', 'show_secret_values'] as const;

const SHARED = [...CONNECTION, ...WAIT_OPTIONS, ...OUTPUT_OPTIONS, 'kind', 'api_version', 'label_selectors'] as const;

const TASK_OPTIONS = [
  ...SHARED,
  'state',
  'src',
  'resource_definition',
  'force',
  'merge_type',
  'apply',
  'server_side_apply',
  'append_hash',
  'validate',
  'generate_name',
  'delete_options',
  'delete_all',
  'continue_on_error',
  'debug',
] as const satisfies (keyof TaskParameters)[];

export const INFO_OPTIONS = [...SHARED, 'name', 'namespace', 'field_selectors', 'metadata_only'];

type OptionName = (typeof TASK_OPTIONS)[number];
/** A parameter that is missing from TASK_OPTIONS is taken for an alias, and so fails to compile below. */
type Alias = Exclude<keyof TaskParameters, OptionName> | 'api' | 'version' | 'all';

/** Other names by which Ansible has known an option. */
export const OTHER_NAMES: Record<string, string> = {
  definition: 'resource_definition',
  inline: 'resource_definition',
  api: 'api_version',
  version: 'api_version',
  all: 'delete_all',
  verify_ssl: 'validate_certs',
  ssl_ca_cert: 'ca_cert',
  cert_file: 'client_cert',
  key_file: 'client_key',
} satisfies Record<Alias, OptionName>;

/** Options of Ansible's `k8s` that need an action plugin, and what to do without one. */
export const UNSUPPORTED: Record<string, string> = {
  template: 'use the collection perkind.core, or render it with `definition: "{{ lookup(\'template\', ...) }}"`',
};

export const OPTION_NAMES = new Set<string>([
  ...TASK_OPTIONS,
  ...Object.keys(OTHER_NAMES),
  ...Object.keys(UNSUPPORTED),
]);
