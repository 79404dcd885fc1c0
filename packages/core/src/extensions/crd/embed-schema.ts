// One type of a descriptor, as the structural schema that a CRD needs. It has no descriptions, which keeps the CRD small.
import type { Kind, SchemaNode } from '../../index.ts';
import { resolveNode, type OpenApiSchema } from '../../spec.ts';
import { ConfigError } from '../../util/errors.ts';
import { getOwn, mapValues, withoutUndefined } from '../../util/json.ts';
import { exportedName } from './embed-name.ts';

export const QUANTITY_PATTERN = String.raw`^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$`;

const INT_OR_STRING = { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] };
const FREE_FORM = { 'x-kubernetes-preserve-unknown-fields': true };
/** The server does not hold a custom resource to the format `int32`. */
const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };

interface Place {
  path: string;
  /** The definitions that it lies within. */
  within: string[];
}

/** In a CRD, an exclusive bound is a flag beside the number. */
function boundsOf({ bounds = {}, type, format }: SchemaNode): OpenApiSchema {
  const { exclusiveMinimum, exclusiveMaximum, ...inclusive } = bounds;
  return {
    ...(type === 'integer' && format === 'int32' && INT32),
    ...inclusive,
    ...(exclusiveMinimum !== undefined && { minimum: exclusiveMinimum, exclusiveMinimum: true }),
    ...(exclusiveMaximum !== undefined && { maximum: exclusiveMaximum, exclusiveMaximum: true }),
  };
}

const isScalar = (schema: OpenApiSchema | undefined) =>
  schema?.['x-kubernetes-int-or-string'] ?? ['string', 'integer', 'number', 'boolean'].includes(schema?.type ?? '');

/**
 * A CRD's list key must be required or have a default. Kubernetes gives its own optional keys `default: ""`, which
 * descriptors leave out. Where an empty string would not be valid, the key is required.
 */
function withKeysPresent(item: OpenApiSchema, keys: string[]): OpenApiSchema {
  const required = new Set(item.required);
  const properties = mapValues(item.properties ?? {}, (field, name) => {
    if (!keys.includes(name) || required.has(name) || field.default !== undefined) return field;
    const takesAnyText = field.type === 'string' && Object.keys(field).length === 1;
    if (takesAnyText) return { ...field, default: '' };
    required.add(name);
    return field;
  });
  return { ...item, properties, ...(required.size > 0 && { required: [...required] }) };
}

/** A list whose keys cannot tell its items apart, as in some aggregated APIs, is replaced whole. */
function listOf(items: OpenApiSchema, keys: string[] | undefined): OpenApiSchema {
  const list = { type: 'array', items };
  if (keys?.length === 0 && (isScalar(items) || items['x-kubernetes-map-type'] === 'atomic'))
    return { ...list, 'x-kubernetes-list-type': 'set' };
  if (!keys?.length || !keys.every((key) => isScalar(getOwn(items.properties, key)))) return list;
  return {
    ...list,
    items: withKeysPresent(items, keys),
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': keys,
  };
}

export function toStructuralSchema({ kind, schema }: Pick<Kind, 'kind' | 'schema'>, definition: string): OpenApiSchema {
  function refusal({ path }: Place, cause: string): ConfigError {
    return new ConfigError(
      `field.embed: ${exportedName(definition)} of ${kind} cannot be in a CRD, as ${path} ${cause}. Embed its other parts one by one, and use z.unknown() for that`,
    );
  }

  function objectOf(node: SchemaNode, place: Place): OpenApiSchema {
    const { properties, values } = node;
    if (properties && values) throw refusal(place, 'is a map that also has fields');
    const below = (child: SchemaNode, step: string) => convert(child, { ...place, path: place.path + step });
    return {
      type: 'object',
      properties: properties && mapValues(properties, (child, name) => below(child, `.${name}`)),
      required: node.required,
      additionalProperties: values && below(values, '{}'),
      ...((node.open ?? !(properties ?? values)) && FREE_FORM),
      'x-kubernetes-map-type': node.atomic && 'atomic',
    };
  }

  function shapeOf(node: SchemaNode, place: Place): OpenApiSchema {
    if (node.union) throw refusal(place, 'may be of several types');
    switch (node.type) {
      case undefined:
        return FREE_FORM;
      case 'int-or-string':
        return INT_OR_STRING;
      case 'quantity':
        return { ...INT_OR_STRING, pattern: QUANTITY_PATTERN };
      case 'array':
        return listOf(convert(node.items ?? {}, { ...place, path: `${place.path}[]` }), node.listKeys);
      case 'object':
        return objectOf(node, place);
      default:
        return { type: node.type };
    }
  }

  function convert(given: SchemaNode, place: Place): OpenApiSchema {
    const { ref } = given;
    if (ref !== undefined && place.within.includes(ref))
      throw refusal(place, `is a ${exportedName(ref)} within a ${exportedName(ref)}`);
    // A reference has its own default, and may be nullable or atomic.
    const node = { ...resolveNode(schema, given), ...given };
    const { format, pattern, nullable } = node;
    return withoutUndefined({
      ...withoutUndefined({ format, pattern, nullable, enum: node.enum, default: node.default }),
      ...shapeOf(node, ref === undefined ? place : { ...place, within: [...place.within, ref] }),
      ...boundsOf(node),
    });
  }

  return convert({ ref: definition }, { path: exportedName(definition), within: [] });
}
