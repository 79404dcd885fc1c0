import { stringifyJson } from '@perkind/core/json';
import { mapChildren, type Definitions, type OpenApiSchema } from '@perkind/core/spec';
import { claim, pascalCase } from './naming.ts';

/** Joins a definition's name to the path of a part of it. No spec's own names are expected to hold it. */
export const PART = '/';

/** Keywords that say how an object is used in one place, and not what it is. */
const OF_THE_PLACE = ['description', 'default', 'deprecated', 'x-kubernetes-patch-strategy', 'x-kubernetes-map-type'];

const omitKeywords = (schema: OpenApiSchema, isLeftOut: (keyword: string) => boolean): OpenApiSchema =>
  Object.fromEntries(Object.entries(schema).filter(([keyword]) => !isLeftOut(keyword)));

interface Part {
  schema: OpenApiSchema;
  /** The shallowest place where it occurs. */
  path: string[];
  descriptions: Set<string | undefined>;
}

/** A name for each part. Where two want the same, the shallower gets it. */
function nameParts(whole: string, parts: Part[]): Map<Part | undefined, string> {
  const names = new Map<Part | undefined, string>();
  const taken = new Set<string>();
  for (const part of parts.toSorted((a, b) => a.path.length - b.path.length))
    names.set(part, claim(`${whole}${PART}${part.path.map(pascalCase).join('') || 'Value'}`, taken));
  return names;
}

/**
 * A definition, and one more for each object that it spells out in place. Identical objects become one definition.
 */
export function hoist(name: string, root: OpenApiSchema): Definitions {
  const parts: Part[] = [];
  const indexByShape = new Map<string, number>();

  function extract(given: OpenApiSchema, path: string[]): OpenApiSchema {
    const schema = mapChildren(given, (child, step) => extract(child, step === undefined ? path : [...path, step]));
    if (given === root || !schema.properties) return schema;
    const shape = omitKeywords(schema, (keyword) => OF_THE_PLACE.includes(keyword));
    const key = stringifyJson(shape);
    const index = indexByShape.get(key) ?? parts.length;
    indexByShape.set(key, index);
    const part = (parts[index] ??= { schema: shape, path, descriptions: new Set() });
    if (path.length < part.path.length) part.path = path;
    part.descriptions.add(schema.description);
    const place = omitKeywords(schema, (keyword) => keyword !== 'nullable' && !OF_THE_PLACE.includes(keyword));
    return { $ref: `${PART}${index}`, ...place };
  }
  const top = extract(root, []);

  const names = nameParts(name, parts);
  const link = (schema: OpenApiSchema): OpenApiSchema =>
    schema.$ref?.startsWith(PART)
      ? { ...schema, $ref: names.get(parts[Number(schema.$ref.slice(PART.length))]) }
      : mapChildren(schema, link);

  const definitions = parts.map(({ schema, descriptions }, index): [string, OpenApiSchema] => [
    names.get(parts[index]) ?? '',
    { ...link(schema), description: descriptions.size === 1 ? [...descriptions][0] : undefined },
  ]);
  return Object.fromEntries([[name, link(top)], ...definitions]);
}
