import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const canInstall = Boolean(process.env.CI) || spawnSync('micromamba', ['--version']).status === 0;

/** The path of a package's program, fetched from conda-forge if need be. */
export async function install(name: string, version: string, program: string): Promise<string> {
  const cache = process.env.PERKIND_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'perkind');
  const prefix = join(cache, `${name}-${version}`);
  const options = ['--quiet', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  const path = join(prefix, 'bin', program);
  if (!existsSync(path)) await promisify(execFile)('micromamba', ['create', ...options, `${name}=${version}`]);
  return path;
}
