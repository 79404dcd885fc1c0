import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hasAnsible, runPlaybook } from '../support/ansible.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { CLI, run, succeeding } from '../support/processes.ts';
import { linkPackages, linkWorkspace, typeErrorsIn } from '../support/project.ts';

const t = useOwnCluster();
const folderWith = useFolders();
const PAGES = [
  'README.md',
  'packages/core/README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page) => [...textOf(page).matchAll(/^```(ts|sh|yaml)\n([^]*?)^```/gm)];

/** What to do with each language. A YAML block names its file on its first line. */
const STEPS = {
  async yaml(cwd, text) {
    const name = /^# (.+)/.exec(text)[1];
    writeFiles(cwd, { [name]: text });
    if (name === 'playbook.yml') await succeeding(runPlaybook(cwd, t.access));
  },
  async sh(cwd, text, env) {
    for (const line of text.trim().split('\n')) {
      if (line === 'npm install ./kinds/*') linkPackages(cwd);
      else
        await succeeding(
          run('sh', ['-c', line.replace(/^npx perkind/, `"${process.execPath}" "${CLI}"`)], { cwd, env }),
        );
    }
  },
  async ts(cwd, text, env) {
    writeFiles(cwd, { 'example.mts': text });
    expect(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toBe('');
    await succeeding(run(process.execPath, ['example.mts'], { cwd, env }));
  },
};

test.for(PAGES.filter((page) => blocksOf(page).length))('the examples of %s work, in order', async (page, context) => {
  context.skip(!hasAnsible && textOf(page).includes('# playbook.yml'), 'needs Ansible');
  const cwd = folderWith();
  linkWorkspace(cwd);
  for (const [, language, text] of blocksOf(page))
    await STEPS[language](cwd, text, { KUBECONFIG: t.access.kubeconfig });
});

test('every link leads somewhere, and the README lists every page', () => {
  const linksOf = (page) =>
    Array.from(textOf(page).matchAll(/\]\((?!https:)([^)#]+)/g), ([, path]) => join(dirname(page), path));
  expect(PAGES.flatMap(linksOf).filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(2)));
});
