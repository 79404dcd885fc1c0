// From JSON Schema to the structural schema of a CRD. A keyword that judges a value is carried over, or is an error.
import { asList, dig, getOwn, isList, mapValues, omit, withoutUndefined, type JsonObject } from '../../../util/json.ts';
import { annotate, ANNOTATIONS } from './annotations.ts';
import {
  BOUNDS,
  inside,
  refuse,
  SIZES,
  withChecks,
  type CrdSchema,
  type JsonSchema,
  type Place,
} from './crd-schema.ts';
import { REASONS } from './reasons.ts';
import { numberSchema, stringSchema } from './scalars.ts';
import { mergeChoices } from './unions.ts';

type Convert = (json: JsonSchema | boolean, place: Place) => CrdSchema;

const FREE_FORM = { 'x-kubernetes-preserve-unknown-fields': true };

const UNSAYABLE: Record<string, string> = {
  prefixItems: REASONS.tuple,
  additionalItems: REASONS.tuple,
  patternProperties: REASONS.keys,
  ...Object.fromEntries(
    [
      'if',
      'contains',
      'dependentRequired',
      'dependentSchemas',
      'unevaluatedItems',
      'unevaluatedProperties',
      '$dynamicRef',
    ].map((keyword) => [keyword, `a CRD has no "${keyword}"; say it in a CEL rule`]),
  ),
};

/** The keywords that are read only together with a type. */
const NEED_A_TYPE = [
  ...BOUNDS,
  ...SIZES,
  'pattern',
  'format',
  'enum',
  'items',
  'properties',
  'required',
  'additionalProperties',
  'x-perkind-patterns',
];

const hasOnly = (schema: JsonObject, keywords: string[]) =>
  Object.keys(omit(schema, [...keywords, 'id', 'title', 'description', 'examples', 'example'])).length === 0;

function listSchema(json: JsonSchema, place: Place, convert: Convert): CrdSchema {
  const items = convert(json.items ?? true, inside(place));
  const { minItems, maxItems, uniqueItems } = json;
  return withoutUndefined({
    type: 'array',
    items,
    minItems,
    maxItems,
    'x-kubernetes-list-type': uniqueItems ? 'set' : undefined,
  });
}

function objectSchema(json: JsonSchema, place: Place, convert: Convert): CrdSchema {
  const { minProperties, maxProperties, propertyNames: keys = {} } = json;
  if (!hasOnly(keys, ['type']) || (keys.type ?? 'string') !== 'string') refuse(place, REASONS.keys);
  const properties = mapValues(json.properties ?? {}, (field, name) => convert(field, inside(place, name)));
  const hasFields = Object.keys(properties).length > 0;
  // Libraries say nothing of other fields when they ignore them. With no fields at all, that means any object.
  const rest = json.additionalProperties ?? !hasFields;
  const values = rest === false ? undefined : convert(rest, inside(place));
  const isOpen = values !== undefined && hasOnly(values, ['nullable', ...Object.keys(FREE_FORM)]);
  if (values && !isOpen && hasFields)
    refuse(place, 'a CRD cannot have both fields and a type for other keys; move the map into a field of its own');
  return withoutUndefined({
    type: 'object',
    properties: hasFields ? properties : undefined,
    required: json.required?.length ? json.required : undefined,
    ...(isOpen ? FREE_FORM : { additionalProperties: values }),
    minProperties,
    maxProperties,
  });
}

function typedSchema(json: JsonSchema, place: Place, convert: Convert): CrdSchema {
  if (json.type === 'string') return stringSchema(json, place);
  if (json.type === 'integer' || json.type === 'number') return numberSchema(json, place);
  if (json.type === 'boolean') return withoutUndefined({ type: 'boolean', enum: json.enum });
  if (json.type === 'array') return listSchema(json, place, convert);
  if (json.type === 'object') return objectSchema(json, place, convert);
  if (json.type === 'null') refuse(place, 'a field cannot be only null; give it a type, and make that nullable');
  return { ...FREE_FORM, nullable: true };
}

/** An enum or a list of types, as one choice for each type. */
function splitByType(json: JsonSchema, place: Place): JsonSchema[] {
  const checks = omit(json, ANNOTATIONS);
  if (!json.enum) return isList(json.type) ? json.type.map((type) => ({ ...checks, type })) : [checks];
  const byType = Map.groupBy(json.enum, (value) => (value === null ? 'null' : typeof value));
  if (!byType.size || [...byType.keys()].some((type) => !['null', 'string', 'number', 'boolean'].includes(type)))
    refuse(place, 'an enum or a literal needs values that are strings, numbers or booleans');
  return [...byType].map(([type, values]) => ({ ...checks, type, enum: values }));
}

/** The server refuses a null that stands in an enum, but does not look into allOf for one. */
const orNull = ({ enum: values, ...schema }: CrdSchema): CrdSchema =>
  withChecks({ ...schema, nullable: true }, values ? [{ enum: values }] : []);

