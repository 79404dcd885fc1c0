import { dig, mapValues, omit } from '../../../../util/json.ts';
import type { StandardJsonSchema } from '../../types.ts';
import { withPattern, type JsonSchema } from '../crd-schema.ts';
import { REASONS } from '../reasons.ts';

interface ValibotSchema {
  type: string;
  default?: unknown;
  entries?: Record<string, unknown>;
  options?: unknown[];
  item?: unknown;
  value?: unknown;
  rest?: unknown;
  wrapped?: unknown;
  '~standard': { validate(value: unknown): { value?: unknown; issues?: { message: string }[] } };
}

interface Converted {
  jsonSchema: JsonSchema;
  errors: string[] | undefined;
}

const BY_TYPE: Record<string, string> = { date: REASONS.date, custom: REASONS.code };

const refused = (json: JsonSchema, reason: string): JsonSchema => ({ 'x-perkind-refused': reason, ...json });

const hasFallback = (schema: unknown) => dig(schema, 'fallback') !== undefined;

/** A pipe is converted part by part, so its fallback shows only from the schema around it. */
function refuseFallbacks(json: JsonSchema, schema: ValibotSchema): JsonSchema {
  const { entries, item, value, rest, wrapped, options = [] } = schema;
  if ([schema, item, value, rest, wrapped, ...options].some(hasFallback)) return refused(json, REASONS.fallback);
  if (!entries) return json;
  const properties = mapValues(json.properties ?? {}, (field, name) =>
    hasFallback(entries[name]) ? refused(field, REASONS.fallback) : field,
  );
  return { ...json, properties };
}

function overrideSchema(converted: Converted & { valibotSchema: ValibotSchema }): JsonSchema {
  const { valibotSchema: schema, errors } = converted;
  const { type } = schema;
  const jsonSchema = refuseFallbacks(converted.jsonSchema, schema);
  if (errors) return refused(jsonSchema, BY_TYPE[type] ?? `${errors.join(' ')} Use a type of JSON`);
  if (type === 'object' || type === 'loose_object')
    return { ...jsonSchema, additionalProperties: type === 'loose_object' };
  if (schema.default === undefined) return jsonSchema;
  if (type === 'nullable' || type === 'nullish')
    return refused(jsonSchema, 'the server keeps a null, and puts no default in its place; use v.optional()');
  // Valibot runs a default through the schema, as the server does.
  const { value, issues } = schema['~standard'].validate(undefined);
  const [issue] = issues ?? [];
  if (!issue) return { ...jsonSchema, default: value };
  return refused(jsonSchema, `its default breaks its own schema (${issue.message}); change one of them`);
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
