import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toSnake, toWire } from '@perkind/core';
import { beforeAll, expect, test } from 'vitest';
import { useFolders, writeFiles } from '../support/files.ts';
import { importKind, importKinds } from '../support/kinds.ts';
import { crdOf, FREE_FORM, objectOf } from '../support/objects.ts';
import { generate, perkind } from '../support/processes.ts';
import { COMPILERS, linkPackages, typeErrorsIn } from '../support/project.ts';

const folderWith = useFolders();
const project = folderWith();
const out = join(project, 'kinds');
const GROUP = 'x.example';
const TEXT = { type: 'string' };
const HOSTILE = '*/ throw 1; /* @deprecated `${x}` \\ "\'\n/// <reference path="none" />\r\u2028*\n/ </script>';

const nested = (depth) => (depth ? objectOf({ innerLevel: nested(depth - 1) }) : TEXT);
const peer = objectOf({ hostName: TEXT });
const versioned = crdOf('Versioned', GROUP);
versioned.spec.versions = ['v1alpha1', 'v2', 'v1'].map((name) => ({
  ...versioned.spec.versions[0],
  name,
  served: name !== 'v2',
}));

const CRDS = [
  crdOf('Twin', GROUP, objectOf({ retryCount: { type: 'integer' }, retry_count: { type: 'integer' }, BaseURL: TEXT })),
  crdOf('Twin', 'other.example'),
  crdOf('Blob', GROUP, undefined, { root: { ...FREE_FORM, properties: undefined } }),
  crdOf('Bare', GROUP, undefined, {
    root: {
      properties: { metadata: { type: 'object' }, force: { type: 'boolean' }, api_version: { type: 'integer' } },
    },
  }),
  crdOf(
    'Mixed',
    GROUP,
    objectOf(
      {
        cap: { 'x-kubernetes-int-or-string': true, anyOf: null },
        byName: { type: 'object', additionalProperties: peer },
        main: peer,
        partlyFree: objectOf({ knownField: TEXT }, FREE_FORM),
        maybe: { ...peer, nullable: true },
        mode: { type: 'string', enum: ['', 'a'], default: 'a' },
        embedded: { ...FREE_FORM, 'x-kubernetes-embedded-resource': true },
        deep: nested(18),
      },
      { required: ['mode', 'cap'] },
    ),
  ),
  crdOf(
    'Hostile',
    GROUP,
    objectOf(
      Object.fromEntries(
        ['__proto__', 'constructor', '1st', 'a-b', '', '../up', HOSTILE].map((name) => [
          name,
          objectOf(
            {
              [`${name}Value`]: {
                ...TEXT,
                description: HOSTILE,
                enum: [HOSTILE, 'two  spaces\n  kept'],
                default: HOSTILE,
              },
            },
            { description: HOSTILE },
          ),
        ]),
      ),
    ),
  ),
  ...['Object', 'Promise', 'Record', 'Array', 'Kind', 'ObjectMeta', 'class', 'With-Dash'].map((kind) =>
    crdOf(kind, GROUP, peer),
  ),
  versioned,
];

const USES = `import type { Twin } from '@perkind/x-example-twin/snake';
import type { Blob } from '@perkind/x-example-blob';
import type { Bare } from '@perkind/x-example-bare';
import type { MixedSpec } from '@perkind/x-example-mixed/snake';
import type { HostileSpec } from '@perkind/x-example-hostile';
import type { Route } from '@perkind/x-example-route';
import { Object as Thing } from '@perkind/x-example-object';
({ spec: { retryCount: 1, retry_count: 2, base_url: 'x' } }) satisfies Twin;
({ anything: { atAll: 1 } }) satisfies Blob;
({ metadata: { labels: { a: 'b' } } }) satisfies Bare;
({ cap: 1, mode: '', maybe: null, by_name: { someKey: { host_name: 'x' } }, partly_free: { known_field: 'x', otherField: 1 } }) satisfies MixedSpec;
({ cap: '1%', embedded: { api_version: 'v1', kind: 'Pod', metadata: { generate_name: 'x' }, spec: {} } }) satisfies MixedSpec;
({ 'a-bValue': 'two  spaces\\n  kept' }) satisfies HostileSpec['a-b'];
({ spec: { backup: { host: 'x', port: 1 } } }) satisfies Route;
({ spec: { hostName: Thing.plural } }) satisfies Thing;
// @ts-expect-error: cap is required
({}) satisfies MixedSpec;
`;

const WITH_MERGE_KEY = JSON.stringify(crdOf('Route', GROUP, 'SPEC')).replace(
  '"SPEC"',
  '{type: object, properties: {main: {type: object, properties: &peer {host: {type: string}}}, backup: {type: object, properties: {!!merge <<: *peer, port: {type: integer}}}}}',
);

let warnings;
beforeAll(async () => {
  writeFiles(project, {
    'uses.mts': USES,
    'crds/inner/route.yaml': WITH_MERGE_KEY,
    'crds/other.yaml': 'kind: ConfigMap\n---\n- no object',
  });
  const input = { kind: 'List', items: CRDS };
  warnings = (await generate(['--crd', '-', '--crd', join(project, 'crds'), '--out', out], { input })).stderr;
  linkPackages(project);
});

