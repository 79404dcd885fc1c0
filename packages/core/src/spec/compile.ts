import { DESCRIPTOR_FORMAT } from '../util/descriptor.ts';
import { getOwn, mapValues, sameJson, withoutUndefined } from '../util/json.ts';
import type { Kind } from '../schema/kind.ts';
import { snakeNames } from '../schema/names.ts';
import type { SchemaNode } from '../schema/node.ts';
import { saysDeprecated } from './catalog.ts';
import { reachableFrom, type CatalogKind, type Definitions, type OpenApiSchema } from './openapi.ts';

const orAbsent = <Value extends object>(value: Value) => (Object.keys(value).length ? value : undefined);
const flag = (value: unknown) => (value ? true : undefined);

function findListKeys(schema: OpenApiSchema): string[] | undefined {
  const merges = schema['x-kubernetes-patch-strategy']?.includes('merge');
  const mergeKey = schema['x-kubernetes-patch-merge-key'];
  // The map keys come first: they tell port 53 on TCP from port 53 on UDP, and the merge key does not.
  if (schema['x-kubernetes-list-map-keys']) return schema['x-kubernetes-list-map-keys'];
  if (merges && mergeKey) return [mergeKey];
  return merges || schema['x-kubernetes-list-type'] === 'set' ? [] : undefined;
}

function compileBounds(schema: OpenApiSchema): Record<string, number> | undefined {
  const { minLength, maxLength, minItems, maxItems, maxProperties } = schema;
  if (
    (schema.minimum ?? schema.maximum ?? minLength ?? maxLength ?? minItems ?? maxItems ?? maxProperties) === undefined
  )
    return undefined;
  const bounds = {
    [schema.exclusiveMinimum ? 'exclusiveMinimum' : 'minimum']: schema.minimum,
    [schema.exclusiveMaximum ? 'exclusiveMaximum' : 'maximum']: schema.maximum,
    minLength,
    maxLength,
    minItems,
    maxItems,
    maxProperties,
  };
  return orAbsent(mapValues(withoutUndefined(bounds), Number));
}

/** A Go type's zero value is published as a default, but nothing is filled in for it. */
const realDefault = (schema: OpenApiSchema | undefined, custom: boolean) =>
  !custom && ['', 0, false, {}].some((zero) => sameJson(schema?.default, zero)) ? undefined : schema?.default;

function compileNode(schema: OpenApiSchema, custom: boolean): SchemaNode {
  const { properties, additionalProperties: values, format } = schema;
  const isOwnType = format === 'int-or-string' || format === 'quantity';
  const compile = (child: OpenApiSchema) => compileNode(child, custom);
  const insistedOn = (name: string) =>
    !schema['x-perkind-lenient']?.includes(name) && realDefault(getOwn(properties, name), custom) === undefined;
  return withoutUndefined({
    ref: schema.$ref,
    type: isOwnType ? format : (schema.type as SchemaNode['type']),
    union: schema.oneOf?.map(compile),
    properties: properties && mapValues(properties, compile),
    snake: properties && orAbsent(snakeNames(Object.keys(properties)).renamed),
    required: orAbsent(schema.required?.filter(insistedOn) ?? []),
    open: flag(properties && (schema['x-kubernetes-preserve-unknown-fields'] || values === true)),
    values: typeof values === 'object' ? compile(values) : undefined,
    items: schema.items && compile(schema.items),
    listKeys: schema.type === 'array' ? findListKeys(schema) : undefined,
    retainKeys: flag(schema['x-kubernetes-patch-strategy']?.includes('retainKeys')),
    atomic: flag(schema['x-kubernetes-map-type'] === 'atomic'),
    default: realDefault(schema, custom),
    nullable: flag(schema.nullable),
    deprecated: flag(saysDeprecated(schema)),
    enum: schema.enum,
    format: isOwnType ? undefined : format,
    pattern: schema.pattern,
    bounds: compileBounds(schema),
  });
}

/** The descriptor of a kind, in wire casing. Generated packages and discovery both get theirs here. */
export function compileKind(
  kind: CatalogKind,
  definitions: Definitions,
  versions: readonly string[] = [kind.version],
): Kind {
  const { definition, deprecated, ...info } = kind;
  const isCustom = (name: string) => kind.custom === true && name.startsWith(definition);
  const needed = reachableFrom(definitions, [definition]);
  return {
    format: DESCRIPTOR_FORMAT,
    ...info,
    versions,
    casing: 'wire',
    schema: {
      root: definition,
      definitions: Object.fromEntries(
        needed.map((name) => [name, compileNode(definitions[name] ?? {}, isCustom(name))]),
      ),
    },
  };
}
