import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { kubeconfigOf } from '../support/control-plane.ts';
import { useFolders } from '../support/files.ts';
import { startKubelet } from '../support/kubelet.ts';
import { configMap } from '../support/objects.ts';
import { run, succeeding } from '../support/processes.ts';

/** Tests the example programs in a folder, on a cluster that has not seen them. */
export function testExamples(t, folder) {
  const folderWith = useFolders();

  function environment() {
    const { server, certificateAuthority, token } = t.access;
    const config = kubeconfigOf(
      { server, 'certificate-authority': certificateAuthority },
      { token },
      { namespace: t.namespace },
    );
    return { KUBECONFIG: join(folderWith({ config }), 'config') };
  }
  const example = (name, ...args) => run(process.execPath, [join(folder, name), ...args], { env: environment() });

  test('first objects', async () => {
    expect((await succeeding(example('first-objects.ts'))).stdout.split('\n')).toEqual([
      'first run: ClusterRoleBinding created, ConfigMap created',
      'second run: ClusterRoleBinding unchanged, ConfigMap unchanged',
      '',
    ]);
  });

  test('the deploy script', async () => {
    const deploy = async (...args) => (await succeeding(example('deploy.ts', '--replicas=0', ...args))).stdout;
    expect(await deploy('example.invalid/web:1')).toMatch(/\nchanged\n$/);
    expect(await deploy('example.invalid/web:2', '--check')).toMatch(/^\+ +image: example.invalid\/web:2$/m);
    expect(await deploy('example.invalid/web:1')).toBe('unchanged\n');
    expect(t.stored('deployment', 'web').spec.template.spec.containers[0].envFrom[0].configMapRef.name).toMatch(
      /^web-\w{10}$/,
    );
  });

  // Only a release's examples have these two.
  if (existsSync(join(folder, 'controller.ts')))
    test('the controller', async () => {
      const controller = example('controller.ts');
      onTestFinished(() => void controller.child.kill());
      for (const key of ['one', 'two']) {
        t.kubectl(['apply', '-f', '-'], configMap('original', { key }, { labels: { 'example.com/mirror': '' } }));
        await expect.poll(() => t.stored('configmap', 'original-copy')?.data).toEqual({ key });
      }
      t.kubectl(['delete', 'configmap', 'original']);
      await expect.poll(() => t.stored('configmap', 'original-copy')).toBeUndefined();
      controller.child.kill('SIGTERM');
      expect(await controller).toMatchObject({ code: 0, stderr: '' });
    });

  if (existsSync(join(folder, 'port-forward.ts')))
    test('port forwarding through client-node', async () => {
      using kubelet = await startKubelet(t, folderWith(), 'forwarded');
      const child = spawn(process.execPath, [join(folder, 'port-forward.ts'), 'forwarded', '80'], {
        env: environment(),
      });
      onTestFinished(() => void child.kill());
      const { port } = JSON.parse(await once(child.stdout, 'data'));
      const socket = connect(port, '127.0.0.1').on('error', () => {});
      socket.write('hello');
      expect(`${await once(socket, 'data')}`).toBe('HELLO');
    });
}
