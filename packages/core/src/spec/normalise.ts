import { getOwn, isList, isObject, mapValues, sameJson } from '../json.ts';
import { mapChildren, type Definitions, type OpenApiSchema } from './openapi.ts';

export const OBJECT_META = 'io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta';

const TYPES = new Set(['object', 'array', 'string', 'integer', 'number', 'boolean']);

const RESOURCE_FIELDS: Definitions = {
  apiVersion: { type: 'string', description: 'The group and version of the schema that this object follows.' },
  kind: { type: 'string', description: 'The kind of this object.' },
  metadata: { $ref: OBJECT_META, description: 'Its name, namespace, labels and other standard metadata.' },
};

export const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : a > b ? 1 : 0);

/** Brings the many ways in which specs say one thing to a single form. */
export function normalise(raw: unknown): OpenApiSchema {
  if (!isObject(raw)) return {};
  // An empty YAML key (`anyOf:`) reads as null, which the server takes as absent.
  const given = Object.fromEntries(
    Object.entries(raw)
      .filter(([, value]) => value !== null)
      .sort(byName),
  ) as OpenApiSchema;
  const { allOf, anyOf, oneOf, ...schema } = given;

  // OpenAPI 3 wraps a reference in allOf to give it a description.
  const reference = schema.$ref ?? (isList(allOf) && allOf.length === 1 ? allOf[0]?.$ref : undefined);
  if (typeof reference === 'string') schema.$ref = reference.replace(/^#\/(definitions|components\/schemas)\//, '');
  else delete schema.$ref;

  const alternatives = [anyOf, oneOf].flat().map((choice) => choice?.type);
  const mixesIntAndString = !schema.type && sameJson(alternatives.filter(Boolean).sort(), ['integer', 'string']);
  if (schema.format === 'int-or-string' || schema['x-kubernetes-int-or-string'] || mixesIntAndString) {
    delete schema.type;
    return { ...schema, format: 'int-or-string' };
  }

  if (!isObject(schema.properties) || !Object.keys(schema.properties).length) delete schema.properties;
  else schema.properties = Object.fromEntries(Object.entries(schema.properties).sort(byName));
  if (!TYPES.has(schema.type ?? '')) delete schema.type;
  if (schema.properties || schema.additionalProperties) schema.type ??= 'object';
  if (typeof schema.description !== 'string') delete schema.description;
  if (!isList(schema.enum) || !schema.enum.length) delete schema.enum;
  if (!isList(schema.required)) delete schema.required;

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
    const { $ref, ...own } = schema;
    if ($ref === undefined) return mapChildren(schema, (child) => inline(child, through));
    const target = getOwn(definitions, $ref);
    if (target?.properties) return schema;
    if (!target || through.includes($ref)) return own;
    const { description, ...shape } = inline(target, [...through, $ref]);
    return { ...shape, ...own };
  }
  return mapValues(definitions, (schema, name) => inline(schema, [name]));
}
