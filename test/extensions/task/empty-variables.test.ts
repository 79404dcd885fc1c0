import { join } from 'node:path';
import { ConfigMap } from '@perkind/config-map/snake';
import { runTask } from '@perkind/core';
import { beforeEach, expect, test } from 'vitest';
import { useSharedCluster } from '../../support/cluster.ts';
import { useFolders } from '../../support/files.ts';
import { configMap } from '../../support/objects.ts';

const t = useSharedCluster();
const src = join(useFolders()({ 'nameless.yaml': 'kind: ConfigMap\n' }), 'nameless.yaml');
const remove = (parameters) => runTask(ConfigMap, { state: 'absent', ...parameters }, { cluster: t.cluster });
const left = () => t.kubectl(['get', 'configmaps', '-l', 'app=a', '-o', 'jsonpath={.items[*].metadata.name}']);
beforeEach(() => t.cluster.ensureAll(['one', 'two'].map((name) => configMap(name, {}, { labels: { app: 'a' } }))));

const ALL = { delete_all: true };
const SELECTED = { label_selectors: ['app=a'] };

test.each([
  [{ ...ALL, name: '' }, 'name is empty'],
  [{ ...ALL, name: null }, 'name is empty'],
  [{ ...ALL, metadata_name: undefined }, 'metadata_name is empty'],
  [{ ...ALL, definition: { kind: 'ConfigMap' } }, 'metadata.name: is required'],
  [{ ...ALL, definition: null }, 'definition is empty'],
  [{ ...ALL, src }, 'metadata.name: is required'],
  [{ ...ALL, src: null }, 'src is empty'],
  [{ ...ALL, namespace: '' }, 'namespace is empty'],
  [{ ...ALL, label_selectors: [] }, 'label_selectors is empty'],
  [{ ...ALL, label_selectors: [' '] }, 'has an empty term'],
  [{ ...ALL, labels: { app: 'b' } }, 'labels does not narrow delete_all'],
  [{ ...SELECTED, name: '' }, 'name is empty'],
  [{ ...SELECTED, name: true }, 'metadata.name is empty, or is no text'],
  [{ ...SELECTED, namespace: null }, 'namespace is empty'],
  [{ ...SELECTED, inline: {} }, 'inline is empty'],
  [{ ...SELECTED, definition: 'kind: ConfigMap\nmetadata:\n  name:\n' }, 'metadata.name is empty'],
  [{ ...SELECTED, definition: { kind: 'ConfigMap', metadata: { namespace: '' } } }, 'metadata.namespace is empty'],
  [{ label_selectors: ['app!='] }, 'has an empty term or value'],
  [{ label_selectors: ['app notin (b, )'] }, 'has an empty term or value'],
  [{ name: 'one', namespace: '' }, 'namespace is empty'],
  [{ name: 'one', delete_options: { preconditions: { uid: null } } }, 'preconditions.uid is empty'],
])('%j removes nothing', async (parameters, cause) => {
  await expect(remove(parameters)).rejects.toThrow(cause);
  expect(left()).toBe('one two');
});

test('beside a definition, delete_all has no effect', async () => {
  expect((await remove({ ...ALL, definition: [] })).changed).toBe(false);
  const { warnings } = await remove({ ...ALL, definition: configMap('one') });
  expect([warnings, left()]).toEqual([[expect.stringContaining('delete_all has no effect')], 'two']);
});

test('what is empty and decides nothing is no obstacle', async () => {
  const definition = configMap('one', {}, { namespace: t.namespace });
  await remove({ definition, name: null, namespace: '', label_selectors: [] });
  expect(left()).toBe('two');
  await remove({ label_selectors: ['app in (a,b)', 'tier!=web,!old'] });
  expect(left()).toBe('');
});
