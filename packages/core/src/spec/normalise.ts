import { byName, getOwn, isList, isObject, mapValues, sameJson, type JsonObject } from '../util/json.ts';
import { mapChildren, type Definitions, type OpenApiSchema } from './openapi.ts';
import { withoutStrayKeywords } from './stray-keywords.ts';

export const OBJECT_META = 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta';

const isText = (value: unknown) => typeof value === 'string';
const isFlag = (value: unknown) => typeof value === 'boolean';
const isNumber = (value: unknown) => typeof value === 'number' || typeof value === 'bigint';
const isListWith = (isItem: (item: unknown) => boolean) => (value: unknown) => isList(value) && value.every(isItem);
const each = (keywords: (keyof OpenApiSchema)[], isValid: (value: unknown) => boolean) =>
  Object.fromEntries(keywords.map((keyword) => [keyword, isValid]));

/**
 * The keywords that are used, and what each must hold. One that holds something else, as an empty YAML key does, is
 * taken as absent. That leaves a field less strictly typed, and never drops it.
 */
const KEYWORDS: Record<string, (value: unknown) => boolean> = {
  ...each(['$ref', 'description', 'format', 'pattern', 'x-kubernetes-list-type', 'x-kubernetes-map-type'], isText),
  ...each(['x-kubernetes-patch-strategy', 'x-kubernetes-patch-merge-key'], isText),
  ...each(['deprecated', 'nullable', 'exclusiveMinimum', 'exclusiveMaximum', 'x-kubernetes-int-or-string'], isFlag),
  ...each(['x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource'], isFlag),
  ...each(['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems', 'maxProperties'], isNumber),
  ...each(['required', 'x-kubernetes-list-map-keys'], isListWith(isText)),
  ...each(['allOf', 'anyOf', 'oneOf', 'x-kubernetes-group-version-kind'], isListWith(isObject)),
  type: (value) => ['object', 'array', 'string', 'integer', 'number', 'boolean'].includes(value as string),
  properties: (value) => isObject(value) && Object.keys(value).length > 0,
  additionalProperties: (value) => isObject(value) || isFlag(value),
  items: isObject,
  enum: (value) => isList(value) && value.length > 0,
  default: (value) => value !== null,
};

const RESOURCE_FIELDS: Definitions = {
  apiVersion: { type: 'string', description: 'The group and version of the schema that this object follows.' },
  kind: { type: 'string', description: 'The kind of this object.' },
  metadata: { $ref: OBJECT_META, description: 'Its name, namespace, labels and other standard metadata.' },
};

/** Brings the many ways in which specs say one thing to a single form. */
export function normalise(raw: unknown): OpenApiSchema {
  if (!isObject(raw)) return {};
  const given: JsonObject = {};
  for (const keyword of Object.keys(raw).sort())
    if (getOwn(KEYWORDS, keyword)?.(raw[keyword])) given[keyword] = raw[keyword];
  const { allOf, anyOf, oneOf, ...schema } = withoutStrayKeywords(given);

  // OpenAPI 3 wraps a reference in allOf to give it a description.
  const reference = schema.$ref ?? (allOf?.length === 1 ? allOf[0]?.$ref : undefined);
  if (typeof reference === 'string') schema.$ref = reference.replace(/^#\/(definitions|components\/schemas)\//, '');

  if (schema.$ref !== undefined && schema.properties) {
    // It extends another schema, whose fields then pass as unknown ones do.
    delete schema.$ref;
    schema['x-kubernetes-preserve-unknown-fields'] = true;
  }

  const alternatives = () => [anyOf, oneOf].flat().flatMap((choice) => choice?.type || []);
  const mixesIntAndString = !schema.type && sameJson(alternatives().sort(), ['integer', 'string']);
  if (schema.format === 'int-or-string' || schema['x-kubernetes-int-or-string'] || mixesIntAndString) {
    const { type, properties, items, additionalProperties, ...scalar } = schema;
    return { ...scalar, format: 'int-or-string' };
  }

  if (schema.properties) schema.properties = Object.fromEntries(Object.entries(schema.properties).sort(byName));
  if (schema.properties || schema.additionalProperties) schema.type ??= 'object';

  const normalised = mapChildren(schema, normalise);
  return schema['x-kubernetes-embedded-resource'] ? asResource(normalised) : normalised;
}

/** Gives a schema the three fields that the server adds to every custom or embedded resource. */
export function asResource(schema: OpenApiSchema): OpenApiSchema {
  const properties = Object.fromEntries(Object.entries({ ...schema.properties, ...RESOURCE_FIELDS }).sort(byName));
  const required = new Set([
    ...(schema.required ?? []),
    ...(schema['x-kubernetes-embedded-resource'] ? ['apiVersion', 'kind'] : []),
  ]);
  return { ...schema, type: 'object', properties, required: [...required].sort() };
}

/**
 * Leaves references only to definitions with fields. Any other (a time, a quantity) is written in place, and one that
 * leads nowhere takes anything.
 */
export function inlineSimpleDefinitions(definitions: Definitions): Definitions {
  function inline(schema: OpenApiSchema, through: string[]): OpenApiSchema {
    if (schema.$ref === undefined) return mapChildren(schema, (child) => inline(child, through));
    const { $ref, ...own } = schema;
    const target = getOwn(definitions, $ref);
    if (target?.properties) return schema;
    if (!target || through.includes($ref)) return own;
    const { description, ...shape } = inline(target, [...through, $ref]);
    return { ...shape, ...own };
  }
  return mapValues(definitions, (schema, name) => inline(schema, [name]));
}
