import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { connect, PerkindError, type Cluster } from '../../index.ts';
import { net } from '../../util/builtins.ts';
import { errorMessage } from '../../util/text.ts';
import { poll } from '../../util/retry.ts';
import { writeCredentials, writeKubeconfig } from './credentials.ts';
import type { Daemon, TemporaryFolder } from './daemon.ts';
import { EGRESS_PROXY, writeEgressConfiguration } from './egress.ts';

const START_TIMEOUT = 120_000;
const PORT_ATTEMPTS = 5;
// A socket file in the private folder: no port to race for, and no other user can reach it. etcd demands the ":0".
const ETCD = 'unix://etcd.sock:0';

async function findFreePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** etcd, kube-apiserver and kube-controller-manager, which end when their folder is removed. */
export class ControlPlane {
  readonly kubeconfig: string;
  readonly #folder: TemporaryFolder;
  readonly #programs: string;
  readonly #minor: number;
  readonly #daemons = new Map<string, Daemon>();
  #apiServerFlags: string[] = [];
  /** Undefined in a cluster without controllers. */
  #controllerFlags: string[] | undefined;
  #lastRestart: Promise<unknown> = Promise.resolve();

  constructor(folder: TemporaryFolder, programs: string, version: string) {
    this.kubeconfig = join(folder.path, 'kubeconfig');
    this.#folder = folder;
    this.#programs = programs;
    this.#minor = Number(version.split('.')[1]);
  }

  async startApiServer(moreFlags: readonly string[]): Promise<void> {
    this.#start('etcd', [
      '--data-dir=etcd',
      `--listen-client-urls=${ETCD}`,
      `--advertise-client-urls=${ETCD}`,
      '--listen-peer-urls=unix://etcd-peer.sock:0',
    ]);
    this.#daemons.set('egress', this.#folder.startDaemon(process.execPath, ['-e', EGRESS_PROXY]));
    const egressFlag = await writeEgressConfiguration(this.#folder.path);
    const { token, flags } = await writeCredentials(this.#folder.path);
    for (let attempt = 1; ; attempt++) {
      const port = await findFreePort();
      await writeKubeconfig(this.kubeconfig, this.#folder.path, port, token);
      this.#apiServerFlags = [
        ...flags,
        `--etcd-servers=${ETCD}`,
        `--secure-port=${port}`,
        '--bind-address=127.0.0.1',
        '--advertise-address=127.0.0.1',
        '--endpoint-reconciler-type=none',
        '--authorization-mode=RBAC',
        '--allow-privileged',
        '--kubelet-preferred-address-types=InternalIP',
        egressFlag,
        // A test can then listen at a Service's address.
        '--service-cluster-ip-range=127.96.0.0/16',
        // With conda-forge's etcd, a watch with no resourceVersion would end in "Too large resource version".
        ...(this.#minor >= 32 ? ['--feature-gates=WatchList=false'] : []),
        ...moreFlags,
      ];
      try {
        return await this.restartApiServer();
      } catch (error) {
        // Another process may take the port before the server binds it.
        if (attempt === PORT_ATTEMPTS || !errorMessage(error).includes('address already in use')) throw error;
      }
    }
  }

  async restartApiServer(): Promise<void> {
    await this.#daemons.get('kube-apiserver')?.stop();
    const daemon = this.#start('kube-apiserver', this.#apiServerFlags);
    await this.#waitForPaths(daemon, ['/readyz', '/api/v1/namespaces/default']);
  }

  async startControllers(moreFlags: readonly string[]): Promise<void> {
    this.#controllerFlags = [
      `--kubeconfig=${this.kubeconfig}`,
      // Without it, kube-root-ca.crt would be empty.
      `--root-ca-file=${join(this.#folder.path, 'apiserver.crt')}`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=200',
      '--kube-api-burst=400',
      ...(this.#minor <= 21 ? ['--port=0'] : []),
      // These versions have clients for storage systems built in, which dial the address in a StorageClass.
      ...(this.#minor >= 21 && this.#minor <= 25 ? ['--volume-host-cidr-denylist=0.0.0.0/0,::/0'] : []),
      ...moreFlags,
    ];
    await this.#runControllers(this.#controllerFlags, 'default');
  }

  /** The `default` account of the namespace is made anew, which shows that they are at work again. */
  async restartControllers(admin: Cluster, namespace: string): Promise<void> {
    const flags = this.#controllerFlags;
    if (!flags) return;
    const restart = async () => {
      await this.#daemons.get('kube-controller-manager')?.stop();
      await admin.removeAll([{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default', namespace } }]);
      await this.#runControllers(flags, namespace);
    };
    this.#lastRestart = this.#lastRestart.then(restart, restart);
    await this.#lastRestart;
  }

  async #runControllers(flags: string[], namespace: string): Promise<void> {
    const daemon = this.#start('kube-controller-manager', flags);
    await this.#waitForPaths(daemon, [`/api/v1/namespaces/${namespace}/serviceaccounts/default`]);
  }

  connect(): Promise<Cluster> {
    return connect({ kubeconfig: this.kubeconfig, proxyUrl: '' });
  }

  #start(program: string, flags: string[]): Daemon {
    const daemon = this.#folder.startDaemon(join(this.#programs, program), flags);
    this.#daemons.set(program, daemon);
    return daemon;
  }

  async #waitForPaths(awaited: Daemon, paths: string[]): Promise<void> {
    let cause: unknown;
    const findExited = () => [...this.#daemons.values()].find((daemon) => daemon.hasExited());
    const look = async () => {
      let cluster: Cluster | undefined;
      try {
        // A new connection each time, as the server has yet to write its certificate.
        cluster = await this.connect();
        for (const path of paths) await cluster.request(path, { retries: 0, signal: AbortSignal.timeout(2000) });
        return 'ready';
      } catch (error) {
        cause = error;
        return findExited() && 'exited';
      } finally {
        await cluster?.close();
      }
    };
    if ((await poll(look, { timeout: START_TIMEOUT, interval: 100 })) === 'ready') return;
    const exited = findExited();
    const fault = exited ? `${exited.name} stopped` : `${awaited.name} was not ready in ${START_TIMEOUT / 1000} s`;
    throw new PerkindError(`${fault}. Its log ends:\n${await (exited ?? awaited).logTail()}`, { cause });
  }
}
