import { hasAnsible, runPlaybook } from '../support/ansible.ts';
import { writeFiles } from '../support/files.ts';
import { CLI, run, succeeding } from '../support/processes.ts';
import { linkPackages } from '../support/project.ts';
import { runVitest } from '../support/vitest.ts';

export const readBlocks = (page) => [...page.matchAll(/^```(ts|sh|yaml)\n([^]*?)^```/gm)];

/** What to do with each language. A YAML block names its file on its first line, and so do a test and an app.ts. */
const STEPS = {
  async yaml(text, { cwd, access }) {
    const name = /^# (.+)/.exec(text)[1];
    writeFiles(cwd, { [name]: text });
    if (name === 'playbook.yml') await succeeding(runPlaybook(cwd, access));
  },
  async sh(text, { cwd, env }) {
    for (const line of text.trim().split('\n')) {
      if (line === 'npm install ./kinds/*') linkPackages(cwd);
      else
        await succeeding(
          run('sh', ['-c', line.replace(/^npx perkind/, `"${process.execPath}" "${CLI}"`)], { cwd, env }),
        );
    }
  },
  async ts(text, { cwd, env, index }) {
    if (text.startsWith('// app.ts\n')) return writeFiles(cwd, { 'app.ts': text });
    const testFile = /^\/\/ (\S+\.test\.m?ts)\n/.exec(text)?.[1];
    const name = testFile ?? `example-${index}.mts`;
    writeFiles(cwd, { [name]: text });
    await succeeding(testFile ? runVitest(cwd, [name]) : run(process.execPath, [name], { cwd, env }));
  },
};

/** Runs a page's code blocks in order. Its programs stay in the folder, for the caller to type-check at once. */
export async function runPage(page, { cwd, access, context, env = {} }) {
  context.skip(!hasAnsible && page.includes('# playbook.yml'), 'needs Ansible');
  for (const [index, [, language, text]] of readBlocks(page).entries())
    await STEPS[language](text, { cwd, access, index, env: { ...env, KUBECONFIG: access.kubeconfig } });
}
