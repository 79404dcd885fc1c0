import { cpSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unique, useSharedCluster } from '../support/cluster.ts';
import { kubeconfigOf } from '../support/control-plane.ts';
import { contentsOf, ROOT, useFolders, writeFiles } from '../support/files.ts';
import { perkind, run, succeeding } from '../support/processes.ts';
import { linkLibraries, linkWorkspace } from '../support/project.ts';

const t = useSharedCluster();
const folderWith = useFolders();

const build = (cwd, out = 'out', file = 'operator.ts') => perkind(['operator', 'build', file, '--out', out], { cwd });

/** Has an operator's shape and none of core, and so builds at once. */
const tiny = (run = '') =>
  `export default { name: 'tiny', controllers: [], objects() {}, start() {}, async run() { ${run} } };`;

function projectWith(files) {
  const project = folderWith({ 'package.json': { type: 'module' }, ...files });
  linkWorkspace(project);
  linkLibraries(project, 'zod');
  return project;
}

/** Starts what the Dockerfile would. */
function start(out, env) {
  const [, entrypoint] = /^ENTRYPOINT (.*)/m.exec(readFileSync(join(out, 'Dockerfile'), 'utf8'));
  const [, ...args] = JSON.parse(entrypoint.replace('/app/', './'));
  const running = run(process.execPath, args, { cwd: out, env });
  onTestFinished(() => void running.child.kill('SIGKILL'));
  return running;
}

test('the example is under 2 MB with its map, has no warning, and names no folder of this machine', async () => {
  const out = folderWith();
  expect(await build(join(ROOT, 'examples/operator'), out)).toMatchObject({ code: 0, stderr: '' });
  const files = contentsOf(out);
  expect(Object.keys(files)).toEqual(['Dockerfile', 'operator.mjs', 'operator.mjs.map']);
  expect(Object.values(files).join('').length).toBeLessThan(2e6);
  for (const text of Object.values(files)) expect([ROOT, out].filter((path) => text.includes(path))).toEqual([]);
  expect(files.Dockerfile).toMatch(/^USER [1-9]\d*:[1-9]\d*$/m);
});

test("a bundle runs alone, with CommonJS packages, and its log names the user's class, file and line", async () => {
  const name = unique('built');
  const cwd = projectWith({
    'node_modules/old/package.json': {},
    'node_modules/old/index.js': "exports.shout = (text) => require('util').format('%s!', text, typeof __dirname);",
    'src/operator.ts': `import { ConfigMap } from '@perkind/config-map';
      import { controller, operator } from '@perkind/core/operator';
      import { shout } from 'old';
      class QuotaError extends Error {}
      function reconcile({ metadata }: { metadata: { name: string } }) {
        const message = shout(metadata.name);
        throw new QuotaError(message + ' ' + QuotaError.name);
      }
      const controllers = [controller(ConfigMap, { labelSelector: '${name}', reconcile })];
      export const only = operator({ name: '${name}', namespace: '${t.namespace}', controllers });
      if (import.meta.main) throw new Error('is not the main module');
      setInterval(() => {}, 1000);`,
  });
  const out = folderWith();
  expect(await build(cwd, out, 'src/operator.ts')).toMatchObject({ code: 0, stderr: '' });

  await t.cluster.ensureAll([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { [name]: '' } } }]);
  const { server, token, certificateAuthority } = t.access;
  const cluster = { server, 'certificate-authority': certificateAuthority };
  writeFiles(cwd, { kubeconfig: kubeconfigOf(cluster, { token }, { namespace: t.namespace }) });
  const addresses = { PERKIND_MONITOR_ADDRESS: '127.0.0.1:0', PERKIND_WEBHOOK_ADDRESS: '127.0.0.1:0' };
  const running = start(out, { KUBECONFIG: join(cwd, 'kubeconfig'), ...addresses });
  running.child.stdout.on(
    'data',
    (data) => String(data).includes('"stack"') && !running.child.killed && running.child.kill(),
  );
  const { stdout, stderr } = await succeeding(running);
  expect(stderr).toBe('');
  const { stack } = JSON.parse(stdout.split('\n').find((line) => line.includes('"stack"')));
  expect(stack).toContain(`${name}! string QuotaError`);
  expect(stack.split('\n')[1]).toMatch(/reconcile \(src\/operator\.ts:7\)/);
});

test.each(['operator build operator.ts --out out', 'render -f operator.ts', 'generate --crd operator.ts --out out'])(
  'a file that runs its operator is refused before it connects: %s',
  async (command) => {
    const cwd = projectWith({
      'operator.ts': `import { ConfigMap } from '@perkind/config-map';
      import { controller, operator } from '@perkind/core/operator';
      await operator({ name: 'eager', controllers: [controller(ConfigMap, { reconcile() {} })] }).run();`,
    });
    const env = { KUBECONFIG: join(cwd, 'absent'), PERKIND_MONITOR_ADDRESS: '127.0.0.1:0' };
    const { stderr } = await perkind(command.split(' '), { cwd, env });
    expect(stderr).toMatch(/^error: operator\.ts:3: .*run\(\) was called while perkind loaded the file/);
  },
);

