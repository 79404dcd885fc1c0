import { InvalidError } from '@perkind/core';
import { defineKind, field } from '@perkind/core/crd';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { unique, useSharedCluster } from '../../support/cluster.ts';
import { specSchemaOf, useOwnKinds } from './own-kinds.ts';

const t = useSharedCluster();
const { group, install } = useOwnKinds(t);

const text = z.string();
const fixed = field.immutable(text.max(20));
const kindOf = (spec, status = undefined) => defineKind({ group, kind: 'Ruled', versions: { v1: { spec, status } } });

const Ruled = kindOf(
  z
    .object({
      plain: fixed.optional(),
      outside: field.immutable(text.optional()),
      defaulted: fixed.default('a'),
      nullable: fixed.nullish(),
      parent: z.object({ 'max-size': z.object({ namespace: fixed }).optional(), free: text.optional() }).optional(),
      whole: field.immutable(z.looseObject({ a: text.optional() })).optional(),
      users: field.keyedList(z.array(z.object({ name: text, role: fixed.optional() })).max(5), 'name').optional(),
      odd: field.rule(z.int32(), 'self % 2 == 1', 'must be odd').optional(),
      at: z.iso.datetime().optional(),
      store: z
        .discriminatedUnion('type', [
          z.object({ type: z.literal('s3'), bucket: text }),
          field.rule(z.object({ type: z.literal('disk'), size: z.int() }), 'self.size > 1', 'is too small'),
        ])
        .optional(),
    })
    .optional(),
  z.object({ id: fixed.optional() }),
);
beforeAll(() => install(Ruled));

describe('field.immutable', () => {
  async function change(before, after) {
    const { metadata } = await t.api(Ruled).create({ metadata: { name: unique('a') }, spec: before });
    return t.api(Ruled).replace({ metadata, spec: after });
  }
  const nested = (namespace) => ({ parent: { 'max-size': { namespace } } });

  test.each([
    [{ plain: 'a' }, { plain: 'b' }, 'spec.plain'],
    [{ plain: 'a' }, {}, 'spec.plain'],
    [{}, { plain: 'a' }, 'spec.plain'],
    [{ plain: 'a' }, undefined, 'spec.plain'],
    [{ outside: 'a' }, {}, 'spec.outside'],
    [{ defaulted: 'b' }, {}, 'spec.defaulted'],
    [{ nullable: 'a' }, { nullable: null }, 'spec.nullable'],
    [{ nullable: null }, { nullable: 'a' }, 'spec.nullable'],
    [nested('a'), nested('b'), 'spec.parent.max-size.namespace'],
    [nested('a'), { parent: {} }, 'spec.parent.max-size.namespace'],
    [nested('a'), {}, 'spec.parent.max-size.namespace'],
    [{ whole: { other: 1 } }, { whole: { other: 2 } }, 'spec.whole'],
    [{ users: [{ name: 'ann', role: 'a' }] }, { users: [{ name: 'ann' }] }, 'spec.users[0].role'],
  ])('refuses %j to %j', async (before, after, path) => {
    const error = await change(before, after).catch((error) => error);
    expect(error).toBeInstanceOf(InvalidError);
    expect(error.status.details.causes).toContainEqual(
      expect.objectContaining({ field: path, message: expect.stringContaining('is immutable') }),
    );
  });

  test.each([
    [{ plain: 'a' }, { plain: 'a', defaulted: 'a', odd: 1 }],
    [{}, { parent: { free: 'a' } }],
    [{ users: [{ name: 'ann', role: 'a' }] }, { users: [{ name: 'bob', role: 'b' }] }],
  ])('allows %j to %j', async (before, after) => expect((await change(before, after)).spec).toMatchObject(after));

  test('lets a field of the status be set once', async () => {
    await t.api(Ruled).create({ metadata: { name: 'status' } });
    const setId = (id) => t.api(Ruled).status.patch({ name: 'status' }, { status: { id } });
    await setId('a');
    await expect(setId('b')).rejects.toThrow('is immutable');
    await expect(setId(null)).rejects.toThrow('cannot be unset');
  });
});

