// Who uses no operator pays for none. The build heads the code of each source file with its path.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';
import { CLI, run, succeeding } from '../support/processes.ts';

const FOR_OPERATORS = /extensions\/(crd|operator)\/|node_modules\/(zod|@peculiar|asn1js)\//;
const TELL_LOADS = `data:text/javascript,
  import { registerHooks } from 'node:module';
  registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;

const sourcesOf = (file) => [file, ...(readFileSync(file, 'utf8').match(/^\/\/ \S+\.[cm]?[jt]s$/gm) ?? [])];

async function sourcesLoadedBy(...args) {
  const { stderr } = await succeeding(run(process.execPath, ['--import', TELL_LOADS, ...args]));
  return stderr
    .match(/(?<=^file:\/\/).+/gm)
    .map(decodeURIComponent)
    .flatMap(sourcesOf);
}

const entryPoint = (name) => join(ROOT, `packages/core/dist/${name}.js`);
const forOperators = (sources) => sources.filter((source) => FOR_OPERATORS.test(source));

test.each([
  ['@perkind/core', [entryPoint('index')]],
  ['@perkind/core/controller', [entryPoint('controller')]],
  ['@perkind/core/testing', [entryPoint('testing')]],
  ["the command's start", [CLI, 'apply', '--help']],
])('%s loads nothing of operators, Zod or X.509', async (_, args) => {
  const sources = await sourcesLoadedBy(...args);
  expect(sources).toContain('// packages/core/src/util/errors.ts');
  expect(forOperators(sources)).toEqual([]);
});

test('the bundle for Ansible has none of that', () => {
  const sources = globSync(join(ROOT, 'dist/ansible/*.mjs')).flatMap(sourcesOf);
  expect(sources).toContain('// packages/core/src/util/errors.ts');
  expect(forOperators(sources)).toEqual([]);
});

test('@perkind/core/operator loads its own code, and not Zod', async () => {
  const sources = forOperators(await sourcesLoadedBy(entryPoint('operator')));
  expect(sources).toContain('// packages/core/src/extensions/operator/operator.ts');
  expect(sources.filter((source) => source.includes('/zod/'))).toEqual([]);
});
