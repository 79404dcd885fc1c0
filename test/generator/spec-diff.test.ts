import { expect, test } from 'vitest';
import { useFolders } from '../support/files.ts';
import { crdOf, objectOf } from '../support/objects.ts';
import { generate, perkind, succeeding } from '../support/processes.ts';

const folderWith = useFolders();
const TEXT = { type: 'string' };

test('between versions, as JSON, Markdown and text, and as generate prints it', async () => {
  const diff = (...args) =>
    perkind(['spec', 'diff', '1.31', '1.34', '--include', 'FlowSchema', '--include', 'IPAddress', ...args]);
  const { code, stdout } = await diff('-o', 'json');
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    {
      breaking: true,
      changes: [
        {
          kind: 'FlowSchema.flowcontrol.apiserver.k8s.io',
          package: 'flow-schema',
          version: 'v1beta3',
          subject: 'version',
          change: 'removed',
          breaking: true,
        },
        {
          kind: 'IPAddress.networking.k8s.io',
          package: 'ip-address',
          subject: 'kind',
          change: 'added',
          breaking: false,
        },
      ],
    },
  ]);
  expect(await diff('-o', 'markdown', '--fail-on-breaking')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('- **Breaking:** version v1beta3 removed'),
  });

  const out = folderWith();
  await generate(['--spec', '1.31', '--include', 'FlowSchema', '--out', out]);
  const regenerated = await generate([
    '--spec',
    '1.34',
    '--include',
    'FlowSchema',
    '--include',
    'IPAddress',
    '--out',
    out,
  ]);
  expect(regenerated.stdout).toContain((await diff()).stdout);
});

test('a spec does not differ from itself, and a failure exits with 2', async () => {
  expect(await perkind(['spec', 'diff', '1.33', 'v1.33.0', '--fail-on-breaking'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No changes'),
  });
  expect((await perkind(['spec', 'diff', '1.33', 'none'])).code).toBe(2);
});

test('every kind of change to a field is listed, and marked if it breaks', async () => {
  const older = objectOf({
    gone: TEXT,
    size: TEXT,
    needed: TEXT,
    old: TEXT,
    proxyUrl: TEXT,
    mode: { ...TEXT, enum: ['a', 'ab'] },
  });
  const newer = objectOf(
    {
      fresh: TEXT,
      size: { type: 'integer' },
      needed: TEXT,
      old: { ...TEXT, description: 'Deprecated: use fresh.' },
      proxyUrl: TEXT,
      proxyURL: TEXT,
      mode: { ...TEXT, enum: ['ab', 'c'] },
    },
    { required: ['needed'] },
  );
  const next = crdOf('Thing', 'x.example', newer, { deprecated: true });
  next.spec.versions.push({ ...next.spec.versions[0], name: 'v2', deprecated: false });
  const args = ['--crd', '-', '--out', folderWith()];
  await generate(args, { input: crdOf('Thing', 'x.example', older) });
  const { stdout } = await generate(args, { input: next });
  const cwd = folderWith({ 'old.json': crdOf('Thing', 'x.example', older), 'new.json': next });
  expect(stdout).toContain(
    (await succeeding(perkind(['spec', 'diff', '--crds', 'old.json', 'new.json'], { cwd }))).stdout,
  );
  expect(
    stdout
      .split('\n')
      .slice(0, 14)
      .map((line) => line.trim()),
  ).toEqual([
    'Thing.x.example (x-example-thing)',
    'BREAKING  preferred version moved (v1 to v2)',
    'BREAKING  v1: field spec.gone removed',
    'BREAKING  v1: field spec.needed newly required',
    'BREAKING  v1: field spec.proxyUrl renamed (in snake_case, proxy_url to proxyUrl)',
    'BREAKING  v1: field spec.mode retyped (lost "a"; gained "c")',
    'BREAKING  v1: field spec.size retyped (string to integer)',
    'version v2 added',
    'version v1 deprecated',
    'v1: field spec.old deprecated',
    'v1: field spec.fresh added',
    'v1: field spec.proxyURL added',
    '',
    '11 changes, 6 breaking.',
  ]);
});
