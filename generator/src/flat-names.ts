import type { Kind } from '@perkind/core';
import { resolveNode, rootNode, snakeFieldName, type Casing, type SchemaNode } from '@perkind/core/spec';
import { findFlatParameters } from '@perkind/core/task';

/** The names on which `toPlainSnakeCase` is sure to agree with the generic type's `SnakeCase`. */
const PLAIN_NAME = /^[\w-]{1,200}$/;

const toPlainSnakeCase = (name: string) => name.replaceAll(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/**
 * Where the generic `FlatParameters` would differ from the parameters that tasks take: the fields that it must skip,
 * and the parameters that it then lacks. These are acronyms, short forms, clashes and types that hold themselves.
 */
export function findFlatExceptions(kind: Kind, casing: Casing) {
  const { usable } = findFlatParameters(kind);
  const skipped = new Set<string>();
  const fieldsIn = (node: SchemaNode, prefix: string, parent: string[]) =>
    Object.entries(node.properties ?? {}).map(([wire, child]) => {
      const field = casing === 'snake' ? snakeFieldName(node, wire) : wire;
      const name = prefix + toPlainSnakeCase(field);
      const path = [...parent, wire];
      const isUsable = JSON.stringify(usable.get(name)?.path) === JSON.stringify(path);
      // The generic type would go into each alternative of a union, which tasks take whole.
      const isDerivable = isUsable && PLAIN_NAME.test(field) && !child.union;
      return { key: prefix + field, name, path, isDerivable, node: resolveNode(kind.schema, child) };
    });

  /** Walks as the generic type does, and gives the names that it finds. */
  function derive(): Set<string> {
    const names = new Set<string>();
    const queue = fieldsIn(rootNode(kind.schema), '', []);
    for (const { key, name, path, isDerivable, node } of queue) {
      if (!isDerivable) skipped.add(key);
      if (skipped.has(key)) continue;
      names.add(name);
      queue.push(...fieldsIn(node, `${name}_`, path));
    }
    return names;
  }
  // Two paths may share a key, so a field that the first walk found can have been skipped later.
  derive();
  const derived = derive();
  return { skipped: [...skipped], missing: [...usable].filter(([name]) => !derived.has(name)) };
}
