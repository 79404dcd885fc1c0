import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders } from '../support/files.ts';
import { linkWorkspace, standInForInstallers, typeErrorsIn } from '../support/project.ts';
import { readBlocks, runPage } from './run-page.ts';

const t = useOwnCluster();
const folderWith = useFolders();
const PAGES = [
  'README.md',
  'packages/core/README.md',
  'CONTRIBUTING.md',
  ...globSync('docs/{,guides/,reference/}*.md', { cwd: ROOT }),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

// One installs from a registry, and one needs pods: test/packaging and test/node run them.
const RUN_ELSEWHERE = ['docs/guides/tutorial.md', 'docs/reference/operations.md'];
test.for(PAGES.filter((page) => !RUN_ELSEWHERE.includes(page) && readBlocks(textOf(page)).length))(
  'the examples of %s work, in order',
  async (page, context) => {
    const cwd = folderWith();
    linkWorkspace(cwd);
    await runPage(textOf(page), { cwd, access: t.access, context, env: standInForInstallers(folderWith()) });
    // Vitest's own declarations need the DOM's.
    const skipLibCheck = textOf(page).includes("from 'vitest'");
    if (textOf(page).includes('```ts'))
      expect(await typeErrorsIn(cwd, { compiler: 'typescript-7', skipLibCheck })).toBe('');
  },
);

test('every link leads somewhere, and the README lists every page', () => {
  const linksOf = (page) =>
    Array.from(textOf(page).matchAll(/\]\((?!https:)([^)#]+)/g), ([, path]) => join(dirname(page), path));
  expect(PAGES.flatMap(linksOf).filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(2)));
});
