// Random schemas, each in up to three libraries, with values that fit them or nearly do.
import { hash } from 'node:crypto';
import { type } from 'arktype';
import { field } from '@perkind/core/crd';
import { stringifyJson } from '@perkind/core/json';
import * as v from 'valibot';
import { z } from 'zod';

const TEXTS = [
  '',
  'a',
  'b',
  'ab',
  'AB',
  'abc',
  'abcd',
  'a b',
  'a\u00a0b',
  'a\vb',
  'a\n',
  'a\rb',
  '12',
  '٣',
  '\u212a',
  '[',
  '-',
];
const ASTRAL = ['😀', '😀😀', 'é😀a'];
const NUMBERS = [-3, -1, 0, 0.4, 0.5, 1, 1.2, 1.5, 2, 2.5, 3, 6, 2 ** 31, 2 ** 32, 2 ** 53];
const PATTERNS = [
  ...[/^a/, /b$/, /^\d+$/, /^\w*$/, /\s/, /^\S+$/, /^a.b$/, /^a.b$/s, /^[^\s]+$/, /^[\w-.]+$/, /^[[\]]/, /\bb/],
  ...[/^[a-z]+$/iu, /^\p{L}+$/u, /\u00a0/, /^(?<first>a|b)$/, /^(?!b)(?=.*b).{2,}$/, /^[^]$/],
];
const FORMATS = [
  [z.email(), ['a@b.co', 'a.b+c@d.example', '.a@b.co', 'a..b@c.de', 'A <a@b.co>', 'a@b']],
  [z.uuid(), ['123e4567-e89b-42d3-a456-426614174000', '123e4567e89b42d3a456426614174000']],
  [
    z.iso.datetime(),
    ['2030-01-31T12:00:00Z', '2030-01-31T12:00:00.5Z', '2030-02-30T12:00:00Z', '2030-01-31T12:00:00+01:00'],
  ],
  [z.iso.datetime({ offset: true }), ['2030-01-31T12:00:00+01:00', '2030-01-31t12:00:00z']],
  [z.iso.datetime({ local: true }), ['2030-01-31T12:00:00', '2030-01-31T12:00']],
  [z.iso.date(), ['2028-02-29', '2030-02-29']],
  [z.iso.time(), ['12:00', '24:00']],
  [z.ipv4(), ['10.0.0.1', '010.0.0.1', '::1']],
  [z.ipv6(), ['::1', 'fe80::1', '10.0.0.1', ':::']],
  [z.cidrv4(), ['10.0.0.0/8', '10.0.0.0/33', '::/0']],
  [z.cidrv6(), ['::/0', 'fe80::/129', '10.0.0.0/8']],
  [z.base64(), ['', 'YQ==', 'YQ', 'Y Q=']],
  [z.hostname(), ['a.example', 'a.example.', '-a', `${'a.'.repeat(130)}a`]],
  [z.url(), ['https://a.example/b?c', 'mailto:a@b.co', '/path', 'a.example']],
  [z.hex(), ['00ff', 'xyz']],
  [z.string().startsWith('a.').endsWith('b').includes('-'), ['a.-b', 'ax-b', 'a.\n-b', 'a.b']],
  [z.templateLiteral([z.int(), 'px']), ['1px', 'px', '1.5px']],
  [field.quantity(), [1, '500m', '2Gi', '2GB', 0.5]],
];
// Some must be escaped in CEL, and one cannot be named there at all.
const NAMES = ['a', 'b', 'namespace', 'max-size', 'x.y', '2nd'];
const ABSENT = undefined;

/** With no `undefined`, and no bigint, as which an integer past 2^53 is read. */
export const asJson = (value) => value && JSON.parse(stringifyJson(value));

