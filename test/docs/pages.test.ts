import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useHelm } from '../deploy/charts.ts';
import { contextsOf } from '../projects/support.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { canInstall } from '../support/conda-forge.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { succeeding } from '../support/processes.ts';
import { linkLibraries, linkWorkspace, standInForInstallers, typeErrorsIn } from '../support/project.ts';
import { outputPattern } from './results.ts';
import { readBlocks, runCommand, runPage } from './run-page.ts';

const t = useOwnCluster();
const folderWith = useFolders();
if (canInstall) useHelm();
const PAGES = [
  'README.md',
  'packages/core/README.md',
  'CONTRIBUTING.md',
  ...globSync('docs/{,guides/,reference/}*.md', { cwd: ROOT }),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

const AS_IN_TUTORIAL = { compiler: 'typescript-7', allowImportingTsExtensions: true };

function withEnvironments(access) {
  const kubeconfig = contextsOf({ staging: access, production: access });
  return { ...access, kubeconfig: join(folderWith({ kubeconfig }), 'kubeconfig') };
}

// One has a test of its own below. One installs from a registry, and two need pods: test/packaging and test/node run them.
const RUN_ELSEWHERE = ['README.md', 'docs/guides/tutorial.md', 'docs/guides/operations.md', 'docs/guides/operators.md'];
test.for(PAGES.filter((page) => !RUN_ELSEWHERE.includes(page) && readBlocks(textOf(page)).length))(
  'the examples of %s work, in order',
  async (page, context) => {
    context.skip(!canInstall && textOf(page).includes('--chart'), 'needs Helm');
    const cwd = folderWith({ 'package.json': { type: 'module' } });
    linkWorkspace(cwd);
    linkLibraries(cwd, 'zod', 'arktype', 'fast-check');
    const access = textOf(page).includes('perkind deploy staging') ? withEnvironments(t.access) : t.access;
    await runPage(textOf(page), { cwd, access, context, env: standInForInstallers(folderWith()) });
    // Vitest's own declarations need the DOM's.
    const skipLibCheck = textOf(page).includes("from 'vitest'");
    if (textOf(page).includes('```ts')) expect(await typeErrorsIn(cwd, { ...AS_IN_TUTORIAL, skipLibCheck })).toBe('');
  },
);

test("the README's first screen shows real output", async () => {
  const readme = textOf('README.md');
  const [[, , program]] = readBlocks(readme);
  const [typo, diff, rollout] = Array.from(readme.matchAll(/^\$ (.+)\n([^]*?)^```/gm), ([, command, output]) => ({
    command,
    output: outputPattern([output]),
  }));
  const cwd = folderWith({ 'package.json': { type: 'module' } });
  linkWorkspace(cwd);
  const edit = (before, after) => writeFiles(cwd, { 'web.ts': program.replace(before, after) });
  const shell = (command) => runCommand(command, { cwd, env: { KUBECONFIG: t.access.kubeconfig } });

  edit('replicas:', 'replica:');
  expect.soft(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toMatch(typo.output);

  writeFiles(cwd, { 'web.ts': program });
  expect(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toBe('');
  await succeeding(shell('npx perkind apply -f web.ts'));
  edit('nginx:1.28', 'nginx:1.29');
  expect.soft((await shell(diff.command)).stdout).toMatch(diff.output);

  edit('{ containers }', "{ serviceAccountName: 'web', containers }");
  const { code, stdout } = await shell(rollout.command);
  expect(stdout).toMatch(rollout.output);
  expect(code).toBe(1);
});

test('every link leads to a file and a heading that exist, and the README lists every page', () => {
  const linksOf = (page) =>
    Array.from(textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)/g), ([, path, anchor]) => ({
      page,
      path: path ? join(dirname(page), path) : page,
      anchor,
    }));
  const anchorsOf = (page) =>
    Array.from(textOf(page).matchAll(/^#+ (.+)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const isBroken = ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  expect(PAGES.flatMap(linksOf).filter(isBroken)).toEqual([]);
  expect(linksOf('README.md').map(({ path }) => path)).toEqual(expect.arrayContaining(PAGES.slice(2)));
});
