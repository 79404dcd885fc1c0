import type { Kind } from '@perkind/core';
import {
  byPreference,
  compileKind,
  formatGroupKind,
  reachableFrom,
  type Catalog,
  type CatalogKind,
  type Definitions,
} from '@perkind/core/spec';
import { byName } from './naming.ts';
import { hoist, PART } from './hoist.ts';
import { selectKinds } from './package-names.ts';
import { deriveStrictTypes, type StrictTypes } from './strict/strict-types.ts';

export interface KindPackage {
  /** Without the scope. */
  name: string;
  /** A descriptor per version, the preferred one first. */
  versions: [Kind, ...Kind[]];
}

/** What there is to generate. */
export interface GenerationPlan {
  packages: KindPackage[];
  /** Every object has a definition of its own here. */
  definitions: Definitions;
  /** The definitions that are those of kinds. */
  roots: Map<string, CatalogKind>;
  /** With strict types, what the server requires and fills in. Descriptors are the same either way. */
  strict?: StrictTypes;
}

/** Whether a definition is a custom kind's, or a part of one. */
export const isCustom = (definition: string, { roots }: GenerationPlan): boolean =>
  roots.get(definition.split(PART)[0] ?? '')?.custom === true;

export const toKindPackage = (name: string, versions: Kind[]): KindPackage => ({
  name,
  versions: versions.toSorted((a, b) => byPreference(a.version, b.version)) as KindPackage['versions'],
});

export interface PlanOptions {
  include?: string[] | undefined;
  /** Whether a pattern may pick nothing. */
  mayMiss?: boolean;
  /** Definitions to have even if no selected kind needs them. */
  alsoNeeded?: string[];
  strictTypes?: boolean | undefined;
  /** Kinds, as `Kind.group`, that are planned apart. They only take part in selecting and naming. */
  apart?: Set<string>;
}

export function planPackages(
  catalog: Catalog,
  { include = [], mayMiss = false, alsoNeeded = [], strictTypes = false, apart }: PlanOptions = {},
): GenerationPlan {
  const { kinds: selected, names } = selectKinds(catalog.kinds, include, mayMiss);
  const kinds = selected.filter((kind) => !apart?.has(formatGroupKind(kind)));
  const roots = new Map(kinds.map((kind) => [kind.definition, kind]));
  const needed = [...roots.keys(), ...alsoNeeded.filter((name) => catalog.definitions[name])];
  const definitions: Definitions = {};
  for (const name of reachableFrom(catalog.definitions, needed))
    Object.assign(definitions, hoist(name, catalog.definitions[name] ?? {}));

  // A CRD marks a version as deprecated outside its schema.
  for (const { definition, deprecated } of kinds)
    if (deprecated) definitions[definition] = { ...definitions[definition], deprecated };

  const packages = [...Map.groupBy(kinds, (kind) => names.get(formatGroupKind(kind)) ?? '')]
    .sort(byName)
    .map(([name, served]) => {
      const versions = served.map(({ version }) => version).sort(byPreference);
      const descriptors = served.map((kind) => compileKind(kind, definitions, versions));
      return toKindPackage(name, descriptors);
    });
  if (!strictTypes) return { packages, definitions, roots };
  const descriptors = packages.flatMap(({ versions }) => versions);
  return { packages, definitions, roots, strict: deriveStrictTypes(definitions, descriptors) };
}
