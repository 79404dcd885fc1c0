import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit } from '../../generator/src/output/commit.ts';
import { contentsOf, ROOT, useFolders, writeFiles } from '../support/files.ts';
import { generate, perkind } from '../support/processes.ts';

const folderWith = useFolders();
const including = (...patterns) => patterns.flatMap((pattern) => ['--include', pattern]);
const packagesIn = (out) => readdirSync(out).filter((name) => !/^(\.|core$|models$)/.test(name));

test('every kind of 1.34 is generated, exactly as it is committed', async () => {
  const out = folderWith();
  await generate(['--out', out]);
  expect(packagesIn(out)).toHaveLength(65);
  expect(packagesIn(out)).toEqual(
    expect.arrayContaining(['csi-driver', 'api-service', 'ip-address', 'event', 'events-event']),
  );
  for (const name of packagesIn(out)) {
    for (const [path, text] of Object.entries(contentsOf(join(out, name))))
      // Only the published packages depend on others by version.
      if (path !== 'package.json') expect(text).toBe(readFileSync(join(ROOT, 'packages/kinds', name, path), 'utf8'));
  }
});

test('--check finds stale output; regenerating removes stale packages, and no file of the user', async () => {
  const out = folderWith({ 'notes.txt': 'mine' });
  await generate(['--out', out, ...including('Secret', 'batch')]);
  expect(packagesIn(out)).toEqual(['cron-job', 'job', 'notes.txt', 'secret']);
  await generate(['--out', out, '--check', ...including('secret', '*Job.batch')]);

  writeFiles(out, { 'job/mine.txt': 'mine' });
  appendFileSync(join(out, 'job/README.md'), 'edited');
  const before = contentsOf(out);
  expect(await perkind(['generate', '--out', out, '--check', ...including('Secret')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('stale'),
  });
  expect(contentsOf(out)).toEqual(before);

  const { stdout, stderr } = await generate(['--out', out, ...including('Secret')]);
  expect(stdout).toMatch(/CronJob\.batch \(cron-job\)\n +BREAKING +kind removed/);
  expect(stderr).toContain('was edited and is left in place');
  expect(packagesIn(out)).toEqual(['job', 'notes.txt', 'secret']);
  expect(readdirSync(join(out, 'job'))).toEqual(['README.md', 'mine.txt']);
});

test.each([
  ['a file', (out) => writeFiles(out, { 'secret/package.json': 'mine' }), 'was not written by perkind'],
  ['a link', (out) => symlinkSync(folderWith(), join(out, 'secret')), 'is not a plain folder'],
  [
    'a record that points outside',
    (out) => writeFiles(out, { '.perkind.json': { format: 1, files: { '../x': '' } } }),
    'is damaged',
  ],
  ['a record of a later format', (out) => writeFiles(out, { '.perkind.json': { format: 2 } }), 'newer perkind'],
])('with %s in the way, nothing is written', async (_, prepare, cause) => {
  const out = folderWith();
  prepare(out);
  const before = contentsOf(out);
  expect(await perkind(['generate', '--out', out, ...including('Secret', 'Lease')])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(contentsOf(out)).toEqual(before);
});

test('a failure while files are swapped in puts the earlier ones back', () => {
  const folder = folderWith({ 'a/kept': 'old', 'a/stale': 'old', blocker: 'a file' });
  const before = contentsOf(folder);
  const write = new Map([
    ['a/kept', 'new'],
    ['blocker/x', 'new'],
  ]);
  expect(() => commit([{ folder, write, remove: ['a/stale'] }])).toThrow('blocker');
  expect(contentsOf(folder)).toEqual(before);
});

test('options can live in a file, whose paths are relative to it, and flags win', async () => {
  const cwd = folderWith({
    'perkind.config.yaml': 'spec: "1.31"\ninclude: [events-event]\nscope: "@acme"\nout: kinds\n',
  });
  await generate(['--config', join(cwd, 'perkind.config.yaml')]);
  const manifest = (name = 'events-event') =>
    JSON.parse(readFileSync(join(cwd, 'kinds', name, 'package.json'), 'utf8'));
  expect(manifest()).toMatchObject({ name: '@acme/events-event', sideEffects: false });
  expect(manifest('models').perkind).toEqual({ format: 1, kubernetes: 'v1.31.4' });
  rmSync(join(cwd, 'kinds'), { recursive: true });
  await generate(['--scope', '@other'], { cwd });
  expect(manifest().peerDependencies).toHaveProperty(['@other/models']);
});

test.each([
  [including('Secrte'), 'did you mean "Secret"?'],
  [['--scope', '../x'], 'is no npm scope'],
  [['--spec', '1.9'], 'These are bundled: 1.31, 1.32, 1.33, 1.34'],
  [['--spec', 'none.json'], 'none.json: no such file'],
  [['--crd', 'config.yaml'], 'holds no CustomResourceDefinition'],
  [['--config', 'config.yaml'], 'config.yaml:2: inclde is no option; did you mean "include"?'],
  [['--cluster'], 'No cluster is configured'],
])('%j is a clear error', async (args, message) => {
  const cwd = folderWith({ 'config.yaml': 'out: x\ninclde: [a]' });
  const { code, stderr } = await perkind(['generate', '--out', 'kinds', ...args], { cwd });
  expect([code, stderr.trim().split('\n').length, existsSync(join(cwd, 'kinds'))]).toEqual([1, 1, false]);
  expect(stderr).toContain(message);
});
