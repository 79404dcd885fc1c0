import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useSharedCluster } from '../support/cluster.ts';
import { contentsOf, ROOT, useFolders, writeFiles } from '../support/files.ts';
import { generate, perkind, run, succeeding } from '../support/processes.ts';
import { standInForInstallers, typeErrorsIn } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();
const env = standInForInstallers(folderWith());
const init = (cwd, ...args) => succeeding(perkind(['init', ...args], { cwd, env }));
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');
const readManifest = (cwd) => JSON.parse(read(cwd, 'package.json').trim());

test.each([
  ['ConfigMap', /^created\n$/],
  ['Namespace', /^kube-system$/m],
])('in an empty folder with only %s, the printed program compiles and runs', async (kind, output) => {
  const cwd = folderWith();
  const { stdout, stderr } = await init(cwd, '--include', kind);
  expect(stderr).toMatch(/lacks typescript and @types\/node[^]*no tsconfig\.json/);
  expect(JSON.parse(read(cwd, 'perkind.config.json'))).toEqual({ out: 'kinds', include: [kind], strictTypes: true });
  writeFiles(cwd, { 'hello.ts': stdout.slice(stdout.indexOf('import {')) });
  symlinkSync(join(ROOT, 'packages/core/node_modules'), join(cwd, 'kinds/core/node_modules'));
  const hello = run(process.execPath, ['hello.ts'], { cwd, env: { KUBECONFIG: t.access.kubeconfig } });
  expect((await succeeding(hello)).stdout).toMatch(output);
  expect(await typeErrorsIn(cwd, { compiler: 'typescript-7' })).toBe('');
});

