import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { writeFiles } from './files.ts';
import { run, succeeding } from './processes.ts';

/** Installing it takes root, so only CI insists. On Debian: apt-get install ansible python3-kubernetes python3-jsonpatch */
export const hasAnsible =
  Boolean(process.env.CI) ||
  spawnSync('sh', ['-c', 'command -v ansible-playbook && /usr/bin/python3 -c "import kubernetes"']).status === 0;

const NEWEST_ANSIBLE = '2.20';

/** The folder with the programs of the newest ansible-core, fetched from conda-forge if need be. */
export async function installNewestAnsible() {
  const cache = process.env.PERKIND_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'perkind');
  const prefix = join(cache, `ansible-core-${NEWEST_ANSIBLE}`);
  const options = ['--quiet', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge'];
  if (!existsSync(join(prefix, 'bin/ansible-playbook')))
    await succeeding(run('micromamba', ['create', ...options, `ansible-core=${NEWEST_ANSIBLE}`]));
  return join(prefix, 'bin');
}

export const canInstallAnsible = Boolean(process.env.CI) || spawnSync('micromamba', ['--version']).status === 0;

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
