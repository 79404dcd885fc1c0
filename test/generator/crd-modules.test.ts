import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useFolders, writeFiles } from '../support/files.ts';
import { generate, perkind } from '../support/processes.ts';
import { linkPackages } from '../support/project.ts';

const folderWith = useFolders();

/** Text that is both JavaScript and YAML. `spec` has the schemas of its fields. */
const crd = (name, spec = '{}') => `{
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: '${name.toLowerCase()}s.own.example' },
  spec: {
    group: 'own.example', scope: 'Namespaced', names: { kind: '${name}', plural: '${name.toLowerCase()}s' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema:
      { type: 'object', properties: { spec: { type: 'object', properties: ${spec} } } } } }],
  },
}`;

/** All of a kind that the command looks at. */
const kind = (name, spec) => `{ crd: ${crd(name, spec)} }`;

const object = (name, spec = {}) => ({ apiVersion: 'own.example/v1', kind: name, metadata: { name: 'a' }, spec });

describe('a module as a source of CRDs', () => {
  test('gives kinds, operators and lists, under any name, and what it leaves running ends with it', async () => {
    const cwd = folderWith({
      'package.json': { type: 'commonjs' },
      'kinds.mts': `
        import { createServer } from 'node:net';
        export const One: object = ${kind('One', "{ size: { type: 'integer' } }")};
        export const list = [${kind('Two')}, [${crd('Three')}], null];
        export const other = { kinds: 'none', crd: 3 };
        export default { name: 'operator', kinds: [One, ${kind('Four')}], controllers: [{ reconcile() {} }] };
        console.log('loaded');
        setInterval(() => {}, 1000);
        createServer().listen(0, '127.0.0.1');`,
      'objects.json': {
        apiVersion: 'v1',
        kind: 'List',
        items: [object('One', { size: 'big' }), object('Two'), object('Three'), object('Four')],
      },
    });
    const args = ['validate', '--crd', 'kinds.mts', '-f', 'objects.json', '-o', 'json'];
    const { code, stdout, stderr } = await perkind(args, { cwd });
    expect({ code, stderr }).toEqual({ code: 1, stderr: 'loaded\n' });
    expect(JSON.parse(stdout).results).toMatchObject([
      { checked: true, problems: [{ path: 'spec.size' }] },
      ...Array(3).fill({ checked: true, problems: [] }),
    ]);
  });

  test.for([
    ['throws', 'export const a = 1;\nthrow new Error("no luck");', 'kinds.ts:2: no luck'],
    [
      'throws later',
      'setTimeout(() => { throw new Error("late") });\nawait new Promise(() => {});',
      'kinds.ts:1: late',
    ],
    ['exports no kind', 'export default { kinds: [] };', 'kinds.ts: exports no kind; export what defineKind()'],
    ['exits', 'process.exit(0);', 'kinds.ts: ended before it was loaded'],
  ])('fails if it %s', async ([, text, message]) => {
    const cwd = folderWith({ 'kinds.ts': text });
    const { code, stderr } = await perkind(['spec', 'diff', 'kinds.ts', 'kinds.ts'], { cwd });
    expect(stderr).toContain(`error: ${message}`);
    expect(code).toBe(2);
  });

  test('is not run for lying in a folder, and the last source of a kind counts', async () => {
    const cwd = folderWith({
      'crds/run.ts': 'throw new Error("it ran");',
      'crds/one.yaml': crd('One'),
      'kinds.js': `export default ${kind('One', "{ late: { type: 'string' } }")};`,
    });
    const { stderr } = await generate(['--crd', 'crds', '--crd', 'kinds.js', '--out', 'kinds'], { cwd });
    expect(stderr).toContain('is defined at crds/one.yaml:2 and differently at kinds.js; the last is used');
    expect(readFileSync(join(cwd, 'kinds/own-example-one/v1/index.js'), 'utf8')).toContain('"late"');
  });

  test('in a config, is run afresh each time, so that a change in what it imports is seen', async () => {
    const cwd = folderWith({
      'perkind.config.json': { crd: 'api/kinds.ts', out: 'kinds' },
      'api/kinds.ts': `import { fields } from './fields.ts'; export const One = ${kind('One', 'fields')};`,
      'api/fields.ts': "export const fields = { diskSize: { type: 'integer' } };",
      'one.json': object('One', { diskSize: 1 }),
    });
    await generate([], { cwd });
    expect(readFileSync(join(cwd, 'kinds/models/own.example/v1/one/snake.d.ts'), 'utf8')).toContain('disk_size?');
    writeFiles(cwd, { 'api/fields.ts': "export const fields = { diskSize: { type: 'string' } };" });
    const stale = await perkind(['generate', '--check'], { cwd });
    expect(stale).toMatchObject({ code: 1, stdout: expect.stringContaining('spec.diskSize retyped') });
    expect((await perkind(['validate', '-f', 'one.json'], { cwd })).stdout).toContain('must be of type string');
  });

  test('may import core and the packages that the same run writes', async () => {
    const fields = `mapValues(Pod.schema.definitions['io.k8s.api.core.v1.PodSpec'].properties, () => ({ type: 'string' }))`;
    const cwd = folderWith({
      'kinds.ts': `
        import { mapValues } from '@perkind/core/json';
        import { Pod } from '@acme/pod/v1';
        export const One = ${kind('One', fields)};`,
    });
    const flags = ['--crd', 'kinds.ts', '--scope', '@acme', '--out', 'kinds'];
    const missing = await perkind(['generate', ...flags], { cwd });
    expect(missing.stderr).toContain('kinds.ts: it imports @acme/pod/v1, which is not installed');
    expect(existsSync(join(cwd, 'kinds'))).toBe(false);

    const descriptor = () => readFileSync(join(cwd, 'kinds/own-example-one/v1/index.js'), 'utf8');
    flags.push('--include', 'Pod', '--include', 'One');
    await generate([...flags, '--spec', '1.31'], { cwd });
    expect(descriptor()).not.toContain('hostnameOverride');
    // The Pod that is installed now is older than the one that the next run writes.
    linkPackages(cwd);
    await generate([...flags, '--spec', '1.34'], { cwd });
    expect(descriptor()).toContain('hostnameOverride');
  });
});
