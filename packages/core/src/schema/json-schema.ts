import { Ajv, type ErrorObject, type SchemaObject, type ValidateFunction } from 'ajv';
import { RE2JS } from 're2js';
import {
  asList,
  asObject,
  getOwn,
  isList,
  isObject,
  mapValues,
  stringifyJson,
  withoutUndefined,
  type JsonObject,
} from '../util/json.ts';
import { didYouMean } from '../util/text.ts';
import type { Kind } from './kind.ts';
import { childNode, nodeFor, rootNode, type Schema, type SchemaNode } from './node.ts';
import type { FieldProblem } from './unknown-fields.ts';

/** Patterns are Go's. One that cannot be compiled is left to the server. */
function re2(pattern: string) {
  const toString = () => pattern;
  try {
    const compiled = RE2JS.compile(pattern);
    return { test: (text: string) => compiled.matcher(text).find(), toString };
  } catch {
    return { test: () => true, toString };
  }
}

const FORMATS: Record<string, { pattern: RegExp; wanted: string }> = {
  quantity: {
    pattern: /^\s*(?=\S)[+-]?\d*\.?\d*([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?\s*$/,
    wanted: 'a quantity, such as 500m or 2Gi',
  },
  byte: { pattern: /^[A-Za-z\d+/\r\n]*(=[\r\n]*){0,2}$/, wanted: 'base64' },
  'date-time': {
    pattern: /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/,
    wanted: 'a time, such as 2030-01-31T12:00:00Z',
  },
};

const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  strict: false,
  validateSchema: false,
  ownProperties: true,
  inlineRefs: false,
  code: { regExp: Object.assign(re2, { code: 're2' }), optimize: false },
  formats: {
    ...mapValues(FORMATS, ({ pattern }) => pattern),
    byte: (text: string) =>
      FORMATS.byte?.pattern.test(text) === true && text.replaceAll(/[\r\n]/g, '').length % 4 === 0,
  },
});

const JSON_TYPES = { 'int-or-string': ['integer', 'string'], quantity: ['number', 'string'] };

function toJsonSchema(kind: Kind): SchemaObject {
  const indexOf = new Map(Object.keys(kind.schema.definitions).map((name, index) => [name, index]));
  function convert(node: SchemaNode): SchemaObject {
    if (node.ref !== undefined) return { $ref: `#/$defs/${indexOf.get(node.ref)}` };
    if (node.union)
      return { if: { type: 'object' }, then: convert(node.union[0] ?? {}), else: convert(node.union[1] ?? {}) };
    // The server's formats for custom resources are laxer than Go's decoders, and so are left to it.
    const format = node.type === 'quantity' ? 'quantity' : kind.custom ? undefined : node.format;
    const types = node.type && (getOwn(JSON_TYPES, node.type) ?? [node.type]);
    return withoutUndefined({
      // A null in a list is a zero value to Go.
      type: types && (node.nullable || !kind.custom ? [...types, 'null'] : types),
      properties: node.properties && mapValues(node.properties, convert),
      required: node.required,
      additionalProperties: node.values && convert(node.values),
      items: node.items && convert(node.items),
      // To Go, an empty string is an absent one.
      enum: node.enum && [...new Set([...node.enum, ...(kind.custom ? (node.nullable ? [null] : []) : ['', null])])],
      pattern: node.pattern,
      format: format !== undefined && Object.hasOwn(FORMATS, format) ? format : undefined,
      ...(format === 'int32' && { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 }),
      ...node.bounds,
    });
  }
  return { ...convert({ ref: kind.schema.root }), $defs: { ...Object.values(kind.schema.definitions).map(convert) } };
}

/** The value as the server validates it: a null that is not allowed is absent. Bigints become numbers for Ajv. */
function asValidated(schema: Schema, given: SchemaNode | undefined, value: unknown): unknown {
  const node = nodeFor(schema, given, value);
  if (isList(value)) return value.map((item) => asValidated(schema, node.items, item));
  if (!isObject(value)) return typeof value === 'bigint' ? Number(value) : value;
  const present = Object.entries(value).filter(
    ([key, inner]) => inner !== null || (childNode(node, key)?.nullable ?? !childNode(node, key)),
  );
  return Object.fromEntries(present.map(([key, inner]) => [key, asValidated(schema, childNode(node, key), inner)]));
}

const typeName = (value: unknown) => (value === null ? 'null' : isList(value) ? 'array' : typeof value);

// Messages never quote the value, which may be a secret.
function describeViolation({ keyword, params, data, message }: ErrorObject): string {
  if (keyword === 'required') return 'is required';
  if (keyword === 'format') return `must be ${FORMATS[String(params.format)]?.wanted}`;
  if (keyword === 'enum') {
    const allowed = asList(params.allowedValues).filter((value) => value !== '' && value !== null);
    const hint = typeof data === 'string' ? didYouMean(data, allowed.map(String)) : '';
    return `must be one of ${allowed.map((value) => stringifyJson(value)).join(', ')}${hint}`;
  }
  if (keyword !== 'type') return message ?? `fails ${keyword}`;
  const wanted = [params.type as string | string[]].flat().filter((type) => type !== 'null');
  const needsQuotes = wanted.join() === 'string' && (typeof data === 'number' || typeof data === 'boolean');
  return `must be of type ${wanted.join(' or ')}, not ${typeName(data)}${needsQuotes ? '; put it in quotes' : ''}`;
}

function errorPath({ instancePath, keyword, params }: ErrorObject, object: unknown): (string | number)[] {
  let at = object;
  const path = instancePath
    .split('/')
    .slice(1)
    .map((token) => {
      const step = isList(at) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
      at = typeof step === 'number' ? asList(at)[step] : getOwn(asObject(at), step);
      return step;
    });
  return keyword === 'required' ? [...path, String(params.missingProperty)] : path;
}

const validators = new WeakMap<Schema, ValidateFunction>();

/** Wrong types, missing fields, and values outside their enum, bounds, pattern or format. */
export function schemaProblems(kind: Kind, object: JsonObject): FieldProblem[] {
  const check = validators.get(kind.schema) ?? ajv.compile(toJsonSchema(kind));
  validators.set(kind.schema, check);
  // Ajv would keep every schema for good, and a long-lived process discovers many.
  ajv.removeSchema(check.schema);
  const value = asValidated(kind.schema, rootNode(kind.schema), object);
  check(value);
  return (check.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => ({ path: errorPath(error, value), message: describeViolation(error) }));
}
