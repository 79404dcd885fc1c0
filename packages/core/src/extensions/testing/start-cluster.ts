import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ConfigError } from '../../index.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { ControlPlane } from './control-plane.ts';
import { installCrds, readCrds, servedKinds } from './crds.ts';
import { createTemporaryFolder } from './daemon.ts';
import { startNodeThread } from './node-thread.ts';
import { findPrograms } from './programs.ts';
import { Operators } from './run-operator.ts';
import type { StartClusterOptions, TestCluster } from './types.ts';

function settleOptions(options: StartClusterOptions) {
  checkOptions('startCluster', options, {
    version: 'text',
    crds: true,
    pods: ['pending', 'simulated'],
    controllers: FLAG,
    apiServerFlags: true,
  });
  const { version = '1.34', pods, controllers = true, apiServerFlags = [] } = options;
  if (!/^1\.\d+(\.\d+)?$/.test(version))
    throw new ConfigError(`startCluster: version must be like '1.34' or '1.34.3', not ${JSON.stringify(version)}`);
  if (!Array.isArray(apiServerFlags) || apiServerFlags.some((flag) => typeof flag !== 'string'))
    throw new ConfigError('startCluster: apiServerFlags must be a list of strings');
  if (pods === 'simulated' && !controllers)
    throw new ConfigError("startCluster: pods: 'simulated' needs the controllers; leave out controllers: false");
  if (process.platform === 'win32') throw new ConfigError('startCluster needs Linux or macOS; on Windows, use WSL');
  return { version, controllers, apiServerFlags: apiServerFlags as string[], simulatesPods: pods === 'simulated' };
}

/**
 * Starts a real etcd, API server and controller manager that only this machine can reach. They and their data go on
 * disposal, or else when this process ends, however it ends.
 * @example await using lab = await startCluster({ crds: 'crds/', pods: 'simulated' });
 */
export async function startCluster(options: StartClusterOptions = {}): Promise<TestCluster> {
  const { version, controllers, apiServerFlags, simulatesPods } = settleOptions(options);
  const crds = await readCrds(options.crds);
  const programs = await findPrograms(version, controllers);
  const folder = await createTemporaryFolder(resolve(tmpdir(), 'perkind-cluster-'));
  const plane = new ControlPlane(folder, programs, version);

  const clients: { close(): Promise<unknown> }[] = [];
  let stopping: Promise<void> | undefined;
  const stop = () => (stopping ??= Promise.allSettled(clients.map((each) => each.close())).then(() => folder.remove()));

  try {
    await plane.startApiServer(apiServerFlags);
    const cluster = await plane.connect();
    const collectedKinds = new Set(servedKinds(crds));
    const operators = new Operators({ admin: cluster, plane, collectedKinds, rights: new Map() });
    clients.push(operators, cluster);
    // Before the controllers, as the garbage collector looks for new kinds only twice a minute.
    await installCrds(cluster, crds);
    const node = simulatesPods ? startNodeThread(plane.kubeconfig) : undefined;
    if (node) clients.push(node);
    // With nothing to expect heartbeats, the node stays Ready even through a pause in a debugger.
    if (controllers)
      await Promise.all([plane.startControllers(node ? ['--controllers=*,-nodelifecycle'] : []), node?.registered]);
    return {
      cluster,
      kubeconfig: plane.kubeconfig,
      kubectl: join(programs, 'kubectl'),
      run: (operator, running) => operators.run(operator, running),
      async restartApiServer() {
        if (stopping) throw new ConfigError('restartApiServer: the cluster was stopped; start another');
        await plane.restartApiServer();
      },
      stop,
      [Symbol.asyncDispose]: stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
