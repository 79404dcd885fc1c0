import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { hasAnsible, runTasks } from '../../support/ansible.ts';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { canInstall, installNewestAnsible } from '../../support/conda-forge.ts';
import { useFolders } from '../../support/files.ts';
import { generate } from '../../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const collections = folderWith();
const [PASSWORD, SECRET] = ['made-up-password', 'made-up-value'];

// The stand-ins talk as the real programs do, and change no user. `node` notes the files that hold the secret as it starts.
const PROGRAMS = {
  sudo: `#!/bin/sh
while getopts HSnp:u: flag; do [ "$flag" = p ] && prompt=$OPTARG; done; shift $((OPTIND - 1))
[ "$REQUIRE_TTY" ] && [ ! -t 0 ] && { echo 'sudo: sorry, you must have a tty to run sudo' >&2; exit 1; }
[ "$prompt" ] && { printf %s "$prompt" >&2; read -r typed; [ "$typed" = ${PASSWORD} ] || exit 1; }
exec "$@"`,
  su: `#!/bin/sh
[ -t 0 ] || { echo 'su: must be run from a terminal' >&2; exit 1; }
printf 'Password: ' >&2; read -r typed; [ "$typed" = ${PASSWORD} ] || exit 1
shift; exec /bin/sh "$@"`,
  ssh: `#!/bin/sh
for last; do [ "$last" = -tt ] && terminal=yes; done
[ "$terminal" ] && exec script --quiet --return --echo never --command "$last" /dev/null
exec /bin/sh -c "$last"`,
  scp: `#!/bin/sh
for last; do source=$target; target=$last; done
exec cp "$source" "\${target#*:}"`,
  node: `#!/bin/sh
grep -rlsF -e ${SECRET} "$HOME/.tmp" "$HOME/.async" >>"$HOME/exposed"
exec ${process.execPath} "$@"`,
};

const withPassword = (method) => ({
  ansible_become: true,
  ansible_become_method: method,
  ansible_become_password: PASSWORD,
});
const overSsh = { ansible_connection: 'ssh', ansible_ssh_transfer_method: 'scp' };

const CASES = {
  'sudo with a password': { vars: withPassword('sudo') },
  'sudo with a password and pipelining': { vars: { ...withPassword('sudo'), ansible_pipelining: true } },
  'sudo with no password, and no Python': { vars: { ansible_become: true, ansible_python_interpreter: '/missing' } },
  'su with a password': { vars: withPassword('su') },
  'sudo with a password, over ssh': { vars: { ...withPassword('sudo'), ...overSsh } },
  'su with a password, over ssh': { vars: { ...withPassword('su'), ...overSsh } },
  'sudo that requires a terminal, over ssh': { vars: { ansible_become: true, ...overSsh }, env: { REQUIRE_TTY: '1' } },
  'ssh that is told to open a terminal': { vars: { ...overSsh, ansible_ssh_extra_args: '-tt' } },
  async: { keywords: { async: 60, poll: 1 } },
};

beforeAll(async () => {
  if (hasAnsible) await generate(['--include', 'Secret', '--collection', collections]);
});

async function runOneTask(version, name, { vars, env, keywords, programs: own }) {
  const bin = version === '2.14' ? '/usr/bin' : await installNewestAnsible();
  const [folder, programs] = [folderWith(), folderWith({ ...PROGRAMS, ...own })];
  for (const program of Object.keys(PROGRAMS)) chmodSync(join(programs, program), 0o755);
  const parameters = { name, namespace: t.namespace, string_data: { word: SECRET } };
  const task = { 'perkind.core.k8s_v1_secret': parameters, vars, timeout: 60, ...keywords };
  const [result] = await runTasks(folder, t.access, [task], [], {
    ...env,
    bin,
    PATH: `${programs}:${bin}:${process.env.PATH}`,
    SHELL: '/bin/sh',
    ANSIBLE_SSH_EXECUTABLE: join(programs, 'ssh'),
    ANSIBLE_COLLECTIONS_PATH: collections,
    ANSIBLE_BECOME_ALLOW_SAME_USER: '1',
  });
  return { result, folder };
}

describe.runIf(hasAnsible && canInstall).each(['2.14', '2.20'])('under ansible-core %s', (version) => {
  test.for(Object.keys(CASES))('%s: the task is done, and its parameters are in no file', async (title) => {
    const name = unique('become');
    const { result, folder } = await runOneTask(version, name, CASES[title]);
    expect(result, result.msg).toMatchObject({ changed: true, method: 'create' });
    expect(atob(t.stored('secret', name).data.word)).toBe(SECRET);
    expect(readFileSync(join(folder, 'exposed'), 'utf8')).toBe('');
  });

  test('a Node that cannot start for the other user is quoted', async () => {
    const programs = { node: '#!/bin/sh\necho a library is missing >&2; exit 127' };
    const { result } = await runOneTask(version, 'never', { vars: withPassword('sudo'), programs });
    expect(result).toMatchObject({ failed: true, msg: expect.stringMatching(/code 127.*a library is missing/) });
  });
});
