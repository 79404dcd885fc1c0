import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Pod } from '@perkind/pod';
import { expect, test } from 'vitest';
import { runPage } from '../docs/run-page.ts';
import { useSharedCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { linkWorkspace, typeErrorsIn } from '../support/project.ts';
import { container, onNode, pod, put, running } from './pods.ts';

onNode('the manual', () => {
  const t = useSharedCluster();
  const folderWith = useFolders();

  test('the examples of docs/guides/operations.md work, in order', async (context) => {
    const cwd = folderWith();
    linkWorkspace(cwd);
    await runPage(readFileSync(join(ROOT, 'docs/guides/operations.md'), 'utf8'), { cwd, access: t.access, context });
    expect(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toBe('');
  });

  test("a pod's log comes line by line, as it is written", async () => {
    const script = 'echo zero; echo first; until [ -e /tmp/go ]; do sleep 0.1; done; printf "second é\\nlast"';
    await put(t, pod('logged', running(container(script), { restartPolicy: 'Never' })));
    await expect.poll(() => t.kubectl(['logs', 'logged'])).toContain('first');
    const lines = [];
    for await (const line of t.api(Pod).log({ name: 'logged' }, { follow: true, tailLines: 1 }))
      if (lines.push(line) === 1)
        t.kubectl(['exec', 'logged', '--', 'sh', '-c', '(sleep 0.5; touch /tmp/go) >/dev/null 2>&1 &']);
    expect(lines).toEqual(['first', 'second é', 'last']);
  });

  test('a pod that is on no node has an empty log', async () => {
    await t.api(Pod).create(pod('unscheduled', running(container(), { nodeSelector: { no: 'where' } })));
    expect(await Array.fromAsync(t.api(Pod).log({ name: 'unscheduled' }))).toEqual([]);
  });
});
