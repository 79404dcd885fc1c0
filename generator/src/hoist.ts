import { mapChildren, stringifyJson, type Definitions, type OpenApiSchema } from '@perkind/core/internal';

/** Joins a definition's name to the path of a part of it. No spec's own names are expected to hold it. */
export const PART = '/';

interface Part {
  schema: OpenApiSchema;
  /** The shallowest place where it occurs. */
  path: string[];
  descriptions: Set<string | undefined>;
}

const capitalised = (name: string) =>
  name.replaceAll(/(?:^|[^a-z\d]+)([a-z\d]?)/gi, (_, first: string) => first.toUpperCase());

/**
 * A definition, and one more for each object that it spells out in place. Identical objects become one definition,
 * which in real CRDs leaves under a fifth of them.
 */
export function hoist(name: string, root: OpenApiSchema): Definitions {
  const parts: Part[] = [];
  const indexByShape = new Map<string, number>();

  function extract(given: OpenApiSchema, path: string[]): OpenApiSchema {
    const schema = mapChildren(given, (child, step) => extract(child, step === undefined ? path : [...path, step]));
    if (given === root || !schema.properties || schema.$ref !== undefined) return schema;
    const { description, default: fallback, deprecated, 'x-kubernetes-patch-strategy': strategy, ...shape } = schema;
    const key = stringifyJson(shape);
    const index = indexByShape.get(key) ?? parts.length;
    indexByShape.set(key, index);
    const part = (parts[index] ??= { schema: shape, path, descriptions: new Set() });
    if (path.length < part.path.length) part.path = path;
    part.descriptions.add(description);
    const { nullable } = shape;
    const place = { description, default: fallback, deprecated, nullable, 'x-kubernetes-patch-strategy': strategy };
    return { $ref: `${PART}${index}`, ...place };
  }
  const top = extract(root, []);

  const taken = new Set<string>();
  const names = parts.map(({ path }) => {
    const wanted = `${name}${PART}${path.map(capitalised).join('') || 'Value'}`;
    let free = wanted;
    for (let count = 2; taken.has(free); count++) free = `${wanted}${count}`;
    taken.add(free);
    return free;
  });
  const link = (schema: OpenApiSchema): OpenApiSchema =>
    schema.$ref?.startsWith(PART)
      ? { ...schema, $ref: names[Number(schema.$ref.slice(PART.length))] }
      : mapChildren(schema, link);

  const definitions = parts.map(({ schema, descriptions }, index): [string, OpenApiSchema] => [
    names[index] ?? '',
    { ...link(schema), description: descriptions.size === 1 ? [...descriptions][0] : undefined },
  ]);
  return Object.fromEntries([[name, link(top)], ...definitions]);
}
