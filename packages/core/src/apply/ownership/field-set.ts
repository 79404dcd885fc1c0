import { asList, asObject, dig, getOwn, isList, isObject, parseJson, sameJson } from '../../util/json.ts';
import { itemMember, union, type FieldSet } from '../../util/field-sets.ts';
import type { JsonObject } from '../../util/json.ts';
import { childNode, nodeFor, resolveNode, rootNode, type Schema, type SchemaNode } from '../../schema/node.ts';

/** The member that stands for an item of a list with keys. */
export function memberForItem(schema: Schema, { listKeys = [], items }: SchemaNode, item: unknown): string {
  if (!listKeys.length) return itemMember('v:', item);
  const fields = resolveNode(schema, items).properties;
  // Swagger has no defaults, and a port's protocol is the one list key that needs one.
  const valueFor = (key: string) =>
    dig(item, key) ?? getOwn(fields, key)?.default ?? (key === 'protocol' ? 'TCP' : undefined);
  return itemMember('k:', Object.fromEntries(listKeys.map((key) => [key, valueFor(key)])));
}

/** What a member stands for in a value. An item that leaves a key to its default matches if no other does. */
export function valueForMember(value: unknown, member: string): unknown {
  if (member.startsWith('f:')) return dig(value, member.slice(2));
  const key = parseJson(member.slice(2));
  if (!member.startsWith('k:')) return asList(value).find((item) => sameJson(item, key));
  const fields = Object.entries(asObject(key));
  return (
    asList(value).find((item) => fields.every(([field, wanted]) => sameJson(dig(item, field), wanted))) ??
    asList(value).find((item) => fields.every(([field, wanted]) => sameJson(dig(item, field) ?? wanted, wanted)))
  );
}

/** The fields that an object declares. What identifies it is owned by nobody. */
export function declaredFields(schema: Schema, { apiVersion, kind, metadata, ...content }: JsonObject): FieldSet {
  function collect(given: SchemaNode | undefined, value: unknown, isEntry = false): FieldSet {
    const node = nodeFor(schema, given, value);
    const members = isObject(value)
      ? Object.entries(value).map(([key, inner]) => ({
          [`f:${key}`]: collect(childNode(node, key), inner, !getOwn(node.properties, key)),
        }))
      : (isList(value) && node.listKeys ? value : []).map((item) => ({
          [memberForItem(schema, node, item)]: node.listKeys?.length ? collect(node.items, item, true) : {},
        }));
    const below = union(members);
    return below && isEntry ? { '.': {}, ...below } : (below ?? {});
  }
  const { name, namespace, ...rest } = asObject(metadata);
  return collect(rootNode(schema), Object.keys(rest).length ? { ...content, metadata: rest } : content);
}
