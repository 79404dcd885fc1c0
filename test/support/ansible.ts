import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { writeFiles } from './files.ts';
import { run } from './processes.ts';

/** Installing it takes root, so only CI insists. On Debian: apt-get install ansible python3-kubernetes python3-jsonpatch */
export const hasAnsible =
  Boolean(process.env.CI) ||
  spawnSync('sh', ['-c', 'command -v ansible-playbook && /usr/bin/python3 -c "import kubernetes"']).status === 0;

/** Runs `playbook.yml` in a folder under the real ansible-playbook, which gets no configuration of the user's. */
export const runPlaybook = (folder, access, args = [], env = {}) =>
  run(
    'ansible-playbook',
    [
      '-i',
      'localhost,',
      '-c',
      'local',
      '-e',
      'ansible_python_interpreter=/usr/bin/python3',
      ...args,
      join(folder, 'playbook.yml'),
    ],
    {
      env: {
        HOME: folder,
        LC_ALL: 'C.UTF-8',
        ANSIBLE_NOCOLOR: '1',
        ANSIBLE_LOCAL_TEMP: join(folder, '.tmp'),
        ANSIBLE_REMOTE_TEMP: join(folder, '.tmp'),
        K8S_AUTH_KUBECONFIG: access.kubeconfig,
        PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
        ...env,
      },
    },
  );

/** The result of each task, failed ones too. */
export async function runTasks(folder, access, tasks, args = []) {
  writeFiles(folder, { 'playbook.yml': [{ hosts: 'localhost', gather_facts: false, ignore_errors: true, tasks }] });
  const { stdout, stderr } = await runPlaybook(folder, access, args, { ANSIBLE_STDOUT_CALLBACK: 'json' });
  if (!stdout.startsWith('{')) throw new Error(stdout + stderr);
  return JSON.parse(stdout).plays[0].tasks.map(({ hosts }) => hosts.localhost);
}
