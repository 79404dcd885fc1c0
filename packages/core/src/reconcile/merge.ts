import {
  asList,
  asObject,
  dig,
  getOwn,
  isList,
  isObject,
  sameJson,
  setOwn,
  stringifyJson,
  type JsonObject,
} from '../json.ts';
import { childOf, nodeFor, resolve, rootOf, type Schema, type SchemaNode } from '../schema/node.ts';

/**
 * Lays `desired` over `live`, and removes what `last` declared and `desired` no longer does.
 * `ambiguous` says that a strategic merge would have mixed up two items of a list, such as one port on TCP and UDP.
 */
export function threeWayMerge(
  schema: Schema,
  live: JsonObject,
  desired: JsonObject,
  last: JsonObject,
): { merged: JsonObject; ambiguous: boolean } {
  let ambiguous = false;

  function merge(given: SchemaNode | undefined, current: unknown, wanted: unknown, before: unknown): unknown {
    if (isObject(wanted)) return mergeObjects(given, asObject(current), wanted, asObject(before));
    const node = nodeFor(schema, given, wanted);
    return isList(wanted) && node.listKeys ? mergeLists(node, asList(current), wanted, asList(before)) : wanted;
  }

  function mergeObjects(
    given: SchemaNode | undefined,
    current: JsonObject,
    wanted: JsonObject,
    before: JsonObject,
  ): JsonObject {
    const node = nodeFor(schema, given, wanted);
    const merged: JsonObject = {};
    for (const key of Object.keys({ ...current, ...wanted })) {
      const [has, wants, had] = [current, wanted, before].map((side) => getOwn(side, key));
      const child = childOf(node, key);
      const value =
        wants === null
          ? undefined
          : wants !== undefined
            ? merge(child, has, wants, had)
            : had === undefined
              ? has
              : remainder(child, has, had);
      if (value !== undefined) setOwn(merged, key, value);
    }
    // Switching between alternatives clears the old one, even where the server filled it in.
    if (!given?.retainKeys || Object.keys(wanted).every((key) => sameJson(getOwn(merged, key), getOwn(current, key))))
      return merged;
    return Object.fromEntries(Object.entries(merged).filter(([key]) => Object.hasOwn(wanted, key)));
  }

  /** What others put in a map or keyed list that we no longer declare at all. */
  function remainder(given: SchemaNode | undefined, current: unknown, before: unknown): unknown {
    const node = nodeFor(schema, given, current);
    const rest =
      node.values && isObject(current)
        ? merge(given, current, {}, before)
        : node.listKeys
          ? merge(given, current, [], before)
          : {};
    return Object.keys(rest as object).length ? rest : undefined;
  }

  function mergeLists(node: SchemaNode, current: unknown[], wanted: unknown[], before: unknown[]): unknown[] {
    const keys = node.listKeys ?? [];
    const fields = resolve(schema, node.items).properties;
    // Swagger has no defaults, and a port's protocol is the one list key that needs one.
    const keyOf = (item: unknown, key: string) =>
      dig(item, key) ?? getOwn(fields, key)?.default ?? (key === 'protocol' ? 'TCP' : undefined);
    const identify = (item: unknown) => stringifyJson(keys.length ? keys.map((key) => keyOf(item, key)) : item);
    const byIdentity = (items: unknown[]) => new Map(items.map((item) => [identify(item), item]));
    const [currentItems, wantedItems, beforeItems] = [byIdentity(current), byIdentity(wanted), byIdentity(before)];

    const all = [...byIdentity([...current, ...wanted]).values()];
    ambiguous ||= keys.length > 1 && new Set(all.map((item) => keyOf(item, keys[0] ?? ''))).size < all.length;
    // With one key twice, as `env` allows, items cannot be paired up.
    if (wantedItems.size < wanted.length) return wanted;

    const itemNode = { ...node.items, ...(node.retainKeys && { retainKeys: true as const }) };
    const order = [...wantedItems.keys()];
    let position = 0;
    for (const identity of currentItems.keys()) {
      if (wantedItems.has(identity)) position = order.indexOf(identity) + 1;
      else if (!beforeItems.has(identity)) order.splice(position++, 0, identity);
    }
    return order.map((id) =>
      wantedItems.has(id)
        ? merge(itemNode, currentItems.get(id), wantedItems.get(id), beforeItems.get(id))
        : currentItems.get(id),
    );
  }

  return { merged: mergeObjects(rootOf(schema), live, desired, last), ambiguous };
}

/** The JSON merge patch that turns one object into another. Unlike a whole object, it is safe for fields that we do not know. */
export function mergePatch(from: JsonObject, to: JsonObject): JsonObject {
  const patch: JsonObject = {};
  for (const key of Object.keys({ ...from, ...to })) {
    const [old, value] = [getOwn(from, key), getOwn(to, key)];
    if (!sameJson(old, value))
      setOwn(patch, key, isObject(old) && isObject(value) ? mergePatch(old, value) : (value ?? null));
  }
  return patch;
}
