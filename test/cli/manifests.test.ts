import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { configMap, crdOf, deployment } from '../support/objects.ts';
import { CLI, perkind, run } from '../support/processes.ts';
import { passOn } from '../support/proxy.ts';
import { useProxy } from '../support/use-proxy.ts';

const t = useSharedCluster();
const proxy = useProxy(t);
const folderWith = useFolders();
const listOf = (...items) => ({ kind: 'List', items });
const onCluster = (args, input) =>
  perkind([...args, '--kubeconfig', t.access.kubeconfig, '-n', t.namespace, '-f', '-'], { input });

test('diff, apply and delete, with the exit codes and words of kubectl', async () => {
  const input = listOf(deployment('web'), configMap('web'));
  expect(await onCluster(['diff'], input)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('+  key: value\n'),
  });
  expect((await onCluster(['apply', '--dry-run=server'], input)).stdout).toContain('configmap/web created (dry run)');
  expect(t.stored('configmap', 'web')).toBeUndefined();
  expect(await onCluster(['apply', '--wait', '--timeout', '1m'], input)).toEqual({
    code: 0,
    stdout: 'deployment.apps/web created\nconfigmap/web created\n',
    stderr: '',
  });
  expect(await onCluster(['diff'], input)).toEqual({ code: 0, stdout: '', stderr: '' });
  const entry = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    namespace: t.namespace,
    name: 'web',
    action: 'unchanged',
    changed: false,
  };
  expect(JSON.parse((await onCluster(['apply', '-o', 'json'], input)).stdout)).toMatchObject({
    changed: false,
    results: [{}, entry],
  });
  expect((await onCluster(['delete'], input)).stdout).toBe('deployment.apps/web deleted\nconfigmap/web deleted\n');
  expect(t.stored('deployment', 'web')).toBeUndefined();
  expect((await onCluster(['diff'], { kind: 'Nonesuch', metadata: { name: 'x' } })).code).toBe(2);
});

test('a folder with a CRD, its objects and their namespace previews and applies in one run', async () => {
  const namespace = unique('folder');
  const group = `${namespace}.example.com`;
  const folder = folderWith({
    'a.json': { apiVersion: `${group}/v1`, kind: 'Bag', metadata: { name: 'one', namespace }, spec: { size: 1 } },
    'setup/all.json': listOf(crdOf('Bag', group), {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: namespace },
    }),
  });
  const codes = [];
  for (const command of ['diff', 'apply', 'diff'])
    codes.push((await perkind([command, '-R', '-f', folder, '--kubeconfig', t.access.kubeconfig])).code);
  expect(codes).toEqual([1, 0, 0]);
  expect(t.stored(`bags.${group}`, 'one', '-n', namespace).spec).toEqual({ size: 1 });
  const misspelt = { apiVersion: `${group}/v1`, kind: 'Bag', metadata: { name: 'one' }, spce: {} };
  expect((await onCluster(['validate'], misspelt)).stdout).toContain(`Bag ${t.namespace}/one: spce: unknown field`);
});

test('snake_case needs --snake, and is never dropped without it', async () => {
  const input =
    'apiVersion: v1\nkind: Service\nmetadata: {name: snake}\nspec:\n  ports: [{port: 80, target_port: 9000}]';
  const { code, stderr } = await onCluster(['apply'], input);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/standard input:1: Service .*did you mean "targetPort"/)]);
  await onCluster(['apply', '--snake'], input);
  expect(t.stored('service', 'snake').spec.ports[0].targetPort).toBe(9000);
});

test('the options of ensure have flags', async () => {
  const frozen = (key) => ({ ...configMap('flags', { key }), immutable: true });
  await onCluster(['apply', '--field-manager', 'mine', '--validate'], frozen('one'));
  expect(t.stored('configmap', 'flags').metadata.managedFields[0].manager).toBe('mine');
  expect((await onCluster(['apply', '--conflicts', 'fail'], frozen('two'))).stderr).toContain('from "mine"');
  expect((await onCluster(['apply', '--strategy', 'patch', '--recreate'], frozen('two'))).stdout).toBe(
    'configmap/flags recreated\n',
  );
  expect((await onCluster(['apply', '--append-hash'], configMap('h', { k: '<é&>' }))).stdout).toBe(
    'configmap/h-gbtc6th75m created\n',
  );
});

test('no output holds the value of a Secret', async () => {
  const secret = (word) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'quiet' }, stringData: { word } });
  const outputs = [
    await onCluster(['apply', '-o', 'json'], secret('first-value')),
    await onCluster(['diff'], secret('second-value')),
  ];
  expect(outputs[1].stdout).toMatch(/^\+ {2}word: /m);
  expect(JSON.stringify(outputs)).not.toMatch(
    new RegExp(['-value', btoa('first-value'), btoa('second-value')].join('|')),
  );
});

test.each([
  [['apply'], configMap('x', {}, { namespace: 'default' }), 'is not in the namespace'],
  [['apply'], 'kind: [', 'standard input:1: not valid YAML'],
  [['apply', '--timeout', '5'], '', 'such as 90s or 5m'],
  [['apply', '--context', 'none'], configMap('x'), 'none'],
  [['apply', '--server', 'https://127.0.0.1:1'], configMap('x'), 'ECONNREFUSED'],
  [['apply', '--wait', '--timeout', '300ms'], deployment('never', { replicas: 1 }), 'timed out after 0.3 s'],
  [['aply'], '', 'Did you mean apply?'],
])('%j fails with its cause and no stack trace', async (args, input, cause) => {
  const { code, stderr } = await onCluster(args, input);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test.each(['SIGINT', 'SIGKILL'])('a run that %s stops half-way converges when run again', async (signal) => {
  const prefix = signal.toLowerCase();
  const input = listOf(
    ...Array.from({ length: 40 }, (_, index) =>
      configMap(`${prefix}-${index}`, undefined, { labels: { run: prefix } }),
    ),
  );
  const running = perkind(
    ['apply', '-f', '-', '-n', t.namespace, '--concurrency', '1', '-s', proxy.url, '--token', t.access.token],
    { input },
  );
  proxy.on(new RegExp(`^PATCH .*${prefix}-10`), (exchange) => (running.child.kill(signal), passOn(exchange)));
  const stopped = await running;
  const stored = t.stored('configmaps', '-l', `run=${prefix}`).items.length;
  expect(stored).toBeLessThan(40);
  if (signal === 'SIGINT') {
    expect(stopped).toMatchObject({
      code: 130,
      stderr: expect.stringContaining(`Interrupted: of 40 objects, ${stored} done`),
    });
    expect(stopped.stdout.match(/created/g)).toHaveLength(stored);
  }
  expect((await onCluster(['apply'], input)).code).toBe(0);
  expect(t.stored('configmaps', '-l', `run=${prefix}`).items).toHaveLength(40);
});

test('a terminal gets colour and progress, unless NO_COLOR is set', async () => {
  const file = join(folderWith({ 'a.json': configMap('coloured') }), 'a.json');
  const inTerminal = (NO_COLOR) =>
    run(
      'python3',
      [
        '-c',
        'import pty, sys; pty.spawn(sys.argv[1:])',
        process.execPath,
        CLI,
        'diff',
        '-f',
        file,
        '--kubeconfig',
        t.access.kubeconfig,
      ],
      {
        env: { TERM: 'xterm', CI: undefined, NO_COLOR },
      },
    );
  const { stdout } = await inTerminal(undefined);
  expect(stdout).toContain('\u001b[32m+  key: value');
  expect(stdout).toContain('Checking');
  expect((await inTerminal('1')).stdout).not.toContain('\u001b');
});
