import { once } from 'node:events';
import { mkdirSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { contentsOf, useFolders } from '../support/files.ts';
import { crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind, succeeding } from '../support/processes.ts';

const folderWith = useFolders();

/** Makes the process send itself a signal before its nth rename. */
const SIGNALLER = `import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const rename = fs.renameSync;
let count = 0;
fs.renameSync = (...paths) => {
  if (++count === Number(process.env.AT)) {
    fs.writeSync(2, 'signalling');
    process.kill(process.pid, process.env.SIGNAL);
  }
  rename(...paths);
};
syncBuiltinESMExports();`;

const crd = (kind, field) => crdOf(kind, 'x.example', objectOf({ [field]: { type: 'string' } }));
const cwd = folderWith({
  'signaller.mjs': SIGNALLER,
  'perkind.config.json': { layout: 'workspace' },
  'first/a.json': crd('Ant', 'one'),
  'first/b.json': crd('Bee', 'one'),
  'second/b.json': crd('Bee', 'two'),
  'second/c.json': crd('Cat', 'two'),
  'third/c.json': crd('Cat', 'three'),
});
const args = (source, out) => ['--crd', source, '--out', out];
const signalled = (source, out, SIGNAL, AT) =>
  perkind(['generate', ...args(source, out)], {
    cwd,
    env: { SIGNAL, AT, NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, 'signaller.mjs'))}` },
  });
const stateIn = (out) => [readdirSync(out, { recursive: true }).sort(), contentsOf(out)];

const clean = folderWith();
beforeAll(() => generate(args('third', clean), { cwd }));

test('after a kill amid the swaps, a run with other input gives what a clean one does', async () => {
  const out = folderWith();
  await generate(args('first', out), { cwd });
  expect((await signalled('second', out, 'SIGKILL', 12)).code).toBeNull();
  expect(readdirSync(out).join()).toContain('.perkind-stage-');
  expect((await generate(args('third', out), { cwd })).stderr).toBe('');
  expect(stateIn(out)).toEqual(stateIn(clean));
});

test('a stage with no owner is removed, also when the output is up to date', async () => {
  const before = stateIn(clean);
  mkdirSync(join(clean, '.perkind-stage-a1B2c3'));
  expect((await generate(args('third', clean), { cwd })).stdout).toContain('Up to date');
  expect(stateIn(clean)).toEqual(before);
});

test('a run waits for one that is under way, and leaves its stage alone', async () => {
  const out = folderWith();
  const paused = signalled('second', out, 'SIGSTOP', 3);
  await once(paused.child.stderr, 'readable');
  const watcher = watch(out);
  const waiting = perkind(['generate', ...args('third', out)], { cwd });
  const claims = new Promise((resolve) =>
    watcher.on('change', (_, name) => name.includes(`-${waiting.child.pid}-`) && resolve(name)),
  );
  await Promise.race([claims, waiting]);
  watcher.close();
  paused.child.kill('SIGCONT');
  await Promise.all([paused, waiting].map(succeeding));
  expect(stateIn(out)).toEqual(stateIn(clean));
});
