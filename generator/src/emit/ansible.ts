import { readdirSync } from 'node:fs';
import { emitLibrary } from '@perkind/ansible';
import { installedPath, readInstalled } from '../installation.ts';
import type { KindPackage } from '../plan.ts';
import type { Files } from './source.ts';

const RUNTIME = 'dist/ansible';

/** A playbook's `library/` at the absolute path `folder`, with the runtime that came with this perkind. */
export function emitAnsible(packages: KindPackage[], folder: string): Files {
  const names = readdirSync(installedPath(RUNTIME));
  return emitLibrary(packages, new Map(names.map((name) => [name, readInstalled(`${RUNTIME}/${name}`)])), folder);
}
