import { emitCollection, emitLibrary } from '@perkind/ansible';
import type { Definitions } from '@perkind/core/spec';
import { listInstalled, PERKIND_VERSION, readInstalled } from '../installation.ts';
import type { KindPackage } from '../plan.ts';
import type { Files } from './source.ts';

const RUNTIME = 'dist/ansible';
const PLUGINS = 'dist/collection';

const readFolder = (folder: string): Files =>
  new Map(listInstalled(folder).map((path) => [path, readInstalled(`${folder}/${path}`)]));

/** A playbook's `library/` at the absolute path `folder`, with the runtime that came with this perkind. */
export const emitAnsibleLibrary = (packages: KindPackage[], folder: string): Files =>
  emitLibrary(packages, readFolder(RUNTIME), folder);

export const emitAnsibleCollection = (packages: KindPackage[], definitions: Definitions): Files =>
  emitCollection(packages, definitions, {
    runtime: readFolder(RUNTIME),
    plugins: readFolder(PLUGINS),
    version: PERKIND_VERSION,
  });
