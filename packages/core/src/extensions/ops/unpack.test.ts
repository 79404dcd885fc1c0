import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { PackSync, WriteEntry } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { unpack } from './unpack.ts';

const file = (path) => new WriteEntry({ path }, 'text');
const link = (path, linkpath, type = 'SymbolicLink') => new WriteEntry({ path, linkpath, type });

function archiveOf(entries) {
  const pack = new PackSync({ preservePaths: true });
  for (const entry of entries) pack.add(entry);
  return Buffer.concat([...pack.end()]);
}

// No honest tar sends these, so no real pod is asked to.
test.each([
  ['..', () => archiveOf([file('./data/../../escaped')])],
  ['an absolute path', (folder) => archiveOf([file(join(folder, 'escaped'))])],
  ['a sibling', () => archiveOf([file('./escaped')])],
  [
    'a link, and a file below it',
    () => archiveOf([link('./data/up', '.'), link('./data/up/out', '..'), file('./data/up/out/escaped')]),
  ],
  ['a hard link', () => archiveOf([link('./data/copy', '../../secret', 'Link')])],
  ['a cut within a file', () => archiveOf([file('./data/a')]).subarray(0, 514)],
  ['a cut between two', () => archiveOf([file('./data/a'), file('./data/b')]).subarray(0, 1024)],
])('an archive with %s is refused, and nothing lands outside', async (_, make) => {
  const folder = mkdtempSync(join(tmpdir(), 'perkind-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await expect(unpack(Readable.from([make(folder)]), './data', join(folder, 'stage/copy'))).rejects.toThrow();
  expect(readdirSync(folder, { recursive: true }).filter((path) => !/^stage($|.copy)/.test(path))).toEqual([]);
});
