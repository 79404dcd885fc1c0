import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { kubeconfigOf } from '../support/control-plane.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { configMap } from '../support/objects.ts';
import { run } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();

function mirror(...namespaces) {
  const { server, certificateAuthority, token } = t.access;
  const config = kubeconfigOf(
    { server, 'certificate-authority': certificateAuthority },
    { token },
    { namespace: t.namespace },
  );
  const env = { KUBECONFIG: join(folderWith({ config }), 'config') };
  return run(process.execPath, [join(ROOT, 'examples/extension/main.ts'), 'settings', ...namespaces], { env });
}

test('the example extension copies, refuses, prunes and traces', async () => {
  const [a, b, c, d] = ['a', 'b', 'c', 'd'].map(unique);
  for (const namespace of [a, b, c, d]) t.kubectl(['create', 'namespace', namespace]);
  t.kubectl(['create', '-f', '-'], configMap('settings'));
  t.kubectl(['create', '-n', d, '-f', '-'], configMap('settings', { theirs: '1' }));

  expect((await mirror(a, d)).stderr).toMatch(/it is no copy/);
  expect(t.stored('configmap', 'settings', '-n', a)).toBeUndefined();
  const { stdout, stderr } = await mirror(a, b, c);
  expect(stdout).toBe(`${a} created\n${b} created\n${c} created\n`);
  expect(stderr).toMatch(
    new RegExp(`cluster.plan\n.*  PATCH /api/v1/namespaces/${a}/configmaps/settings 201 in \\d+ ms`, 's'),
  );

  t.kubectl(['annotate', '-n', c, 'configmap', 'settings', 'perkind.dev/keep=true']);
  expect((await mirror(a)).stdout).toMatch(`${a} unchanged\n${b} deleted\n${c} skipped`);
});
