import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { outputPattern } from '../docs/results.ts';
import { useOwnCluster } from '../support/cluster.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { pack, shell } from './outside.ts';

const t = useOwnCluster();
const parent = useFolders()();
beforeAll(() => pack(parent, '.'));

const SLOW = { timeout: 400_000 };
const readBlocks = (page) => [...readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)];

/** Stops at a line that fails, unless its comment says how it exits. */
const asScript = (lines) =>
  `set -e\n${lines.replaceAll(/^(.+)# exits with (\d)$/gm, 'code=0; $1 || code=$?; test $code = $2')}`;

/** Does what a reader would: runs commands, compares what they print, and saves files under the name on their first line. */
async function follow(name, blocks) {
  const project = join(parent, name);
  mkdirSync(project);
  let printed;
  for (const [, language, text] of blocks) {
    if (language === 'text') expect(printed.stdout).toMatch(outputPattern([text]));
    else if (['sh', 'console'].includes(language))
      printed = await shell(project, asScript(text), { KUBECONFIG: t.access.kubeconfig });
    else writeFiles(project, { [/^(?:#|\/\/) (\S+)/.exec(text)[1]]: text });
  }
  return printed;
}

test('the tutorial works as written', SLOW, async () => {
  const { stdout } = await follow('tutorial', readBlocks('docs/guides/tutorial.md'));
  expect(stdout).toMatch(/backups\.shop\.example.*deleted/);
  expect(t.kubectl(['get', 'configmaps', '--all-namespaces'])).not.toContain(' shop ');
});

test("the README's first screen leads from nothing to a Deployment", SLOW, async () => {
  const blocks = readBlocks('README.md');
  const install = blocks.find(([block]) => block.includes('npx perkind init'));
  const { stdout } = await follow('readme', [blocks[0], install]);
  expect(stdout).toMatch(/^deployment.apps\/web created$/m);
});
