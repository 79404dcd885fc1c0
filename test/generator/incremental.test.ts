import { appendFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, filesBelow, useFolders, writeFiles } from '../support/files.ts';
import { crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind } from '../support/processes.ts';

const folderWith = useFolders();
const crd = (kind, field = 'size', description = '') =>
  crdOf(kind, 'x.example', objectOf({ [field]: { type: 'string', default: 'a', description } }));

function projectWith(files) {
  const cwd = folderWith({ 'perkind.config.json': { crd: 'crds', layout: 'workspace', strictTypes: true }, ...files });
  const env = { PERKIND_CACHE: folderWith() };
  return {
    cwd,
    env,
    generate: (...args) => generate(['--out', 'out', ...args], { cwd, env }),
    isStale: async () => (await perkind(['generate', '--out', 'out', '--check'], { cwd, env })).code === 1,
    /** With an Ansible output, all kinds are made in one plan, on one thread and with no cache. */
    async expectAsFresh(...args) {
      const out = folderWith();
      await generate(['--out', out, '--ansible', folderWith(), ...args], { cwd });
      expect(contentsOf(join(cwd, 'out'))).toEqual(contentsOf(out));
    },
  };
}

test('after each change of the CRDs, the options or the output, a run gives byte for byte what a fresh one does', async () => {
  const project = projectWith({
    'crds/a.json': crd('Ant'),
    'crds/more/b.json': { kind: 'List', items: [crd('Bee'), crd('Cat')] },
  });
  const { cwd } = project;
  await project.generate();
  expect(await project.isStale()).toBe(false);
  for (const change of [
    () => writeFiles(cwd, { 'crds/more/b.json': { kind: 'List', items: [crd('Bee', 'wings'), crd('Cat')] } }),
    () => writeFiles(cwd, { 'crds/z.json': crd('Ant', 'legs') }),
    () => rmSync(join(cwd, 'crds/z.json')),
    () => appendFileSync(join(cwd, 'out/models/x.example/v1/cat.d.ts'), '// edited'),
    () => rmSync(join(cwd, 'out/kinds/x-example-ant/README.md')),
    () => rmSync(join(cwd, 'crds/a.json')),
  ]) {
    change();
    expect(await project.isStale()).toBe(true);
    await project.generate();
    await project.expectAsFresh();
  }
  await project.generate('--scope', '@other', '--include', 'Bee');
  await project.expectAsFresh('--scope', '@other', '--include', 'Bee');
});

test('a run that reuses packages reports the same changes, warnings and errors', async () => {
  const project = projectWith({
    'crds/a.json': crd('Ant', 'legs'),
    'crds/b.json': crd('Ant'),
    'crds/c.json': crd('Cat'),
  });
  const { stderr } = await project.generate();
  expect(stderr).toContain(
    'ants.x.example is defined at crds/a.json:2 and differently at crds/b.json:2'.replaceAll(
      'crds/',
      `${project.cwd}/crds/`,
    ),
  );
  writeFiles(project.cwd, { 'crds/c.json': crd('Cat', 'tail') });
  expect(await project.generate()).toMatchObject({
    stderr,
    stdout: expect.stringMatching(/^Cat\.x\.example[^]*2 changes, 1 breaking\.\s+Generated 2 kinds/),
  });
  writeFiles(project.cwd, { 'crds/c.json': crd('Not a kind') });
  await expect(project.generate()).rejects.toThrow(/c\.json:2: .*spec\.names\.kind: must be/);
});

test('a cache that is damaged, or cannot be written, changes nothing', async () => {
  const project = projectWith({ 'crds/a.json': crd('Ant') });
  await project.generate();
  const files = filesBelow(project.env.PERKIND_CACHE);
  expect(files).toHaveLength(1);
  writeFileSync(files[0], '{"build":');
  expect((await project.generate()).stdout).toContain('Up to date');
  project.env.PERKIND_CACHE = files[0];
  expect((await project.generate()).stdout).toContain('Up to date');
});

test('enough CRDs for several threads give what one thread does', async () => {
  const large = Array.from({ length: 40 }, (_, index) =>
    crd(`Kind${index}`, 'size', `Number ${index}. `.repeat(10_000)),
  );
  const project = projectWith({ 'crds/all.json': { kind: 'List', items: large } });
  await project.generate();
  expect(readdirSync(join(project.cwd, 'out/kinds'))).toHaveLength(40);
  await project.expectAsFresh();
});