test("the user's content and formatting stay, and a second run changes nothing", async () => {
  const manifest =
    '\uFEFF{\r\n\t"dependencies": {\r\n\t\t"mine": "file:kinds/mine"\r\n\t},\r\n\t"files": ["a", "b"]\r\n}';
  const cwd = folderWith({
    'package.json': manifest,
    'perkind.config.json': '{ "include": "Lease", "out": "./kinds" }',
    'kinds/mine/package.json': { name: 'mine' },
    'base.json': { compilerOptions: { module: 'commonjs' } },
    'tsconfig.json': '{ "extends": "./base.json" /* ours */ }',
  });
  const { stdout, stderr } = await init(cwd, '--token', 'secret', '--scope', '@acme');
  expect(stderr).toMatch(/lacks "type": "module"[^]*lacks "module": "nodenext"[^]*lacks "target"[^]*"node" in "types"/);
  expect(stdout).toContain('node hello.mts');
  expect(read(cwd, 'perkind.config.json')).toBe('{ "include": "Lease", "out": "./kinds", "scope": "@acme" }');
  expect(read(cwd, 'package.json').replaceAll(/\t\t"@.*\r\n/g, '')).toBe(
    manifest.replace('"b"]', '"b"],\r\n\t"optionalDependencies": {\r\n\t}'),
  );
  const before = contentsOf(cwd);
  expect((await init(cwd)).stdout).not.toMatch(/Save this|import \{|Commit /);
  expect(contentsOf(cwd)).toEqual(before);
});

test('the suggested tsconfig.json accepts an import by the full name of a file', async () => {
  const cwd = folderWith({ 'web.ts': 'export const web = 1;', 'app.ts': "export { web } from './web.ts';" });
  const { stderr } = await init(cwd, '--include', 'Lease');
  const { compilerOptions } = JSON.parse(/This one works: (.+)/.exec(stderr)[1]);
  expect(await typeErrorsIn(cwd, { compiler: 'typescript-7', ...compilerOptions })).toBe('');
});

test('a tsconfig.json that includes the output is reported, and the suggested one leaves it out', async () => {
  const cwd = folderWith({ 'app.ts': 'export {};' });
  const { stderr } = await init(cwd, '--include', 'Lease', '--out', 'src/kinds');
  const { exclude, ...rest } = JSON.parse(/This one works: (.+)/.exec(stderr)[1]);
  writeFiles(cwd, { 'tsconfig.json': rest });
  expect((await init(cwd)).stderr).toContain('tsconfig.json lacks "src/kinds" in "exclude"');
  writeFiles(cwd, { 'tsconfig.json': { ...rest, exclude } });
  expect((await init(cwd)).stderr).not.toContain('tsconfig.json');
});

test('a flag that replaces a list names what it drops, and how to keep it', async () => {
  const crd = (kind) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.example.com` },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
    },
  });
  const cwd = folderWith({
    'a/crd.json': crd('Apple'),
    'b/crd.json': crd('Berry'),
    'perkind.config.json': { out: 'kinds', spec: '1.33', crd: ['a', 'b/crd.json'], include: ['*.com', 'Lease'] },
  });
  const { stderr } = await init(cwd, '--crd', 'b', '--spec', '1.34', '--include', 'Lease');
  expect(stderr.match(/--\w+ replaces .+/g)).toEqual([
    '--crd replaces the list in perkind.config.json, so a was dropped. To keep all of them, run perkind init --crd a --crd b',
    "--include replaces the list in perkind.config.json, so *.com was dropped. To keep all of them, run perkind init --include '*.com' --include Lease",
  ]);
  expect((await init(cwd, '--crd', 'a', '--crd', 'b')).stderr).not.toContain('dropped');
});

test('packages that were installed by hand are left alone by generate, and taken over by init', async () => {
  const link = (name) => [`@perkind/${name}`, `file:kinds/${name}`];
  const manifest = { dependencies: Object.fromEntries(['core', 'lease', 'models', 'secret'].map(link)) };
  const cwd = folderWith({ 'package.json': manifest });
  expect((await generate(['--out', 'kinds', '--include', 'Lease'], { cwd })).stdout).toContain('run `perkind init`');
  expect(readManifest(cwd)).toEqual(manifest);
  await init(cwd, '--include', 'Lease');
  expect(readManifest(cwd)).toEqual({
    dependencies: Object.fromEntries(['core', 'models'].map(link)),
    optionalDependencies: Object.fromEntries([link('lease')]),
  });
});

test('core is the only plain dependency, as an editor reads the whole of each', async () => {
  const cwd = folderWith();
  await init(cwd, '--include', 'Lease');
  const { dependencies, optionalDependencies } = readManifest(cwd);
  expect(Object.keys(dependencies)).toEqual(['@perkind/core']);
  expect(Object.keys(optionalDependencies)).toEqual(['@perkind/lease', '@perkind/models']);
});

test("ignored output keeps the project's own version of a dependency, and partly ignored output is reported", async () => {
  const cwd = folderWith({
    'package.json': { dependencies: { 'js-yaml': '^4.1.0' } },
    'pnpm-lock.yaml': '',
    '.gitignore': 'kinds\n',
  });
  await succeeding(run('git', ['init'], { cwd }));
  expect((await init(cwd, '--include', 'Lease')).stderr).toMatch(/it needs "js-yaml": "\^5/);
  expect(readManifest(cwd).dependencies).toMatchObject({ 'js-yaml': '^4.1.0', '@perkind/core': 'file:kinds/core' });
  writeFiles(cwd, { '.gitignore': '*.d.ts\n' });
  expect((await generate([], { cwd })).stderr).toContain('a clone would be broken');
});

test.each([
  [['--out', '../kinds'], {}, 'must be a folder inside the project'],
  [['--crd', '-'], {}, 'cannot be kept in a config file'],
  [['--include', 'Secrte'], {}, 'did you mean "Secret"?'],
  [[], { 'package.json': '{,}' }, 'package.json is no valid JSON'],
  [['--spec', '1.31'], { 'perkind.config.yaml': 'out: kinds # ours' }, 'Set {"spec":["1.31"]} in perkind.config.yaml'],
])('init %j with %j is refused before anything is written', async (args, files, message) => {
  const cwd = folderWith(files);
  expect(await perkind(['init', ...args], { cwd, env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readdirSync(cwd)).toEqual(Object.keys(files));
});

test('an installer that cannot run is named', async () => {
  const cwd = folderWith({ 'bun.lock': '' });
  const { code, stderr } = await perkind(['init', '--include', 'Lease'], { cwd, env: { PATH: folderWith() } });
  expect([code, existsSync(join(cwd, 'kinds/lease'))]).toEqual([1, true]);
  expect(stderr).toContain('`bun install` could not be started');
});

test('a new version of Kubernetes touches no kind that it leaves as it is, and no file is named by a hash', async () => {
  const out = folderWith();
  const generateFrom = async (spec) => {
    await generate(['--out', out, '--spec', spec, '--include', 'ConfigMap']);
    return contentsOf(out);
  };
  const [before, after] = [await generateFrom('1.33'), await generateFrom('1.34')];
  expect(Object.keys(after).filter((path) => after[path] !== before[path])).toEqual([
    '.perkind.json',
    'models/package.json',
  ]);
  expect(Object.keys(after).filter((path) => /-[A-Z\d]{8}\./.test(path))).toEqual([]);
});
