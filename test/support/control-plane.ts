import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { startCluster, type StartClusterOptions, type TestCluster } from '../../packages/core/src/testing.ts';

/** How to reach a running control plane. Plain data, so that it can be handed to test workers. */
export interface Access {
  server: string;
  kubeconfig: string;
  certificateAuthority: string;
  token: string;
  kubectl: string;
  folder: string;
}

export type ControlPlane = Access & Omit<TestCluster, 'cluster'>;

/** `startCluster`, with the parts of its kubeconfig laid out. */
export async function startControlPlane(options: StartClusterOptions = {}): Promise<ControlPlane> {
  const { cluster, ...lab } = await startCluster(options);
  const { clusters, users } = JSON.parse(readFileSync(lab.kubeconfig, 'utf8'));
  return {
    ...lab,
    server: cluster.server,
    certificateAuthority: clusters[0].cluster['certificate-authority'],
    token: users[0].user.token,
    folder: dirname(lab.kubeconfig),
  };
}

/** The part of a control plane that can be handed to test workers. */
export function accessTo(plane: ControlPlane): Access {
  const { server, kubeconfig, certificateAuthority, token, kubectl, folder } = plane;
  return { server, kubeconfig, certificateAuthority, token, kubectl, folder };
}

/** Runs the kubectl that matches the server, and never with the user's own configuration. */
export function runKubectl(access: Access, args: string[], input?: string) {
  // Collecting garbage less often takes a third off each of many short runs.
  const env = { PATH: process.env.PATH, HOME: access.folder, KUBECONFIG: access.kubeconfig, GOGC: '400' };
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
