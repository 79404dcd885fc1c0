import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useFolders } from '../../support/files.ts';
import { perkind, run, succeeding } from '../../support/processes.ts';
import { kindFile, linked, older, operatorFile, prefixFile, processesIn, startDev } from './project.ts';

const folderWith = useFolders();
const GROUP = 'dev.example.com';
const RUNNING = 'Running in the namespace notes-system\n';
const WAITING = 'Waiting for a change';

test.each([
  [['operator.ts', '--context', ''], '--context is empty'],
  [['operator.ts', '--kubeconfig', 'config'], '--kubeconfig names no context'],
  [['operator.ts', '--kubeconfig', 'config', '--context', 'other'], 'other'],
  [['operator.ts', '-n', 'a/b'], 'is not the name of a namespace'],
  [['absent.ts'], 'absent.ts: no such file'],
])('%j is refused before anything starts', async (args, problem) => {
  const cwd = folderWith({ 'operator.ts': '', config: { apiVersion: 'v1', kind: 'Config' } });
  const result = await perkind(['operator', 'dev', ...args], { cwd });
  expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(problem) });
});

test('it follows the files through mistakes, on one cluster, and leaves nothing when it is killed', async () => {
  const readsSecrets = { controls: "reads: [Secret], namespaces: ['default', 'other']," };
  const folder = linked(
    folderWith({
      'operator.ts': operatorFile('notes', readsSecrets),
      'kind.ts': kindFile(GROUP, { versions: older('v1') }),
      'prefix.ts': prefixFile('1:'),
      ambient: 'not: [a kubeconfig',
      'tmp/.keep': '',
    }),
  );
  const dev = startDev(folder, [], { KUBECONFIG: join(folder, 'ambient'), TMPDIR: join(folder, 'tmp') });
  const [, KUBECONFIG, program] = /export KUBECONFIG=(\S+)\n +(\S+) get/.exec(await dev.prints(RUNNING));
  const kubectl = (args, input) => run(program, args, { input, env: { KUBECONFIG, HOME: folder } });
  const read = async (what, path) => (await kubectl(['get', what, '-o', `jsonpath={${path}}`])).stdout;
  const copied = () => read('configmap/first', '.data.text');
  const mayReadSecrets = async (namespace) =>
    (
      await kubectl([
        'auth',
        'can-i',
        'get',
        'secrets',
        '-n',
        namespace,
        '--as=system:serviceaccount:notes-system:notes',
      ])
    ).code === 0;

  // The note is converted and trimmed by the operator's process, and pods run.
  const note = { apiVersion: `${GROUP}/v1`, kind: 'Note', metadata: { name: 'first' }, spec: { words: ' hello ' } };
  await succeeding(kubectl(['create', '-f', '-'], note));
  await succeeding(kubectl(['create', 'deployment', 'web', '--image=example.com/web:1']));
  await expect.poll(copied).toBe('1:hello');
  await expect.poll(() => read('deployment/web', '.status.readyReplicas')).toBe('1');
  expect([await mayReadSecrets('default'), await mayReadSecrets('other')]).toEqual([true, true]);

  dev.save('prefix.ts', "export { prefix } from './new.ts';");
  expect(await dev.prints(WAITING, 'Cannot find module')).toContain('prefix.ts has changed. Restarting.');

  // A burst: the missing file, a new field, and fewer rights.
  writeFileSync(join(folder, 'new.ts'), prefixFile('2:'));
  dev.save('kind.ts', kindFile(GROUP, { versions: older('v1'), spec: 'size: z.int32().default(7)' }));
  const reconcile = "await context.list(Secret).catch((error) => context.log.warn('refused', { code: error.code }));";
  dev.save('operator.ts', operatorFile('notes', { controls: "namespace: 'default',", reconcile }));
  expect(
    (await dev.prints(RUNNING, 'warn  note: Note default/first: refused code=403\n')).match(/Restarting/g),
  ).toHaveLength(1);
  await expect.poll(copied).toBe('2:hello');
  expect(await read('note/first', '.spec.size')).toBe('7');
  expect([await mayReadSecrets('default'), await mayReadSecrets('other')]).toEqual([false, false]);

  dev.save('kind.ts', kindFile(GROUP, { options: "scope: 'Cluster'," }));
  dev.save('operator.ts', operatorFile('notes'));
  await dev.prints('spec.scope', WAITING);

  dev.save('kind.ts', kindFile(GROUP, { versions: older('v1') }));
  dev.save('operator.ts', operatorFile('notes', { reconcile: "process.kill(process.pid, 'SIGKILL');" }));
  await dev.prints(`The operator has ended (SIGKILL). ${WAITING}`);
  expect(await read('mutatingwebhookconfigurations', '.items[*].metadata.name')).toBe('');

  const after = `
    import { spawn } from 'node:child_process';
    import { connect } from '@perkind/core';
    spawn('sleep', ['600']);
    await connect().catch(() => console.log('no cluster of its own'));
    for (;;);`;
  dev.save('operator.ts', operatorFile('notes', { after }));
  await dev.prints('no cluster of its own');
  // Even an endless loop gives way to a change.
  dev.save('new.ts', prefixFile('3:'));
  await dev.prints('no cluster of its own');

  expect(processesIn(folder).length).toBeGreaterThan(5);
  await dev.end('SIGKILL');
  await expect.poll(() => processesIn(folder)).toEqual([]);
  expect(readdirSync(join(folder, 'tmp')).filter((name) => name.startsWith('perkind'))).toEqual([]);
  expect(readFileSync(join(folder, 'ambient'), 'utf8')).toBe('not: [a kubeconfig');
});
