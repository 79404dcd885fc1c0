import { join, relative, resolve } from 'node:path';
import { ConfigError } from '@perkind/core';
import type { Message, Metafile } from 'esbuild';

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
