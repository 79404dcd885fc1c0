import { describe, expect, test } from 'vitest';
import { APPLICATIONS, MANIFESTS, REFUSED } from '../support/applications.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { hasShared } from '../support/files.ts';
import { perkind, run } from '../support/processes.ts';

describe.runIf(hasShared)('public applications', () => {
  const t = useOwnCluster();

  test.each(APPLICATIONS)('%s applies, is then unchanged, and deletes; or fails as with kubectl', async (path) => {
    const args = ['-f', `${MANIFESTS}/${path}`, '--kubeconfig', t.access.kubeconfig];
    const ours = async (...command) => {
      const { code, stdout, stderr } = await perkind([...command, ...args, '-o', 'json']);
      return { code, stderr, ...JSON.parse(stdout) };
    };
    const kubectl = (...command) => run(t.access.kubectl, [...command, ...args], { env: { HOME: t.access.folder } });

    const first = await ours('apply');
    expect(first.code !== 0, first.stderr).toBe(REFUSED.includes(path));
    if (first.code !== 0) {
      const theirs = await kubectl('apply', '--server-side');
      await kubectl('delete', '--wait=false');
      expect(theirs.code).not.toBe(0);
      for (const { kind, name } of first.results.filter(({ error }) => error))
        expect(theirs.stderr).toMatch(new RegExp(`${kind}|${name}`));
      return;
    }
    expect(first.changed).toBe(true);
    expect((await ours('apply')).results.filter(({ changed }) => changed)).toEqual([]);
    // Under any other manager's name, kubectl reports a conflict over each atomic field that the server gives defaults.
    expect(await kubectl('diff', '--server-side', '--field-manager=perkind')).toMatchObject({ code: 0, stdout: '' });
    expect(await ours('delete', '--timeout', '90s')).toMatchObject({ code: 0, changed: true });
    expect((await kubectl('get', '--ignore-not-found')).stdout).toBe('');
  });
});