const valuesOf = (json: JsonSchema) => json.enum ?? [json.const];

const isNull = (json: JsonSchema) => json.type === 'null' || valuesOf(json).every((value) => value === null);

/** A union within a union adds its choices, unless that would change which are exclusive. */
const flatten = (choices: JsonSchema[], keyword: 'anyOf' | 'oneOf'): JsonSchema[] =>
  choices.flatMap((choice) => {
    const inner = Object.keys(choice).length === 1 ? choice[keyword] : undefined;
    return inner ? flatten(inner, keyword) : [choice];
  });

/** Taken one by one, 1 and 1.5 would be of two types. */
function joinNumbers(choices: JsonSchema[]): JsonSchema[] {
  const isNumber = (choice: JsonSchema) =>
    hasOnly(choice, ['type', 'enum', 'const']) && valuesOf(choice).every((value) => typeof value === 'number');
  const numbers = choices.filter(isNumber).flatMap(valuesOf);
  if (numbers.every(Number.isInteger)) return choices;
  return [{ enum: numbers }, ...choices.filter((choice) => !isNumber(choice))];
}

function unionSchema(choices: JsonSchema[], isExclusive: boolean, place: Place, convert: Convert): CrdSchema {
  const converted = choices.filter((choice) => !isNull(choice)).map((choice) => convert(choice, place));
  const [first, another] = converted;
  if (!first) return typedSchema({ type: 'null' }, place, convert);
  const merged = another ? mergeChoices(converted, isExclusive, place) : first;
  return converted.length < choices.length ? orNull(merged) : merged;
}

/** Libraries use `allOf` for further patterns, and `not` for values that are excluded. */
function withExtraChecks(schema: CrdSchema, json: JsonSchema, place: Place): CrdSchema {
  const patterns = (json.allOf ?? []).map((part) => {
    if (schema.type !== 'string' || Object.keys(omit(part, ['type'])).join() !== 'pattern')
      refuse(place, REASONS.intersection);
    return omit(stringSchema(part, place), ['type']);
  });
  if (!json.not) return withChecks(schema, patterns);
  const excluded = 'const' in json.not ? [json.not.const] : asList(json.not.enum);
  if (!excluded.length || schema.type === 'number' || Object.keys(json.not).length > 1)
    refuse(place, 'a CRD can exclude only listed strings and integers; say it in a CEL rule');
  return withChecks(schema, [...patterns, { not: { enum: excluded } }]);
}

function shapeOf(json: JsonSchema, place: Place, convert: Convert): CrdSchema {
  const keyword = json.oneOf ? 'oneOf' : 'anyOf';
  const choices = json[keyword];
  const verbatim = json['x-perkind-verbatim'];
  if (verbatim ?? choices ?? (!json.type && !json.enum)) {
    const stray = NEED_A_TYPE.find((name) => name in json);
    if (stray && choices && json.type) refuse(place, `"${keyword}" cannot stand beside a type; say it in a CEL rule`);
    if (stray) refuse(place, `"${stray}" needs a type beside it; put it on the schema within`);
  }
  if (verbatim) return structuredClone(verbatim);
  if (choices) return unionSchema(joinNumbers(flatten(choices, keyword)), keyword === 'oneOf', place, convert);
  const [only = {}, ...others] = splitByType(json, place);
  return others.length ? unionSchema([only, ...others], false, place, convert) : typedSchema(only, place, convert);
}

export function toStructural(root: JsonSchema, rootPlace: Place): CrdSchema {
  const following = new Set<string>();

  function follow({ $ref, ...own }: JsonSchema & { $ref: string }, place: Place): CrdSchema {
    if (following.has($ref) || $ref === '#') refuse(place, REASONS.recursion);
    const [start, ...steps] = $ref.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = start === '#' ? dig(root, ...steps) : undefined;
    if (!target) refuse(place, `a CRD cannot refer to "${$ref}"; write that schema in its place`);
    following.add($ref);
    const schema = convert({ ...target, ...own }, place);
    following.delete($ref);
    return schema;
  }

  function convert(given: JsonSchema | boolean, place: Place): CrdSchema {
    if (given === false) refuse(place, 'it takes no value at all; leave it out');
    const json: JsonSchema = given === true ? {} : { ...given, ...('const' in given && { enum: [given.const] }) };
    const reason = json['x-perkind-refused'] ?? Object.keys(json).flatMap((name) => getOwn(UNSAYABLE, name) ?? [])[0];
    if (reason) refuse(place, reason);
    if (json.$ref !== undefined) return follow({ ...json, $ref: json.$ref }, place);
    const checks = omit(json, ['const', 'allOf', 'not']);
    return annotate(withExtraChecks(shapeOf(checks, place, convert), json, place), json, place);
  }

  return convert(root, rootPlace);
}
