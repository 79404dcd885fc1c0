import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Metafile } from 'esbuild';
import type { TextFile } from './for-bundlers.ts';

/**
 * Writes a split bundle with each chunk named for its source, where esbuild puts a hash of the content. Users commit
 * the bundle, and one changed line would rename its chunk and every chunk that leads to it.
 */
export function writeWithStableNames({ outputs }: Metafile, files: TextFile[], sourceFolder: string): void {
  const names = new Map<string, string>();
  for (const [path, { entryPoint, inputs }] of Object.entries(outputs)) {
    const source = entryPoint ?? Object.keys(inputs).at(-1) ?? 'runtime';
    const stem = source.replace(`${sourceFolder}/`, '').replace(/\.ts$/, '').replaceAll(/\W/g, '-');
    if (!/-[A-Z\d]{8}\.js$/.test(path)) continue;
    const base = `${entryPoint ? 'lazy' : 'chunk'}-${stem}`;
    let name = `${base}.js`;
    for (let count = 2; [...names.values()].includes(name); count++) name = `${base}-${count}.js`;
    names.set(basename(path), name);
  }
  const rename = (text: string) => text.replaceAll(/[\w-]+-[A-Z\d]{8}\.js/g, (name) => names.get(name) ?? name);
  for (const { path, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(join(dirname(path), rename(basename(path))), rename(text));
  }
}
