import { dirname, join } from 'node:path';
import { asObject } from '@perkind/core/json';

const fs = process.getBuiltinModule('node:fs');

/** The folder of the nearest package.json. Node's `findPackageJSON` cannot see into Yarn's Plug'n'Play. */
export function findPackage(path: string): string | undefined {
  const folder = dirname(path);
  if (fs.existsSync(join(folder, 'package.json'))) return folder;
  return folder === path ? undefined : findPackage(folder);
}

export function isInModulePackage(path: string): boolean {
  const folder = findPackage(path);
  if (!folder) return false;
  return asObject(JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8').trim())).type === 'module';
}
