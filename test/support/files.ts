import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');

/** Public data that lies beside the repository. Tests that need it are skipped where it is missing. */
export const shared = (path) => join(ROOT, '../shared', path);
const SHARED_PARTS = ['cases/founding', 'corpus/api-fixtures', 'corpus/crds', 'corpus/manifests', 'corpus/openshift'];
export const hasShared = SHARED_PARTS.every((part) => existsSync(shared(part)));

/** Gives a function that makes folders with the given files. They are removed after the test file. */
export function useFolders() {
  const base = mkdtempSync(join(tmpdir(), 'perkind-test-'));
  afterAll(() => rmSync(base, { recursive: true, force: true }));
  return (files = {}) => {
    const folder = mkdtempSync(join(base, 'f'));
    writeFiles(folder, files);
    return folder;
  };
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content, null, 2));
  }
}

export const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

export const contentsOf = (folder) =>
  Object.fromEntries(filesBelow(folder).map((file) => [relative(folder, file), readFileSync(file, 'utf8')]));
