import type { Cluster } from '@perkind/core';
import type { JsonObject } from '@perkind/core/json';
import { gvkKey } from '@perkind/core/spec';
import { selectKinds } from '../package-names.ts';
import { planPackages } from '../plan.ts';
import { listCrds } from '../sources/cluster.ts';
import { loadSources, type SourceOptions, type Sources } from '../sources/load.ts';
import { isOffByDefault } from '../sources/upstream.ts';
import { comparePackages, type SpecChange } from './compare.ts';
import { compareCrds, groupKindOf } from './crds.ts';

/** The repository's spec has APIs that a server has switched off. They are no news, unless the other side has them too. */
function asServed(source: Sources, other: Sources, warn: (text: string) => void): Sources {
  const tag = source.downloads[0]?.tag;
  if (!tag || other.downloads.length) return source;
  const shared = new Set(other.kinds.map(gvkKey));
  const kinds = source.kinds.filter((kind) => shared.has(gvkKey(kind)) || !isOffByDefault(kind, tag));
  if (kinds.length < source.kinds.length)
    warn(`The alpha and beta APIs that ${tag} has switched off by default are left out`);
  return { ...source, kinds };
}

/** CRD files are compared with a cluster's own CRDs, as its spec does not say all of them. */
async function crdsOf(
  source: Sources,
  cluster: Cluster | undefined,
  other: SourceOptions,
): Promise<Map<string, JsonObject>> {
  const crds = cluster && other.crd ? await listCrds(cluster) : source.crds;
  return new Map(crds.map((crd) => [groupKindOf(crd), crd]));
}

/** What regenerating from the newer source would change. A group that either cannot describe is left out. */
export async function diffSpecs(
  older: SourceOptions,
  newer: SourceOptions,
  include: string[] | undefined,
  warn: (text: string) => void,
): Promise<SpecChange[]> {
  const [first, second] = [await loadSources(older, warn), await loadSources(newer, warn)];
  // A pattern has to match on one side only, as its kind may have come or gone.
  if (include?.length) selectKinds([...first.kinds, ...second.kinds], include, false);
  const sources = [asServed(first, second, warn), asServed(second, first, warn)];
  const [before = [], after = []] = sources.map((source) =>
    planPackages(source, { include, mayMiss: true }).packages.filter(
      ({ versions: [{ group }] }) => !sources.some(({ unreadable }) => unreadable.has(group)),
    ),
  );
  const [oldCrds, newCrds] = [await crdsOf(first, older.cluster, newer), await crdsOf(second, newer.cluster, older)];
  return comparePackages(before, after, {
    ignoresEnums: sources.some(({ downloads }) => downloads.length),
    more(groupKind) {
      const [was, is] = [oldCrds.get(groupKind), newCrds.get(groupKind)];
      return was && is ? compareCrds(was, is) : [];
    },
  });
}
