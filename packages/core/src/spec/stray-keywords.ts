import { isList, isObject, omit } from '../util/json.ts';
import type { OpenApiSchema } from './openapi.ts';

const OF_OBJECTS = ['properties', 'additionalProperties', 'required', 'x-kubernetes-embedded-resource'];
const OF_ARRAYS = ['items', 'x-kubernetes-list-type', 'x-kubernetes-list-map-keys'];
/** These formats stand for a type of their own, and are published as strings. */
const TYPE_FORMATS = ['int-or-string', 'quantity'];

function isOfType(value: unknown, type: string): boolean {
  if (type === 'array') return isList(value);
  if (type === 'object') return isObject(value);
  if (type === 'integer') return Number.isInteger(value) || typeof value === 'bigint';
  return (typeof value === 'bigint' ? 'number' : typeof value) === type;
}

/** `type` decides. The server accepts a schema with keywords of other types, which can never apply to a value. */
export function withoutStrayKeywords(schema: OpenApiSchema): OpenApiSchema {
  const { type, format = '' } = schema;
  if (!type || schema['x-kubernetes-int-or-string']) return schema;
  const hasTypeFormat = TYPE_FORMATS.includes(format);
  const choices = schema.enum?.filter(
    (value) => value === null || isOfType(value, type) || (hasTypeFormat && type === 'string'),
  );
  return omit(choices ? { ...schema, enum: choices } : { ...schema }, [
    ...(type === 'object' ? [] : OF_OBJECTS),
    ...(type === 'array' ? [] : OF_ARRAYS),
    ...(type !== 'string' && hasTypeFormat ? ['format'] : []),
    ...(choices?.length ? [] : ['enum']),
  ]);
}