test.each([
  [{ at: [] }, /spec\.at/],
  [{ odd: 2 }, /spec\.odd: .*must be odd/],
  [{ users: [{ name: 'a' }, { name: 'a' }] }, /spec\.users\[1\]: Duplicate/],
  [{ store: { type: 's3' } }, /spec\.store\.bucket: .*is required when type is "s3"/],
  [{ store: { type: 's3', bucket: 'a', size: 2 } }, /spec\.store\.size: .*is allowed only when type is "disk"/],
  [{ store: { type: 'disk', size: 1 } }, /spec\.store: .*is too small/],
])('the server says why it refuses %j', async (spec, message) => {
  await expect(t.api(Ruled).create({ metadata: { name: 'a' }, spec }, { check: true })).rejects.toThrow(message);
});

test('rules survive the methods of a schema, in any order, and leave the original alone', () => {
  const rulesOf = (it) =>
    specSchemaOf(kindOf(z.object({ it })).crd).properties.it['x-kubernetes-validations']?.map(({ rule }) => rule);
  const inMeta = (rule) => ({ 'x-kubernetes-validations': [{ rule }] });
  const object = z.object({ a: text, b: text });
  const onBoth = [(one) => one.meta({ title: 'a' }), (one) => one.describe('a'), (one) => one.optional().nullable()];
  const onText = [(one) => one.max(3), (one) => one.default('a')];
  const onObject = [(one) => one.extend({ c: text }), (one) => one.partial(), (one) => one.omit({ b: true }).strict()];
  for (const [schema, steps] of [
    [text, [...onBoth, ...onText]],
    [object, [...onBoth, ...onObject]],
  ]) {
    for (const step of steps) {
      expect(rulesOf(step(field.immutable(field.rule(schema, '1 > 0'))))).toEqual(['1 > 0', 'self == oldSelf']);
      expect(rulesOf(field.rule(step(field.rule(schema, '1 > 0')), '2 > 0'))).toEqual(['1 > 0', '2 > 0']);
    }
    expect(rulesOf(schema)).toBeUndefined();
  }
  expect(rulesOf(text.meta(inMeta('1 > 0')).meta(inMeta('2 > 0'))).sort()).toEqual(['1 > 0', '2 > 0']);
});

describe('the cost of a rule', () => {
  const users = (name, max) => {
    const list = z.array(z.object({ name }));
    return max ? list.max(max) : list;
  };
  const MATCHES = 'self.all(user, user.name.matches("^[a-z]+$"))';
  const PAIRS = 'self.all(a, self.exists_one(b, a.name == b.name))';
  const accepts = (crd) => t.api(CustomResourceDefinition).create(crd, { check: true });
  const define = (it) => defineKind({ group, kind: 'Costly', versions: { v1: { spec: z.object({ it }) } } });

  test.each([
    [users(text), MATCHES, 'spec.it and spec.it[*].name'],
    [users(text, 20), MATCHES, 'spec.it[*].name'],
    [users(text.max(63)), PAIRS, 'spec.it'],
    [users(text.max(63), 5000), PAIRS, 'spec.it'],
  ])('is refused before the server does so: %#', async (list, rule, paths) => {
    expect(() => define(field.rule(list, rule))).toThrow(`the size of ${paths}, with .max()`);
    const { crd } = define(list);
    specSchemaOf(crd).properties.it['x-kubernetes-validations'] = [{ rule }];
    await expect(accepts(crd)).rejects.toThrow('exceeds budget');
  });

  test('counts the items around a field', () => {
    expect(() => define(field.keyedList(users(field.immutable(text)), 'name'))).toThrow(
      'Costly v1: spec.it[*].name: the rule "self == oldSelf" could cost more',
    );
  });

  test.each([
    field.rule(users(text.max(63), 100), MATCHES),
    field.rule(users(text.max(63), 100), PAIRS),
    field.rule(z.array(z.int()), 'self.all(one, one > 0)'),
    field.rule(field.conditions(), 'self.exists(one, one.type == "Ready")'),
    field.immutable(users(text)),
    field.keyedList(users(field.immutable(text), 20), 'name'),
  ])('is accepted where the server accepts it: %#', (it) => accepts(define(it).crd));
});
