import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasAnsible, runPlaybook } from '../support/ansible.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { hasShared, shared, useFolders } from '../support/files.ts';
import { generate } from '../support/processes.ts';

const folderWith = useFolders();

describe.runIf(hasShared && hasAnsible).each([
  ['1.21', 'v1beta1'],
  ['1.34', 'v1'],
])('the playbook that used to fail, on %s', (version, rbac) => {
  const t = useOwnCluster({ version, controllers: false });

  test('checks without writing, changes seven, then none', async () => {
    const read = (name) => [name, readFileSync(shared(`cases/founding/${name}`), 'utf8').replaceAll('v1beta1', rbac)];
    const folder = folderWith(Object.fromEntries(['playbook.yml', 'binding-from-file.yaml'].map(read)));
    await generate(['--cluster', '--kubeconfig', t.access.kubeconfig, '--ansible', join(folder, 'library')]);
    const everything = () =>
      t.kubectl(['get', 'clusterrolebindings,configmaps,secrets', '-n', 'default', '-o', 'name']);

    const before = everything();
    expect((await runPlaybook(folder, t.access, ['--check'])).stdout).toMatch(
      /ok=7 +changed=7 +unreachable=0 +failed=0/,
    );
    expect(everything()).toBe(before);
    const first = await runPlaybook(folder, t.access, ['--diff', '-vvv']);
    expect(first.stdout).toMatch(/ok=7 +changed=7 +unreachable=0 +failed=0/);
    expect(first.stderr).toMatch(/installer is cluster-scoped/);
    expect(first.stdout).not.toMatch(new RegExp(`made-up-value|${btoa('made-up-value')}|${t.access.token}`));
    expect((await runPlaybook(folder, t.access)).stdout).toMatch(/ok=7 +changed=0 +unreachable=0 +failed=0/);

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
