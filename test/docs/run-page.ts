import { expect } from 'vitest';
import { hasAnsible, runPlaybook } from '../support/ansible.ts';
import { writeFiles } from '../support/files.ts';
import { CLI, run, succeeding } from '../support/processes.ts';
import { linkPackages } from '../support/project.ts';
import { runVitest } from '../support/vitest.ts';
import { outputPattern, readResults } from './results.ts';

export const readBlocks = (page) => [...page.matchAll(/^```(ts|sh|yaml|text)\n([^]*?)^```/gm)];

/** Runs a line of the manual with this checkout's command. What it prints on either stream is in `stdout`, in order. */
export const runCommand = (line, options) =>
  run('sh', ['-c', `exec 2>&1; ${line.replace(/^npx perkind/, `"${process.execPath}" "${CLI}"`)}`], options);

/**
 * What to do with each language; each gives what was printed. A YAML block names its file on its first line, and so do
 * a test and a module that exports something.
 */
const STEPS = {
  async yaml(text, { cwd, access }) {
    const name = /^# (.+)/.exec(text)[1];
    writeFiles(cwd, { [name]: text });
    if (name === 'playbook.yml') await succeeding(runPlaybook(cwd, access));
  },
  async sh(text, { cwd, env }) {
    let printed = '';
    for (const line of text.trim().split('\n')) {
      if (line === 'npm install ./kinds/*') linkPackages(cwd);
      else {
        const { code, stdout } = await runCommand(line, { cwd, env });
        expect(code, `${line}\n${stdout}`).toBe(Number(/# exits with (\d)/.exec(line)?.[1] ?? 0));
        printed += stdout;
      }
    }
    return printed;
  },
  async ts(text, { cwd, env, index }) {
    if (/^export default /m.test(text) || /^\/\/ \S+\.ts\n[^]*^export /m.test(text))
      return void writeFiles(cwd, { [/^\/\/ (\S+)/.exec(text)[1]]: text });
    const testFile = /^\/\/ (\S+\.test\.m?ts)\n/.exec(text)?.[1];
    const name = testFile ?? `example-${index}.mts`;
    writeFiles(cwd, { [name]: text });
    const running = testFile ? runVitest(cwd, [name]) : run(process.execPath, [name], { cwd, env });
    return (await succeeding(running)).stdout;
  },
};

/**
 * Runs a page's code blocks in order. A comment after `console.log(…);` is what that prints, and a `text` block is what
 * the block before it prints. The programs stay in the folder, for the caller to type-check at once.
 */
export async function runPage(page, { cwd, access, context, env = {}, comparesOutput = true }) {
  context.skip(!hasAnsible && page.includes('# playbook.yml'), 'needs Ansible');
  let printed = '';
  for (const [index, [, language, text]] of readBlocks(page).entries()) {
    if (language !== 'text')
      printed = await STEPS[language](text, { cwd, access, index, env: { ...env, KUBECONFIG: access.kubeconfig } });
    const results = language === 'text' ? [text] : readResults(text);
    if (comparesOutput && results.length) expect.soft(printed).toMatch(outputPattern(results));
  }
}
