import { dirname, join } from 'node:path';
import { lead } from '@perkind/core/controller';
import { expect, onTestFinished, test } from 'vitest';
import { useOwnCluster } from '../../support/cluster.ts';
import { run } from '../../support/processes.ts';
import { aMoment } from './controllers.ts';

const t = useOwnCluster({ controllers: false });

test('the controller manager respects our Lease, takes it when we let go, and we respect and outlast its own', async () => {
  const holder = () => t.stored('lease', 'shared')?.spec.holderIdentity;
  function contend() {
    const abort = new AbortController();
    const options = { name: 'shared', identity: 'ours', leaseDuration: 3000, signal: abort.signal };
    const running = lead(
      t.cluster,
      options,
      (signal) => new Promise((resolve) => signal.addEventListener('abort', resolve)),
    );
    const stop = () => (abort.abort(), running);
    onTestFinished(stop);
    return stop;
  }
  const stop = contend();
  await expect.poll(holder).toBe('ours');

  const election = [
    'resource-name=shared',
    `resource-namespace=${t.namespace}`,
    'lease-duration=4s',
    'renew-deadline=3s',
    'retry-period=300ms',
  ];
  const flags = [`--kubeconfig=${t.access.kubeconfig}`, '--secure-port=0', '--controllers=ttl-controller', '--v=4'];
  const { child } = run(join(dirname(t.access.kubectl), 'kube-controller-manager'), [
    ...flags,
    ...election.map((flag) => `--leader-elect-${flag}`),
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  await expect.poll(() => log).toMatch(/held by.*ours/i);
  await aMoment(5000);
  expect(t.stored('lease', 'shared').spec).toMatchObject({ holderIdentity: 'ours', leaseTransitions: 0 });

  await stop();
  await expect.poll(holder).toMatch(/_/);
  contend();
  await aMoment(5500);
  expect(holder()).toMatch(/_/);
  child.kill('SIGKILL');
  await expect.poll(holder).toBe('ours');
});
