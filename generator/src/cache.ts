// What is kept on this machine between runs. Any of it may be deleted at any time.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export function cachePath(...steps: string[]): string {
  const { PERKIND_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(PERKIND_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'perkind'), ...steps);
}

export function readCached(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Others see all of the file or none. */
export function writeCached(path: string, content: string | Uint8Array): void {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch {
    // A home folder that is read-only, as in many containers, only makes the next run as slow as this one.
  }
}
