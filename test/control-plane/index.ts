import { spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { binariesFor, DEFAULT_VERSION } from './binaries.ts';
import { freePorts, startDaemon, type Daemon } from './daemon.ts';

/** How to reach a running control plane. Plain data, so that it can be handed to test workers. */
export interface Access {
  server: string;
  kubeconfig: string;
  certificateAuthority: string;
  token: string;
  kubectl: string;
  folder: string;
}

export interface ControlPlane extends Access, AsyncDisposable {
  /** Kills the API server and starts it again on the same port and data. */
  restartApiServer(): Promise<void>;
  stop(): Promise<void>;
}

export interface ControlPlaneOptions {
  version?: string;
  /** Whether to run the controller manager. Default: true. */
  controllers?: boolean;
  apiServerFlags?: string[];
}

/** Runs the kubectl that matches the server, and never with the user's own configuration. */
export function runKubectl(access: Access, args: string[], input?: string) {
  const env = { PATH: process.env.PATH, HOME: access.folder, KUBECONFIG: access.kubeconfig };
  return spawnSync(access.kubectl, args, { input, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
}

/** A kubeconfig of one context, `test`. */
export function kubeconfigOf(cluster: object, user: object, context: object = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'test',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test', ...context } }],
  };
}

/** Starts etcd, kube-apiserver and the controller manager on loopback. They end with this process at the latest. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const { version = DEFAULT_VERSION, controllers = true, apiServerFlags = [] } = options;
  const binaries = binariesFor(version);
  const folder = mkdtempSync(join(tmpdir(), 'perkind-cluster-'));
  const [clientPort, peerPort, apiPort] = await freePorts(3);
  const etcdUrl = `http://127.0.0.1:${clientPort}`;
  const access = writeCredentials(folder, `https://127.0.0.1:${apiPort}`, join(binaries, 'kubectl'));
  const signingKey = join(folder, 'service-account.key');

  const daemons = new Map<string, Daemon>();
  const start = (program: string, flags: string[]) =>
    daemons.set(program, startDaemon(join(binaries, program), flags, join(folder, `${program}.log`)));

  async function until(...kubectlArgs: string[]) {
    const deadline = Date.now() + 120_000;
    while (runKubectl(access, [...kubectlArgs, '--request-timeout=5s']).status !== 0) {
      for (const [program, daemon] of daemons) {
        if (daemon.hasExited()) throw new Error(`${program} stopped:\n${daemon.logTail()}`);
      }
      if (Date.now() > deadline) throw new Error(`Not ready in time:\n${daemons.get('kube-apiserver')?.logTail()}`);
      await sleep(300);
    }
  }

  async function startApiServer() {
    start('kube-apiserver', [
      `--etcd-servers=${etcdUrl}`,
      `--cert-dir=${folder}`,
      `--secure-port=${apiPort}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      '--endpoint-reconciler-type=none',
      `--token-auth-file=${join(folder, 'tokens.csv')}`,
      '--authorization-mode=RBAC',
      `--service-account-key-file=${signingKey}`,
      `--service-account-signing-key-file=${signingKey}`,
      '--service-account-issuer=https://kubernetes.default.svc',
      '--allow-privileged',
      '--kubelet-preferred-address-types=InternalIP',
      // Webhooks and APIServices in test manifests then dial only loopback.
      '--service-cluster-ip-range=127.96.0.0/16',
      // With this etcd, a watch with no resourceVersion would end in "Too large resource version".
      ...(Number(version.split('.')[1]) >= 32 ? ['--feature-gates=WatchList=false'] : []),
      ...apiServerFlags,
    ]);
    await until('get', '--raw=/readyz');
  }

  async function stop() {
    await Promise.all([...daemons.values()].map((daemon) => daemon.stop()));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    start('etcd', [
      `--data-dir=${join(folder, 'etcd')}`,
      `--listen-client-urls=${etcdUrl}`,
      `--advertise-client-urls=${etcdUrl}`,
      `--listen-peer-urls=http://127.0.0.1:${peerPort}`,
    ]);
    await startApiServer();
    await until('get', '--raw=/api/v1/namespaces/default');
    if (controllers) {
      start('kube-controller-manager', [
        `--kubeconfig=${access.kubeconfig}`,
        '--leader-elect=false',
        '--secure-port=0',
        '--kube-api-qps=200',
        '--kube-api-burst=400',
        ...(version === '1.21' ? ['--port=0'] : []),
      ]);
      await until('get', '--raw=/api/v1/namespaces/default/serviceaccounts/default');
    }
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    ...access,
    async restartApiServer() {
      await daemons.get('kube-apiserver')?.stop();
      await startApiServer();
    },
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

function writeCredentials(folder: string, server: string, kubectl: string): Access {
  const token = randomUUID();
  const certificateAuthority = join(folder, 'apiserver.crt');
  const kubeconfig = join(folder, 'kubeconfig');
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(join(folder, 'service-account.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  writeFileSync(join(folder, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  writeFileSync(
    kubeconfig,
    JSON.stringify(kubeconfigOf({ server, 'certificate-authority': certificateAuthority }, { token })),
  );
  return { server, kubeconfig, certificateAuthority, token, kubectl, folder };
}
