import type { Kind } from '@perkind/core';
import {
  childNode,
  formatApiVersion,
  resolveNode,
  rootNode,
  type Definitions,
  type SchemaNode,
} from '@perkind/core/spec';
import { findFlatParameters, type FlatParameter } from '@perkind/core/task';
import { option, type Manual, type Option } from './render.ts';
import { TASK, TASK_RETURNS } from './shared-options.ts';

const TYPES: Record<string, Option['type']> = {
  string: 'str',
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  array: 'list',
  object: 'dict',
};

const firstParagraph = (prose = '') =>
  prose
    .split(/\n\s*\n/, 1)[0]
    ?.replaceAll(/\s+/g, ' ')
    .trim() ?? '';

function documentField(kind: Kind, definitions: Definitions, { path, owner }: FlatParameter): Option {
  const typeOf = (node?: SchemaNode) => TYPES[resolveNode(kind.schema, node).type ?? ''] ?? 'raw';
  const node = path.reduce((parent, step) => resolveNode(kind.schema, childNode(parent, step)), rootNode(kind.schema));
  const prose = firstParagraph(definitions[owner]?.properties?.[path.at(-1) ?? '']?.description);
  return option(typeOf(node), `${prose} Sets C(${path.join('.')}).`.trim(), {
    ...(node.items && { elements: typeOf(node.items) }),
    ...(node.enum && { choices: node.enum }),
  });
}

/** The manual of a kind's module, in the spec's own words. */
export function documentKind(kind: Kind, definitions: Definitions): Manual {
  const fields = [...findFlatParameters(kind).usable].map(
    ([name, field]) => [name, documentField(kind, definitions, field)] as const,
  );
  const place = { name: 'example', ...(kind.namespaced && { namespace: 'shop' }) };
  return {
    summary: `Manage ${kind.kind} objects of ${formatApiVersion(kind)}`,
    description: [
      firstParagraph(definitions[kind.schema.root]?.description),
      'As M(perkind.core.k8s), with an option for each field. Lists and maps are given whole.',
    ].filter(Boolean),
    options: { ...TASK, ...Object.fromEntries(fields) },
    examples: kind.verbs.includes('patch')
      ? { 'Label it, if it exists': { ...place, state: 'patched', labels: { team: 'platform' } } }
      : { 'Submit one': { src: 'request.yml' } },
    returns: TASK_RETURNS,
  };
}
