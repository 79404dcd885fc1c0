import { join } from 'node:path';
import { ConfigError } from '@perkind/core';
import { writeFolders } from '../../rendered-folder.ts';
import type { Bundle } from './bundle.ts';
import { BUNDLE, DOCKERFILE, SOURCE_MAP } from './files.ts';

const fs = process.getBuiltinModule('node:fs');

/** Undefined if nothing is there. A link or a folder has no text, and so is never taken for ours. */
function readExisting(path: string): string | undefined {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  return stats && (stats.isFile() ? fs.readFileSync(path, 'utf8') : '');
}

/** Replaces an earlier bundle, and adds a Dockerfile if there is none. Gives notes for the user. */
export function writeBuild(folder: string, { code, map }: Bundle): string[] {
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new ConfigError(`${folder} is a file; give a folder to --out`);
  for (const { name, mark } of [BUNDLE, SOURCE_MAP]) {
    const path = join(folder, name);
    if (readExisting(path)?.startsWith(mark) === false)
      throw new ConfigError(
        `${path} was not written by perkind operator build; move it, or give another folder to --out`,
      );
  }

  const dockerfile = join(folder, DOCKERFILE.name);
  const existing = readExisting(dockerfile);
  const files = [
    { name: SOURCE_MAP.name, text: map },
    { name: BUNDLE.name, text: code },
    ...(existing === undefined ? [DOCKERFILE] : []),
  ];
  writeFolders([{ folder, changed: files.map((file) => ({ ...file, isPrivate: false })), stale: [], foreign: [] }]);
  // The image's user is not the files' owner, and COPY keeps a mode that the umask has narrowed.
  for (const { name } of [BUNDLE, SOURCE_MAP]) fs.chmodSync(join(folder, name), 0o644);

  if (existing === undefined || existing === DOCKERFILE.text) return [];
  return [`Kept ${dockerfile}, which differs from the one that a build writes. Delete it to get that one.`];
}
