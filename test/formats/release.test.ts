import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testExamples } from '../docs/examples.ts';
import { readBlocks, runPage } from '../docs/run-page.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { typeErrorsIn } from '../support/project.ts';

// What users of a release have: its examples, the code blocks of its manual, and the packages that it generated for the
// kinds in them. The folder is never edited or regenerated.
const RELEASE = join(import.meta.dirname, 'release-0.1.0');

const t = useOwnCluster();
const project = useFolders()({ 'package.json': { type: 'module' } });
const scope = join(project, 'node_modules/@perkind');
cpSync(join(RELEASE, 'examples'), join(project, 'examples'), { recursive: true });
cpSync(join(RELEASE, 'packages/kinds'), scope, { recursive: true });
cpSync(join(RELEASE, 'packages/models'), join(scope, 'models'), { recursive: true });
symlinkSync(join(ROOT, 'packages/core'), join(scope, 'core'));
symlinkSync(join(ROOT, 'node_modules/@kubernetes'), join(project, 'node_modules/@kubernetes'));

testExamples(t, join(project, 'examples'));

const readCode = (path) =>
  (existsSync(path) ? readBlocks(readFileSync(path, 'utf8')) : []).map(([block]) => block).join();

// A page of commands alone uses no released package. While today's has the same commands, the test of the docs runs them.
const pages = readdirSync(join(RELEASE, 'manual')).filter((page) => {
  const code = readCode(join(RELEASE, 'manual', page));
  return code.includes('```ts') || code !== readCode(join(ROOT, 'docs', page));
});

test.for(pages)("the released manual's %s runs", async (page, context) => {
  const cwd = join(project, 'manual', page);
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  symlinkSync(scope, join(cwd, 'node_modules/@perkind'));
  await runPage(readFileSync(join(RELEASE, 'manual', page), 'utf8'), { cwd, access: t.access, context });
});

test('the examples, and the programs that the pages above left, compile under TypeScript 5.9', async () => {
  expect(await typeErrorsIn(project, { include: ['examples/*.ts', 'manual/*/*.mts'] })).toBe('');
});
