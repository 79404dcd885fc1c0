import { expect, test } from 'vitest';
import { useOwnCluster } from '../../support/cluster.ts';
import { canInstall } from '../../support/conda-forge.ts';
import { runOnBothSides, step } from '../../support/differential.ts';
import { useFolders } from '../../support/files.ts';
import { configMap, crdOf, deployment, job } from '../../support/objects.ts';

const t = useOwnCluster();
const folderWith = useFolders();

const bag = (spec) => ({ apiVersion: 'x.example/v1', kind: 'Bag', metadata: { name: 'bag' }, spec });
const labelled = (name, app) => configMap(name, undefined, { labels: { app } });
const withContainer = (name, container) =>
  deployment(name, {}, { containers: [{ name: container, image: 'example.invalid/app:1' }] });
const onServer = (field_manager, more = {}) => ({ apply: true, server_side_apply: { field_manager, ...more } });
const account = (name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } });

const WRITES = {
  create: { definition: configMap('a', { one: '1', two: '2' }) },
  'the same again': { definition: configMap('a', { one: '1', two: '2' }) },
  'patch keeps other keys': { kind: 'ConfigMap', name: 'a', resource_definition: { data: { three: '3' } } },
  'null removes a key': { definition: configMap('a', { one: null }) },
  'the definition wins over name': { name: 'ignored', definition: configMap('named') },
  'force replaces': { force: true, definition: configMap('named', { only: 'this' }) },
  'YAML text': { inline: `${JSON.stringify(configMap('text-1'))}\n---\n${JSON.stringify(configMap('text-2'))}` },
  'a list': { definition: [labelled('list-1', 'x'), labelled('list-2', 'y')] },
  src: { src: '{{ playbook_dir }}/object.json' },
  'patched skips what is missing': { state: 'patched', definition: configMap('missing') },
  patched: { state: 'patched', definition: configMap('text-1', { more: 'yes' }) },
  apply: { apply: true, definition: configMap('applied', { one: '1', two: '2' }) },
  'apply removes': { apply: true, definition: configMap('applied', { one: '1' }) },
  'server-side apply': { ...onServer('first'), definition: configMap('owned') },
  'a conflict fails': { ...onServer('second'), definition: configMap('owned', { key: 'second' }) },
  force_conflicts: {
    ...onServer('second', { force_conflicts: true }),
    definition: configMap('owned', { key: 'second' }),
  },
  wait: {
    wait: true,
    wait_sleep: 1,
    definition: [withContainer('strategic', 'main'), withContainer('merged', 'main')],
  },
  'strategic merge': {
    wait: true,
    wait_sleep: 1,
    wait_condition: { type: 'Available' },
    definition: withContainer('strategic', 'other'),
  },
  merge_type: { merge_type: ['merge'], definition: withContainer('merged', 'other') },
  'a custom resource': { definition: bag({ size: 1, kept: true }) },
  'its patch falls back to merge': { definition: bag({ size: 2 }) },
  append_hash: { append_hash: true, definition: configMap('hashed') },
  generate_name: { kind: 'ConfigMap', generate_name: 'generated-', definition: { data: { key: 'value' } } },
  'label_selectors filter': {
    label_selectors: ['app in (x)'],
    definition: [labelled('picked', 'x'), labelled('passed-over', 'y')],
  },
  continue_on_error: { continue_on_error: true, definition: [configMap('Not_A_Name'), configMap('despite')] },
  absent: { state: 'absent', kind: 'ConfigMap', name: 'text-2', wait: true, wait_sleep: 1 },
  'absent again': { state: 'absent', kind: 'ConfigMap', name: 'text-2' },
  'absent by labels': { state: 'absent', kind: 'ConfigMap', label_selectors: ['app=y'] },
  'a precondition fails': {
    state: 'absent',
    kind: 'ConfigMap',
    name: 'a',
    delete_options: { preconditions: { uid: 'other' } },
  },
  'another to delete': { definition: account('doomed') },
  delete_options: {
    state: 'absent',
    definition: account('doomed'),
    delete_options: { propagationPolicy: 'Background', gracePeriodSeconds: 0 },
  },
};

const here = (module) => (parameters, read, keywords) =>
  step(module, { namespace: 'SIDE', ...parameters }, read, keywords);
const [k8s, info, scale, jsonPatch, rollback] = ['', '_info', '_scale', '_json_patch', '_rollback'].map((name) =>
  here(`k8s${name}`),
);
/** The node's controller adds taints of its own. */
const isOurs = ({ key }) => !key.includes('/');
const taint = (parameters) =>
  step('k8s_taint', { name: 'SIDE', ...parameters }, ({ result }) =>
    result.spec.taints.filter(isOurs).map(({ key, effect, value }) => [key, effect, value ?? null]),
  );
const lookup = (parameters, filter) =>
  step('ansible.builtin.debug', { msg: `{{ query('COLLECTION.k8s', ${parameters}) | ${filter} }}` }, ({ msg }) => msg);
