import { isList, isObject, stringifyJson } from '@perkind/core/json';
import type { OpenApiSchema } from '@perkind/core/spec';
import { astToString, transformSchemaObject, type GlobalContext, type SchemaObject } from 'openapi-typescript';
import ts from 'typescript';
import { SAFE_INTEGER } from '../strict/integers.ts';

const named = (title: string): SchemaObject => ({ type: 'object', title });
const ANY_OBJECT: SchemaObject = { type: 'object', additionalProperties: true };

const context = {
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  // A `$ref` would come out as components["schemas"]["…"], which is unreadable in a hover.
  transform: ({ title }: SchemaObject) => (title ? ts.factory.createTypeReferenceNode(title) : undefined),
} as Partial<GlobalContext> as GlobalContext;

export type Naming = (definition: string) => string;

/** The schema reduced to what bears on its type. */
function toTypeSchema(schema: OpenApiSchema, typeNameFor: Naming): SchemaObject {
  const inner = (child: OpenApiSchema = {}) => toTypeSchema(child, typeNameFor);
  const either = (...oneOf: SchemaObject[]) => ({ oneOf }) as SchemaObject;
  const { $ref, type, format, additionalProperties: values } = schema;
  const literals = schema.enum?.filter((value) => value !== null);
  if (schema.nullable) return either(inner({ ...schema, nullable: false }), { type: 'null' });
  if ($ref !== undefined) return named(typeNameFor($ref));
  if (schema.oneOf) return either(...schema.oneOf.map(inner));
  if (literals?.length && literals.every((value) => !isObject(value) && !isList(value) && typeof value !== 'bigint'))
    return { enum: literals } as SchemaObject;
  if (format === 'int-or-string' || format === 'quantity') return either({ type: 'string' }, { type: 'number' });
  if (type === 'integer' && format !== 'int32' && format !== SAFE_INTEGER)
    return either({ type: 'number' }, named('bigint'));
  if (type === 'array') return { type, items: inner(schema.items) };
  if (type === 'object') return isObject(values) ? { type, additionalProperties: inner(values) } : ANY_OBJECT;
  return type ? ({ type } as SchemaObject) : named('unknown');
}

const printed = new Map<string, string>();

/** The TypeScript type of a field. Any object with fields has been given a definition by now. */
export function printType(schema: OpenApiSchema, typeNameFor: Naming): string {
  const reduced = toTypeSchema(schema, typeNameFor);
  const key = stringifyJson(reduced);
  const text =
    printed.get(key) ??
    astToString(transformSchemaObject(reduced, { ctx: context, path: '#' }))
      .replaceAll(/\n\s*/g, ' ')
      .trim();
  printed.set(key, text);
  return text;
}

/** A union of these strings, or `never`. */
export const printLiterals = (values: string[]): string =>
  [...new Set(values)].map((value) => JSON.stringify(value)).join(' | ') || 'never';
