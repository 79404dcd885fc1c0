import type { Kind } from '../../entry/client.ts';
import { resolveNode, rootNode, snakeFieldName } from '../../spec.ts';
import { OPTION_NAMES } from './option-names.ts';

/** These mean metadata alone, whatever else in the object has such a name. */
const SHORT_FORMS = ['name', 'namespace', 'labels', 'annotations'];

/** Types that refer to each other have paths without number. The shallowest get names. */
const MAX_PARAMETERS = 10_000;

export interface FlatParameter {
  /** In wire names. */
  path: string[];
  /** The definition that declares the field. */
  owner: string;
}

/** Every field that objects lead to, by its snake_case path joined with `_`. Lists and maps are taken whole. */
function fieldsByFlatName(kind: Kind): Map<string, FlatParameter[]> {
  const found: (FlatParameter & { name: string })[] = [];
  const queue = [{ node: rootNode(kind.schema), owners: [kind.schema.root], path: [] as string[], prefix: '' }];
  for (const { node, owners, path, prefix } of queue) {
    if (found.length >= MAX_PARAMETERS) break;
    for (const [wire, child] of Object.entries(node.properties ?? {})) {
      const isServers = wire === 'status' && kind.subresources.includes('status');
      if (!path.length && (isServers || wire === 'apiVersion' || wire === 'kind')) continue;
      const name = prefix + snakeFieldName(node, wire);
      found.push({ name, path: [...path, wire], owner: owners.at(-1) ?? '' });
      if (child.ref !== undefined && owners.includes(child.ref)) continue;
      const within = child.ref === undefined ? owners : [...owners, child.ref];
      queue.push({ node: resolveNode(kind.schema, child), owners: within, path: [...path, wire], prefix: `${name}_` });
    }
  }
  return Map.groupBy(found, ({ name }) => name);
}

export interface FlatParameters {
  usable: Map<string, FlatParameter>;
  /** Names that two paths spell alike. */
  ambiguous: Map<string, FlatParameter[]>;
  /** Fields whose name is an option's or a short form's. They are set through the definition. */
  clashing: string[];
}

export function findFlatParameters(kind: Kind): FlatParameters {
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
