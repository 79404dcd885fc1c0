// What a CRD cannot say is an error that names the kind, the version, the field and the remedy.
import { ConfigError } from '@perkind/core';
import { defineKind, field } from '@perkind/core/crd';
import { Pod } from '@perkind/pod';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';

const define = (version, options = {}) =>
  defineKind({ group: 'db.example.com', kind: 'Database', versions: { v1: version }, ...options });

function messageOf(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigError);
    return error.message;
  }
  expect.unreachable('it was accepted');
}

function expectRefusal(spec, words, below = '') {
  const message = messageOf(() => define({ spec }));
  expect(message).toContain(`Database v1: spec.it${below}: `);
  expect(message).toContain(words);
}

const text = z.string();
const tagged = (a, b) =>
  z.discriminatedUnion('type', [z.object({ type: z.literal('a'), ...a }), z.object({ type: z.literal('b'), ...b })]);
const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});
const endless = () => z.lazy(() => z.optional(endless()));
let count = 0;

describe('Zod', () => {
  test.each([
    ['refine', text.refine(Boolean), 'use field.rule()'],
    ['refine, then more', text.refine(Boolean).max(3).describe('x').optional(), 'use field.rule()'],
    ['superRefine', z.object({}).superRefine(() => {}), 'use field.rule()'],
    ['refine on an embedded type', field.embed(Pod, 'Toleration').refine(Boolean), 'use field.rule()'],
    ['custom', z.custom(), 'use field.rule()'],
    ['transform', text.transform(Number), 'change it in admission()'],
    ['pipe', text.pipe(z.email()), 'change it in admission()'],
    ['trim', text.trim(), 'change it in admission()'],
    ['coercion', z.coerce.number(), 'without z.coerce'],
    ['catch', text.catch('a'), 'give a default'],
    ['the i flag', text.regex(/^a$/i), 'add the u flag'],
    ['the m flag', text.regex(/^a$/m), 'the flag m'],
    ['a lookahead', text.regex(/a(?=b)/), 'lookahead'],
    ['a lookahead in one alternative', text.regex(/^(?=a)a|b/), 'lookahead'],
    ['a lookbehind', text.regex(/(?<!a)b/), 'lookbehind'],
    ['a backreference', text.regex(/(a)\1/), 'does not read \\1'],
    ['an escape that only RE2 knows', text.regex(new RegExp('a\\z')), 'does not read \\z'],
    ['too many repeats', text.regex(/a{1001}/), 'cannot be said in RE2'],
    ['a duration', z.iso.duration(), 'cannot be said in RE2'],
    ['a format that is code', z.jwt(), 'use .regex()'],
    ['options of a URL', z.httpUrl(), 'z.url().regex('],
    ['an unknown format', text.meta({ format: 'colour' }), 'use a pattern'],
    ['a random default', text.default(() => crypto.randomUUID()), 'its default is a function'],
    ['a default that counts', z.int().default(() => count++), 'its default is a function'],
    ['the date as a default', text.default(() => new Date().toDateString()), 'its default is a function'],
    ['a default that is out of bounds', z.int().min(1).default(0), 'breaks its own schema'],
    ['a default of null', text.nullable().default(null), 'make the field optional'],
    ['a default that lacks nested ones', z.object({ a: text.default('a') }).default({}), 'use .prefault()'],
    ['a tuple', z.tuple([text]), 'use an object'],
    ['a date', z.date(), 'z.iso.datetime()'],
    ['a bigint', z.int64(), 'use z.int()'],
    ['a set', z.set(text), 'JSON has no set'],
    ['only null', z.null(), 'nullable'],
    ['an intersection', z.object({ a: text }).and(z.object({ b: text })), '.extend()'],
    ['recursion', Tree, 'cannot be recursive', '.children[*]'],
    ['recursion through new schemas', endless(), 'cannot be recursive'],
    ['a pattern for keys', z.record(text.regex(/^a/), text), 'check the keys with field.rule()'],
    ['a rule for keys', z.record(field.rule(text, 'self != ""'), text), 'check the keys with field.rule()'],
    ['numbers as keys', z.record(z.number(), text), 'check the keys with field.rule()'],
    ['fields beside a map', z.object({ a: text }).catchall(z.int()), 'move the map'],
    ['a fractional step', z.number().multipleOf(0.5), 'smaller unit'],
    ['number or string', z.union([z.number(), text]), 'make the number an integer'],
    ['string or list', z.union([text, z.array(text)]), 'a field of its own'],
    ['a rule on one choice', z.union([field.rule(text, 'self != ""'), z.int()]), 'put it on the whole union'],
    ['objects with no tag', z.union([z.object({ a: text }), z.object({ b: text })]), 'needs a tag'],
    ['one of two fields', z.xor([z.object({ a: text }), z.object({ b: text })]), 'optional fields and a rule'],
    ['oneOf beside fields', z.object({ a: text }).meta({ oneOf: [{ required: ['a'] }] }), 'say it in a CEL rule'],
    ['a default of one choice', tagged({ a: text.default('a') }, {}), 'for every choice', '.a'],
    ['one name for two types', tagged({ a: text }, { a: z.int() }), 'a name for each', '.a'],
    ['a misspelt extension', text.meta({ 'x-kubernetes-validation': [] }), 'did you mean "x-kubernetes-validations"'],
    ['an unknown key', field.keyedList(z.array(z.object({ name: text })), 'nme'), 'did you mean "name"'],
    ['an optional key', field.keyedList(z.array(z.object({ a: text.optional() })), 'a'), 'make it required'],
    ['a key that is a list', field.keyedList(z.array(z.object({ a: z.array(text) })), 'a'), 'must be a string'],
    ['keys for strings', field.keyedList(z.array(text), 'a'), 'a list of objects'],
    ['immutable in a plain list', z.array(z.object({ a: field.immutable(text) })), 'field.keyedList()', '[*].a'],
    ['immutable with no type', field.immutable(z.unknown()), 'give it a type'],
    ['immutable map values of no type', z.record(text, field.immutable(z.unknown())), 'give it a type', '[*]'],
    ['immutable with no name in CEL', z.object({ '2nd': field.immutable(text).optional() }), 'rename it', '.2nd'],
    ['a rule with no type', field.rule(z.unknown(), 'true'), 'give the field a type'],
  ])('%s', (_name, it, words, below) => expectRefusal(z.object({ it }), words, below));

  test('a function that always gives the same default is that default', () => {
    const { crd } = define({ spec: z.object({ it: z.array(text).default(() => []) }) });
    expect(crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.it.default).toEqual([]);
  });
});

