import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { writeFiles } from './files.ts';
import { run } from './processes.ts';

/** Installing it takes root, so only CI insists. On Debian: apt-get install ansible */
export const hasAnsible =
  Boolean(process.env.CI) || spawnSync('sh', ['-c', 'command -v ansible-playbook']).status === 0;

/** Runs one of Ansible's programs in a folder, with no configuration of the user's. `bin` is where they are. */
export const runAnsible = (folder, [program, ...args], { bin = '/usr/bin', ...env } = {}) =>
  run(program, args, {
    cwd: folder,
    env: {
      HOME: folder,
      LC_ALL: 'C.UTF-8',
      ANSIBLE_NOCOLOR: '1',
      // By default it looks for a task's result a thousand times a second.
      ANSIBLE_INTERNAL_POLL_INTERVAL: '0.01',
      ANSIBLE_LOCAL_TEMP: join(folder, '.tmp'),
      ANSIBLE_REMOTE_TEMP: join(folder, '.tmp'),
      ANSIBLE_ASYNC_DIR: join(folder, '.async'),
      ANSIBLE_PYTHON_INTERPRETER: join(bin, 'python3'),
      PATH: `${dirname(process.execPath)}:${bin}:${process.env.PATH}`,
      ...env,
    },
  });

/** Runs the folder's `playbook.yml`. */
export const runPlaybook = (folder, access, args = [], env = {}) =>
  runAnsible(folder, ['ansible-playbook', '-i', 'localhost,', '-c', 'local', ...args, join(folder, 'playbook.yml')], {
    K8S_AUTH_KUBECONFIG: access.kubeconfig,
    ...env,
  });

/** The result of each task, failed ones too. */
export async function runTasks(folder, access, tasks, args = [], env = {}) {
  writeFiles(folder, { 'playbook.yml': [{ hosts: 'localhost', gather_facts: false, ignore_errors: true, tasks }] });
  const { stdout, stderr } = await runPlaybook(folder, access, args, { ANSIBLE_STDOUT_CALLBACK: 'json', ...env });
  if (!stdout.startsWith('{')) throw new Error(stdout + stderr);
  return JSON.parse(stdout).plays[0].tasks.map(({ hosts }) => hosts.localhost);
}
