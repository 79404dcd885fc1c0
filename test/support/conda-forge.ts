import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

export const canInstall = Boolean(process.env.CI) || spawnSync('micromamba', ['--version']).status === 0;

/** The path of a package's program, fetched from conda-forge if need be, with `others` beside it. */
export async function install(name: string, version: string, program: string, others: string[] = []): Promise<string> {
  const cache = process.env.PERKIND_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'perkind');
  const prefix = join(cache, `${name}-${version}`);
  const options = ['--quiet', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  // Two test files may ask at once.
  const once = ['sh', '-c', '[ -e "$0/complete" ] || { micromamba create "$@" && touch "$0/complete"; }', prefix];
  mkdirSync(cache, { recursive: true });
  await promisify(execFile)('flock', [`${prefix}.lock`, ...once, ...options, `${name}=${version}`, ...others]);
  return join(prefix, 'bin', program);
}

/** The folder of the newest Ansible's programs. It has kubernetes.core 6.3, what that needs, and ansible-lint. */
export const installNewestAnsible = async (): Promise<string> =>
  dirname(
    await install('ansible', '13.4', 'ansible', [
      'ansible-core=2.20',
      'ansible-lint',
      'python-kubernetes',
      'jsonpatch',
    ]),
  );
