// Zod's own JSON Schema leaves out refinements, transforms, coercion and flags with no word, so we read its definitions.
import type { z } from 'zod';
import { mapValues, omit, sameJson, withoutUndefined } from '../../../../util/json.ts';
import { formatPath } from '../../../../util/text.ts';
import { inside, refuse, rulesOf, withRules, type JsonSchema, type Place } from '../crd-schema.ts';
import { marksOf } from '../marks.ts';
import { REASONS } from '../reasons.ts';
import { applyChecks } from './zod-checks.ts';

type Schema = z.core.$ZodType;
type Read = (schema: Schema, place: Place) => JsonSchema;

/** A function that makes a new schema for each level is recursive, though no schema comes twice. */
const MAX_DEPTH = 200;

const isOptional = (schema: Schema) => schema._zod.optin !== undefined;

function objectOf(shape: Record<string, Schema>, place: Place, read: Read): JsonSchema {
  return {
    type: 'object',
    properties: mapValues(shape, (field, name) => read(field, inside(place, name))),
    required: Object.entries(shape).flatMap(([name, field]) => (isOptional(field) ? [] : [name])),
    additionalProperties: false,
  };
}

function recordOf(def: z.core.$ZodRecordDef, place: Place, read: Read): JsonSchema {
  const { keyType, valueType } = def;
  const keys = read(keyType, place);
  if (!keys.enum) return { type: 'object', propertyNames: keys, additionalProperties: read(valueType, inside(place)) };
  // Its keys are known, so it is an object. A partial record hides them, or says so.
  const isPartial = !keyType._zod.values || ('partial' in def && def.partial === true);
  const object = objectOf(Object.fromEntries(keys.enum.map((key) => [String(key), valueType])), place, read);
  if (isPartial && Object.values(object.properties ?? {}).some((value) => value.default !== undefined))
    refuse(place, 'the server would fill in this default for every key; remove it, or use z.object()');
  return { ...object, ...(isPartial && { required: [] }), additionalProperties: def.mode === 'loose' };
}

/** The server checks a default, and fills in the defaults within it. Zod does so only for `.prefault()`. */
function defaultOf(def: z.core.$ZodDefaultDef | z.core.$ZodPrefaultDef, place: Place): unknown {
  const given: unknown = def.defaultValue;
  if (given === undefined) return undefined;
  const { data, error } = (def.innerType as z.ZodType).safeParse(given);
  const [issue] = error?.issues ?? [];
  if (issue) {
    const where = issue.path.length ? ` at ${formatPath(issue.path as string[])}` : '';
    refuse(place, `its default breaks its own schema${where} (${issue.message}); change one of them`);
  }
  if (def.type === 'default' && !sameJson(JSON.parse(JSON.stringify(data)), JSON.parse(JSON.stringify(given))))
    refuse(place, 'the server would complete or prune this default, and Zod would not; use .prefault() in its place');
  return data;
}

function typeOf(schema: Schema, place: Place, read: Read): JsonSchema {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ('coerce' in def && def.coerce) refuse(place, 'the server does not coerce; use the schema without z.coerce');
  switch (def.type) {
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return { type: def.type };
    case 'any':
    case 'unknown':
      return {};
    case 'enum':
    case 'literal':
      return { enum: [...(schema._zod.values ?? [])] };
    case 'template_literal':
      return { type: 'string', 'x-perkind-patterns': [{ source: schema._zod.pattern?.source ?? '', flags: '' }] };
    case 'array':
      return { type: 'array', items: read(def.element, inside(place)) };
    case 'object': {
      const rest = def.catchall?._zod.def.type === 'never' ? undefined : def.catchall;
      return { ...objectOf(def.shape, place, read), ...(rest && { additionalProperties: read(rest, inside(place)) }) };
    }
    case 'record':
      return recordOf(def, place, read);
    case 'union':
      return { [def.inclusive === false ? 'oneOf' : 'anyOf']: def.options.map((option) => read(option, place)) };
    case 'nullable':
      return { anyOf: [read(def.innerType, place), { type: 'null' }] };
    case 'optional':
    case 'nonoptional':
    case 'readonly':
      return read(def.innerType, place);
    case 'default':
    case 'prefault':
      return withoutUndefined({ ...read(def.innerType, place), default: defaultOf(def, place) });
    case 'lazy':
      return read(def.getter(), place);
    case 'pipe':
    case 'transform':
      return refuse(place, REASONS.transform);
    case 'custom':
      return refuse(place, REASONS.code);
    case 'catch':
      return refuse(place, REASONS.fallback);
    case 'tuple':
    case 'date':
    case 'intersection':
      return refuse(place, REASONS[def.type]);
    case 'bigint':
      return refuse(place, 'a number is read as a number, and not as a bigint; use z.int()');
    default:
      return refuse(
        place,
        `JSON has no ${def.type}; use an object, a record, an array, a string, a number or a boolean`,
      );
  }
}

const metaOf = (schema: Schema): JsonSchema => (schema as Partial<z.ZodType>).meta?.() ?? {};

/** Zod lets a second `.meta()` replace the rules of the first. */
function rulesInMeta(schema: Schema) {
  const rules = new Set(rulesOf(metaOf(schema)));
  for (let { parent } = schema._zod; parent; { parent } = parent._zod)
    for (const rule of rulesOf(metaOf(parent))) rules.add(rule);
  return [...rules];
}

function withAnnotations(json: JsonSchema, schema: Schema): JsonSchema {
  const { rules = [], immutable, listKeys } = marksOf(schema);
  const annotated: JsonSchema = {
    ...json,
    ...omit(metaOf(schema), ['x-kubernetes-validations']),
    ...(immutable && { 'x-perkind-immutable': true }),
    ...(listKeys && { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': listKeys }),
  };
  return withRules(annotated, [...rulesInMeta(schema), ...rules]);
}

export function readZod(root: object, rootPlace: Place): JsonSchema {
  const ancestors = new Set<Schema>();
  function read(schema: Schema, place: Place): JsonSchema {
    if (!(schema as Partial<Schema> | undefined)?._zod) refuse(place, 'this is not a schema of Zod 4');
    if (ancestors.has(schema) || ancestors.size > MAX_DEPTH) refuse(place, REASONS.recursion);
    ancestors.add(schema);
    const { verbatim } = marksOf(schema);
    const json = verbatim ? { 'x-perkind-verbatim': verbatim } : typeOf(schema, place, read);
    ancestors.delete(schema);
    return withAnnotations(applyChecks(json, schema, place), schema);
  }
  return read(root as Schema, rootPlace);
}
