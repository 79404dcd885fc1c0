import { isList, isObject, stringifyJson } from '@perkind/core/json';
import type { OpenApiSchema } from '@perkind/core/spec';
import {
  astToString,
  transformSchemaObject,
  tsLiteral,
  tsUnion,
  type GlobalContext,
  type SchemaObject,
} from 'openapi-typescript';
import ts from 'typescript';
import { SAFE_INTEGER } from '../strict/integers.ts';

export type Naming = (definition: string) => string;

const context = {
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  // A `$ref` would come out as components["schemas"]["…"], which is unreadable in a hover.
  transform: ({ title }: SchemaObject) => (title ? ts.factory.createTypeReferenceNode(title) : undefined),
} as Partial<GlobalContext> as GlobalContext;

const isLiteral = (value: unknown) => !isObject(value) && !isList(value) && typeof value !== 'bigint';

/** Restates in plain OpenAPI what Kubernetes says in its own way, and drops the prose, which would become comments. */
function toPlainSchema(schema: OpenApiSchema, typeNameFor: Naming): object {
  const inner = (child: OpenApiSchema) => toPlainSchema(child, typeNameFor);
  const { $ref, type, format, nullable, items, additionalProperties: values } = schema;
  const literals = schema.enum?.filter((value) => value !== null);
  if ($ref !== undefined) return { nullable, type: 'object', title: typeNameFor($ref) };
  if (schema.oneOf) return { nullable, oneOf: schema.oneOf.map(inner) };
  if (literals?.length && literals.every(isLiteral)) return { nullable, enum: literals };
  if (format === 'int-or-string' || format === 'quantity')
    return { nullable, oneOf: [{ type: 'string' }, { type: 'number' }] };
  if (type === 'integer' && format !== 'int32' && format !== SAFE_INTEGER)
    return { nullable, oneOf: [{ type }, { type, title: 'bigint' }] };
  if (type === 'object') return { nullable, type, additionalProperties: !isObject(values) || inner(values) };
  return type ? { nullable, type, items: items && inner(items) } : {};
}

const printed = new Map<string, string>();

/** The TypeScript type of a field. Any object with fields has been given a definition by now. */
export function printType(schema: OpenApiSchema, typeNameFor: Naming): string {
  const plain = toPlainSchema(schema, typeNameFor) as SchemaObject;
  const key = stringifyJson(plain);
  const text =
    printed.get(key) ??
    astToString(transformSchemaObject(plain, { ctx: context, path: '#' }))
      .replaceAll(/\n\s*/g, ' ')
      .trim();
  printed.set(key, text);
  return text;
}

/** A union of these strings, or `never`. */
export const printLiterals = (values: string[]): string =>
  astToString(tsUnion([...new Set(values)].map(tsLiteral))).trim();
