import { toWire, ValidationError, type Kind, type KubernetesObject } from '@perkind/core';
import { readTarget } from '@perkind/core/manifest';
import {
  byPreference,
  catalogFromCrd,
  compileKind,
  didYouMean,
  formatApiVersion,
  gvkKey,
  splitApiVersion,
  type Catalog,
  type CatalogKind,
} from '@perkind/core/spec';

/** The kind of an object; undefined if only a CRD that was not given could tell; or why no cluster would serve it. */
export type Found = Kind | undefined | { problem: string };

/** Finds the kinds of objects in a catalog, which errors call `label`, and in the CRDs among `objects`. */
export function catalogFinder(
  catalog: Catalog,
  label: string,
  objects: KubernetesObject[],
  warn: (text: string) => void,
): (object: KubernetesObject) => Found {
  const [kinds, definitions] = [[...catalog.kinds], { ...catalog.definitions }];
  const compiled = new Map<CatalogKind, Kind>();
  const compile = (kind: CatalogKind) =>
    compiled.set(kind, compiled.get(kind) ?? compileKind(kind, definitions)).get(kind);

  const find = (object: KubernetesObject): Found => {
    const { apiVersion, kind } = readTarget(object);
    const named = kinds
      .filter((known) => known.kind === kind)
      .sort((a, b) => byPreference(a.version, b.version) || a.group.length - b.group.length);
    // As in a set: a whole apiVersion decides, then the core group, and a name that several groups have is refused.
    const exact = named.find((known) => formatApiVersion(known) === (apiVersion ?? 'v1'));
    const likely = exact ? [exact] : named.filter((known) => !apiVersion || known.version === apiVersion);
    if (new Set(likely.map(({ group }) => group)).size > 1)
      return { problem: `its apiVersion must be given in full, as one of ${likely.map(formatApiVersion).join(', ')}` };
    if (likely[0]) return compile(likely[0]);
    const { group } = splitApiVersion(apiVersion ?? '');
    if (group.includes('.') && !kinds.some((known) => known.group === group && (!known.custom || known.kind === kind)))
      return undefined;
    const remedy = named.length
      ? `; it has it at ${named.map(formatApiVersion).join(', ')}`
      : didYouMean(
          kind,
          kinds.map((known) => known.kind),
        );
    return {
      problem: `${label} has no ${kind}${apiVersion ? ` at ${apiVersion}` : ''}${remedy}`,
    };
  };

  for (const object of objects.filter(({ kind }) => kind === 'CustomResourceDefinition')) {
    const crdKind = find(object);
    if (!crdKind || 'problem' in crdKind || crdKind.custom) continue;
    try {
      const added = catalogFromCrd(toWire(crdKind, object), definitions);
      const replaced = new Set(added.kinds.map(gvkKey));
      kinds.splice(0, kinds.length, ...kinds.filter((kind) => !replaced.has(gvkKey(kind))), ...added.kinds);
      Object.assign(definitions, added.definitions);
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      warn(error.message);
    }
  }
  return find;
}
