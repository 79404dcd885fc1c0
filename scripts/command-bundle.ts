// Node takes about a millisecond for each file that it loads, and esbuild cuts a chunk for each set of entry points that
// share code. So all that the usual commands need is bundled, and kept in one chunk.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { lazyBuiltins } from './lazy-builtins.ts';
import { findEagerFiles } from './one-core-chunk.ts';

const ENTRY = resolve('packages/cli/src/perkind.ts');
const WORKER = resolve('generator/src/crds/worker.ts');
const MODULE_WORKER = resolve('generator/src/modules/worker.ts');
const OPERATOR_PROCESS = resolve('packages/cli/src/operator/dev/child.ts');
/** Modules import it while the command runs, and so find core loaded already. */
const DEPLOY = resolve('packages/deploy/src/index.ts');
const PROGRAM = resolve('packages/cli/src/program.ts');
/** Core loads these late, but every `apply` or `delete` needs some of them. */
const SETS = ['sets', 'plan', 'plan-prune'].map((name) => resolve(`packages/core/src/client/${name}.ts`));
/** Every command loads these. */
const BUNDLED = ['commander', 'js-yaml', 'leven', 'parse-duration'];

const kubeconfigTypes: Plugin = {
  name: 'kubeconfig-types',
  setup(bundler) {
    bundler.onResolve({ filter: /^@kubernetes\/client-node\/dist\/config_types\.js$/ }, ({ path }) => ({
      path: createRequire(import.meta.url).resolve(path),
    }));
  },
};

/** Has every other entry point reach all of `files`, which puts them in the same chunk. */
function oneChunkOf(files: Set<string>): Plugin {
  return {
    name: 'one-command-chunk',
    setup(bundler) {
      const resolveDir = process.cwd();
      bundler.onResolve({ filter: /^one-chunk$/ }, ({ path }) => ({ path, namespace: 'all' }));
      bundler.onLoad({ filter: /./, namespace: 'all' }, () => ({
        contents: Array.from(files, (file) => `import ${JSON.stringify(file)};`).join('\n'),
        resolveDir,
      }));

      // A file of the chunk that is imported late gets a stand-in, as it would be an entry point itself.
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir: folder }) => {
        const file = resolve(folder, path);
        return kind === 'dynamic-import' && files.has(file) ? { path: file, namespace: 'late' } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: 'late' }, ({ path }) => ({
        contents: `import 'one-chunk'; export * from ${JSON.stringify(path)};`,
        resolveDir,
      }));

      bundler.onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => {
        // The entry point checks Node's version before it loads anything.
        if (files.has(path) || path === ENTRY) return undefined;
        return { contents: `${await readFile(path, 'utf8')}import 'one-chunk';\n`, loader: 'ts' };
      });
    },
  };
}

/** How the `perkind` command is built. */
export async function commandOptions(dependencies: string[]): Promise<BuildOptions> {
  const external = dependencies.filter((name) => !BUNDLED.includes(name));
  const files = await findEagerFiles([PROGRAM, ...SETS], dependencies);
  // It runs when it is imported.
  files.delete(PROGRAM);
  return {
    entryPoints: {
      perkind: ENTRY,
      'crd-worker': WORKER,
      'module-worker': MODULE_WORKER,
      'operator-process': OPERATOR_PROCESS,
      deploy: DEPLOY,
    },
    external,
    plugins: [oneChunkOf(files), kubeconfigTypes, lazyBuiltins],
  };
}
