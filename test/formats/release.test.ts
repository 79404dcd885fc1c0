import { globSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testExamples } from '../docs/examples.ts';
import { readBlocks, runPage } from '../docs/run-page.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { perkind, succeeding } from '../support/processes.ts';
import { standInForInstallers, typeErrorsIn } from '../support/project.ts';
import { runVitest } from '../support/vitest.ts';
import { projectOf } from './released-project.ts';

// Each folder has what users of a release have: its examples, the code blocks of its manual, and the packages that it
// generated for the kinds in them. The second leaves out the pages whose code is that of the first. Neither is ever edited
// or regenerated.

const folderWith = useFolders();
const read = (...path) => readFileSync(join(...path), 'utf8');
const todaysManual = globSync('docs/{,guides/,reference/}*.md', { cwd: ROOT })
  .map((page) => read(ROOT, page))
  .join();

// A page of commands alone uses no released package. While today's manual has the same commands, its own test runs them.
const isRunElsewhere = (page) =>
  readBlocks(page).every(([block, language]) => language !== 'ts' && todaysManual.includes(block));

function testManual(t, release, project) {
  const textOf = (page) => read(release, 'manual', page);
  const pages = readdirSync(join(release, 'manual')).filter((page) => !isRunElsewhere(textOf(page)));
  test.for(pages)("the manual's %s runs", async (page, context) => {
    const cwd = join(project, 'manual', page);
    mkdirSync(join(cwd, 'node_modules'), { recursive: true });
    symlinkSync(join(project, 'node_modules/@perkind'), join(cwd, 'node_modules/@perkind'));
    const env = standInForInstallers(folderWith());
    // The comments of those manuals were not written to be compared.
    await runPage(textOf(page), { cwd, access: t.access, context, env, comparesOutput: false });
  });
}

describe('the first release', () => {
  const release = join(import.meta.dirname, 'release-0.1.0');
  const t = useOwnCluster();
  const project = projectOf(release, folderWith());
  testExamples(t, join(project, 'examples'));
  testManual(t, release, project);

  test('the examples, and the programs that the pages above left, compile under TypeScript 5.9', async () => {
    expect(await typeErrorsIn(project, { include: ['examples/*.ts', 'manual/*/*.mts'] })).toBe('');
  });
});

describe('the second release', () => {
  const release = join(import.meta.dirname, 'release-2');
  const t = useOwnCluster();
  const project = projectOf(release, folderWith());
  testExamples(t, join(project, 'examples'));
  testManual(t, release, project);

  test('the shop renders', async () => {
    const values = ['--value', 'env=production', '--value', 'image=example.invalid/shop:1'];
    const args = ['render', '-f', 'examples/shop/app.ts', '-n', 'shop', '-o', 'json', ...values];
    const { items } = JSON.parse((await succeeding(perkind(args, { cwd: project }))).stdout);
    expect(items.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['Job', 'Deployment', 'Service']));
  });

  test("the operator's own test passes", async () => {
    const { stdout } = await succeeding(runVitest(project, ['--dir=examples', '--testTimeout=100000']));
    expect(stdout).toMatch(/Tests +1 passed/);
  });

  test('the examples and the programs of the manual compile', async () => {
    // These need running pods, so they are only compiled.
    for (const [index, [, , text]] of readBlocks(read(release, 'operations.md')).entries())
      writeFiles(project, { [`manual/operations.md/example-${index}.mts`]: text });
    const examples = globSync('examples/{,*/}*.ts', { cwd: project }).filter((path) => !path.includes('.test.'));
    const include = [...examples, 'manual/*/example-*.mts', 'manual/*/*.ts'];
    expect(await typeErrorsIn(project, { include, allowImportingTsExtensions: true })).toBe('');
    // Vitest's own declarations need the DOM's.
    const tests = { include: ['examples/*/*.test.ts', 'manual/*/*.test.mts'], compiler: 'typescript-7' };
    expect(await typeErrorsIn(project, { ...tests, allowImportingTsExtensions: true, skipLibCheck: true })).toBe('');
  });
});
