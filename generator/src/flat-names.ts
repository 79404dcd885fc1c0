import type { Kind } from '@perkind/core';
import { sameJson } from '@perkind/core/json';
import { resolveNode, rootNode, snakeFieldName, type Casing, type SchemaNode } from '@perkind/core/spec';
import type { FlatParameters } from '@perkind/core/task';

/** The names on which `toPlainSnakeCase` is sure to agree with the generic type's `SnakeCase`. */
const PLAIN_NAME = /^[\w-]{1,200}$/;

const toPlainSnakeCase = (name: string) => name.replaceAll(/[A-Z]/g, '_$&').toLowerCase();

/**
 * Where the generic `FlatParameters` would differ from the parameters that tasks take: the fields that it must skip,
 * and the parameters that it then lacks. These are acronyms, short forms, clashes and types that hold themselves.
 */
export function findFlatExceptions(kind: Kind, casing: Casing, { usable }: FlatParameters) {
  const skipped = new Set<string>();
  const fieldsIn = (node: SchemaNode, prefix: string, parent: string[]) =>
    Object.entries(node.properties ?? {}).map(([wire, child]) => {
      const field = casing === 'snake' ? snakeFieldName(node, wire) : wire;
      const name = prefix + toPlainSnakeCase(field);
      const path = [...parent, wire];
      const isUsable = sameJson(usable.get(name)?.path, path);
      // The generic type would go into each alternative of a union, which tasks take whole.
      const isDerivable = isUsable && PLAIN_NAME.test(field) && !child.union;
      return { key: prefix + field, name, prefix, path, isDerivable, node: resolveNode(kind.schema, child) };
    });

  // Walks as the generic type does.
  const fields = fieldsIn(rootNode(kind.schema), '', []);
  for (const field of fields) {
    if (!field.isDerivable) skipped.add(field.key);
    if (!skipped.has(field.key)) fields.push(...fieldsIn(field.node, `${field.name}_`, field.path));
  }
  // Two paths may share a key, so a field that the walk found can have been skipped later, with all that is below it.
  const derived = new Set<string>();
  for (const { key, name, prefix, isDerivable } of fields)
    if (isDerivable && !skipped.has(key) && (!prefix || derived.has(prefix.slice(0, -1)))) derived.add(name);
  return { skipped: [...skipped], missing: [...usable].filter(([name]) => !derived.has(name)) };
}
