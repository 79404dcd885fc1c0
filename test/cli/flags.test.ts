import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap } from '../support/objects.ts';
import { perkind } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();

test('delete -n=NAME deletes in that namespace', async () => {
  const input = configMap('aimed');
  await t.cluster.ensureAll([input]);
  const { server, token, certificateAuthority } = t.access;
  const connection = [`-s=${server}`, '--token', token, '--certificate-authority', certificateAuthority];
  const { stdout } = await perkind(['delete', `-n=${t.namespace}`, '-f=-', '-o=json', ...connection], { input });
  expect(JSON.parse(stdout).results).toMatchObject([{ namespace: t.namespace, action: 'deleted' }]);
  expect(t.stored('configmap', 'aimed')).toBeUndefined();
});

test.each([
  [['-Rf=app'], 2],
  [['-Rfapp'], 2],
  [['-Rf', 'app'], 2],
  [['-R=true', '-f=app'], 2],
  [['-R', '-R=false', '-fapp'], 1],
  [['-Rf', '-f=x'], 1],
  [['-f==x'], 1],
])('%j reads what kubectl would', async (args, count) => {
  const files = ['app/a.json', 'app/inner/b.json', '-f=x', '=x'];
  const cwd = folderWith(Object.fromEntries(files.map((path) => [path, configMap('x')])));
  expect((await perkind(['validate', ...args], { cwd })).stdout).toContain(`checked: ${count} of ${count}.`);
});

test('delete refuses an empty or impossible aim', async () => {
  const input = configMap(unique('spared'));
  const name = input.metadata.name;
  t.kubectl(['create', 'configmap', name, '-n', 'default']);
  for (const [args, cause] of [
    [['-n', ''], '--namespace is empty'],
    [['-n='], '--namespace is empty'],
    [['--context', ''], '--context is empty'],
    [['-n', 'Default'], 'cannot exist'],
    [['-n', '--dry-run'], 'cannot exist'],
  ]) {
    const refused = await perkind(['delete', ...args, '-f', '-', '--kubeconfig', t.access.kubeconfig], { input });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect(t.kubectl(['delete', 'configmap', name, '-n', 'default'])).toContain('deleted');
});

test('so does all else that can delete, and its preview; a plain apply warns', async () => {
  const name = unique('aimless');
  const run = (args, metadata) =>
    perkind([...args, '--kubeconfig', t.access.kubeconfig], { input: configMap(name, {}, metadata) });
  for (const [args, code, metadata] of [
    [['apply', '-f-', '--app', name, '-n', ''], 1],
    [['apply', '-f-', '--app', name, '-n', t.namespace, '--context', ''], 1],
    [['diff', '-f-', '--app', name, '--cluster', ''], 2],
    [['apply', '-f-', '--recreate', '-n='], 1],
    [['apply', '-f-', '--context='], 1, { annotations: { 'perkind.dev/recreate': 'true' } }],
    [['app', 'rollback', name, '-n', ''], 1],
  ])
    expect(await run(args, metadata)).toMatchObject({ code, stderr: expect.stringMatching(/--\w+ is empty, so/) });
  expect(t.stored('configmaps', '-A', `--field-selector=metadata.name=${name}`)?.items ?? []).toEqual([]);

  const plain = await run(['apply', '-f-', '-n', '', '--context', ''], { namespace: t.namespace });
  expect(plain).toMatchObject({ code: 0, stderr: expect.stringContaining('--context is empty') });
  expect(t.stored('configmap', name)).toBeDefined();
});