/** Each schema is `{ zod, valibot, arktype, value }`. A library that cannot say it has `undefined`. */
export function randomSchemas(seed, count) {
  let draws = 0;
  const pick = (choices) => choices[hash('sha1', `${seed} ${draws++}`, 'buffer').readUInt32BE() % choices.length];
  const oneIn = (times) => pick([true, ...Array(times - 1).fill(false)]);
  const some = (choices) => choices.filter(() => oneIn(2));
  const from = (values) => () => pick(oneIn(12) ? [1, 'a', true, [], {}] : values);
  /** Only if every part can be said in the library. */
  const inEach = (parts, makers) =>
    Object.fromEntries(
      Object.entries(makers).map(([library, make]) => {
        const own = parts.map((part) => part[library]);
        return [library, own.includes(undefined) ? undefined : make(...own)];
      }),
    );

  const scalars = {
    text() {
      const [min, max] = [pick([0, 1]), pick([1, 2, 3])];
      return { zod: z.string().min(min).max(max), value: from([...TEXTS, ...ASTRAL]) };
    },
    shortText() {
      const max = pick([1, 2, 3]);
      const valibot = v.pipe(v.string(), v.maxLength(max));
      return { zod: z.string().max(max), valibot, arktype: type(`string <= ${max}`), value: from(TEXTS) };
    },
    pattern() {
      const [first, second] = [pick(PATTERNS), oneIn(4) ? pick(PATTERNS) : /^/];
      const valibot = v.pipe(v.string(), v.regex(first), v.regex(second));
      return {
        zod: z.string().regex(first).regex(second),
        valibot,
        arktype: type(first).and(second),
        value: from(TEXTS),
      };
    },
    format() {
      const [zod, values] = pick(FORMATS);
      return { zod, value: from(values) };
    },
    number() {
      const base = pick([z.number(), z.int(), z.int32(), z.uint32(), z.float32(), z.float64()]);
      const bounded = base[pick(['gt', 'gte'])](pick([-1, 0, 0.5]))[pick(['lt', 'lte'])](pick([2.5, 3, 1e30]));
      return { zod: pick([base, bounded, bounded, base.multipleOf(pick([2, 3]))]), value: from(NUMBERS.slice(0, -1)) };
    },
    integer() {
      const min = pick([0, 1, 2]);
      const valibot = v.pipe(v.number(), v.integer(), v.gtValue(min));
      return { zod: z.int().gt(min), valibot, arktype: type(`number.integer > ${min}`), value: from(NUMBERS) };
    },
    flag: () => ({ zod: z.boolean(), valibot: v.boolean(), arktype: type('boolean'), value: from([true, false]) }),
    listed() {
      const values = pick([['a'], ['a', 'ab'], [1, 2], [1, 1.5], [true], [1, 'a.']]);
      const valibot = v.union(values.map((value) => v.literal(value)));
      const value = from([...values, ...values, 1.2, 'ab', false]);
      return { zod: z.literal(values), valibot, arktype: type.enumerated(...values), value };
    },
    union() {
      const text = pick([z.string().regex(/^\d+$/), z.enum(['a', 'b']), z.string().max(1)]);
      const zod = pick([
        z.union([z.int32().min(1), text]),
        z.union([text, z.literal('ab')]),
        z.xor([text, z.string().max(2)]),
      ]);
      return { zod, value: from([0, 1, 1.5, '12', 'a', 'ab', 'abc']) };
    },
    anything: () => ({
      zod: z.unknown(),
      valibot: v.unknown(),
      arktype: type('unknown'),
      value: from([null, 1, { a: [null] }]),
    }),
  };

  function nullable(inner) {
    const makers = { zod: z.nullable, valibot: v.nullable, arktype: (one) => one.or('null') };
    return { ...inEach([inner], makers), value: () => (oneIn(3) ? null : inner.value()) };
  }

  /** A field of an object: required, optional, or with a default. For ArkType, it is no longer a Type. */
  function member(inner, mayHaveDefault) {
    const value = () => (oneIn(3) ? ABSENT : inner.value());
    const fits = (one) => one !== null && inner.zod.safeParse(one).success;
    const given = Array.from({ length: 5 }, () => asJson(inner.value())).find(fits);
    if (mayHaveDefault && given !== undefined && oneIn(2)) {
      const makers = {
        zod: (one) => (oneIn(2) ? one.prefault(given) : one.default(one.parse(given))),
        valibot: (one) => v.optional(one, given),
        arktype: (one) => one.default(() => structuredClone(given)),
      };
      return { ...inEach([inner], makers), value };
    }
    if (oneIn(2)) return { ...inner, value: () => (oneIn(10) ? ABSENT : inner.value()) };
    return {
      ...inEach([inner], { zod: z.optional, valibot: (one) => v.optional(one), arktype: (one) => one.optional() }),
      value,
    };
  }

  function object(members, isLoose = false) {
    const shape = (parts) => Object.fromEntries(Object.keys(members).map((name, index) => [name, parts[index]]));
    const makers = {
      zod: (...parts) => (isLoose ? z.looseObject : z.strictObject)(shape(parts)),
      valibot: (...parts) => (isLoose ? v.looseObject : v.strictObject)(shape(parts)),
      arktype: (...parts) => (isLoose ? undefined : type({ ...shape(parts), '+': 'reject' })),
    };
    const value = () => ({
      ...shape(Object.values(members).map((one) => one.value())),
      ...(oneIn(10) && { other: 1 }),
    });
    return { ...inEach(Object.values(members), makers), value };
  }

  const membersOf = (names, make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const several = (item) => Array.from({ length: pick([0, 1, 2, 2, 3]) }, item.value);
  const literal = (text) => ({
    zod: z.literal(text),
    valibot: v.literal(text),
    arktype: type.unit(text),
    value: () => text,
  });

  const containers = {
    object: (inner) =>
      object(
        membersOf(some(NAMES).slice(0, 3), () => member(inner(), true)),
        oneIn(4),
      ),
    list(inner) {
      const item = inner();
      const makers = {
        zod: (one) => z.array(one).max(2),
        valibot: (one) => v.pipe(v.array(one), v.maxLength(2)),
        arktype: (one) => one.array().atMostLength(2),
      };
      return { ...inEach([item], makers), value: () => several(item) };
    },
    keyedList(inner) {
      const item = object({ name: scalars.shortText(), a: member(inner(), true) });
      return { zod: field.keyedList(z.array(item.zod).max(5), 'name'), value: () => several(item) };
    },
    map(inner) {
      const item = inner();
      const makers = {
        zod: (one) => z.record(z.string(), one),
        valibot: (one) => v.record(v.string(), one),
        arktype: (one) => type({ '[string]': one }),
      };
      return { ...inEach([item], makers), value: () => ({ ...several(item) }) };
    },
    tagged(inner) {
      const common = membersOf(NAMES, inner);
      const choices = ['one', 'two', 'three'].map((tag) => {
        const own = membersOf(some(NAMES).slice(0, 2), (name) => member(common[name], false));
        return object({ tag: literal(tag), ...own, size: pick([scalars.integer(), scalars.integer()]) });
      });
      const makers = {
        zod: (...all) => z.discriminatedUnion('tag', all),
        valibot: (...all) => v.variant('tag', all),
        arktype: (...all) => type.or(...all),
      };
      const value = () => ({
        ...pick(choices).value(),
        size: pick([1, 3, 3]),
        ...(oneIn(4) && { tag: pick(['one', 'two', 'four']) }),
      });
      return { ...inEach(choices, makers), value };
    },
  };

  function schema(depth) {
    const isScalar = depth === 0 || oneIn(3);
    const made = isScalar ? pick(Object.values(scalars))() : pick(Object.values(containers))(() => schema(depth - 1));
    return oneIn(6) ? nullable(made) : made;
  }

  return Array.from({ length: count }, () => object({ it: member(schema(pick([0, 1, 2])), true) }));
}
