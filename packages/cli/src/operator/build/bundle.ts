import { dirname, relative } from 'node:path';
import { ConfigError } from '@perkind/core';
import { build, type BuildFailure, type BuildOptions } from 'esbuild';
import { BUNDLE, SOURCE_MAP } from './files.ts';
import { hasUnusedLocales, onlyEnglish } from './locales.ts';
import { findPackage } from './package.ts';
import { PRELUDE } from './prelude.ts';
import { describeMessage, refuseAddons, warnOfDefaultImports } from './problems.ts';
import { slimSourceMap } from './source-map.ts';

const fs = process.getBuiltinModule('node:fs');

export interface Bundle {
  code: string;
  map: string;
  warnings: string[];
}

const OPTIONS = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node22.19',
  minify: true,
  keepNames: true,
  // Node prints the line of an uncaught error.
  lineLimit: 200,
  legalComments: 'eof',
  banner: { js: `${BUNDLE.mark}\n${PRELUDE}` },
  // Every module of a bundle would take itself for the main one.
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename', 'import.meta.main': 'false' },
  // Addons that ws uses if they happen to be installed.
  external: ['bufferutil', 'utf-8-validate'],
  // As under Node, which reads no tsconfig.json.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
  outfile: BUNDLE.name,
  sourcemap: 'linked',
  sourcesContent: false,
  metafile: true,
  write: false,
  logLevel: 'silent',
} satisfies BuildOptions;

async function runEsbuild(root: string, options: Pick<BuildOptions, 'stdin' | 'plugins'>) {
  try {
    return await build({ ...OPTIONS, ...options, absWorkingDir: root });
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors?.length) throw error;
    throw new ConfigError(errors.map((message) => describeMessage(message, root)).join('\n'));
  }
}

/** One ES module that runs the operator. Paths are from the file's package, so that any machine gets the same bytes. */
export async function bundleOperator(file: string, exportName: string): Promise<Bundle> {
  const path = fs.realpathSync(file);
  const root = findPackage(path) ?? dirname(path);
  const contents = [
    `import { ${JSON.stringify(exportName)} as operator } from ${JSON.stringify(`./${relative(root, path)}`)};`,
    'await operator.run();',
  ].join('\n');
  const stdin = { contents, resolveDir: root, sourcefile: 'perkind-entry.js' };
  const whole = await runEsbuild(root, { stdin });
  refuseAddons(whole.metafile, root);
  const { outputFiles, warnings } = hasUnusedLocales(whole.metafile, root)
    ? await runEsbuild(root, { stdin, plugins: [onlyEnglish] })
    : whole;
  const textOf = ({ name }: { name: string }) => outputFiles.find((output) => output.path.endsWith(name))?.text ?? '';
  return {
    code: textOf(BUNDLE),
    map: slimSourceMap(textOf(SOURCE_MAP)),
    warnings: [
      ...warnings.map((message) => describeMessage(message, root)),
      ...warnOfDefaultImports(whole.metafile, root),
    ],
  };
}
