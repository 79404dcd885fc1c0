// Zod is optional, and is the user's own.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT, useFolders } from '../support/files.ts';
import { linkLibraries, typeErrorsIn } from '../support/project.ts';
import { shell } from './outside.ts';

const folderWith = useFolders();
const CORE = join(ROOT, 'packages/core');

const WITHOUT_ZOD = `
import { defineKind, field } from '@perkind/core/crd';
const input = () => ({ type: 'object', properties: { size: { type: 'integer' } } });
const spec = { '~standard': { vendor: 'own', jsonSchema: { input } } };
console.log(defineKind({ group: 'a.example', kind: 'Policy', versions: { v1: { spec } } }).crd.metadata.name);
try {
  field.conditions();
} catch (error) {
  console.log(String(error));
}`;
const BODY = `
const status = z.object({ conditions: field.conditions() });
defineKind({ group: 'a.example', kind: 'Policy', versions: { v1: { spec: z.object({}), status } } });
console.log(status.shape.conditions._zod.constr === z.ZodArray);`;

/** With a copy of core, as in generated output, so that it cannot find this repository's Zod. */
function projectWith(files) {
  const project = folderWith(files);
  for (const part of ['dist', 'package.json'])
    cpSync(join(CORE, part), join(project, 'node_modules/@perkind/core', part), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(CORE, 'package.json'), 'utf8'));
  linkLibraries(project, ...Object.keys(dependencies));
  return project;
}

/** What the program prints as one file, in a folder with nothing else. */
async function runBundled(project) {
  const alone = folderWith();
  const options = { bundle: true, platform: 'node', format: 'esm', logLevel: 'error' };
  await build({ ...options, entryPoints: [join(project, 'main.mts')], outfile: join(alone, 'main.mjs') });
  return (await shell(alone, 'node main.mjs')).stdout;
}

test('without Zod, defineKind runs, compiles and bundles, and field says what is missing', async () => {
  const project = projectWith({ 'main.mts': WITHOUT_ZOD });
  const printed = /^policies.a.example\nConfigError: field.conditions needs Zod 4, .*install the package zod\n$/;
  expect((await shell(project, 'node main.mts')).stdout).toMatch(printed);
  expect(await runBundled(project)).toMatch(printed);
  expect(await typeErrorsIn(project, { compiler: 'typescript-7' })).toBe('');
});

test("field uses the user's own copy of Zod, also in a bundle, and require works", async () => {
  const project = projectWith({
    'main.mts': `import { defineKind, field } from '@perkind/core/crd';\nimport { z } from 'zod';${BODY}`,
    'main.cjs': `const { defineKind, field } = require('@perkind/core/crd');\nconst { z } = require('zod');${BODY}`,
  });
  linkLibraries(project, 'zod');
  expect((await shell(project, 'node main.mts')).stdout).toBe('true\n');
  expect(await runBundled(project)).toBe('true\n');
  expect((await shell(project, 'node main.cjs')).stderr).toBe('');
});
