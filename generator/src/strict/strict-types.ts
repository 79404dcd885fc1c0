import type { Kind } from '@perkind/core';
import { mapValues } from '@perkind/core/json';
import { compileKind, isKubernetesType, OBJECT_META, type Definitions } from '@perkind/core/spec';
import { PART } from '../hoist.ts';
import { findAlwaysSent, findDefaulted, keepDiffering } from './filled.ts';
import { markSafeIntegers } from './integers.ts';
import { findRequiredFields } from './required.ts';

/** What strict types say beyond the plain ones. Each map holds wire names, by definition. */
export interface StrictTypes {
  /** The definitions, with the integers marked that are plain numbers. */
  definitions: Definitions;
  /** Required on input. A definition that is not here requires what it does without strict types. */
  required: Map<string, string[]>;
  /** Optional on input, and always there in what comes back. Each definition that is here gets a stored type. */
  filled: Map<string, string[]>;
}

/** Stands for the kinds that are planned apart, of which only the metadata is here. */
const METADATA = {
  group: '',
  version: '',
  kind: '',
  plural: '',
  namespaced: false,
  verbs: [],
  subresources: [],
  definition: OBJECT_META,
};

/** Of another project's Go types we cannot know what the server checks or fills in, so only their integers change. */
export function deriveStrictTypes(definitions: Definitions, kinds: Kind[]): StrictTypes {
  const customRoots = new Set(kinds.filter((kind) => kind.custom).map((kind) => kind.schema.root));
  const isCustom = (name: string) => customRoots.has(name.split(PART)[0] ?? '');
  const isOwn = (name: string) => !isCustom(name) && isKubernetesType(name);
  const described = [...kinds, compileKind(METADATA, definitions)];
  const nodes = new Map(described.flatMap((kind) => Object.entries(kind.schema.definitions)));
  const own = Object.fromEntries(Object.entries(definitions).filter(([name]) => isOwn(name)));
  // Every kind's metadata is Kubernetes' own, whoever defines the kind.
  const roots = [...kinds.filter(({ verbs }) => verbs.includes('create')).map((kind) => kind.schema.root), OBJECT_META];
  const required = findRequiredFields(own, nodes, roots);

  const filled = new Map<string, string[]>();
  for (const [name, schema] of Object.entries(definitions)) {
    if (isCustom(name)) filled.set(name, findDefaulted(schema));
    if (!isOwn(name)) continue;
    const sent = findAlwaysSent(name, schema, nodes.get(name));
    filled.set(
      name,
      sent.filter((field) => !required.get(name)?.includes(field)),
    );
  }
  return {
    definitions: mapValues(definitions, (schema, name) => markSafeIntegers(schema, isOwn(name))),
    required,
    filled: keepDiffering(filled, definitions),
  };
}
