import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, test } from 'vitest';
import { hasAnsible, runAnsible, runPlaybook, runTasks } from '../../support/ansible.ts';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { canInstall, install, installNewestAnsible } from '../../support/conda-forge.ts';
import { contentsOf, ROOT, useFolders, writeFiles } from '../../support/files.ts';
import { configMap } from '../../support/objects.ts';
import { generate, succeeding } from '../../support/processes.ts';
import { useProxy } from '../../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const folderWith = useFolders();
const [made, installed] = [folderWith(), folderWith()];
const KINDS = ['ConfigMap', 'Secret', 'Deployment', 'TokenReview'].flatMap((kind) => ['--include', kind]);

// Every test uses what ansible-galaxy installed, with the generated folder gone.
beforeAll(async () => {
  if (!hasAnsible) return;
  await generate([...KINDS, '--collection', made]);
  expect((await generate([...KINDS, '--collection', made, '--check'])).stdout).toContain('Up to date');
  await succeeding(runAnsible(made, ['ansible-galaxy', 'collection', 'build', 'ansible_collections/perkind/core']));
  const archive = readdirSync(made).find((name) => name.endsWith('.tar.gz'));
  await succeeding(
    runAnsible(made, ['ansible-galaxy', 'collection', 'install', '--offline', archive, '-p', installed]),
  );
  rmSync(made, { recursive: true });
});

test.runIf(hasAnsible && canInstall)(
  'under ansible-core 2.17, which names a task by its plugin, k8s_info only reads',
  async () => {
    const env = { ANSIBLE_COLLECTIONS_PATH: installed, bin: dirname(await install('ansible-core', '2.17', 'ansible')) };
    const named = { kind: 'ConfigMap', name: unique('read'), namespace: t.namespace };
    const tasks = [{ 'perkind.core.k8s_info': named }, { k8s_info: named, collections: ['perkind.core'] }];
    const folder = folderWith({ 'playbook.yml': [{ hosts: 'all', gather_facts: false, tasks }] });
    expect((await runPlaybook(folder, t.access, [], env)).stdout).toMatch(/ok=2 +changed=0 .*failed=0/);
    expect(t.stored('configmap', named.name)).toBeUndefined();
  },
);

test.runIf(hasAnsible)('it holds no path of the machine that made it', () => {
  const files = Object.entries(contentsOf(join(installed, 'ansible_collections/perkind')));
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter(([, text]) => text.includes(made) || text.includes(ROOT)).map(([path]) => path)).toEqual([]);
});

test.runIf(hasAnsible)(
  'the name of a module that we lack leads to kubernetes.core, and to its action plugin',
  async () => {
    const [plugins, module] = ['ansible_collections/kubernetes/core/plugins', '#!/usr/bin/python\n# WANT_JSON\n'];
    const standIn = folderWith({
      [`${plugins}/modules/kubeconfig.py`]: `${module}print('{"reached": "module"}')`,
      [`${plugins}/modules/helm.py`]: `${module}print('{"reached": "module"}')`,
      [`${plugins}/action/helm.py`]: `from ansible.plugins.action import ActionBase
class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        return {"reached": "action"}`,
    });
    const tasks = [{ 'perkind.core.kubeconfig': {} }, { 'perkind.core.helm': {} }];
    const env = { ANSIBLE_COLLECTIONS_PATH: `${installed}:${standIn}` };
    expect(await runTasks(folderWith(), t.access, tasks, [], env)).toMatchObject([
      { reached: 'module' },
      { reached: 'action' },
    ]);
  },
);

const ROLE = {
  'playbook.yml': `
- hosts: all
  gather_facts: false
  module_defaults:
    group/perkind.core.k8s:
      kubeconfig: restricted.kubeconfig
      namespace: "{{ space }}"
  roles: [shop]
`,
  'roles/shop/templates/labels.j2': 'app: shop',
  'roles/shop/templates/settings.yml.j2': `# {{ ansible_managed }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: rendered
  labels: { {% include 'labels.j2' %} }
  annotations: {{ notes | default(omit) }}
data:
  greeting: "{{ '{{ not a template }}' }}"
`,
  'roles/shop/files/plain.yml': configMap('from-role'),
  'roles/shop/files/sealed.yml': {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'sealed' },
    stringData: { word: 'made-up-in-a-file' },
  },
  'vault-password': 'made-up-password',
};

const roleTasks = (sealedValue) => `
- perkind.core.k8s: { template: settings.yml.j2 }
  register: rendered
- perkind.core.k8s: { src: plain.yml }
- perkind.core.k8s: { src: sealed.yml }
- perkind.core.k8s_v1_secret:
    name: inline
    annotations: { since: 2024-02-29 }
    string_data:
      word: ${sealedValue}
- perkind.core.k8s_info: { kind: Node }
  register: nodes
  ignore_errors: true
- ansible.builtin.assert:
    that: [nodes.reason == 'Forbidden', "rendered.result.data.greeting[2:] == ' not a template }}'"]
`;