const data = ({ result }) => result.data;
const names = ({ resources }) => resources.map(({ metadata }) => metadata.name);
const scaled = { kind: 'Deployment', api_version: 'apps/v1', name: 'scaled' };
const replicas = ({ result }) => result.spec?.replicas;
/** Under a label of its own, as kubernetes.core takes the ReplicaSets of others that have the same key. */
function revision(container) {
  const [{ spec, ...rest }, labels] = [withContainer('undone', container), { undone: 'yes' }];
  const template = { ...spec.template, metadata: { labels } };
  return {
    ...rest,
    metadata: { name: 'undone', labels },
    spec: { ...spec, selector: { matchLabels: labels }, template },
  };
}
const unhurried = { wait: false };

const FILES = {
  'object.json': configMap('from-file'),
  'templates/plain.j2': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ title }}
  labels: {{ nothing | default(omit) }}
data:
{% for key in ['a', 'b'] %}
  {{ key }}: "{{ loop.index }}"
{% endfor %}
`,
  'templates/brackets.j2': `{ apiVersion: v1, kind: ConfigMap, metadata: { name: brackets }, data: { kept: "{{ x }}", put: "<% if true %>[[ title ]]<% endif %>" } }`,
};
const BRACKETS = {
  path: 'brackets.j2',
  variable_start_string: '[[',
  variable_end_string: ']]',
  block_start_string: '<%',
  block_end_string: '%>',
};
const titled = (title) => ({ vars: { title } });

const STEPS = {
  ...Object.fromEntries(Object.entries(WRITES).map(([name, parameters]) => [name, k8s(parameters)])),

  template: k8s({ template: 'plain.j2' }, data, titled('rendered')),
  'templates with options': k8s(
    { template: [{ path: 'plain.j2', lstrip_blocks: true, newline_sequence: '\r\n' }, BRACKETS] },
    ({ result }) => result.results.map(data),
    titled('second'),
  ),
  'a missing template fails': k8s({ template: 'absent.j2' }),
  'a template beside src fails': k8s({ template: 'plain.j2', src: 'object.json' }, undefined, titled('x')),
  'a number for a name': k8s(
    { kind: 'ConfigMap', name: 123, wait: 'y', hidden_fields: 'metadata.uid,metadata.managedFields' },
    ({ result, duration }) => [Object.keys(result.metadata).sort(), typeof duration],
  ),
  'a timeout fails': k8s(
    { wait: true, wait_timeout: 1, wait_sleep: 1, definition: deployment('never', { replicas: 1 }) },
    ({ result, duration }) => [result.metadata.name, duration >= 1],
  ),
  'a refusal fails': k8s({ namespace: 'nowhere', definition: configMap('lost') }, ({ reason }) => reason),
  'a review': step(
    'k8s',
    {
      definition: {
        apiVersion: 'authorization.k8s.io/v1',
        kind: 'SelfSubjectAccessReview',
        spec: { resourceAttributes: { resource: 'pods', verb: 'get' } },
      },
    },
    ({ result }) => result.status.allowed,
  ),
  'absent with no name': k8s({ state: 'absent', kind: 'ConfigMap' }, ({ result }) => result),
  'no diff when unchanged': k8s({ definition: configMap('despite') }, ({ diff }) => diff, { diff: true }),
  'a Service': here('k8s_service')({ name: 'web', selector: { app: 'web' }, ports: [{ port: 80 }] }, ({ result }) => [
    result.spec.selector,
    result.spec.ports,
  ]),
  delete_all: k8s({ state: 'absent', kind: 'Service', delete_all: true }),

  'info by one selector': info({ kind: 'ConfigMap', label_selectors: 'app=x' }, names),
  'info waits': info({ kind: 'Deployment', api_version: 'apps/v1', name: 'merged', wait: true, wait_sleep: 1 }, names),
  'info waits for nothing': info(
    { kind: 'ConfigMap', name: 'nothing', wait: true, wait_sleep: 1, wait_timeout: 1 },
    names,
  ),
  'info that times out fails': info({
    kind: 'Deployment',
    api_version: 'apps/v1',
    name: 'never',
    wait: true,
    wait_sleep: 1,
    wait_timeout: 1,
  }),
  'info of a missing group': info({ kind: 'Route', api_version: 'absent.example/v1' }, ({ api_found, resources }) => [
    api_found,
    resources,
  ]),

  'workloads to scale': k8s({
    definition: [
      { ...deployment('scaled'), metadata: { name: 'scaled', labels: { a: 'b' } } },
      { ...deployment('twin'), metadata: { name: 'twin', labels: { a: 'b' } } },
      job('batch'),
    ],
  }),
  'scale, checked': scale({ ...scaled, replicas: 2 }, replicas, { check_mode: true }),
  scale: scale({ ...scaled, ...unhurried, replicas: 2, current_replicas: 0 }, replicas),
  'scale to the same': scale({ ...scaled, ...unhurried, replicas: 2 }, replicas),
  'scale from other replicas': scale({ ...scaled, replicas: 3, current_replicas: 1 }, replicas),
  'scale from another version': scale({ ...scaled, replicas: 3, resource_version: 1 }, replicas),
  'scale and wait': scale({ ...scaled, replicas: 0, wait_sleep: 1 }, ({ result, duration }) => [
    result.status.replicas ?? 0,
    typeof duration,
  ]),
  'scale by labels': scale(
    { ...scaled, ...unhurried, name: undefined, label_selectors: ['a=b'], replicas: 1 },
    ({ results }) => results.map(replicas),
  ),
  'scale a Job': scale(
    { ...unhurried, kind: 'Job', api_version: 'batch/v1', name: 'batch', replicas: 3 },
    ({ result }) => result.spec.parallelism,
  ),
  'scaling what is missing fails': scale({ ...scaled, name: 'missing', replicas: 1 }),

  'JSON patch, checked': jsonPatch(
    { kind: 'ConfigMap', name: 'a', patch: [{ op: 'remove', path: '/data/two' }] },
    data,
    { check_mode: true },
  ),
  'JSON patch': jsonPatch(
    { kind: 'ConfigMap', name: 'a', patch: [{ op: 'move', from: '/data/two', path: '/data/2' }] },
    data,
  ),
  'JSON patch with no effect': jsonPatch(
    { kind: 'ConfigMap', name: 'a', wait: true, patch: [{ op: 'add', path: '/data/2', value: '2' }] },
    data,
  ),
  'a JSON patch of what is missing fails': jsonPatch(
    { kind: 'ConfigMap', name: 'missing', patch: [{ op: 'remove', path: '/data' }] },
    ({ reason, status }) => [reason, status],
  ),

  'a first revision': k8s({ wait: true, wait_sleep: 1, definition: revision('first') }),
  'a second revision': k8s({ wait: true, wait_sleep: 1, force: true, definition: revision('second') }),
  rollback: rollback({ ...scaled, name: 'undone' }, ({ rollback_info }) =>
    rollback_info.map(({ changed, method, resources }) => [
      changed,
      method,
      resources.spec.template.spec.containers.map(({ name }) => name),
    ]),
  ),
  'rollback with no history': rollback(scaled, ({ rollback_info }) => rollback_info),
  'rollback of what is missing': rollback({ ...scaled, name: 'missing' }, ({ rollback_info }) => rollback_info),

  'replace taints': taint({ replace: true, taints: [{ key: 'a', value: '1', effect: 'NoSchedule' }] }),
  'add a taint': taint({ taints: [{ key: 'b', effect: 'NoExecute' }] }),
  'the same taint': step('k8s_taint', { name: 'SIDE', taints: [{ key: 'b', effect: 'NoExecute' }] }),
  'remove a taint by its key': step('k8s_taint', { name: 'SIDE', state: 'absent', taints: [{ key: 'a' }] }),
  cordon: step('k8s_drain', { name: 'SIDE', state: 'cordon' }),
  'cordon again': step('k8s_drain', { name: 'SIDE', state: 'cordon' }),
  uncordon: step('k8s_drain', { name: 'SIDE', state: 'uncordon' }),

  'cluster info': step('k8s_cluster_info', {}, ({ apis, version, connection }) => [
    apis['apps/v1'].Deployment,
    version.server.kubernetes.gitVersion,
    Object.keys(connection).sort(),
    connection.host,
  ]),
  'look up by name': lookup("kind='ConfigMap', namespace='SIDE', resource_name='a'", "map(attribute='data')"),
  'look up by label': lookup(
    "kind='ConfigMap', namespace='SIDE', label_selector='app=x'",
    "map(attribute='metadata.name')",
  ),
  'look up what is missing': lookup("kind='ConfigMap', namespace='SIDE', resource_name='missing'", 'length'),
  'look up the version': lookup("cluster_info='version'", "map(attribute='kubernetes.gitVersion')"),
};

/** What is stored in a namespace, less what differs between any two runs. */
function contentsOf(namespace) {
  const { items } = t.stored('configmaps,deployments,serviceaccounts,services,bags', '-n', namespace);
  const { taints } = t.stored('node', namespace).spec;
  const objects = items.map(({ kind, metadata: { name, generateName, labels, annotations = {} }, data, spec }) => ({
    ...{ kind, name: generateName ?? name, labels, data, spec },
    lastApplied: JSON.parse(annotations['kubectl.kubernetes.io/last-applied-configuration'] ?? '{}').data,
  }));
  return { objects, taints: taints.filter(isOurs) };
}

test.runIf(canInstall)(
  'the same tasks change, return and store the same as under kubernetes.core',
  { timeout: 600_000 },
  async () => {
    t.install(crdOf('Bag', 'x.example'));
    const prepare = (name) => t.kubectl(['create', '-f', '-'], { apiVersion: 'v1', kind: 'Node', metadata: { name } });
    const { theirs, ours, failures } = await runOnBothSides(t, folderWith, STEPS, { files: FILES, prepare });
    expect(ours).toEqual(theirs);
    expect(failures).toEqual(Object.keys(STEPS).filter((name) => name.endsWith(' fails')));
    expect(contentsOf('ours')).toEqual(contentsOf('theirs'));
  },
);
