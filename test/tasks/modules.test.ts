import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { hasAnsible, runTasks } from '../support/ansible.ts';
import { useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { deployment } from '../support/objects.ts';
import { generate } from '../support/processes.ts';

const t = useSharedCluster();
const folder = useFolders()();
const { namespace } = t;

// The library is made elsewhere and moved, as when a colleague checks it out.
beforeAll(async () => {
  await generate(['--include', 'ConfigMap', '--include', 'Secret', '--ansible', join(folder, 'elsewhere')]);
  renameSync(join(folder, 'elsewhere'), join(folder, 'library'));
});

test('a library that has moved is not stale', async () => {
  const { stdout } = await generate([
    '--include',
    'ConfigMap',
    '--include',
    'Secret',
    '--ansible',
    join(folder, 'library'),
    '--check',
  ]);
  expect(stdout).toContain('Up to date');
});

test.runIf(hasAnsible)('modules return what k8s returns, and a failure is a readable msg', async () => {
  const recent = deployment('recent', {}, { hostnameOverride: 'x' });
  const results = await runTasks(
    folder,
    t.access,
    [
      { k8s_v1_config_map: { name: 'one', namespace, labels: { app: 'a' }, binary_data: { someKey: 'eA==' } } },
      { k8s_v1_config_map: { name: 'one', namespace, data: { level: 'debug' } }, check_mode: true },
      { k8s_v1_secret: { name: 'one', namespace, labels: { app: 'a' }, string_data: { word: 'made-up-value' } } },
      { k8s_info: { kind: 'Secret', namespace, label_selectors: ['app=a'] } },
      { k8s_info: { kind: 'ConfigMap', namespace, name: 'one', wait: true } },
      { k8s_info: { kind: 'Route', api_version: 'absent.example/v1' } },
      { k8s_info: { kind: 'ConfigMpa' } },
      { openshift_raw: { definition: recent, namespace, validate: { version: '1.31', fail_on_error: true } } },
      { k8s_v1_config_map: { name: 'one', api_key: 'made-up-token' } },
    ],
    ['--diff'],
  );
  expect(results).toMatchObject([
    {
      changed: true,
      method: 'create',
      result: { binaryData: { someKey: 'eA==' } },
      config_map: { binary_data: { someKey: 'eA==' } },
    },
    { changed: true, method: 'update', diff: { after: { data: { level: 'debug' } } } },
    { changed: true, secret: { data: { word: '(hidden)' } } },
    { changed: false, resources: [{ data: { word: '(hidden)' } }] },
    { api_found: true, resources: [{ metadata: { name: 'one' } }] },
    { api_found: false, resources: [] },
    { failed: true, msg: expect.stringContaining('did you mean "ConfigMap"?') },
    { failed: true, msg: expect.stringContaining('hostnameOverride: unknown field') },
    { failed: true, msg: expect.stringContaining('credentials were not accepted') },
  ]);
  expect(JSON.stringify(results)).not.toContain('made-up');
  expect(t.stored('configmap', 'one').data).toBeUndefined();
});