describe.runIf(hasAnsible && canInstall).each(['2.14', '2.20'])('under ansible-core %s', (version) => {
  const env = { ANSIBLE_COLLECTIONS_PATH: installed };
  beforeAll(async () => {
    if (version !== '2.14') env.bin = await installNewestAnsible();
  });

  /** A role whose kubeconfig, in a vault, is that of an account with rights in one new namespace. */
  async function prepareRole() {
    const space = unique('role');
    t.kubectl(['create', 'namespace', space]);
    t.kubectl(['create', 'rolebinding', 'shop', '--clusterrole=admin', `--user=${space}`, '-n', space]);
    const config = JSON.parse(t.kubectl(['config', 'view', '--flatten', '-o', 'json']));
    config.users[0].user.as = space;
    const folder = folderWith({ ...ROLE, 'roles/shop/files/restricted.kubeconfig': config, word: 'made-up-inline' });
    const sealed = ['roles/shop/files/sealed.yml', 'roles/shop/files/restricted.kubeconfig', 'word'];
    const password = '--vault-password-file=vault-password';
    await succeeding(runAnsible(folder, ['ansible-vault', 'encrypt', password, ...sealed], env));
    const value = `!vault |\n${readFileSync(join(folder, 'word'), 'utf8').replaceAll(/^/gm, ' '.repeat(8))}`;
    writeFiles(folder, { 'roles/shop/tasks/main.yml': roleTasks(value) });
    const temporary = folderWith();
    const play = async (...args) => {
      const { stdout, stderr } = await succeeding(
        runPlaybook(folder, t.access, [password, `-e=space=${space}`, ...args], { ...env, TMPDIR: temporary }),
      );
      const left = JSON.stringify([contentsOf(folder), contentsOf(temporary)]);
      expect(stdout + stderr + left).not.toMatch(
        new RegExp(`made-up-in|${btoa('made-up-inline')}|${t.access.token}|DEPRECATION`),
      );
      expect(readdirSync(temporary).filter((name) => name.startsWith('perkind'))).toEqual([]);
      return stdout + stderr;
    };
    return { folder, play, stored: (...what) => t.stored(...what, '-n', space) };
  }

  test('a role with templates, vaults and group defaults checks, changes, and then does not', async () => {
    const { play, stored } = await prepareRole();
    expect(await play('--check')).toMatch(/changed=4 .*failed=0/);
    expect(stored('secrets')).toBeUndefined();
    const first = await play('--diff', '-vvv');
    expect(first).toMatch(/^\+ +"?greeting[^]*changed=4 .*failed=0/m);
    expect(first).toMatch(/show_secret_values/);
    expect(await play()).toMatch(/changed=0 .*failed=0/);

    const { metadata, data } = stored('configmap', 'rendered');
    expect([metadata.labels, metadata.annotations, data]).toEqual([
      { app: 'shop' },
      undefined,
      { greeting: '{{ not a template }}' },
    ]);
    expect(stored('secrets').items.map(({ metadata, data }) => [metadata.annotations, atob(data.word)])).toEqual([
      [{ since: '2024-02-29' }, 'made-up-inline'],
      [undefined, 'made-up-in-a-file'],
    ]);
  });

  test("over ssh it brings its runtime and the role's files, and says if Node is missing", async () => {
    const { folder, play, stored } = await prepareRole();
    // In place of ssh: the command runs in an empty home, with the PATH that the host is given.
    const ssh = join(folder, 'ssh');
    const onHost = (path) => {
      writeFiles(folder, {
        ssh: `#!/bin/sh\nfor last; do :; done\ncd ${folderWith()} && PATH=${path} exec /bin/sh -c "$last"\n`,
      });
      chmodSync(ssh, 0o755);
      return ['-e', JSON.stringify({ ansible_connection: 'ssh', ansible_ssh_executable: ssh })];
    };
    expect(await play(...onHost(`${dirname(process.execPath)}:/usr/bin:/bin`))).toMatch(/changed=4 .*failed=0/);
    expect(stored('configmap', 'from-role').data).toEqual({ key: 'value' });
    const bare = folderWith();
    for (const program of ['cat', 'sleep']) symlinkSync(`/bin/${program}`, join(bare, program));
    await expect(play(...onHost(bare))).rejects.toThrow(/needs Node 22.19 or later on localhost, and found no node/);
  });

  test('a template that cannot be rendered is named, and not quoted', async () => {
    const files = {
      'undefined.j2': 'made-up-word: {{ nothing }}',
      'syntax.j2': 'made-up-word: {{ a b }}',
      'latin.j2': Buffer.of(0xe9),
    };
    const tasks = Object.keys(files).map((template) => ({ 'perkind.core.k8s': { template }, ignore_errors: true }));
    const folder = folderWith({ ...files, 'playbook.yml': [{ hosts: 'all', gather_facts: false, tasks }] });
    const { stdout, stderr } = await runPlaybook(folder, t.access, ['-vvv'], env);
    expect(stdout).toMatch(
      /undefined.j2 cannot.*'nothing' is undefined[^]*syntax.j2 cannot.*expected token[^]*latin.j2 cannot.*UTF-8/,
    );
    expect(stdout + stderr).not.toContain('made-up-word');
  });

  test('async, remote_src, a filter and the older group work, and a task takes two requests', async () => {
    const { namespace } = t;
    const folder = folderWith({ 'files/object.yml': configMap('not-on-the-target') });
    const direct = { host: proxy.url, api_key: t.access.token, kubeconfig: '{{ omit }}' };
    const asNobody = { module_defaults: { 'group/k8s': { impersonate_user: '{{ "no" }}body' } } };
    const definition = configMap(unique('made'));
    const results = await runTasks(
      folder,
      { kubeconfig: '' },
      [
        { 'perkind.core.k8s': { ...direct, namespace, definition } },
        {
          'perkind.core.k8s': { kubeconfig: t.access.kubeconfig, namespace, definition, append_hash: true },
          async: 60,
          poll: 1,
          register: 'later',
        },
        {
          debug: {
            msg: ['{{ later.result.metadata.name }}', '{{ definition | perkind.core.k8s_config_resource_name }}'],
          },
          vars: { definition },
        },
        { 'perkind.core.k8s': { kubeconfig: t.access.kubeconfig, src: 'object.yml', remote_src: true } },
        {
          'perkind.core.k8s_v1_config_map': { name: 'x', namespace },
          environment: { K8S_AUTH_KUBECONFIG: t.access.kubeconfig },
          ...asNobody,
        },
      ],
      [],
      env,
    );
    expect(results).toMatchObject([
      { changed: true },
      { changed: true },
      { msg: [expect.stringMatching(/^made-\w+-\w{10}$/), results[2].msg[0]] },
      { failed: true, msg: expect.stringContaining('object.yml: no such file') },
      { failed: true, msg: expect.stringContaining('User "nobody" cannot') },
    ]);
    expect(proxy.requests.map((line) => line.split(' ')[0])).toEqual(['GET', 'POST']);
  });

  test('a task that says `diff: no` has no diff, also under --diff', async () => {
    const name = unique('quiet');
    const set = (key, diff) => ({
      'perkind.core.k8s': { namespace: t.namespace, definition: configMap(name, { key }) },
      diff,
    });
    const results = await runTasks(folderWith(), t.access, [set('a', 'no'), set('b', 'no'), set('c')], ['--diff'], env);
    expect(results.map(({ changed, diff }) => [changed, diff?.after.data])).toEqual([
      [true, undefined],
      [true, undefined],
      [true, { key: 'c' }],
    ]);
  });

  test("ansible-doc shows every module, and a kind's options in the spec's words", async () => {
    const doc = async (...args) =>
      JSON.parse((await succeeding(runAnsible(installed, ['ansible-doc', '--json', ...args], env))).stdout);
    const modules = Object.keys(await doc('--list', 'perkind.core'));
    const files = readdirSync(join(installed, 'ansible_collections/perkind/core/plugins/modules'));
    expect(modules.length).toBe(files.filter((name) => name.endsWith('.py')).length);
    const pages = await doc(...modules);
    expect(pages['perkind.core.k8s_v1_deployment'].doc.options.spec_replicas).toMatchObject({
      type: 'int',
      description: expect.stringMatching(/^Number of desired pods/),
    });
    expect(modules.filter((name) => !pages[name]?.examples.includes(name))).toEqual([]);
    expect(await doc('-t', 'lookup', 'perkind.core.k8s')).toHaveProperty([
      'perkind.core.k8s',
      'doc',
      'options',
      'kind',
    ]);
  });
});

test.runIf(hasAnsible && canInstall)('ansible-lint accepts the examples', async () => {
  const pages = Object.entries(contentsOf(join(installed, 'ansible_collections/perkind/core/plugins')))
    .filter(([path]) => path.endsWith('.yml'))
    .map(([, text]) => load(text).EXAMPLES);
  const folder = folderWith({ 'tasks/main.yml': `---\n${pages.join('\n')}` });
  const env = { bin: await installNewestAnsible(), ANSIBLE_COLLECTIONS_PATH: installed };
  const { stdout, stderr } = await succeeding(
    runAnsible(folder, ['ansible-lint', '--offline', '--strict', '--nocolor', 'tasks/main.yml'], env),
  );
  expect(stdout + stderr).toMatch(/0 failure\(s\), 0 warning\(s\) in [1-9]/);
});
