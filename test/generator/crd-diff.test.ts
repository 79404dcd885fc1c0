import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useOwnCluster } from '../support/cluster.ts';
import { useFolders } from '../support/files.ts';
import { crdOf, FREE_FORM, objectOf } from '../support/objects.ts';
import { perkind, succeeding } from '../support/processes.ts';

const t = useOwnCluster({ controllers: false });
const folderWith = useFolders();

const TEXT = { type: 'string' };
const NUMBER = { type: 'integer' };
const INT_OR_STRING = { 'x-kubernetes-int-or-string': true, anyOf: [NUMBER, TEXT] };
const cel = (rule, message = undefined) => ({ 'x-kubernetes-validations': [{ rule, message }] });
const listOf = (items, more = {}) => ({ type: 'array', items, ...more });
const keyedBy = (...keys) => ({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
const PORT = objectOf({ name: TEXT, port: NUMBER }, { required: ['name', 'port'] });

/** For each pair of CRDs, whether `spec diff` finds it `breaking`, `compatible` or the `same`. */
async function verdictsOn(pairs) {
  const side = (index) => ({ kind: 'List', items: pairs.map((pair) => pair[index]) });
  const cwd = folderWith({ 'old.json': side(0), 'new.json': side(1) });
  const { stdout } = await succeeding(
    perkind(['spec', 'diff', '--crds', 'old.json', 'new.json', '-o', 'json'], { cwd }),
  );
  const changes = Map.groupBy(JSON.parse(stdout).changes, ({ kind }) => kind.split('.')[0]);
  return pairs
    .map(([{ spec }]) => changes.get(spec.names.kind))
    .map((own) => (!own ? 'same' : own.some(({ breaking }) => breaking) ? 'breaking' : 'compatible'));
}

const withField = (field, index, group = 'x.example') => crdOf(`Case${index}`, group, objectOf({ field }));

test('each rule of a field is judged, both ways', async () => {
  const edits = {
    'a minimum': [NUMBER, { ...NUMBER, minimum: 0 }, 'breaking', 'compatible'],
    'a lower maximum': [{ ...NUMBER, maximum: 9 }, { ...NUMBER, maximum: 5 }, 'breaking', 'compatible'],
    'an exclusive bound': [
      { ...NUMBER, maximum: 9 },
      { ...NUMBER, maximum: 9, exclusiveMaximum: true },
      'breaking',
      'compatible',
    ],
    'a multiple': [NUMBER, { ...NUMBER, multipleOf: 2 }, 'breaking', 'compatible'],
    'a length': [TEXT, { ...TEXT, maxLength: 5 }, 'breaking', 'compatible'],
    'a length of 0': [TEXT, { ...TEXT, minLength: 0 }, 'same', 'same'],
    'a pattern': [TEXT, { ...TEXT, pattern: '^a' }, 'breaking', 'compatible'],
    'another pattern': [{ ...TEXT, pattern: '^b' }, { ...TEXT, pattern: '^a' }, 'breaking', 'breaking'],
    'a format': [TEXT, { ...TEXT, format: 'date-time' }, 'breaking', 'compatible'],
    'fewer bits': [{ ...NUMBER, format: 'int64' }, { ...NUMBER, format: 'int32' }, 'breaking', 'compatible'],
    'a default': [TEXT, { ...TEXT, default: 'a' }, 'breaking', 'breaking'],
    'a new field with a default': [
      objectOf({ a: TEXT }),
      objectOf({ a: TEXT, b: { ...TEXT, default: 'b' } }),
      'compatible',
      'breaking',
    ],
    'a CEL rule': [NUMBER, { ...NUMBER, ...cel('self > 0') }, 'breaking', 'compatible'],
    'another CEL rule': [{ ...NUMBER, ...cel('self > 1') }, { ...NUMBER, ...cel('self > 0') }, 'breaking', 'breaking'],
    "a rule's message": [{ ...NUMBER, ...cel('self > 0') }, { ...NUMBER, ...cel('self > 0', 'no') }, 'same', 'same'],
    'a description': [TEXT, { ...TEXT, description: 'Text.' }, 'same', 'same'],
    'a set': [listOf(TEXT), listOf(TEXT, { 'x-kubernetes-list-type': 'set' }), 'breaking', 'breaking'],
    'the default list type': [listOf(TEXT), listOf(TEXT, { 'x-kubernetes-list-type': 'atomic' }), 'same', 'same'],
    'other keys': [listOf(PORT, keyedBy('name', 'port')), listOf(PORT, keyedBy('name')), 'breaking', 'breaking'],
    'a rule of the items': [listOf(TEXT), listOf({ ...TEXT, minLength: 1 }), 'breaking', 'compatible'],
    'no null': [{ ...TEXT, nullable: true }, TEXT, 'breaking', 'compatible'],
    pruning: [FREE_FORM, { type: 'object' }, 'breaking', 'compatible'],
    'a type for what was free-form': [FREE_FORM, { ...FREE_FORM, properties: { a: TEXT } }, 'breaking', 'breaking'],
    'a map that goes': [{ type: 'object', additionalProperties: TEXT }, { type: 'object' }, 'breaking', 'breaking'],
    'a wider type': [NUMBER, INT_OR_STRING, 'compatible', 'breaking'],
    'a wider type with an enum': [NUMBER, { type: 'number', enum: [1] }, 'breaking', 'breaking'],
    'a required field': [objectOf({ a: TEXT }), objectOf({ a: TEXT }, { required: ['a'] }), 'breaking', 'compatible'],
    alternatives: [PORT, { ...PORT, oneOf: [{ required: ['name'] }] }, 'breaking', 'compatible'],
    'an unknown keyword': [TEXT, { ...TEXT, 'x-kubernetes-future': true }, 'breaking', 'breaking'],
  };
  const pairs = Object.values(edits).map(([before, after], index) => [
    withField(before, index),
    withField(after, index),
  ]);
  const [forth, back] = [await verdictsOn(pairs), await verdictsOn(pairs.map((pair) => pair.toReversed()))];
  expect(Object.keys(edits).map((name, index) => [name, forth[index], back[index]])).toEqual(
    Object.entries(edits).map(([name, edit]) => [name, ...edit.slice(2)]),
  );
});

test("so is each of a CRD's own settings", async () => {
  const webhook = (more) => ({
    strategy: 'Webhook',
    webhook: { conversionReviewVersions: ['v1'], clientConfig: { service: { namespace: 'a', name: 'b' }, ...more } },
  });
  const edits = {
    'the storage version': [
      (spec) => spec.versions.forEach((version) => (version.storage = !version.storage)),
      'breaking',
    ],
    'a scale path': [(spec) => (spec.versions[0].subresources.scale.specReplicasPath = '.spec.size'), 'breaking'],
    'a selector for the scale': [
      (spec) => (spec.versions[0].subresources.scale.labelSelectorPath = '.status.selector'),
      'compatible',
    ],
    'no conversion': [(spec) => delete spec.conversion, 'breaking'],
    'a certificate': [(spec) => (spec.conversion = webhook({ caBundle: 'AAAA' })), 'same'],
    'the plural': [(spec) => (spec.names.plural += 'es'), 'breaking'],
    'a short name': [(spec) => (spec.names.shortNames = ['c']), 'compatible'],
    'a column': [(spec) => (spec.versions[0].additionalPrinterColumns = []), 'same'],
    'a version that was not served': [(spec) => spec.versions.pop(), 'breaking'],
    'a rule for the name': [
      (spec) =>
        (spec.versions[0].schema.openAPIV3Schema.properties.metadata = objectOf({ name: { ...TEXT, enum: ['only'] } })),
      'breaking',
    ],
    'metadata, with no rule': [
      (spec) => (spec.versions[0].schema.openAPIV3Schema.properties.metadata = { type: 'object' }),
      'same',
    ],
  };
  const pairs = Object.values(edits).map(([edit], index) => {
    const crd = crdOf(`Case${index}`, 'x.example', FREE_FORM, {
      subresources: { scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } },
    });
    crd.spec.versions.push({
      ...structuredClone(crd.spec.versions[0]),
      name: 'v1beta1',
      served: false,
      storage: false,
    });
    crd.spec.versions.splice(1, 0, { ...structuredClone(crd.spec.versions[0]), name: 'v1beta2', storage: false });
    crd.spec.conversion = webhook();
    const edited = structuredClone(crd);
    edit(edited.spec);
    return [crd, edited];
  });
  const verdicts = await verdictsOn(pairs);
  expect(Object.keys(edits).map((name, index) => [name, verdicts[index]])).toEqual(
    Object.entries(edits).map(([name, [, verdict]]) => [name, verdict]),
  );
});

const STRINGS = ['', 'a', 'ab', 'abcde', 'B', '2030-01-31T12:00:00Z'];
const NUMBERS = [-3, 0, 1, 2, 6, 2 ** 40];
const OBJECTS = [{}, { a: 'a' }, { a: 'abcde', b: 1 }, { b: 6 }, { a: null }, { a: 'a', c: true }, { c: 'a' }];

/** For each sort of field: what each keyword may be, and the values to try. */
const SORTS = [
  {
    keywords: {
      type: ['string'],
      minLength: [0, 1, 2],
      maxLength: [1, 4, 30],
      pattern: ['^a', 'b$'],
      format: ['date-time'],
      enum: [['a'], ['a', 'ab']],
      nullable: [true],
      default: ['a', 'ab'],
      'x-kubernetes-validations': [[{ rule: "self != 'a'" }], [{ rule: "self != 'B'" }]],
    },
    values: STRINGS,
  },
  {
    keywords: {
      type: ['integer', 'number'],
      minimum: [0, 1],
      maximum: [2, 6],
      exclusiveMinimum: [true, false],
      exclusiveMaximum: [true],
      multipleOf: [2, 3],
      format: ['int32', 'int64'],
      enum: [[1], [1, 2]],
      nullable: [true],
      not: [{ enum: [2] }],
    },
    values: [...NUMBERS, 1.5],
  },
  {
    keywords: {
      type: ['array'],
      items: [TEXT, { ...TEXT, maxLength: 1 }, { ...TEXT, nullable: true }, INT_OR_STRING],
      minItems: [1, 2],
      maxItems: [1, 3],
      'x-kubernetes-list-type': ['atomic', 'set'],
    },
    values: [[], ['a'], ['a', 'a'], ['a', 'ab', 'B'], [1], [null]],
  },
  {
    keywords: {
      type: ['object'],
      properties: [
        { a: TEXT },
        { a: TEXT, b: NUMBER },
        { a: { ...TEXT, nullable: true } },
        { a: TEXT, b: { ...NUMBER, default: 1 } },
        { a: TEXT, c: { type: 'boolean' } },
      ],
      required: [['a'], ['b'], ['c']],
      minProperties: [1],
      maxProperties: [1, 2],
      'x-kubernetes-preserve-unknown-fields': [true],
    },
    values: OBJECTS,
  },
  {
    keywords: {
      type: ['object'],
      additionalProperties: [TEXT, { ...TEXT, minLength: 2 }, INT_OR_STRING],
      required: [['a']],
      maxProperties: [1, 2],
    },
    values: OBJECTS,
  },
];
const ALWAYS = ['type', 'items'];

/** A schema, and the same with one or two keywords drawn again. */
const editedSchemas = fc.constantFrom(...SORTS).chain(({ keywords, values }) => {
  const choices = Object.entries(keywords).map(([keyword, options]) => {
    const present = fc.constantFrom(...options);
    return [keyword, ALWAYS.includes(keyword) ? present : fc.option(present, { nil: undefined, freq: 2 })];
  });
  const schemas = fc.record(Object.fromEntries(choices));
  const edited = fc.subarray(Object.keys(keywords), { minLength: 1, maxLength: 2 });
  return fc.tuple(schemas, schemas, edited).map(([before, other, names]) => ({
    before,
    after: { ...before, ...Object.fromEntries(names.map((name) => [name, other[name]])) },
    values,
  }));
});

test(
  'where it says compatible, a real server still accepts the old objects, and keeps all of them',
  { timeout: 600_000 },
  async () => {
    const samples = await fc.sample(editedSchemas, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: 400,
      unbiased: true,
    });
    const cases = samples.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
    const verdicts = await verdictsOn(
      cases.map(({ before, after }, index) => [withField(before, index), withField(after, index)]),
    );

    /** Undefined if the server finds it invalid. */
    const create = (path, body, query = {}) =>
      t.cluster
        .request(path, { method: 'POST', body, query })
        .catch((error) => (error.code === 422 ? undefined : Promise.reject(error)));
    const passed = cases.flatMap((each, index) => (verdicts[index] === 'breaking' ? [] : [{ ...each, index }]));
    const installed = [];
    // The new CRD is in another group, as an update would let the server pass old values that it no longer allows.
    for (const each of passed) {
      const crds = [
        withField(each.before, each.index, 'old.example'),
        withField(each.after, each.index, 'new.example'),
      ];
      const created = await Promise.all(
        crds.map((crd) => create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd)),
      );
      if (created.every(Boolean)) installed.push(each);
    }
    t.kubectl(['wait', '--for=condition=Established', 'crd', '--all', '--timeout=120s']);

    let accepted = 0;
    await Promise.all(
      installed.map(async ({ before, after, values, index }) => {
        const send = (group, spec) =>
          create(
            `/apis/${group}/v1/namespaces/${t.namespace}/case${index}s`,
            { apiVersion: `${group}/v1`, kind: `Case${index}`, metadata: { name: 'a' }, spec },
            { dryRun: 'All', fieldValidation: 'Ignore' },
          );
        for (const field of [...values, null]) {
          const stored = await send('old.example', { field });
          if (!stored) continue;
          accepted++;
          expect(
            (await send('new.example', stored.spec))?.spec,
            JSON.stringify({ before, after, stored: stored.spec }),
          ).toMatchObject(stored.spec);
        }
      }),
    );
    expect(installed.length).toBeGreaterThan(50);
    expect(accepted).toBeGreaterThan(100);
  },
);
