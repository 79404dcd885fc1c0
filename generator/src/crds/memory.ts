import { resolve } from 'node:path';
import { stringifyJson } from '@perkind/core/json';
import { cachePath, readCached, sha256, writeCached } from '../cache.ts';
import { buildFingerprint } from '../installation.ts';
import type { CrdIdentity } from '../sources/crd-files.ts';
import type { BuildSettings, BuiltCrd } from './build-one.ts';

/** What one run learnt for the next with the same paths and settings. */
export interface Memory {
  /** The CRDs of each file, by a digest of its bytes. */
  files: Map<string, CrdIdentity[]>;
  /** By the digest of each CRD. Of their files, only the checksums are stored. */
  packages: Map<string, BuiltCrd>;
}

interface StoredMemory {
  /** Only the same build of perkind reads it, so this is also its format. */
  build: string;
  files: [string, CrdIdentity[]][];
  packages: [string, BuiltCrd][];
}

export const memoryFile = (paths: string[], settings: BuildSettings): string =>
  cachePath('generated', `${sha256(stringifyJson([paths.map((path) => resolve(path)), settings])).slice(0, 32)}.json`);

export function readMemory(file: string): Memory {
  try {
    const { build, files, packages } = JSON.parse(String(readCached(file))) as StoredMemory;
    if (build === buildFingerprint()) return { files: new Map(files), packages: new Map(packages) };
  } catch {
    // It is missing or damaged, so all is built again.
  }
  return { files: new Map(), packages: new Map() };
}

export function writeMemory(file: string, { files, packages }: Memory): void {
  const stored: StoredMemory = { build: buildFingerprint(), files: [...files], packages: [...packages] };
  writeCached(
    file,
    JSON.stringify(stored, (key, value: unknown) => (key === 'bytes' ? undefined : value)),
  );
}
