import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const DEFAULT_VERSION = '1.34';

/** Patch releases known to start with conda-forge's etcd. Any other minor gets its newest. */
const PINNED: Record<string, string> = {
  '1.21': '1.21.2',
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};
const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kubectl'];

const isComplete = (folder: string) => PROGRAMS.every((program) => existsSync(join(folder, program)));

const isVersion = (folder: string, version: string) =>
  execFileSync(join(folder, 'kube-apiserver'), ['--version'], { encoding: 'utf8' }).includes(`v${version}.`);

/** The folder with the control-plane programs of a minor version, fetched from conda-forge if need be. */
export function binariesFor(version: string): string {
  const given = process.env.KUBEBUILDER_ASSETS;
  if (given && isComplete(given) && isVersion(given, version)) return given;

  const cache = process.env.PERKIND_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'perkind');
  const prefix = join(cache, `kubernetes-${version}`);
  const folder = join(prefix, 'bin');
  if (isComplete(folder)) return folder;

  const release = PINNED[version] ?? version;
  const packages = [`kubernetes-server=${release}`, `kubernetes-client=${release}`, 'etcd'];
  console.error(`Installing Kubernetes ${release} from conda-forge`);
  try {
    const options = ['--quiet', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
    execFileSync('micromamba', ['create', ...options, ...packages], { stdio: ['ignore', 'ignore', 'inherit'] });
  } catch (cause) {
    throw new Error(
      `No control plane for Kubernetes ${version}. Install micromamba (https://mamba.readthedocs.io), ` +
        `or set KUBEBUILDER_ASSETS to a folder with ${PROGRAMS.join(', ')} of that version.`,
      { cause },
    );
  }
  return folder;
}
