import { join, relative, resolve } from 'node:path';
import { ConfigError } from '@perkind/core';
import type { Message, Metafile } from 'esbuild';
import { isInModulePackage } from './package.ts';

const fs = process.getBuiltinModule('node:fs');

const NATIVE = 'a native addon, which a bundle cannot hold; use a package that is plain JavaScript';

function explain({ text }: Message): string {
  const addon = /^No loader is configured for "\.node" files: (.+)/.exec(text)?.[1];
  if (addon) return `${addon} is ${NATIVE}`;
  return text.startsWith('Could not resolve') ? `${text}; install the package, or correct the path` : text;
}

/** With its file and line, and without the source around it, which may hold a secret. */
export function describeMessage(message: Message, root: string): string {
  const { location } = message;
  if (!location) return explain(message);
  return `${relative('.', resolve(root, location.file))}:${location.line}: ${explain(message)}`;
}

/** Most addons are found by a search at run time, which esbuild does not see. Their packages have node-gyp's file. */
export function refuseAddons({ inputs }: Metafile, root: string): void {
  const folders = new Set(Object.keys(inputs).map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]));
  for (const folder of folders)
    if (folder && fs.existsSync(join(resolve(root, folder), 'binding.gyp')))
      throw new ConfigError(`The package ${folder.split('node_modules/').at(-1)} has ${NATIVE}`);
}

/** Outside a package of type "module", esbuild takes `exports.default` for a default import, and Node all of `exports`. */
export function warnOfDefaultImports({ inputs }: Metafile, root: string): string[] {
  const isTranspiled = (path: string) =>
    inputs[path]?.format === 'cjs' && fs.readFileSync(resolve(root, path)).includes('__esModule');
  return Object.entries(inputs).flatMap(([importer, { format, imports }]) => {
    const file = resolve(root, importer);
    if (format !== 'esm' || /node_modules\/|\.m[jt]s$/.test(importer)) return [];
    return imports
      .filter(({ path, kind }) => kind !== 'require-call' && isTranspiled(path) && !isInModulePackage(file))
      .map(
        ({ original }) =>
          `${relative('.', file)}: the default export of ${original} is not the same in a bundle as under Node; add "type": "module" to package.json`,
      );
  });
}
