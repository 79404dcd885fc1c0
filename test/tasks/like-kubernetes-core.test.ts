import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasAnsible, runTasks } from '../support/ansible.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap, crdOf, deployment } from '../support/objects.ts';
import { generate } from '../support/processes.ts';

const t = useOwnCluster();
const folderWith = useFolders();

const bag = (spec) => ({ apiVersion: 'x.example/v1', kind: 'Bag', metadata: { name: 'bag' }, spec });
const labelled = (name, app) => configMap(name, undefined, { labels: { app } });
const withContainer = (name, container) =>
  deployment(name, {}, { containers: [{ name: container, image: 'example.invalid/app:1' }] });
const onServer = (field_manager, more = {}) => ({ apply: true, server_side_apply: { field_manager, ...more } });
const account = (name) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } });

const TASKS = Object.entries({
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
  'a wait times out': { wait: true, wait_timeout: 1, wait_sleep: 1, definition: deployment('never', { replicas: 1 }) },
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
});

/** What is stored in a namespace, less what differs between any two runs. */
function contentsOf(namespace) {
  const { items } = t.stored('configmaps,deployments,serviceaccounts,bags', '-n', namespace);
  return items.map(({ kind, metadata: { name, generateName, labels, annotations = {} }, data, spec }) => ({
    ...{ kind, name: generateName ?? name, labels, data, spec },
    lastApplied: JSON.parse(annotations['kubectl.kubernetes.io/last-applied-configuration'] ?? '{}').data,
  }));
}

test.runIf(hasAnsible)(
  'the same tasks change and store the same as under kubernetes.core',
  { timeout: 300_000 },
  async () => {
    t.install(crdOf('Bag', 'x.example'));
    const [theirs, ours] = await Promise.all(
      Object.entries({ theirs: 'kubernetes.core.k8s', ours: 'k8s' }).map(async ([namespace, module]) => {
        const folder = folderWith({ 'object.json': configMap('from-file') });
        if (namespace === 'ours') await generate(['--include', 'ConfigMap', '--ansible', join(folder, 'library')]);
        t.kubectl(['create', 'namespace', namespace]);
        const results = await runTasks(
          folder,
          t.access,
          TASKS.map(([name, parameters]) => ({ name, [module]: { namespace, ...parameters } })),
        );
        return results.map(({ changed, failed = false, method }, index) => [
          TASKS[index][0],
          failed ? 'failed' : { changed, method },
        ]);
      }),
    );
    expect(Object.fromEntries(ours)).toEqual(Object.fromEntries(theirs));
    expect(ours.filter(([, outcome]) => outcome === 'failed').map(([name]) => name)).toEqual([
      'a conflict fails',
      'a wait times out',
      'a precondition fails',
    ]);
    expect(contentsOf('ours')).toEqual(contentsOf('theirs'));
  },
);
