// A Zod schema that does with a value what the server does under a structural schema: it prunes, fills in and checks.
import { RE2JS } from 're2js';
import type * as Zod from 'zod';
import type { OpenApiSchema } from '../../spec.ts';
import { dig, getOwn, isObject, mapValues, omit, sameJson, sortKeys, stringifyJson } from '../../util/json.ts';
import { QUANTITY_PATTERN } from './embed-schema.ts';

type Library = typeof Zod;

const isInteger = (value: unknown) => Number.isInteger(value) || typeof value === 'bigint';

/** Other formats, which only types from CRDs have, are left to the server. */
function textParser(z: Library, { format, minLength = 0, maxLength = Infinity }: OpenApiSchema): Zod.ZodType {
  if (format === 'date-time') return z.iso.datetime({ offset: true });
  return (format === 'byte' ? z.base64().min(1) : z.string()).min(minLength).max(maxLength);
}

function numberParser(z: Library, schema: OpenApiSchema): Zod.ZodType {
  const { type, minimum, maximum } = schema;
  let number = z.number();
  if (type === 'integer') number = number.refine(isInteger, 'Expected an integer');
  if (minimum !== undefined) number = schema.exclusiveMinimum ? number.gt(minimum) : number.gte(minimum);
  if (maximum !== undefined) number = schema.exclusiveMaximum ? number.lt(maximum) : number.lte(maximum);
  // A bigint is checked as a number, and stays as it is.
  return z.unknown().check((payload) => {
    const { value } = payload;
    report(payload, number.safeParse(typeof value === 'bigint' ? Number(value) : value));
  });
}

function listParser(z: Library, schema: OpenApiSchema): Zod.ZodType {
  const { items = {}, minItems = 0, maxItems = Infinity } = schema;
  const list = z.array(createParser(z, items)).min(minItems).max(maxItems);
  if (!schema['x-kubernetes-list-type']) return list;
  const keys = schema['x-kubernetes-list-map-keys'];
  const identify = (item: unknown) => stringifyJson(keys ? keys.map((key) => dig(item, key)) : sortKeys(item));
  return list.refine(
    (values) => new Set(values.map(identify)).size === values.length,
    keys ? `Two items have the same ${keys.join(' and ')}` : 'Two items are the same',
  );
}

function objectParser(z: Library, schema: OpenApiSchema): Zod.ZodType {
  const { properties = {}, required = [], additionalProperties, maxProperties = Infinity } = schema;
  const values = isObject(additionalProperties) ? (additionalProperties as OpenApiSchema) : undefined;
  const shape = mapValues(properties, (field, name) => {
    const parser = createParser(z, field);
    if (field.default !== undefined) return parser.prefault(() => structuredClone(field.default));
    return required.includes(name) ? parser.nonoptional() : parser.optional();
  });
  const others = values ? createParser(z, values) : schema['x-kubernetes-preserve-unknown-fields'] && z.unknown();
  const object = others ? z.object(shape).catchall(others) : z.object(shape);

  /** To the server, a null that is not allowed is an absent field. */
  function withoutNulls(value: unknown): unknown {
    if (!isObject(value)) return value;
    const refusesNull = (name: string) => (getOwn(properties, name) ?? values ?? { nullable: true }).nullable !== true;
    return omit(
      value,
      Object.keys(value).filter((name) => value[name] === null && refusesNull(name)),
    );
  }
  const fits = (value: object) => Object.keys(value).length <= maxProperties;
  return z.preprocess(withoutNulls, object.refine(fits, `Expected at most ${maxProperties} fields`));
}

function typeParser(z: Library, schema: OpenApiSchema): Zod.ZodType {
  if (schema['x-kubernetes-int-or-string']) {
    const error = 'Expected an integer or a string; write a fraction as a string, such as "0.5"';
    return z.union([numberParser(z, { ...schema, type: 'integer' }), textParser(z, schema)], { error });
  }
  switch (schema.type) {
    case 'string':
      return textParser(z, schema);
    case 'integer':
    case 'number':
      return numberParser(z, schema);
    case 'boolean':
      return z.boolean();
    case 'array':
      return listParser(z, schema);
    case 'object':
      return objectParser(z, schema);
    default:
      return z.unknown();
  }
}

export function createParser(z: Library, schema: OpenApiSchema): Zod.ZodType {
  const { pattern, enum: allowed } = schema;
  let parser = typeParser(z, schema);
  if (pattern !== undefined) {
    const compiled = RE2JS.compile(pattern);
    parser = parser.refine(
      (value) => typeof value !== 'string' || compiled.matcher(value).find(),
      pattern === QUANTITY_PATTERN ? 'Expected a quantity, such as 500m or 2Gi' : `Expected a match of ${pattern}`,
    );
  }
  if (allowed) {
    const error = `Expected one of ${allowed.map((value) => stringifyJson(value)).join(', ')}`;
    parser = parser.refine((value) => allowed.some((other) => sameJson(value, other)), error);
  }
  return schema.nullable ? parser.nullable() : parser;
}

/** Gives a check the issues of a parse within it. */
export function report(payload: Zod.core.ParsePayload, { error }: Zod.ZodSafeParseResult<unknown>): void {
  for (const issue of error?.issues ?? []) payload.issues.push({ ...issue, input: undefined });
}
