import { resolve, rootOf, snakeNameOf, type SchemaNode } from '../schema/node.ts';
import type { Kind } from '../schema/kind.ts';
import { OPTION_NAMES } from './option-names.ts';

/** These mean metadata alone, whatever else in the object has such a name. */
export const SHORT_FORMS = ['name', 'namespace', 'labels', 'annotations'];

export interface FlatParameter {
  /** In wire names. */
  path: string[];
  /** The definition that declares the field, and the field's snake name there. */
  owner: string;
  snakeName: string;
}

/** Every field that objects lead to, by its snake_case path joined with `_`. Lists and maps are taken whole. */
function fieldsByFlatName(kind: Kind): Map<string, FlatParameter[]> {
  const found: [string, FlatParameter][] = [];
  function visit(node: SchemaNode, owners: string[], path: string[], prefix: string) {
    for (const [wire, child] of Object.entries(node.properties ?? {})) {
      const isServers = wire === 'status' && kind.subresources.includes('status');
      if (!path.length && (isServers || wire === 'apiVersion' || wire === 'kind')) continue;
      const snakeName = snakeNameOf(node, wire);
      found.push([prefix + snakeName, { path: [...path, wire], owner: owners.at(-1) ?? '', snakeName }]);
      // A recursive schema has no end of paths.
      if (child.ref !== undefined && owners.includes(child.ref)) continue;
      visit(
        resolve(kind.schema, child),
        child.ref === undefined ? owners : [...owners, child.ref],
        [...path, wire],
        `${prefix}${snakeName}_`,
      );
    }
  }
  visit(rootOf(kind.schema), [kind.schema.root], [], '');
  return new Map(
    [...Map.groupBy(found, ([name]) => name)].map(([name, entries]) => [name, entries.map(([, field]) => field)]),
  );
}

export interface FlatParameters {
  usable: Map<string, FlatParameter>;
  /** Names that two paths spell alike. */
  ambiguous: Map<string, FlatParameter[]>;
  /** Fields whose name is an option's or a short form's. They are set through the definition. */
  clashing: string[];
}

export function flatParametersOf(kind: Kind): FlatParameters {
  const fields = fieldsByFlatName(kind);
  const parameters: FlatParameters = { usable: new Map(), ambiguous: new Map(), clashing: [] };
  for (const name of SHORT_FORMS) {
    const field = fields.get(`metadata_${name}`)?.find(({ path }) => path[0] === 'metadata');
    if (field) parameters.usable.set(name, field);
  }
  for (const [name, paths] of fields) {
    if (OPTION_NAMES.has(name) || SHORT_FORMS.includes(name)) parameters.clashing.push(name);
    else if (paths.length > 1) parameters.ambiguous.set(name, paths);
    else if (paths[0]) parameters.usable.set(name, paths[0]);
  }
  return parameters;
}
