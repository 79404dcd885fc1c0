import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { configMap, crdOf, objectOf } from '../support/objects.ts';
import { perkind } from '../support/processes.ts';

const folderWith = useFolders();
const CRD = crdOf('Mouse', 'x.example', objectOf({ tailLength: { type: 'integer', minimum: 0 } }), { plural: 'mice' });
const MOUSE = 'apiVersion: x.example/v1\nkind: Mouse\nmetadata: {name: one}\nspec:\n  tailLength: -1\n';
const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostnameOverride: web
  containers:
  - name: main
    imagePullPolicy: Never
`;

test('validate gives file and line, for the version that is asked for', async () => {
  const cwd = folderWith({
    'app.yaml': `${POD}---\napiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: old}`,
  });
  const { code, stdout } = await perkind(['validate', '--kube-version', '1.31', '-f', 'app.yaml'], { cwd });
  expect([code, ...stdout.split('\n')]).toEqual([
    1,
    'app.yaml:6: Pod web: spec.hostnameOverride: unknown field',
    'app.yaml:12: PodDisruptionBudget old: kind: Kubernetes v1.31.4 has no PodDisruptionBudget at policy/v1beta1; it has it at policy/v1',
    'Objects checked: 2 of 2. Problems: 2.',
    '',
  ]);
  expect((await perkind(['validate', '-f', '-'], { input: POD })).code).toBe(0);
});

test('validate checks a custom resource against a CRD that is given or among the manifests, and else says that it did not', async () => {
  const cwd = folderWith({ 'crd.json': CRD, 'mouse.yaml': MOUSE });
  for (const flag of ['--crd', '-f']) {
    const { stdout } = await perkind(['validate', flag, 'crd.json', '-f', 'mouse.yaml', '-o', 'json'], { cwd });
    expect(JSON.parse(stdout).results.at(-1).problems).toEqual([
      { location: 'mouse.yaml:5', path: 'spec.tailLength', message: 'must be >= 0' },
    ]);
  }
  expect(await perkind(['validate', '-f', 'mouse.yaml'], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is not checked'),
  });
});

test('validate gives lines in a stream of JSON too', async () => {
  const input = ['one', 2].map((key) => JSON.stringify(configMap('x', { key }), null, 2)).join('\n');
  expect((await perkind(['validate', '-f', '-'], { input })).stdout).toContain(
    'standard input:18: ConfigMap x: data.key: must be',
  );
});

test('convert goes to snake_case and back, and validate takes that with --snake', async () => {
  const snake = (await perkind(['convert', '--to', 'snake', '-f', '-'], { input: POD })).stdout;
  expect(snake).toContain('image_pull_policy: Never');
  expect((await perkind(['convert', '--to', 'wire', '-f', '-'], { input: snake })).stdout).toBe(POD);
  const { stdout } = await perkind(['validate', '--snake', '-f', '-'], { input: snake.replace('Never', 'Nver') });
  expect(stdout).toContain('standard input:9: Pod web: spec.containers[0].image_pull_policy: must be one of');
});

test('convert never guesses the fields of an unknown kind', async () => {
  const cwd = folderWith({ 'crd.json': CRD });
  const convert = (...args) =>
    perkind(['convert', '--to', 'snake', '-f', '-', '-o', 'json', ...args], { cwd, input: MOUSE });
  expect(await convert()).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('--crd') });
  expect(JSON.parse((await convert('--crd', 'crd.json')).stdout).spec).toEqual({ tail_length: -1 });
});

test('validate takes a kind with no group for the core one, and never picks between two others', async () => {
  const crds = ['Service', 'Mouse'].flatMap((kind) => ['a', 'b'].map((group) => crdOf(kind, `${group}.example.com`)));
  const objects = ['Service', 'Mouse'].map((kind) => ({ kind, metadata: { name: 'x' }, spec: { portz: [] } }));
  const { stdout } = await perkind(['validate', '-f', '-'], { input: { kind: 'List', items: [...crds, ...objects] } });
  expect(stdout).toContain('Service x: spec.portz: unknown field');
  expect(stdout).toContain('Mouse x: kind: its apiVersion must be given in full');
});

test("validate knows the CRDs of the project's config, and a flag's CRD comes first", async () => {
  const lenient = crdOf('Mouse', 'x.example', objectOf({ tailLength: { type: 'integer' } }), { plural: 'mice' });
  const cwd = folderWith({
    'perkind.config.json': { crd: 'crds' },
    'crds/mouse.json': CRD,
    'lenient.json': lenient,
    'mouse.yaml': MOUSE,
  });
  expect(await perkind(['validate', '-f', 'mouse.yaml'], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('mouse.yaml:5: Mouse one: spec.tailLength: must be >= 0'),
  });
  expect(await perkind(['validate', '-f', 'mouse.yaml', '--crd', 'lenient.json'], { cwd })).toMatchObject({
    code: 0,
    stderr: '',
  });
});
