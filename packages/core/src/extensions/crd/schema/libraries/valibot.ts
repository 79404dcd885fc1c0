import { asList, dig, isObject, omit } from '../../../../util/json.ts';
import type { StandardJsonSchema } from '../../types.ts';
import { withPattern, type JsonSchema } from '../crd-schema.ts';
import { REASONS } from '../reasons.ts';

interface ValibotSchema {
  type: string;
  default?: unknown;
  fallback?: unknown;
  wrapped?: object;
  '~standard': { validate(value: unknown): { value?: unknown; issues?: { message: string }[] } };
}

interface Converted {
  jsonSchema: JsonSchema;
  errors: string[] | undefined;
}

const BY_TYPE: Record<string, string> = { date: REASONS.date, custom: REASONS.code };

const refused = (json: JsonSchema, reason: string): JsonSchema => ({ 'x-perkind-refused': reason, ...json });

/** The schemas directly within this one. A fallback is seen from outside, as a pipe does not show its own. */
const partsOf = (schema: object): unknown[] =>
  Object.values(schema).flatMap((part: unknown) => (isObject(part) && !part.kind ? Object.values(part) : part));

function overrideSchema({ valibotSchema: schema, jsonSchema, errors }: Converted & { valibotSchema: ValibotSchema }) {
  const { type } = schema;
  if (errors) return refused(jsonSchema, BY_TYPE[type] ?? `${errors.join(' ')} Use a type of JSON`);
  if ('fallback' in schema) return refused(jsonSchema, REASONS.fallback);
  if (partsOf(schema).some((part) => dig(part, 'kind') === 'schema' && dig(part, 'fallback') !== undefined))
    return { ...jsonSchema, 'x-perkind-refused': `within it, ${REASONS.fallback}` };
  if (type === 'object' || type === 'loose_object')
    return { ...jsonSchema, additionalProperties: type === 'loose_object' };
  if (schema.default === undefined) return undefined;
  if (type === 'nullable' || type === 'nullish')
    return refused(jsonSchema, 'the server keeps a null, and puts no default in its place; use v.optional()');
  // Valibot runs a default through the schema, as the server does.
  const { value, issues } = schema['~standard'].validate(undefined);
  const issue = dig(asList(issues)[0], 'message');
  if (typeof issue !== 'string') return { ...jsonSchema, default: value };
  return refused(jsonSchema, `its default breaks its own schema (${issue}); change one of them`);
}

function overrideAction(
  converted: Converted & { valibotAction: { kind: string; type: string; requirement?: unknown } },
) {
  const { valibotAction: action, jsonSchema, errors } = converted;
  if (action.kind === 'transformation' && !['brand', 'flavor', 'readonly'].includes(action.type))
    return refused(jsonSchema, REASONS.transform);
  if (action.requirement instanceof RegExp) {
    // The pattern says all. The server's formats of the same name take other values.
    const { source } = action.requirement;
    const others = omit(jsonSchema, ['format', ...(jsonSchema.pattern === source ? ['pattern'] : [])]);
    return withPattern(others, action.requirement);
  }
  return errors && action.kind === 'validation' ? refused(jsonSchema, REASONS.code) : jsonSchema;
}

/** Left to itself, Valibot would stop at a transform, and leave out fallbacks and that an object is loose. */
export const readValibot = (schema: StandardJsonSchema): JsonSchema =>
  schema['~standard'].jsonSchema.input({
    target: 'draft-2020-12',
    libraryOptions: { typeMode: 'ignore', overrideSchema, overrideAction },
  });
