import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasAnsible, runPlaybook } from '../../support/ansible.ts';
import { useOwnCluster } from '../../support/cluster.ts';
import { installNewestAnsible } from '../../support/conda-forge.ts';
import { hasShared, shared, useFolders } from '../../support/files.ts';
import { generate } from '../../support/processes.ts';

const folderWith = useFolders();

describe.runIf(hasShared && hasAnsible).each([
  ['1.21', 'library', '2.14'],
  ['1.34', 'library', '2.14'],
  ['1.34', 'collection', '2.14'],
  ['1.21', 'collection', '2.20'],
])('the playbook that used to fail, on %s, with the %s under ansible-core %s', (version, output, ansible) => {
  const rbac = version === '1.21' ? 'v1beta1' : 'v1';
  const t = useOwnCluster({ version, controllers: false });

  test('checks without writing, changes seven, then none', async () => {
    const prefix = output === 'collection' ? 'perkind.core.' : '';
    const adapt = (text) => text.replaceAll('v1beta1', rbac).replaceAll(/(?<= )(k8s|openshift_)\w*:/g, `${prefix}$&`);
    const read = (name) => [name, adapt(readFileSync(shared(`cases/founding/${name}`), 'utf8'))];
    const folder = folderWith(Object.fromEntries(['playbook.yml', 'binding-from-file.yaml'].map(read)));
    const to = prefix ? ['--collection', join(folder, 'collections')] : ['--ansible', join(folder, 'library')];
    await generate(['--cluster', '--kubeconfig', t.access.kubeconfig, ...to]);
    const env = ansible === '2.14' ? {} : { bin: await installNewestAnsible() };
    const play = (...args) => runPlaybook(folder, t.access, args, env);
    const everything = () =>
      t.kubectl(['get', 'clusterrolebindings,configmaps,secrets', '-n', 'default', '-o', 'name']);

    const before = everything();
    expect((await play('--check')).stdout).toMatch(/ok=7 +changed=7 +unreachable=0 +failed=0/);
    expect(everything()).toBe(before);
    const first = await play('--diff', '-vvv');
    expect(first.stdout).toMatch(/ok=7 +changed=7 +unreachable=0 +failed=0/);
    expect(first.stderr).toMatch(/installer is cluster-scoped/);
    expect(first.stdout).not.toMatch(new RegExp(`made-up-value|${btoa('made-up-value')}|${t.access.token}`));
    expect((await play()).stdout).toMatch(/ok=7 +changed=0 +unreachable=0 +failed=0/);

    const roles = ['vm-infra', 'ci-runner', 'ci-runner-inline', 'installer'].map(
      (name) => t.stored('clusterrolebinding', name).roleRef.name,
    );
    expect(roles).toEqual(['vm-infra', 'view', 'view', 'view']);
    expect(t.stored('configmap', 'folder', '-n', 'default').data).toEqual({
      name: 'other',
      displayName: 'Other',
      repo_owner: 'team',
    });
    expect(t.stored('secret', 'folder', '-n', 'default').data).toEqual({ credentialsId: btoa('made-up-value') });
    expect(everything()).toMatch(/configmap\/settings-\w{10}/);
  });
});
