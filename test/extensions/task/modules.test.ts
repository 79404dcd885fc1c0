import { readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { hasAnsible, runPlaybook, runTasks } from '../../support/ansible.ts';
import { useSharedCluster } from '../../support/cluster.ts';
import { canInstall, installNewestAnsible } from '../../support/conda-forge.ts';
import { useFolders, writeFiles } from '../../support/files.ts';
import { deployment } from '../../support/objects.ts';
import { generate, run, succeeding } from '../../support/processes.ts';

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

test.runIf(canInstall)('modules run under the newest ansible-core', async () => {
  const bin = await installNewestAnsible();
  const settings = { name: 'newest', namespace, data: { level: 'info' } };
  const tasks = [
    { k8s_v1_config_map: settings, register: 'made', diff: true },
    { k8s: { kind: 'ConfigMap', ...settings, wait_condition: { type: 'Ready' } }, register: 'again' },
    { k8s_info: { kind: 'ConfigMap', name: 'newest', namespace }, register: 'read' },
    { k8s: { kind: 'ConfigMpa', name: 'x' }, register: 'refused', ignore_errors: true },
    {
      copy: {
        dest: join(folder, 'results.json'),
        content: '{{ [ansible_version, made, again, read, refused] | to_json }}',
      },
    },
  ];
  writeFiles(folder, { 'playbook.yml': [{ hosts: 'localhost', gather_facts: false, tasks }] });
  const { stdout, stderr } = await succeeding(runPlaybook(folder, t.access, [], { bin }));
  const [version, ...results] = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  expect(version.minor).toBeGreaterThanOrEqual(17);
  expect(results).toMatchObject([
    { changed: true, method: 'create' },
    { changed: false },
    { resources: [{ data: { level: 'info' } }] },
    { failed: true, msg: expect.stringContaining('did you mean "ConfigMap"?') },
  ]);
  expect(stdout + stderr).toContain('wait_condition has no effect');
  expect(stdout + stderr).not.toContain('DEPRECATION');
  expect(t.stored('configmap', 'newest').data).toEqual({ level: 'info' });
});

test('with no Node on PATH, a module says so', async () => {
  const { stdout } = await run('/bin/sh', [join(folder, 'library/k8s')], { env: { PATH: folder } });
  expect(JSON.parse(stdout)).toEqual({ failed: true, msg: expect.stringContaining('found no node on PATH') });
});

test.runIf(hasAnsible)("at a terminal, as under ssh -tt, a plugin's stderr stays out of the result", async () => {
  const status = {
    apiVersion: 'client.authentication.k8s.io/v1',
    kind: 'ExecCredential',
    status: { token: 'unknown' },
  };
  const script = `console.error('[info] Logging in'); console.log(${JSON.stringify(JSON.stringify(status))})`;
  const exec = { apiVersion: status.apiVersion, interactiveMode: 'IfAvailable', command: 'node', args: ['-e', script] };
  const kubeconfig = {
    'current-context': 'c',
    contexts: [{ name: 'c', context: { cluster: 'c', user: 'u' } }],
    clusters: [{ name: 'c', cluster: { server: t.cluster.server, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'u', user: { exec } }],
  };
  writeFiles(folder, { 'at-terminal.json': JSON.stringify({ name: 'one', namespace, kubeconfig }) });
  const command = [join(folder, 'library/k8s_v1_config_map'), join(folder, 'at-terminal.json')];
  const { stdout } = await run(
    '/usr/bin/python3',
    ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', '/bin/sh', ...command],
    {
      env: { PATH: dirname(process.execPath), PERKIND_LIBRARY: join(folder, 'library') },
    },
  );
  expect(JSON.parse(stdout)).toMatchObject({ failed: true, msg: expect.stringContaining('credentials') });
});
