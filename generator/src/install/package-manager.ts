import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { ConfigError } from '@perkind/core';
import { detect, getUserAgent } from 'package-manager-detector/detect';

export interface PackageManager {
  name: string;
  /** Installs, and updates the lockfile even in CI. */
  installArguments: string[];
  /** How a package with no dependencies is named. */
  linkProtocol: string;
  /** How a package is named whose own dependencies must be installed. */
  packageProtocol: string;
  /** The command that adds a development dependency. */
  addDev: string;
  /** The command that runs a program. */
  node: string;
}

const NPM: PackageManager = {
  name: 'npm',
  installArguments: ['install'],
  linkProtocol: 'file:',
  packageProtocol: 'file:',
  addDev: 'npm install -D',
  node: 'node',
};
const PNPM: PackageManager = {
  ...NPM,
  name: 'pnpm',
  installArguments: ['install', '--no-frozen-lockfile'],
  linkProtocol: 'link:',
  addDev: 'pnpm add -D',
};
const YARN_CLASSIC: PackageManager = { ...NPM, name: 'yarn', linkProtocol: 'link:', addDev: 'yarn add -D' };
// Yarn's `file:` would put a checksum of the folder in the lockfile.
const YARN: PackageManager = {
  ...YARN_CLASSIC,
  installArguments: ['install', '--no-immutable'],
  packageProtocol: 'portal:',
  node: 'yarn node',
};
// Bun's `link:` is for globally registered packages.
const BUN: PackageManager = { ...NPM, name: 'bun', addDev: 'bun add -d' };

// On Windows the managers are .cmd files, which only a shell starts. No argument is the user's text.
const run = (command: string, args: string[], options: SpawnSyncOptions) =>
  process.platform === 'win32'
    ? spawnSync([command, ...args].join(' '), { ...options, shell: true })
    : spawnSync(command, args, options);

/** The manager of the project or its workspace, else the one that started perkind, else npm. */
export async function detectPackageManager(project: string): Promise<PackageManager> {
  const agent = (await detect({ cwd: project }))?.agent ?? getUserAgent() ?? 'npm';
  if (agent === 'yarn@berry') return YARN;
  if (agent === 'yarn')
    return String(run('yarn', ['--version'], { cwd: project }).stdout).startsWith('1.') ? YARN_CLASSIC : YARN;
  const manager = [NPM, PNPM, BUN].find(({ name }) => name === agent);
  if (!manager) throw new ConfigError(`${project} uses ${agent}; perkind installs with npm, pnpm, Yarn or Bun`);
  return manager;
}

export function runInstall({ name, installArguments }: PackageManager, project: string): void {
  const { status, error } = run(name, installArguments, { cwd: project, stdio: 'inherit' });
  if (status === 0) return;
  const cause = error ? `could not be started (${error.message})` : 'failed';
  throw new ConfigError(`\`${name} install\` ${cause} in ${project}. Put that right, and run perkind init again`);
}
