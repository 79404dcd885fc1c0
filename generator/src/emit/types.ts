import { isList, isObject, stringifyJson } from '@perkind/core/json';
import type { OpenApiSchema } from '@perkind/core/spec';
import type { GlobalContext, SchemaObject } from 'openapi-typescript';
import type { CompletedSchema } from '../sources/upstream.ts';
import { SAFE_INTEGER } from '../strict/integers.ts';
import { astToString, transformSchemaObject, ts, tsLiteral, tsUnion } from './type-libraries.ts';

export type Naming = (definition: string) => string;

const context = {
  discriminators: { objects: {}, refsHandled: [] },
  injectFooter: [],
  // A `$ref` would come out as components["schemas"]["…"], which is unreadable in a hover.
  transform: ({ title }: SchemaObject) => (title ? ts.factory.createTypeReferenceNode(title) : undefined),
} as Partial<GlobalContext> as GlobalContext;

/** A plain `string` would swallow the literals beside it, and an editor could no longer offer them. */
const ANY_STRING = '(string & {})';

const isLiteral = (value: unknown) => !isObject(value) && !isList(value) && typeof value !== 'bigint';

/** Restates in plain OpenAPI what Kubernetes says in its own way, and drops the prose, which would become comments. */
function toPlainSchema(schema: CompletedSchema, typeNameFor: Naming): object {
  const inner = (child: OpenApiSchema) => toPlainSchema(child, typeNameFor);
  const { $ref, type, format, nullable, items, additionalProperties: values } = schema;
  const literals = schema.enum?.filter((value) => value !== null);
  if ($ref !== undefined) return { nullable, type: 'object', title: typeNameFor($ref) };
  if (schema.oneOf) return { nullable, oneOf: schema.oneOf.map(inner) };
  if (literals?.length && literals.every(isLiteral)) return { nullable, enum: literals };
  if (schema.knownValues && type === 'string')
    return {
      nullable,
      oneOf: [...schema.knownValues.map((value) => ({ enum: [value] })), { type, title: ANY_STRING }],
    };
  if (format === 'int-or-string' || format === 'quantity')
    return { nullable, oneOf: [{ type: 'string' }, { type: 'number' }] };
  if (type === 'integer' && format !== 'int32' && format !== SAFE_INTEGER)
    return { nullable, oneOf: [{ type }, { type, title: 'bigint' }] };
  if (type === 'object') return { nullable, type, additionalProperties: !isObject(values) || inner(values) };
  return type ? { nullable, type, items: items && inner(items) } : {};
}

const printed = new Map<string, string>();

function printPlainSchema(plain: SchemaObject): string {
  const key = stringifyJson(plain);
  const text =
    printed.get(key) ??
    astToString(transformSchemaObject(plain, { ctx: context, path: '#' }))
      .replaceAll(/\n\s*/g, ' ')
      .trim();
  printed.set(key, text);
  return text;
}

/** Stands for a type's name, so that all lists of objects are printed once. A type that has one has no user's text. */
const PLACEHOLDER = '$Name';

/** The TypeScript type of a field. Any object with fields has been given a definition by now. */
export function printType(schema: OpenApiSchema, typeNameFor: Naming): string {
  const names: string[] = [];
  const plain = toPlainSchema(schema, (definition) => {
    names.push(typeNameFor(definition));
    return PLACEHOLDER;
  });
  const text = printPlainSchema(plain as SchemaObject);
  return names.length ? text.replaceAll(PLACEHOLDER, () => names.shift() ?? '') : text;
}

/** A union of these strings, or `never`. */
export const printLiterals = (values: string[]): string =>
  astToString(tsUnion([...new Set(values)].map(tsLiteral))).trim();
