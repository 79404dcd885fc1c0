import { join } from 'node:path';
import { readManifests } from '@perkind/core';
import { expect, test } from 'vitest';
import { filesBelow, hasShared, shared, useFolders } from '../support/files.ts';
import { importIntoProject } from '../support/import.ts';
import { configMap, deployment } from '../support/objects.ts';
import { perkind, succeeding } from '../support/processes.ts';
import { typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();

async function rendered(cwd, file) {
  const { stdout } = await succeeding(perkind(['render', '-f', file, '-o', 'json'], { cwd }));
  return JSON.parse(stdout).items;
}

/** Imports in both casings, and requires modules that compile and give the same objects. */
async function roundTrip(manifests) {
  const [cwd, objects] = [folderWith(), await readManifests(manifests, { recursive: true })];
  const wire = await importIntoProject(cwd, manifests);
  const snake = await importIntoProject(cwd, manifests, { file: 'snake.ts', snake: true });
  for (const { path } of [wire, snake]) expect(await rendered(cwd, path)).toEqual(objects);
  expect(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toBe('');
  return { wire, snake };
}

const saved = (...items) => join(folderWith({ 'all.json': { apiVersion: 'v1', kind: 'List', items } }), 'all.json');

test('a module reads as a person would write it', async () => {
  const script = configMap('start-up', { 'run.sh': 'set -e\nexec web\n' });
  const { wire, snake } = await roundTrip(saved(script, deployment('web', {}, { hostPID: true })));
  expect(wire.warnings).toBe('');
  expect(wire.source).toContain("import { ConfigMap } from '@perkind/config-map';");
  expect(wire.source).toContain("const startUpConfigMap = define(ConfigMap, {\n  metadata: { name: 'start-up' },");
  expect(wire.source).toContain("'run.sh': `set -e\nexec web\n`");
  expect(wire.source).toMatch(/\nexport default \[startUpConfigMap, webDeployment\];\n$/);
  expect(snake.source).toContain('host_pid: true');
});

test("users' text stays text", async () => {
  const texts = [
    '${process.exit(3)}\n`\\\n',
    "'\\",
    'a \n\tb\t\n',
    '\r\n\r\n',
    '\u2028\u202E\0\u001B',
    '*/ </script>',
    '😀\n😀',
  ];
  const data = Object.fromEntries([...texts.map((text, index) => [`k${index}`, text]), ['__proto__', 'x']]);
  const named = (name) => ({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'Role', metadata: { name } });
  await roundTrip(
    saved(configMap('0', data), ...['class', 'a:b', 'a-b', "'); x('", '名前'].map(named), configMap('0')),
  );
});

test('what the types would refuse is kept, and named', async () => {
  const odd = deployment(
    'odd',
    { replicas: '2', paused: null },
    { hostPid: true, containers: [{ name: 'a', env: null }] },
  );
  const widget = { apiVersion: 'x.example/v1', kind: 'Widget', metadata: { name: 'w' }, spec: { some_key: 1 } };
  const unnamed = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { generateName: 'x-' } };
  const login = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, stringData: { pin: 123456 } };
  const { warnings } = (await roundTrip(saved(odd, widget, unnamed, login))).wire;
  for (const part of [
    'spec.replicas is not of type integer',
    'hostPid is not in the schema',
    'Widget stays a plain object',
    'values of Secrets',
  ])
    expect(warnings).toContain(part);
  expect(warnings).not.toContain('123456');
});

test('it never runs a module, and outside a project it says what to install', async () => {
  const cwd = folderWith({ 'app.ts': 'process.exit(3)' });
  expect(await perkind(['import', '-f', 'app.ts'], { cwd })).toMatchObject({ code: 1, stdout: '' });
  expect(await perkind(['import', '-f', '-'], { cwd, input: configMap('a'), env: { NODE_PATH: '' } })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('define(ConfigMap, {'),
    stderr: expect.stringContaining('perkind init'),
  });
});

test.runIf(hasShared)('every field of every kind, and large CRDs, come back the same', async () => {
  const fixtures = filesBelow(shared('corpus/api-fixtures')).filter((path) => !path.includes('WatchEvent'));
  const { wire } = await roundTrip([...fixtures, shared('corpus/crds/cert-manager')]);
  expect(wire.source.match(/ = define\(/g).length).toBeGreaterThan(60);
});
