import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './files.ts';

/** The descriptor that a generated module exports. */
export const importKind = async (folder, name, version = 'v1', module = 'index') =>
  Object.values(await import(pathToFileURL(join(folder, name, version, `${module}.js`)).href))[0];

/** Every version of every kind in a folder of generated packages. */
export function importKinds(folder = join(ROOT, 'packages/kinds'), module = 'index') {
  const names = readdirSync(folder).filter((name) => !/^(core|models|\..*)$/.test(name));
  const versionsOf = (name) => readdirSync(join(folder, name)).filter((entry) => /^v\d/.test(entry));
  return Promise.all(
    names.flatMap((name) => versionsOf(name).map((version) => importKind(folder, name, version, module))),
  );
}
