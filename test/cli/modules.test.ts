import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { canInstall, install } from '../support/conda-forge.ts';
import { ROOT, useFolders, writeFiles } from '../support/files.ts';
import { CLI, perkind, run } from '../support/processes.ts';

const t = useSharedCluster();
const folderWith = useFolders();

// As after `npm init` and `perkind init`: CommonJS by default, and with its own copy of core.
const project = folderWith({ 'package.json': { type: 'commonjs' } });
mkdirSync(join(project, 'node_modules/@perkind'), { recursive: true });
for (const part of ['dist', 'package.json'])
  cpSync(join(ROOT, 'packages/core', part), join(project, 'kinds/core', part), { recursive: true });
symlinkSync(join(ROOT, 'node_modules'), join(project, 'kinds/core/node_modules'));
symlinkSync(join(project, 'kinds/core'), join(project, 'node_modules/@perkind/core'));
for (const name of ['config-map', 'secret'])
  symlinkSync(join(ROOT, 'packages/kinds', name), join(project, 'node_modules/@perkind', name));

const IMPORTS = `import { define } from '@perkind/core'; import { ConfigMap } from '@perkind/config-map/snake';`;
const plain = (name) => JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
writeFiles(project, {
  'parts/settings.ts': `${IMPORTS}
    export const settings = (name: string, data: Record<string, string>) => define(ConfigMap, { metadata: { name }, data });`,
  'app.ts': `import type { RenderContext } from '@perkind/core';
    import { settings } from './parts/settings.ts';
    export default async ({ values, namespace }: RenderContext) => {
      console.log('building');
      return [[settings('first', { mode: values.mode, namespace }), [null, false]], ${plain('second')}];
    };`,
  'invalid.ts': `${IMPORTS}\n\nexport default [\n  define(ConfigMap, { metadata: { name: 'bad' }, date: {} }),\n];`,
});
const inProject = (...args) => perkind(args, { cwd: project });
const onCluster = (...args) => inProject(...args, '--kubeconfig', t.access.kubeconfig, '-n', t.namespace);

test('a module is validated, compared, applied and deleted', async () => {
  const app = ['-f', 'app.ts', '--value', 'mode=a=b'];
  expect((await inProject('validate', ...app)).stdout).toBe('Objects checked: 2 of 2. Problems: 0.\n');
  expect(await onCluster('diff', ...app)).toMatchObject({ code: 1, stdout: expect.stringContaining('+  mode: a=b') });
  const applied = await onCluster('apply', ...app, '-o', 'json');
  expect(applied).toMatchObject({ code: 0, stderr: 'building\n' });
  expect(JSON.parse(applied.stdout).results.map(({ name }) => name)).toEqual(['first', 'second']);
  expect(t.stored('configmap', 'first').data).toEqual({ mode: 'a=b', namespace: t.namespace });
  expect((await onCluster('delete', ...app)).code).toBe(0);
  expect(t.stored('configmap', 'first', 'second')).toBeUndefined();
});

test("a failure names the object's line", async () => {
  expect((await inProject('validate', '-f', 'invalid.ts')).stdout).toMatch(/^invalid\.ts:4: ConfigMap bad: date: /);
  expect((await onCluster('apply', '-f', 'invalid.ts')).stderr).toMatch(/invalid\.ts:4: ConfigMap .*bad.*date/);
});

test('a module in a folder is never run', async () => {
  const trap = `throw new Error('was run');`;
  const folder = folderWith({ 'a.yaml': plain('a'), 'app.ts': trap, 'chart.js/index.js': trap });
  writeFiles(folder, { 'chart.js/b.yaml': plain('b') });
  expect(await inProject('validate', '-R', '-f', folder, '-f', join(folder, 'chart.js'))).toEqual({
    code: 0,
    stdout: 'Objects checked: 3 of 3. Problems: 0.\n',
    stderr: '',
  });
});

test.each([
  ['export const objects = [];', /has no default export/],
  ['export default [[], false];', /gave no objects/],
  ['export default () => {};', /Is a "return" missing/],
  [`export default [${plain('a')}, [undefined]];`, /default\[1\]\[0\] is undefined/],
  [`export default [{ metadata: { name: 'web' } }];`, /default\[0\], named web, has no "kind"/],
  [`${IMPORTS} export default [ConfigMap];`, /is a kind, and no object/],
  [`${IMPORTS}\nexport default [define(ConfigMap, {})];`, /:2: ConfigMap.*metadata\.name: is required/],
  [`export default () => {\n  throw new Error('give --value env');\n};`, /:2: give --value env\n$/],
  [`import './missing';`, /Import a file by its full name/],
  [`export default JSON.parse('hunter2');`, /:1: SyntaxError: not valid JSON/],
])('%s is refused', async (source, message) => {
  const file = join(project, 'wrong/app.ts');
  writeFiles(project, { 'wrong/app.ts': source });
  const { code, stderr } = await onCluster('delete', '-f', file);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: \S*wrong\/app\.ts/);
  expect(stderr).toMatch(message);
});

test('a --value that is malformed or unused is reported, and never quoted', async () => {
  const stderrOf = async (file, pair) => (await onCluster('diff', '-f', file, '--value', pair)).stderr;
  expect(await stderrOf('app.ts', 'hunter2')).toMatch(/^error: --value takes KEY=VALUE(?!.*hunter2)/);
  expect(await stderrOf('invalid.ts', 'a=hunter2')).toMatch(/^error: Nothing takes --value(?!.*hunter2)/);
  expect(await stderrOf('app.ts', 'mod=hunter2')).toMatch(/warning: --value mod was never read(?!.*hunter2)/);
});

describe.for(['this', '22.19'])('on %s Node', (version) => {
  async function validate(context, ...args) {
    context.skip(version !== 'this' && !canInstall, 'needs micromamba');
    const node = version === 'this' ? process.execPath : await install('nodejs', version, 'node');
    return run(node, [CLI, 'validate', ...args], { cwd: project });
  }

  test('every kind of module loads, with no warning', async (context) => {
    const files = { 'common.js': `module.exports = [${plain('common')}];` };
    for (const extension of ['ts', 'mts', 'js', 'mjs'])
      files[`a #1.${extension}`] = `${IMPORTS} export default [define(ConfigMap, { metadata: { name: 'a' } })];`;
    writeFiles(project, files);
    const untyped = join(folderWith({ 'package.json': {}, 'app.ts': `export default ${plain('a')};` }), 'app.ts');
    expect(
      await validate(context, ...[...Object.keys(files), 'app.ts', untyped].flatMap((file) => ['-f', file])),
    ).toEqual({
      code: 0,
      stdout: 'Objects checked: 8 of 8. Problems: 0.\n',
      stderr: 'building\n',
    });
  });

  test.for([
    ['syntax.ts', `const password = 'x' hunter2;`],
    ['syntax.mjs', `const login = { password: 'x' hunter2 };`],
    ['enum.ts', `enum Password { A = 'hunter2' }`],
  ])('%s fails with its line, and without its source', async ([file, line], context) => {
    writeFiles(project, { [file]: `export default [];\n${line}\n` });
    const { stderr } = await validate(context, '-f', file);
    expect(stderr).toMatch(new RegExp(`^error: ${file}:2: SyntaxError: .*\n$`));
    expect(stderr).not.toContain('hunter2');
  });
});
