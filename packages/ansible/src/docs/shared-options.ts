import type { TaskParameters } from '@perkind/core/task';
import { flag, option, type Option, type OptionTable } from './render.ts';

/** Described as aliases of other options. */
type Alias = 'definition' | 'inline' | 'verify_ssl' | 'ssl_ca_cert' | 'cert_file' | 'key_file';
/** The action plugin takes these, and a task in code does not. */
type PluginOption = 'template' | 'remote_src';
/** The compiler refuses a manual that lacks an option of a task, or has one that tasks lack. */
type TaskOption = Exclude<keyof TaskParameters, Alias | keyof typeof KIND> | PluginOption;
type Part = Partial<Record<TaskOption, Option>>;

export const CONNECTION = {
  kubeconfig: option(
    'raw',
    'A path, which may be in a role and in a vault, or the content. Else C(KUBECONFIG) or C(~/.kube/config). Each connection option also comes from its C(K8S_AUTH_) variable.',
  ),
  context: option('str', 'A context of the kubeconfig.'),
  host: option('str', "The API server's URL."),
  api_key: option('str', 'A bearer token.'),
  username: option('str', 'For basic authentication.'),
  password: option('str', 'For basic authentication.'),
  validate_certs: option('bool', "Whether the server's certificate is checked.", { aliases: ['verify_ssl'] }),
  ca_cert: option('path', 'The certificate authority.', { aliases: ['ssl_ca_cert'] }),
  client_cert: option('path', "The client's certificate.", { aliases: ['cert_file'] }),
  client_key: option('path', "The client's key.", { aliases: ['key_file'] }),
  proxy: option('str', 'The URL of an HTTP or SOCKS5 proxy.'),
  no_proxy: option('str', 'Hosts, domains and address ranges that are reached directly, with commas between.'),
  proxy_headers: option('dict', 'What a proxy asks for.', {
    suboptions: {
      proxy_basic_auth: option('str', 'Its login, as C(user:password).'),
      user_agent: option('str', 'Added to the User-Agent header.'),
    },
  }),
  persist_config: option('bool', 'Has no effect. A refreshed OIDC token is always saved, as kubectl does.'),
  impersonate_user: option('str', 'The user to act as.'),
  impersonate_groups: option('list', "That user's groups."),
} satisfies Part;

export const KIND = {
  kind: option('str', 'The kind, or its plural or short name.'),
  api_version: option('str', "The group and version. Else the kind's preferred one.", { aliases: ['api', 'version'] }),
};

export const PLACE: OptionTable = {
  name: option('str', "The object's name."),
  namespace: option('str', "Its namespace. Else the context's."),
};

export const LABEL_SELECTORS = {
  label_selectors: option('list', 'Only objects that match all of these, such as C(app=web).'),
} satisfies Part;
export const FIELD_SELECTORS: OptionTable = {
  field_selectors: option('list', 'Only objects that match all of these, such as C(status.phase=Running).'),
};

export const DEFINITION = {
  resource_definition: option('raw', 'An object, a list of them, or YAML text.', { aliases: ['definition', 'inline'] }),
  src: option('path', "A file or URL that holds the definition. It may be in a role's C(files), and in a vault."),
  remote_src: flag('Look for files on the target alone.'),
  template: option(
    'raw',
    'A Jinja template that gives the definition, or a list of them. Each is a path, or a mapping of C(path) and any of C(variable_start_string), C(variable_end_string), C(block_start_string), C(block_end_string), C(newline_sequence), C(trim_blocks) and C(lstrip_blocks).',
  ),
} satisfies Part;

export const WAIT = {
  wait: flag('Wait until the object is ready, or gone. A wait that fails says why.'),
  wait_timeout: option('int', 'In seconds.', { default: 120 }),
  wait_sleep: option('int', 'Seconds between looks, for a user who may not watch.', { default: 5 }),
  wait_condition: option('dict', 'A condition to wait for, in place of readiness.', {
    suboptions: {
      type: option('str', 'Such as C(Available).'),
      status: option('str', 'Its status.', { default: 'True', choices: ['True', 'False', 'Unknown'] }),
      reason: option('str', 'Its reason.'),
    },
  }),
  wait_logs: flag("Whether a failed wait may quote the last lines of a container's log.", true),
} satisfies Part;

export const OUTPUT = {
  hidden_fields: option('list', 'Paths to leave out of the result and the diff, such as C(metadata.managedFields).'),
  show_secret_values: option(
    'bool',
    "Return a Secret's values. If unset, they are hidden with a warning. They never show in a diff.",
  ),
} satisfies Part;

export const CONTINUE_ON_ERROR = {
  continue_on_error: flag('With several objects, go on after one fails.'),
} satisfies Part;

/** Of `k8s` and of each kind's module. */
export const TASK = {
  ...CONNECTION,
  ...DEFINITION,
  ...LABEL_SELECTORS,
  ...WAIT,
  ...OUTPUT,
  ...CONTINUE_ON_ERROR,
  state: option('str', 'C(patched) changes the object only if it exists.', {
    default: 'present',
    choices: ['present', 'absent', 'patched'],
  }),
  generate_name: option('str', 'Create an object whose name starts with this.'),
  force: flag('Replace the object, and do not patch it.'),
  merge_type: option('list', 'The type of patch. Else strategic where the kind has it.', {
    choices: ['strategic-merge', 'merge'],
  }),
  apply: flag('Remove the fields that an earlier apply declared and this one does not.'),
  server_side_apply: option('dict', 'With C(apply), let the server merge.', {
    suboptions: {
      field_manager: option('str', 'The owner of the fields.', { required: true }),
      force_conflicts: flag('Take fields from other owners.'),
    },
  }),
  append_hash: flag("Append a hash of a ConfigMap's or Secret's content to its name."),
  validate: option('dict', 'Check the definition before sending it.', {
    suboptions: {
      fail_on_error: option(
        'bool',
        'Fail, and do not only warn. If false, unknown fields are left out with a warning.',
      ),
      strict: flag('If false, unknown fields are left out with a warning.', true),
      version: option(
        'str',
        "A version of Kubernetes whose schemas are used, if they are bundled. Else the cluster's.",
      ),
    },
  }),
  delete_options: option('dict', 'For C(state=absent).', {
    suboptions: {
      propagationPolicy: option('str', 'What becomes of its dependents.', {
        choices: ['Background', 'Foreground', 'Orphan'],
      }),
      gracePeriodSeconds: option('int', 'How long it has to stop.'),
      preconditions: option('dict', 'The C(uid) or C(resourceVersion) that it must have.'),
    },
  }),
  delete_all: {
    ...flag('With C(state=absent) and no name, remove every object of the kind in the namespace.'),
    aliases: ['all'],
  },
  debug: flag('Also return the changed paths, under C(changes).'),
} satisfies Record<TaskOption, Option>;

export const DURATION: OptionTable = { duration: option('int', 'With C(wait), the seconds that it took.') };

export const TASK_RETURNS: OptionTable = {
  result: option('dict', 'The object. For several, C(results) has an entry each.'),
  method: option('str', 'C(create), C(update), C(replace), C(apply) or C(delete).'),
  ...DURATION,
};
