import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

const INDEX = resolve('packages/core/src/index.ts');

/** The source files that importing these loads at once. */
export async function findEagerFiles(entryPoints: string[], external: string[]): Promise<Set<string>> {
  const options = { bundle: true, format: 'esm', platform: 'node', outdir: 'dist', write: false } as const;
  const { inputs } = (await build({ ...options, entryPoints, external, metafile: true })).metafile;
  const eager = new Set(entryPoints.map((file) => relative('.', file).replaceAll('\\', '/')));
  for (const file of eager)
    for (const { path, kind, external } of inputs[file]?.imports ?? [])
      if (kind === 'import-statement' && !external) eager.add(path);
  return new Set([...eager].map((file) => resolve(file)));
}

/**
 * esbuild cuts a chunk for each set of entry points that share code, and Node takes a millisecond to load each. With
 * every other file made to import core's index, what a program needs at its start stays in one piece.
 */
export async function oneCoreChunk(dependencies: string[]): Promise<Plugin> {
  const eager = await findEagerFiles([INDEX], dependencies);
  return {
    name: 'one-core-chunk',
    setup(bundler) {
      bundler.onResolve({ filter: /^core-index$/ }, () => ({ path: INDEX, sideEffects: true }));
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
        if (eager.has(path)) return undefined;
        return { contents: `${await readFile(path, 'utf8')}import 'core-index';\n`, loader: 'ts' };
      });
    },
  };
}