describe('ArkType', () => {
  test.each([
    ['a morph', type('string').pipe(Number), 'change it in admission()'],
    ['narrow', type('string').narrow(Boolean), 'cannot run a check'],
    ['the i flag', /^a$/i, 'add the u flag'],
    ['a date', 'Date', 'JSON has no Date'],
    ['a tuple', ['string', 'number'], 'no tuples'],
    ['a random default', ['number', '=', Math.random], 'its default is a function'],
    ['a default that is not JSON', ['object', '=', () => new Map()], 'its default is not JSON'],
    ['recursion', type.module({ tree: { 'next?': 'tree' } }).tree, 'cannot be recursive', '.next'],
  ])('%s', (_name, it, words, below) => expectRefusal(type({ it }), words, below));
});

describe('Valibot', () => {
  const ValibotTree = v.object({ next: v.optional(v.lazy(() => ValibotTree)) });
  test.each([
    ['transform', v.pipe(v.string(), v.transform(Number)), 'change it in admission()'],
    ['trim', v.pipe(v.string(), v.trim()), 'change it in admission()'],
    ['check', v.pipe(v.string(), v.check(Boolean)), 'cannot run a check'],
    ['fallback', v.fallback(v.string(), 'a'), 'give a default'],
    ['fallback on a pipe', v.fallback(v.pipe(v.string(), v.maxLength(1)), 'a'), 'give a default'],
    ['the i flag', v.pipe(v.string(), v.regex(/a/i)), 'add the u flag'],
    ['a date', v.date(), 'JSON has no Date'],
    ['a random default', v.optional(v.number(), Math.random), 'its default is a function'],
    ['a wrong default', v.optional(v.pipe(v.number(), v.minValue(1)), 0), 'breaks its own schema'],
    ['a default for null', v.nullable(v.string(), 'a'), 'use v.optional()'],
    ['recursion', ValibotTree, 'cannot be recursive', '.next.next'],
  ])('%s', (_name, it, words, below) => expectRefusal(toStandardJsonSchema(v.object({ it })), words, below));
});

