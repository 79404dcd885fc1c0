// What users' bundlers need of core's files. Lines keep their numbers, for the source maps.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Metafile, OutputFile } from 'esbuild';

const SHIM = 'builtin-require.cjs';
/** These, or what they import, call `require` for Node's own modules. */
const COMMON_JS = ['@kubernetes/client-node', '@prometheus-io/client', 'socks', 'ws'];
/** esbuild imports every chunk that a file leads to. As the package has no side effects, a bundler warns of each. */
const BARE_CHUNK_IMPORT = /^import "\.{1,2}\/chunk-\w+\.js";$/gm;

export type TextFile = Pick<OutputFile, 'path' | 'text'>;

export function prepareForBundlers({ outputs }: Metafile, files: TextFile[], folder: string): TextFile[] {
  const shim = { path: resolve(folder, SHIM), text: readFileSync(join(import.meta.dirname, SHIM), 'utf8') };
  const prepared = files.map(({ path, text }) => {
    const imports = outputs[relative('.', path).replaceAll('\\', '/')]?.imports ?? [];
    const needsShim = imports.some((imported) => COMMON_JS.includes(imported.path));
    const prefix = needsShim ? `import "./${relative(dirname(path), shim.path)}"; ` : '';
    return { path, text: prefix + text.replaceAll(BARE_CHUNK_IMPORT, '') };
  });
  return [...prepared, shim];
}
