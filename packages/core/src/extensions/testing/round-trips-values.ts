// Random values of a CRD's schema.
import type * as FastCheck from 'fast-check';
import { ConfigError } from '../../util/errors.ts';
import { asList, asObject, dig, getOwn, isObject, mapValues, omit, type JsonObject } from '../../util/json.ts';
import { digestOf } from '../../util/digest.ts';
import { describePlace, itemSchema, listKeys, requiredFields } from '../shared/structural-schema.ts';
import { variantsOf } from '../shared/tagged-unions.ts';

type Arbitrary<Value = unknown> = FastCheck.Arbitrary<Value>;
type Place = (string | number)[];

export interface Source {
  fc: typeof FastCheck;
  /** The caller's own values for a place, if any. */
  chosenFor(place: string): readonly unknown[] | undefined;
}

const FORMAT_EXAMPLES: Record<string, string[]> = {
  'date-time': ['2030-01-31T12:00:00Z', '1999-12-31T23:59:59Z'],
  date: ['2030-01-31', '1999-12-31'],
  duration: ['30s', '1h'],
  byte: ['', 'YQ==', 'AAEC'],
  uuid: ['123e4567-e89b-42d3-a456-426614174000', '9f1c2d3e-4b5a-4c6d-8e7f-0a1b2c3d4e5f'],
  email: ['a@example.com', 'b.c@example.org'],
  uri: ['https://example.com', 'https://example.org:8443/a?b=c'],
  hostname: ['a', 'b.example.com'],
  ipv4: ['192.0.2.1', '198.51.100.255'],
  ipv6: ['2001:db8::1', '::1'],
  cidr: ['192.0.2.0/24', '198.51.100.0/32'],
  mac: ['00:00:5e:00:53:01'],
};

/** Below this depth, a list or a map has one entry more than it must, as an embedded pod would otherwise be huge. */
const SHALLOW = 4;

const bound = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

function sizes(min: unknown, max: unknown, place: Place): [number, number] {
  const least = bound(min) ?? 0;
  return [least, Math.min(bound(max) ?? Infinity, least + (place.length < SHALLOW ? 3 : 1))];
}

function texts({ fc }: Source, schema: JsonObject, place: Place): Arbitrary {
  const examples = getOwn(FORMAT_EXAMPLES, String(schema.format));
  if (examples) return fc.constantFrom(...examples);
  const minLength = bound(schema.minLength) ?? 0;
  const maxLength = bound(schema.maxLength) ?? minLength + 100;
  if (typeof schema.pattern !== 'string') return fc.string({ minLength, maxLength });
  try {
    return fc.stringMatching(new RegExp(schema.pattern, 'u'), { maxLength });
  } catch (cause) {
    const path = describePlace(place);
    const message = `cannot make text for the pattern of ${path}; give some, as in values: { '${path}': […] }`;
    throw new ConfigError(`checkRoundTrips ${message}`, { cause });
  }
}

function numbers({ fc }: Source, schema: JsonObject): Arbitrary {
  const step = bound(schema.multipleOf) ?? (schema.type === 'number' ? 1 / 1024 : 1);
  const [minimum, maximum] = [bound(schema.minimum) ?? -Infinity, bound(schema.maximum) ?? Infinity];
  const least = schema.exclusiveMinimum ? Math.floor(minimum / step) + 1 : Math.ceil(minimum / step);
  const most = schema.exclusiveMaximum ? Math.ceil(maximum / step) - 1 : Math.floor(maximum / step);
  // Arithmetic on huge numbers is inexact, which is seldom the mistake that is looked for.
  const min = Math.max(least, Math.min(most, 0) - 2 ** 20);
  const max = Math.min(most, Math.max(least, 0) + 2 ** 20);
  return fc.integer({ min, max }).map((steps) => steps * step + 0);
}

function lists(source: Source, schema: JsonObject, place: Place): Arbitrary {
  const [minLength, maxLength] = sizes(schema.minItems, schema.maxItems, place);
  const items = valuesOf(source, itemSchema(schema), [...place, 0]);
  const keys = listKeys(schema);
  if (!keys.length && schema['x-kubernetes-list-type'] !== 'set')
    return source.fc.array(items, { minLength, maxLength });
  const valueFor = (item: unknown, key: string) => dig(item, key) ?? dig(schema, 'items', 'properties', key, 'default');
  const selector = (item: unknown) => digestOf(keys.length ? keys.map((key) => valueFor(item, key)) : item);
  return source.fc.uniqueArray(items, { minLength, maxLength, selector });
}

function objects(source: Source, schema: JsonObject, place: Place): Arbitrary {
  const { fc } = source;
  if (isObject(schema.additionalProperties)) {
    const [minKeys, maxKeys] = sizes(schema.minProperties, schema.maxProperties, place);
    const values = valuesOf(source, schema.additionalProperties, [...place, 0]);
    return fc.dictionary(fc.stringMatching(/^[a-z]{1,8}$/), values, { minKeys, maxKeys, noNullPrototype: true });
  }
  const fields = mapValues(asObject(schema.properties), (field, name) =>
    valuesOf(source, asObject(field), [...place, name]),
  );
  return fc.record(fields, { requiredKeys: requiredFields(schema), noNullPrototype: true });
}

function valuesOfType(source: Source, schema: JsonObject, place: Place): Arbitrary {
  const { fc } = source;
  if (schema.enum) return fc.constantFrom(...asList(schema.enum));
  if (schema['x-kubernetes-int-or-string'])
    return fc.oneof(numbers(source, { minimum: 0, ...schema }), texts(source, schema, place));
  const variants = variantsOf(schema).map((variant) => variant.schema);
  const scalarChoices = asList(schema.type === 'object' ? [] : (schema.anyOf ?? schema.oneOf));
  const choices = [
    ...variants,
    ...scalarChoices.map((one) => ({ ...omit(schema, ['anyOf', 'oneOf']), ...asObject(one) })),
  ];
  if (choices.length) return fc.oneof(...choices.map((choice) => valuesOfType(source, choice, place)));
  if (schema.type === 'string') return texts(source, schema, place);
  if (schema.type === 'integer' || schema.type === 'number') return numbers(source, schema);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'array') return lists(source, schema, place);
  if (schema.properties || isObject(schema.additionalProperties)) return objects(source, schema, place);
  if (!schema['x-kubernetes-preserve-unknown-fields']) return fc.constant({});
  return fc.constantFrom({}, { any: ['value', 1] }, ...(schema.type ? [] : ['text', 0, false, []]));
}

/** They keep to the schema as far as that is easy. CEL rules, other than those of a tagged union, are not known here. */
export function valuesOf(source: Source, schema: JsonObject, place: Place = []): Arbitrary {
  const chosen = source.chosenFor(describePlace(place));
  if (chosen) return source.fc.constantFrom(...chosen);
  const values = valuesOfType(source, schema, place);
  return schema.nullable ? source.fc.option(values) : values;
}
