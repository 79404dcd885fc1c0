import { spawnSync } from 'node:child_process';
import { join, posix } from 'node:path';
import { GeneratedFolder } from '../output/folder.ts';
import { readJsonFile } from './json-file.ts';

export const CORE = '@perkind/core';

export interface OutputPackage {
  name: string;
  /** Its folder's name. */
  folder: string;
  isKind: boolean;
  dependencies: Record<string, string>;
}

const listGeneratedFiles = (out: string) => new GeneratedFolder(out, '.perkind.json').paths;

/** The packages in an output folder of the flat layout. */
export function readOutputPackages(out: string): OutputPackage[] {
  return listGeneratedFiles(out)
    .filter((path) => /^[^/]+\/package\.json$/.test(path))
    .map((path) => {
      const { name, dependencies = {} } = readJsonFile(join(out, path)) as Partial<OutputPackage>;
      const folder = posix.dirname(path);
      return { name: String(name), folder, isKind: !['core', 'models'].includes(folder), dependencies };
    });
}

/** The generated files that a commit would leave out. Undefined outside a git repository. */
export function listIgnoredFiles(out: string): string[] | undefined {
  const input = listGeneratedFiles(out).join('\0');
  const { status, stdout } = spawnSync('git', ['check-ignore', '--stdin', '-z'], { cwd: out, input, encoding: 'utf8' });
  return status === 0 || status === 1 ? stdout.split('\0').filter(Boolean) : undefined;
}