test('without its map, a bundle still has stack traces', async () => {
  const cwd = folderWith({ 'operator.ts': tiny("console.log(new Error('no').stack)") });
  await succeeding(build(cwd));
  rmSync(join(cwd, 'out/operator.mjs.map'));
  expect((await start(join(cwd, 'out'))).stdout).toMatch(/^Error: no\n +at .*operator\.mjs:\d+:\d+/);
});

test("Zod's locales stay if they are used", async () => {
  const parse = 'z.config(z.locales.de()); console.log(z.string().safeParse(1).error.issues[0].message);';
  const cwd = projectWith({ 'operator.ts': `import { z } from 'zod';\n${tiny(parse)}` });
  await succeeding(build(cwd));
  expect((await start(join(cwd, 'out'))).stdout).toMatch(/^Ungültige/);
});

test('a default import of CommonJS is as under Node, or else there is a warning', async () => {
  const cwd = folderWith({
    'node_modules/old/package.json': {},
    'node_modules/old/index.js': 'exports.__esModule = true; exports.default = 1;',
    'operator.ts': `import old from 'old';\n${tiny('console.log(old.default)')}`,
    'package.json': { type: 'commonjs' },
  });
  expect((await build(cwd)).stderr).toMatch(/^warning: operator\.ts: the default export of old .*"type": "module"/);
  writeFiles(cwd, { 'package.json': { type: 'module' } });
  expect((await build(cwd)).stderr).toBe('');
  expect((await start(join(cwd, 'out'))).stdout).toBe('1\n');
});

test('the same files give the same bytes from any folder and into any', async () => {
  const files = {
    'package.json': { type: 'module' },
    'node_modules/old/index.js': 'exports.a = () => 1;',
    'src/operator.ts': `import { a } from 'old';\n${tiny('a()')}`,
  };
  const [first, second, out] = [folderWith(files), folderWith(files), folderWith()];
  await Promise.all([build(first, 'a/b', 'src/operator.ts'), build(join(second, 'src'), out)].map(succeeding));
  expect(contentsOf(out)).toEqual(contentsOf(join(first, 'a/b')));
});

test("a build replaces an earlier one's bundle, and keeps the user's files", async () => {
  const mine = { 'out/Dockerfile': 'FROM mine\n', 'out/notes.txt': 'mine' };
  const cwd = folderWith({ 'operator.ts': tiny("console.log('new')"), ...mine });
  cpSync(join(ROOT, 'test/formats/operator-build-1'), join(cwd, 'out'), { recursive: true });
  expect((await succeeding(build(cwd))).stdout).toContain('Kept out/Dockerfile');
  expect(contentsOf(cwd)).toMatchObject(mine);
  expect((await run(process.execPath, ['out/operator.mjs'], { cwd })).stdout).toBe('new\n');
});

test('a file or a link of the same name as the bundle is in the way', async () => {
  const cwd = folderWith({ 'operator.mjs': tiny(), 'out/notes.txt': '' });
  symlinkSync('elsewhere', join(cwd, 'out/operator.mjs.map'));
  const before = contentsOf(cwd);
  for (const out of ['.', 'out'])
    expect((await build(cwd, out, 'operator.mjs')).stderr).toMatch(/operator\.mjs\S* was not written by perkind/);
  expect(contentsOf(cwd)).toEqual(before);
  expect(lstatSync(join(cwd, 'out/operator.mjs.map')).isSymbolicLink()).toBe(true);
});

test("the image's user can read the bundle, whatever the umask", async () => {
  const cwd = folderWith({ 'operator.ts': tiny() });
  const script = 'umask 077 && "$0" "$1" operator build operator.ts --out out';
  await succeeding(run('sh', ['-c', script, process.execPath, join(ROOT, 'dist/cli/perkind.js')], { cwd }));
  expect(statSync(join(cwd, 'out/operator.mjs')).mode & 0o777).toBe(0o644);
});

test.each([
  [
    'a missing package, imported late',
    tiny("await import('absent')"),
    /^error: operator\.ts:1: Could not resolve "absent"; install/,
  ],
  ['a missing package', `import 'absent';\n${tiny()}`, /^error: operator\.ts: Cannot find package 'absent'/],
  [
    'an addon',
    tiny("await import('direct')"),
    /^error: node_modules\/direct\/index\.js:1: \S+fast\.node is a native addon/,
  ],
  [
    'an addon that is searched for',
    tiny("await import('searching')"),
    /^error: The package searching has a native addon/,
  ],
  ['no operator', 'export default [];', /^error: operator\.ts: exports no operator/],
  [
    'several',
    `${tiny().replace('default', 'const a =')}\nexport const b = { ...a };`,
    /exports several operators \(a, b\)/,
  ],
])('a failed build says why, and leaves the last one: %s', async (_, source, error) => {
  const cwd = folderWith({
    'operator.ts': source,
    'node_modules/direct/index.js': "module.exports = require('./fast.node');",
    'node_modules/direct/fast.node': '',
    'node_modules/searching/index.js': 'exports.load = (path) => require(path);',
    'node_modules/searching/binding.gyp': '{}',
  });
  cpSync(join(ROOT, 'test/formats/operator-build-1'), join(cwd, 'out'), { recursive: true });
  const before = contentsOf(cwd);
  expect(await build(cwd)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(error) });
  expect(contentsOf(cwd)).toEqual(before);
});
