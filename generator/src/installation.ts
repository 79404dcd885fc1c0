import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { sha256 } from './cache.ts';

/** A path in the perkind package. This file and its bundle both lie two folders below the root. */
export const installedPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const readInstalled = (path: string): string => readFileSync(installedPath(path), 'utf8');

/** The files below a folder, by their paths within it. In Yarn's archives, a recursive listing loses the folders. */
export const listInstalled = (folder: string): string[] =>
  readdirSync(installedPath(folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? listInstalled(`${folder}/${entry.name}`).map((path) => `${entry.name}/${path}`) : entry.name,
  );

export const PERKIND_VERSION = (JSON.parse(readInstalled('package.json')) as { version: string }).version;

const EMITTING_LIBRARIES = ['openapi-typescript', 'ts-morph', 'typescript'];
let fingerprint: string | undefined;

/** Changes with any code that has a part in the output. Builds from git all have one version. */
export function buildFingerprint(): string {
  const require = createRequire(import.meta.url);
  fingerprint ??= sha256(
    [
      PERKIND_VERSION,
      ...EMITTING_LIBRARIES.map((name) => (require(`${name}/package.json`) as { version: string }).version),
      ...listInstalled('dist/cli')
        .sort()
        .map((path) => sha256(readInstalled(`dist/cli/${path}`))),
    ].join(),
  ).slice(0, 16);
  return fingerprint;
}
