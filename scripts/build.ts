import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import {
  catalogFromDocument,
  mapChildren,
  type OpenApiDocument,
  type OpenApiSchema,
} from '../packages/core/src/spec.ts';
import { commandOptions } from './command-bundle.ts';
import { writeDeployDeclarations } from './deploy-declarations.ts';
import { prepareForBundlers } from './for-bundlers.ts';
import { oneCoreChunk } from './one-core-chunk.ts';
import { writeWithStableNames } from './stable-chunks.ts';

process.chdir(join(import.meta.dirname, '..'));
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: object };
const CORE = 'packages/core/dist';
const ANSIBLE = 'dist/ansible';

// Zod and fast-check are the user's own, if they have them.
const external = [...Object.keys(dependencies), 'zod', 'fast-check'];

// Split, so that a program loads only the parts that it calls.
const shared: BuildOptions = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node22',
  logLevel: 'warning',
  logOverride: { 'ignored-bare-import': 'silent' },
  plugins: [await oneCoreChunk(external)],
};
const command = await commandOptions(external);

for (const folder of ['dist', CORE]) rmSync(folder, { recursive: true, force: true });
const [core] = await Promise.all([
  build({
    ...shared,
    external,
    entryPoints: ['packages/core/src/*.ts', 'packages/core/src/entry/crd-for-bundlers.ts'],
    outdir: CORE,
    sourcemap: true,
    metafile: true,
    write: false,
  }),
  build({ ...shared, ...command, outdir: 'dist/cli' }),
  // An Ansible library has no node_modules, so it carries its dependencies, some of which are CommonJS.
  build({
    ...shared,
    entryPoints: { module: 'packages/ansible/src/module.ts' },
    outdir: ANSIBLE,
    outExtension: { '.js': '.mjs' },
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  }),
]);
cpSync('packages/ansible/collection', 'dist/collection', { recursive: true });
cpSync('LICENSE', 'dist/collection/LICENSE');
writeWithStableNames(core.metafile, prepareForBundlers(core.metafile, core.outputFiles, CORE), 'packages/core/src');
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'packages/core/tsconfig.build.json', '--noCheck'], {
  stdio: 'inherit',
});
writeDeployDeclarations('dist/deploy');

// Tasks can validate against any bundled version of Kubernetes.
const withoutProse = ({ description, ...schema }: OpenApiSchema): OpenApiSchema => mapChildren(schema, withoutProse);
for (const version of readdirSync('specs').filter((name) => name.startsWith('v'))) {
  const document = JSON.parse(readFileSync(`specs/${version}/openapi.json`, 'utf8')) as OpenApiDocument;
  const { kinds, definitions } = catalogFromDocument(document);
  const bare = Object.fromEntries(Object.entries(definitions).map(([name, schema]) => [name, withoutProse(schema)]));
  for (const folder of [CORE, ANSIBLE])
    writeFileSync(`${folder}/kubernetes-${version.slice(1)}.json`, JSON.stringify({ kinds, definitions: bare }));
}
