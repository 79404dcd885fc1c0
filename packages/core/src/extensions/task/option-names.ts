export const CONNECTION_PARAMETERS = [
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
  'impersonate_user',
  'impersonate_groups',
];

const SHARED = [
  ...CONNECTION_PARAMETERS,
  'kind',
  'api_version',
  'label_selectors',
  'wait',
  'wait_timeout',
  'wait_sleep',
  'wait_condition',
  'wait_logs',
  'hidden_fields',
  'show_secret_values',
];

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
];

export const INFO_OPTIONS = [...SHARED, 'name', 'namespace', 'field_selectors'];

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
};

/** Options of Ansible's `k8s` that are refused, and what to do instead. */
export const UNSUPPORTED: Record<string, string> = {
  template: 'render it with `definition: "{{ lookup(\'template\', ...) }}"`',
  persist_config: 'refreshed OIDC tokens are always saved, as kubectl does',
  proxy_headers: "put the proxy's user and password in its URL",
};

export const OPTION_NAMES = new Set([...TASK_OPTIONS, ...Object.keys(OTHER_NAMES), ...Object.keys(UNSUPPORTED)]);