describe('another library', () => {
  const schemaWith = (input) => ({ '~standard': { vendor: 'other', jsonSchema: { input } } });
  test.each([
    [{ type: 'array', contains: {} }, 'no "contains"'],
    [{ $ref: 'other.json' }, 'cannot refer to'],
    [{ minimum: 1 }, 'needs a type'],
    [{ allOf: [{ type: 'object' }] }, 'no intersections'],
  ])('%j', (it, words) =>
    expectRefusal(
      schemaWith(() => ({ type: 'object', properties: { it } })),
      words,
    ),
  );

  test('its own error is passed on', () => {
    const spec = schemaWith(() => JSON.parse('{'));
    expect(messageOf(() => define({ spec }))).toMatch(/^Database v1: spec: other cannot give its JSON Schema: .*JSON/);
  });
});

describe('options', () => {
  const spec = z.object({ replicas: z.int(), name: text });
  const status = z.object({ replicas: z.int() });
  const same = (object) => object;
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' };
  test.each([
    [{ spec }, { group: 'db' }, 'Database: group must be a domain name'],
    [{ spec }, { kind: 'database' }, 'kind must be a name such as'],
    [{ spec }, { plural: 'Databases' }, 'plural must be'],
    [{ spec }, { shortNames: 'db' }, 'shortNames must be a list'],
    [{ spec }, { shortnames: [] }, 'did you mean "shortNames"'],
    [{ spec }, { versions: {} }, 'at least one version'],
    [{ spec }, { versions: { V1: { spec } } }, 'the name of version "V1"'],
    [{ spec }, { versions: { v1: { spec }, v2: { spec } } }, 'exactly one version (v1, v2) must have storage: true'],
    [{ spec }, { versions: { v1: { spec: status }, v2: { spec, storage: true } } }, 'v1: its schema differs'],
    [{ spec, toStorage: same }, {}, 'give both toStorage and fromStorage'],
    [{ spec, toStorage: same, fromStorage: same }, {}, 'belong on the versions that are not stored'],
    [{ spec, column: [] }, {}, 'Database v1 has no option "column"'],
    [{ status }, {}, 'Database v1: it needs a spec; for a kind with none, give z.object({}).optional()'],
    [{ spec: spec.shape }, {}, 'Database v1: spec: expected a Standard JSON Schema'],
    [{ spec: v.object({}) }, {}, 'toStandardJsonSchema()'],
    [{ spec: text }, {}, 'spec: must be an object'],
    [{ spec, columns: [{ name: 'A', jsonPath: '.spec.replica' }] }, {}, 'did you mean "replicas"'],
    [{ spec, columns: [{ name: 'A', jsonPath: 'spec' }] }, {}, 'must begin with a dot'],
    [{ spec, columns: [{ name: 'A', jsonPath: ".spec['replica']" }] }, {}, 'did you mean "replicas"'],
    [{ spec, columns: [{ name: 'A', jsonPath: '.spec.name.first' }] }, {}, '".spec.name.first" is not a field'],
    [{ spec, columns: [{ name: 'A', jsonPath: '.metadata.ownerReferences.name' }] }, {}, 'write [*] before ".name"'],
    [{ spec, scale }, {}, '".status.replicas" is not a field'],
    [{ spec, status, scale: { ...scale, specReplicasPath: '.spec.name' } }, {}, 'of type integer, under .spec'],
  ])('%#: $2', (version, options, words) => expect(messageOf(() => define(version, options))).toContain(words));

  test.each([".spec['name']", ".metadata.labels['team']", '.metadata.ownerReferences[0].name', '.spec..name'])(
    'a column may show %s',
    (jsonPath) =>
      expect(
        define({ spec, columns: [{ name: 'A', jsonPath }] }).crd.spec.versions[0].additionalPrinterColumns,
      ).toEqual([{ name: 'A', jsonPath, type: 'string' }]),
  );

  test('of field', () => {
    expect(messageOf(() => field.immutable(type('string')))).toContain('takes a schema of Zod 4');
    expect(messageOf(() => field.rule(text, 'true', 'two\nlines'))).toContain('one line');
    expect(messageOf(() => field.keyedList(z.array(spec)))).toContain('at least one key');
  });

  test('of at', () =>
    expect(messageOf(() => define({ spec }).at('v2'))).toBe('Database has no version "v2"; it has v1'));
});
