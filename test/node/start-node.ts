// A control plane with one node whose pods really run. Only for use under ./with-node.
import { spawn } from 'node:child_process';
import { mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { runKubectl, startControlPlane, type ControlPlane } from '../support/control-plane.ts';
import { addBusybox, ctr } from './images.ts';
import { routeToApiServer, SERVICE_FLAGS } from './services.ts';

export const IMAGE = 'example.test/busybox:1';
/** The same, less tar and the shell, which has a tar of its own. */
export const IMAGE_WITHOUT_TAR = 'example.test/no-tar:1';

/** Throws unless a kubelet could change nothing outside our namespaces. */
export function assertConfined(mounts: string): void {
  // Of several mounts on one path, the last is the one in effect.
  const rows = mounts
    .trim()
    .split('\n')
    .map((line) => line.split(' '));
  const isReadOnly = new Map(rows.map(([, path, , options = '']) => [path, options.split(',').includes('ro')]));
  const cgroups = rows.filter(([, , type]) => type === 'cgroup' || type === 'cgroup2').map(([, path]) => path);
  const open = ['/proc/sys/vm', '/proc/sys/kernel', '/proc/sys/fs', ...cgroups].filter((path) => !isReadOnly.get(path));
  if (open.length)
    throw new Error(`No kubelet may start while these are writable: ${open.join(', ')}. Use test/node/with-node`);
}

const containerdConfig = (folder: string, runtime: string) => `version = 2
root = "${folder}/containerd"
plugins."io.containerd.internal.v1.opt".path = "${folder}/opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "${IMAGE}"
disable_cgroup = true
disable_apparmor = true
disable_hugetlb_controller = true
restrict_oom_score_adj = true
containerd.snapshotter = "native"
cni = { bin_dir = "${runtime}/usr/lib/cni", conf_dir = "${folder}/cni" }
`;

const NETWORK = {
  cniVersion: '1.0.0',
  name: 'test',
  plugins: [
    {
      type: 'bridge',
      bridge: 'pods0',
      isDefaultGateway: true,
      ipam: { type: 'host-local', ranges: [[{ subnet: '10.244.0.0/24' }]] },
    },
  ],
};

const kubeletConfig = (folder: string) => ({
  apiVersion: 'kubelet.config.k8s.io/v1beta1',
  kind: 'KubeletConfiguration',
  containerRuntimeEndpoint: 'unix:///run/containerd/containerd.sock',
  featureGates: { KubeletInUserNamespace: true, KubeletCrashLoopBackOffMax: true },
  crashLoopBackOff: { maxContainerRestartPeriod: '2s' },
  cgroupsPerQOS: false,
  enforceNodeAllocatable: [],
  failSwapOn: false,
  localStorageCapacityIsolation: false,
  makeIPTablesUtilChains: false,
  oomScoreAdj: 0,
  resolvConf: '',
  volumePluginDir: `${folder}/plugins`,
  evictionHard: { 'memory.available': '1Mi' },
  authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
  authorization: { mode: 'AlwaysAllow' },
});

/** Its processes end with the namespaces. */
export async function startNode(): Promise<ControlPlane> {
  const { PERKIND_NODE_FOLDER: folder = '', PERKIND_RUNTIME: runtime = '' } = process.env;
  assertConfined(readFileSync('/proc/self/mounts', 'utf8'));
  // The kubelet and the pods are not on loopback. Nothing else is in this network.
  const plane = await startControlPlane({ apiServerFlags: ['--egress-selector-config-file=', ...SERVICE_FLAGS] });
  await routeToApiServer(plane.server);
  const env = {
    PATH: [dirname(plane.kubectl), `${runtime}/usr/bin`, `${runtime}/usr/sbin`, process.env.PATH].join(':'),
    // A log's times are in the node's zone.
    TZ: 'America/St_Johns',
  };
  function start(program: string, ...args: string[]): void {
    const log = openSync(join(folder, `${program}.log`), 'w');
    spawn(program, args, { cwd: folder, env, stdio: ['ignore', log, log], detached: true }).unref();
  }
  async function until(program: string, isReady: () => unknown): Promise<void> {
    for (
      const givesUp = Date.now() + 120_000;
      !(await Promise.resolve()
        .then(isReady)
        .catch(() => false));
      await setTimeout(200)
    )
      if (Date.now() > givesUp)
        throw new Error(
          `${program} did not start:\n${readFileSync(join(folder, `${program}.log`), 'utf8').slice(-2000)}`,
        );
  }

  mkdirSync(join(folder, 'cni'));
  writeFileSync(join(folder, 'cni/test.conflist'), JSON.stringify(NETWORK));
  writeFileSync(join(folder, 'containerd.toml'), containerdConfig(folder, runtime));
  writeFileSync(join(folder, 'kubelet.json'), JSON.stringify(kubeletConfig(folder)));
  start('kube-scheduler', `--kubeconfig=${plane.kubeconfig}`, '--leader-elect=false', '--secure-port=0');
  start('containerd', '--config=containerd.toml');
  await until('containerd', () => ctr('version'));
  addBusybox(IMAGE);
  addBusybox(IMAGE_WITHOUT_TAR, ['tar', 'sh']);
  const places = [`--kubeconfig=${plane.kubeconfig}`, `--root-dir=${folder}/kubelet`, '--cert-dir=pki'];
  start('kubelet', '--config=kubelet.json', '--node-ip=10.243.0.1', ...places);
  await until('kubelet', () => runKubectl(plane, ['wait', 'node/test-node', '--for=condition=Ready']).status === 0);
  return plane;
}
