import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ConfigError } from '../../index.ts';
import { dig } from '../../util/json.ts';
import { errorMessage } from '../../util/text.ts';
import { createTemporaryFolder } from './daemon.ts';

const run = promisify(execFile);

/** Patch releases known to start with conda-forge's etcd. Any other minor gets its newest. */
const PINNED: Record<string, string> = {
  '1.21': '1.21.2',
  '1.31': '1.31.4',
  '1.32': '1.32.3',
  '1.33': '1.33.4',
  '1.34': '1.34.3',
};
const CONTROLLER_MANAGER = 'kube-controller-manager';
const PROGRAMS = ['etcd', 'kube-apiserver', 'kubectl', CONTROLLER_MANAGER];

const missingFrom = (folder: string, programs = PROGRAMS) => programs.filter((name) => !existsSync(join(folder, name)));

/** Why a folder of programs will not do, if it will not. */
async function findFault(folder: string, version: string, programs: string[]): Promise<string | undefined> {
  const missing = missingFrom(folder, programs).join(', ');
  if (missing && missing !== CONTROLLER_MANAGER) return `has no ${missing}`;
  const said = await run(join(folder, 'kube-apiserver'), ['--version']).then(({ stdout }) => stdout, errorMessage);
  const release = /\bv(\d+\.\d+\.\d+)/.exec(said)?.[1];
  if (!release) return `has a kube-apiserver that does not say its version (${said.trim()})`;
  if (!`${release}.`.startsWith(`${version}.`)) return `has version ${release}`;
  return missing ? `has no ${missing}, which { controllers: false } does without` : undefined;
}

/** Installs beside the prefix and then renames, so that another process sees all of the programs or none. */
async function install(prefix: string, release: string): Promise<void> {
  await mkdir(dirname(prefix), { recursive: true });
  const isInstalled = () => missingFrom(join(prefix, 'bin')).length === 0;
  if (existsSync(prefix) && !isInstalled()) await rm(prefix, { recursive: true, force: true });
  const staging = await createTemporaryFolder(`${prefix}.partial-`);
  try {
    const staged = join(staging.path, 'prefix');
    const options = ['--quiet', '--yes', '--prefix', staged, '--override-channels', '-c', 'conda-forge'];
    const packages = [`kubernetes-server=${release}`, `kubernetes-client=${release}`, 'etcd'];
    const installing = run('micromamba', ['create', ...options, ...packages]);
    installing.child.once('spawn', () => console.error(`Installing Kubernetes ${release} from conda-forge`));
    await installing;
    await rename(staged, prefix);
  } catch (error) {
    if (!isInstalled()) throw error;
  } finally {
    await staging.remove();
  }
}

/** The folder with the programs of a version: KUBEBUILDER_ASSETS, else the cache, filled from conda-forge if need be. */
export async function findPrograms(version: string, controllers: boolean): Promise<string> {
  const { KUBEBUILDER_ASSETS: assets, PERKIND_CACHE, XDG_CACHE_HOME } = process.env;
  const programs = PROGRAMS.filter((name) => controllers || name !== CONTROLLER_MANAGER);
  const fault = assets ? await findFault(assets, version, programs) : 'is not set';
  if (assets && !fault) return resolve(assets);

  const cache = PERKIND_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'perkind');
  const prefix = resolve(cache, `kubernetes-${version}`);
  const folder = join(prefix, 'bin');
  if (missingFrom(folder, programs).length === 0) return folder;

  await install(prefix, PINNED[version] ?? version).catch((cause: unknown) => {
    const hasMicromamba = dig(cause, 'syscall') !== 'spawn micromamba';
    const remedy = hasMicromamba
      ? 'Choose a version that `micromamba search -c conda-forge kubernetes-server` lists'
      : 'Install micromamba (https://mamba.readthedocs.io), which fetches them';
    throw new ConfigError(
      `startCluster found no programs for Kubernetes ${version}: KUBEBUILDER_ASSETS ${fault}, and they are not in ${folder}. ` +
        `${remedy}, or set KUBEBUILDER_ASSETS to a folder with ${programs.join(', ')} of that version.` +
        (hasMicromamba ? `\n${errorMessage(cause)}` : ''),
      { cause },
    );
  });
  return folder;
}
