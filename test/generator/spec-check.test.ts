import { describe, expect, test } from 'vitest';
import { contentsOf, useFolders } from '../support/files.ts';
import { configMap, crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind } from '../support/processes.ts';
import { linkPackages } from '../support/project.ts';

const folderWith = useFolders();
const TEXT = { type: 'string' };

async function check(cwd, ...args) {
  const { code, stdout, stderr } = await perkind(['spec', 'check', ...args, '-o', 'json'], { cwd });
  const result = stdout ? JSON.parse(stdout) : {};
  return {
    code,
    stderr,
    ...result,
    found: result.findings?.map(({ breaking, place }) => `${breaking ? 'breaks' : 'warns'} ${place}`),
  };
}

const OLD = crdOf(
  'Backup',
  'x.example',
  objectOf({ bucket: TEXT, keep: { type: 'integer' }, legacy: TEXT, region: TEXT }),
);
const NEW = crdOf(
  'Backup',
  'x.example',
  objectOf({
    bucket: TEXT,
    keep: { type: 'integer', minimum: 1 },
    region: { ...TEXT, description: 'Deprecated: it is in the bucket.' },
  }),
);
const CODE = `import { define } from '@perkind/core';
import { ConfigMap } from '@perkind/config-map';
import { Backup } from '@perkind/x-example-backup';
export const wrongAlready: number = 'text';
export const regionOf = ({ region }: NonNullable<Backup['spec']>) => region;
export default [
  define(ConfigMap, { metadata: { name: 'a' } }),
  define(Backup, { metadata: { name: 'a' }, spec: { bucket: 'a', legacy: 'yes' } }),
  define(Backup, { metadata: { name: 'b' }, spec: { region: 'north' } }),
];
`;

async function projectWith(files = {}) {
  const config = { spec: '1.31', crd: 'crds', include: ['ConfigMap', 'x.example'], out: 'kinds', strictTypes: true };
  const cwd = folderWith({
    'package.json': { type: 'module' },
    'perkind.config.json': config,
    'crds/a.json': OLD,
    'next/a.json': NEW,
    ...files,
  });
  await generate([], { cwd });
  return cwd;
}

describe('the code', () => {
  test('against newer CRDs: new errors and new uses of deprecated fields, by line, and nothing is written', async () => {
    const cwd = await projectWith({
      'src/app.ts': CODE,
      'tsconfig.json': { compilerOptions: { module: 'nodenext', strict: true } },
    });
    linkPackages(cwd);
    const before = contentsOf(cwd);
    expect(await check(cwd, 'next')).toMatchObject({
      code: 1,
      complete: true,
      found: ['breaks src/app.ts:8', 'warns src/app.ts:5', 'warns src/app.ts:9'],
    });
    expect(contentsOf(cwd)).toEqual(before);
    // An upgrade of Kubernetes leaves custom kinds as they are.
    expect(await check(cwd, '1.34')).toMatchObject({ code: 0, findings: [], checked: ['1 source file against kinds'] });
  });

  test('needs no install and no tsconfig.json, and may be JavaScript', async () => {
    const cwd = await projectWith({ 'app.mjs': CODE.replaceAll(/^export const.*/gm, '') });
    expect((await check(cwd, 'next')).found).toEqual(['breaks app.mjs:8', 'warns app.mjs:9']);
  });

  test('in a project that a tsconfig.json only refers to, and with a kind that its group has lost', async () => {
    const cwd = await projectWith({
      'next/a.json': crdOf('Restore', 'x.example'),
      'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
      'tsconfig.app.json': { compilerOptions: { composite: true }, include: ['src'] },
      'src/app.ts': "export { Backup } from '@perkind/x-example-backup';",
    });
    expect((await check(cwd, 'next')).findings).toMatchObject([
      { place: 'src/app.ts:1', remedy: 'do without Backup, of which no version is left' },
    ]);
  });

  test('that cannot be checked gives no all-clear', async () => {
    const stale = await projectWith({ 'app.ts': "export { Secret } from '@perkind/secret';" });
    expect(await check(stale, '1.34')).toMatchObject({
      code: 2,
      complete: false,
      unchecked: [{ what: 'the code at app.ts:1' }],
    });
    const ungenerated = folderWith({ 'perkind.config.json': { out: 'kinds' } });
    expect(await check(ungenerated, '1.34')).toMatchObject({
      code: 2,
      unchecked: [{ reason: expect.stringContaining('run perkind generate') }],
    });
    expect(await check(folderWith(), '1.34')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nothing to check'),
    });
  });
});

describe('manifests', () => {
  const backup = (spec) => ({ apiVersion: 'x.example/v1', kind: 'Backup', metadata: { name: 'a' }, spec });
  const INGRESS = 'apiVersion: extensions/v1beta1\nkind: Ingress\nmetadata: {name: "we`b"}\n';
  const cwd = folderWith({
    'next/a.json': NEW,
    'app/a.json': backup({ keep: 0 }),
    'app/b.json': backup({ region: 'north' }),
    'app/c.json': configMap('c'),
    'app/d.yaml': INGRESS,
    'app/e.yaml': 'apiVersion: v1\nkind: Endpoints\nmetadata: {name: e}',
  });

  test('are checked only in the groups that the target covers', async () => {
    expect(await check(cwd, 'next', '-f', 'app')).toMatchObject({
      code: 1,
      found: ['breaks app/a.json:8', 'warns app/b.json:8'],
    });
    expect((await check(cwd, '1.34', '-f', 'app')).findings).toMatchObject([
      { breaking: true, place: 'app/d.yaml:1', remedy: 'move to networking.k8s.io/v1' },
      { breaking: false, place: 'app/e.yaml:1', message: 'Endpoints e: Endpoints is deprecated at v1' },
    ]);
  });

  test('as text and as Markdown, in which a name stays text', async () => {
    const print = async (format) =>
      (await perkind(['spec', 'check', '1.34', '-f', 'app/d.yaml', '-o', format], { cwd })).stdout;
    expect((await print('text')).split('\n')).toEqual([
      'BREAKS       app/d.yaml:1: Ingress we`b: Kubernetes v1.34.3 has no Ingress at extensions/v1beta1; it has it at networking.k8s.io/v1',
      '             Remedy: move to networking.k8s.io/v1',
      '',
      'Checked: 1 manifest.',
      '1 break with Kubernetes v1.34.3.',
      '',
    ]);
    expect(await print('markdown')).toContain('- **Breaks:** `app/d.yaml:1`: `` Ingress we`b: ');
  });
});
