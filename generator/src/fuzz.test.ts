import { validate } from '@perkind/core';
import { catalogFromCrd } from '@perkind/core/spec';
import * as fc from 'fast-check';
import ts from 'typescript';
import { expect } from 'vitest';
import { fuzz, mutationsOf, unlessRefused } from '../../test/support/fuzz.ts';
import { crdOf, objectOf } from '../../test/support/objects.ts';
import { emitPackages } from './emit/packages.ts';
import { planPackages } from './plan.ts';
import { mergeDocuments } from './sources/document.ts';
import { checkedCatalog } from './sources/spec.ts';

const TEXT = { type: 'string', description: 'Some text.' };
const SPEC = objectOf(
  {
    aList: { type: 'array', items: objectOf({ name: TEXT }) },
    aMap: { type: 'object', additionalProperties: TEXT },
    aChoice: { ...TEXT, enum: ['a'] },
  },
  { required: ['aList'] },
);
const GVK = { group: 'x.example', version: 'v1', kind: 'Thing' };
const SWAGGER = {
  paths: { '/apis/x.example/v1/things/{name}': { get: { 'x-kubernetes-group-version-kind': GVK } } },
  definitions: {
    Spec: SPEC,
    Thing: { ...objectOf({ spec: { $ref: '#/definitions/Spec' } }), 'x-kubernetes-group-version-kind': [GVK] },
  },
};

const KEYS = [
  ...[
    'type',
    'properties',
    'items',
    'additionalProperties',
    'required',
    'enum',
    'default',
    'nullable',
    '$ref',
    'allOf',
    'oneOf',
    'anyOf',
    'format',
    'pattern',
    'minimum',
    'maxLength',
  ],
  ...['list-map-keys', 'patch-strategy', 'embedded-resource', 'int-or-string', 'group-version-kind'].map(
    (name) => `x-kubernetes-${name}`,
  ),
  ...['__proto__', 'constructor', '', '*/', 'a\nb'],
];
const VALUES = fc.constantFrom(
  null,
  true,
  0,
  -1.5,
  '',
  '*/ (',
  '../x',
  'array',
  'object',
  '#/definitions/Thing',
  'constructor',
  [],
  [null],
  [1, 'a'],
  [{}],
  {},
  TEXT,
  SPEC,
  [TEXT],
);

async function expectUsable(load) {
  const plan = await unlessRefused(() => planPackages(load()));
  if (!plan) return;
  for (const [path, text] of emitPackages(plan, { scope: '@fuzz' }, 'workspace')) {
    expect(path).toMatch(/^(models|kinds)(\/[\w-][\w.-]*)+$/);
    if (/\.[jt]s$/.test(path))
      expect(ts.createSourceFile(path, text, ts.ScriptTarget.Latest).parseDiagnostics, text).toHaveLength(0);
  }
  for (const { versions } of plan.packages)
    await validate(versions[0], { spec: { aList: [{ name: 'x' }], aMap: { a: 'x' }, aChoice: 'b' } });
}

fuzz(
  'a damaged CRD is refused with a reason, or gives packages that parse',
  mutationsOf(crdOf('Thing', 'x.example', SPEC), KEYS, VALUES),
  (crd) => expectUsable(() => catalogFromCrd(crd, {})),
  [{ 'x-kubernetes-patch-strategy': true }, { type: 'array', items: 0 }].map((damage) =>
    crdOf('Thing', 'x.example', { ...SPEC, ...damage }),
  ),
);

fuzz(
  'so is a damaged spec',
  mutationsOf(SWAGGER, KEYS, VALUES),
  (document) => expectUsable(() => checkedCatalog(mergeDocuments([document]), 'fuzz')),
  [{ ...SWAGGER, definitions: { Thing: { ...SWAGGER.definitions.Thing, $ref: '#/definitions/Thing' } } }],
);