test('only these kinds are emitted, each qualified by its group, and each imports', async () => {
  expect(readdirSync(out).filter((name) => !/-example-/.test(name))).toEqual(['.perkind.json', 'core', 'models']);
  expect(await importKinds(out, 'snake')).toHaveLength(CRDS.length + 2);
});

test.each(Object.entries(COMPILERS))('the types are right under TypeScript %s', async (_, compiler) => {
  expect(
    await typeErrorsIn(project, { compiler, include: ['uses.mts', 'kinds/*example*/**/*.d.ts', 'kinds/models'] }),
  ).toBe('');
});

test('colliding names are reported, and clashes with task options only with Ansible output', async () => {
  expect(warnings).toContain('Twin.x.example: retryCount and retry_count would be one snake_case name');
  expect(warnings).not.toContain('task');
  const args = ['--crd', '-', '--include', 'Bare', '--ansible', join(project, 'library')];
  const { stderr } = await generate(args, { input: { kind: 'List', items: CRDS } });
  expect(stderr).toContain('Bare.x.example: the field force has the name of a task option');
});

test.each([
  [
    'twin',
    { spec: { retryCount: 1, retry_count: 2, BaseURL: 'x' } },
    { spec: { retryCount: 1, retry_count: 2, base_url: 'x' } },
  ],
  ['blob', { payload: { innerKey: 1, other_key: 2 } }, { payload: { innerKey: 1, other_key: 2 } }],
  [
    'mixed',
    { spec: { byName: { someKey: { hostName: 'x' } }, partlyFree: { knownField: 'x', otherField: 1 } } },
    { spec: { by_name: { someKey: { host_name: 'x' } }, partly_free: { known_field: 'x', otherField: 1 } } },
  ],
])('%s is cased by its schema', async (name, wire, snake) => {
  const kind = await importKind(out, `x-example-${name}`);
  expect([toSnake(kind, wire), toWire(kind, snake)]).toEqual([snake, wire]);
});

test('text from the spec stays text', async () => {
  const { definitions, root } = (await importKind(out, 'x-example-hostile')).schema;
  const { properties } = definitions[definitions[root].properties.spec.ref];
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(['__proto__', HOSTILE]));
  expect(definitions[properties['a-b'].ref].properties['a-bValue'].enum[0]).toBe(HOSTILE);
  expect(readFileSync(join(out, 'models/x.example/v1/hostile.d.ts'), 'utf8')).not.toMatch(/\n *\*[^\n]* @deprecated/);
});

test('identical sub-schemas are emitted once', () => {
  const types = readFileSync(join(out, 'models/x.example/v1/mixed.d.ts'), 'utf8');
  // The nullable one differs.
  expect(types.match(/hostName\?/g)).toHaveLength(2);
});

test('an unserved version is left out, and the most stable is preferred', () => {
  const { exports } = JSON.parse(readFileSync(join(out, 'x-example-versioned/package.json'), 'utf8'));
  expect(Object.keys(exports).filter((path) => /v\d\w*$/.test(path))).toEqual(['./v1', './v1alpha1']);
  expect(exports['.']).toEqual(exports['./v1']);
});

const swaggerOf = (gvk, definitions = {}) => ({
  swagger: '2.0',
  paths: { [`/apis/${GROUP}/v1/trees/{name}`]: { get: { 'x-kubernetes-group-version-kind': gvk } } },
  definitions: {
    Tree: { ...objectOf({ rootNode: { $ref: '#/definitions/..~Node' } }), 'x-kubernetes-group-version-kind': [gvk] },
    ...definitions,
  },
});

test('a recursive schema, an odd definition name and a dangling reference', async () => {
  const node = objectOf({ leftChild: { $ref: '#/definitions/..~Node' }, lost: { $ref: '#/definitions/None' } });
  const cwd = folderWith({
    'spec.json': swaggerOf({ group: GROUP, version: 'v1', kind: 'Tree' }, { '..~Node': node }),
  });
  await generate(['--spec', 'spec.json', '--out', 'kinds'], { cwd });
  linkPackages(cwd);
  const kind = await importKind(join(cwd, 'kinds'), 'x-example-tree');
  expect(toSnake(kind, { rootNode: { leftChild: { leftChild: { lost: { aB: 1 } } } } })).toEqual({
    root_node: { left_child: { left_child: { lost: { aB: 1 } } } },
  });
  expect(await typeErrorsIn(cwd, { include: ['kinds/x-example-tree/**/*.d.ts'] })).toBe('');
});

test.each([
  ['--crd', crdOf('Thing', '../../up.example'), 'spec.group: must be a domain name'],
  ['--crd', crdOf('Thing', GROUP, undefined, { name: '../v1' }), 'spec.versions[0].name: must be'],
  [
    '--crd',
    { kind: 'List', items: [crdOf('BThing', 'x.a'), crdOf('Thing', 'x.a.b')] },
    'would both be the package "x-a-b-thing"',
  ],
  ['--spec', swaggerOf({ group: GROUP, version: 'v1', kind: '../Tree' }), 'is not a valid group, version and kind'],
  ['--spec', { swagger: '2.0', definitions: {} }, 'has no paths'],
  ['--spec', crdOf('Thing', GROUP), 'pass it with --crd'],
])('a source that cannot be used is refused (%#)', async (flag, source, message) => {
  const cwd = folderWith({ 'source.json': source });
  expect(await perkind(['generate', flag, 'source.json', '--out', 'kinds'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(cwd, 'kinds'))).toBe(false);
});
