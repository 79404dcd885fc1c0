import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

const INDEX = resolve('packages/core/src/index.ts');

/** The source files that importing core loads at once. */
async function findEagerFiles(): Promise<Set<string>> {
  const options = { bundle: true, format: 'esm', platform: 'node', packages: 'external', write: false } as const;
  const { inputs } = (await build({ ...options, entryPoints: [INDEX], metafile: true })).metafile;
  const eager = new Set([relative('.', INDEX).replaceAll('\\', '/')]);
  for (const file of eager)
    for (const { path, kind, external } of inputs[file]?.imports ?? [])
      if (kind === 'import-statement' && !external) eager.add(path);
  return new Set([...eager].map((file) => resolve(file)));
}

/**
 * esbuild cuts a chunk for each set of entry points that share code, and Node takes a millisecond to load each. With
 * every other file made to import core's index, what a program needs at its start stays in one piece.
 */
export async function oneCoreChunk(): Promise<Plugin> {
  const eager = await findEagerFiles();
  return {
    name: 'one-core-chunk',
    setup(bundler) {
      bundler.onResolve({ filter: /^core-index$/ }, () => ({ path: INDEX, sideEffects: true }));
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        // The command's own entry point checks Node's version before it loads anything.
        if (eager.has(path) || path.endsWith('perkind.ts')) return undefined;
        return { contents: `${await readFile(path, 'utf8')}import 'core-index';\n`, loader: 'ts' };
      });
    },
  };
}
