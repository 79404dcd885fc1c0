import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RecreateError, type SetEntry } from '@perkind/core';
import { describeTarget, toYaml } from '@perkind/core/manifest';

// Imported as an ES module, it would load its lazy exports too.
const fs = process.getBuiltinModule('node:fs');

/** The object may be a Secret, so only the user can enter the folder or read the file. */
function writePrivately(parent: string, object: object): string {
  const file = resolve(fs.mkdtempSync(join(parent, 'perkind-deleted-')), 'previous.yaml');
  fs.writeFileSync(file, toYaml(object), { mode: 0o600, flag: 'wx' });
  return file;
}

function save({ target, previous }: RecreateError, isSnake: boolean): string {
  const old = `The old ${describeTarget(target)}`;
  let failure: unknown;
  for (const parent of [tmpdir(), '.']) {
    try {
      const file = writePrivately(parent, previous);
      return `${old} is saved in ${file}. If it is missing, restore it with: perkind apply ${isSnake ? '--snake ' : ''}-f ${file}`;
    } catch (error) {
      failure ??= error;
    }
  }
  return `${old} could not be saved: ${(failure as Error).message}`;
}

/** Saves what failed recreates have deleted. Gives a line about each, which is also added to its error. */
export function savePrevious(results: SetEntry[], isSnake = false): string[] {
  return results.flatMap(({ error }) => {
    if (!(error instanceof RecreateError)) return [];
    const line = save(error, isSnake);
    error.message += `\n${line}`;
    return line;
  });
}
