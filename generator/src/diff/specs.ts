import type { Cluster } from '@perkind/core';
import { dig, type JsonObject } from '@perkind/core/json';
import { gvkKey } from '@perkind/core/spec';
import { isModule } from '../modules/is-module.ts';
import { selectKinds } from '../package-names.ts';
import { planPackages } from '../plan.ts';
import { listCrds } from '../sources/cluster.ts';
import { loadSources, loadSpecs, withCrds, type SourceOptions, type Sources } from '../sources/load.ts';
import { isOffByDefault } from '../sources/upstream.ts';
import { comparePackages, type SpecChange } from './compare.ts';
import { compareCrds, groupKindOf, withoutWebhookAddress } from './crds.ts';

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

const hasModule = ({ crd = [] }: SourceOptions) => crd.some(isModule);

/** A module speaks only for its own groups, so of a cluster it is compared with the CRDs in those. */
async function installedBeside(module: Sources, cluster: Cluster, warn: (text: string) => void): Promise<Sources> {
  const groups = new Set<unknown>(module.kinds.map(({ group }) => group));
  const crds = (await listCrds(cluster)).filter((crd) => groups.has(dig(crd, 'spec', 'group')));
  return withCrds({ ...module, kinds: [], crds: [] }, crds, warn);
}

async function loadBoth(
  older: SourceOptions,
  newer: SourceOptions,
  warn: (text: string) => void,
): Promise<[Sources, Sources]> {
  if (older.cluster && hasModule(newer)) {
    const module = await loadSources(newer, warn);
    return [await installedBeside(module, older.cluster, warn), module];
  }
  const first = await loadSources(older, warn);
  if (newer.cluster && hasModule(older)) return [first, await installedBeside(first, newer.cluster, warn)];
  return [first, await loadSources(newer, warn)];
}

/** CRD files are compared with a cluster's own CRDs, as its spec does not say all of them. */
async function crdsOf(
  source: Sources,
  cluster: Cluster | undefined,
  other: SourceOptions,
): Promise<Map<string, JsonObject>> {
  const crds = cluster && other.crd && !hasModule(other) ? await listCrds(cluster) : source.crds;
  return new Map(crds.map((crd) => [groupKindOf(crd), crd]));
}

/** What regenerating from the newer source would change. A group that either cannot describe is left out. */
export async function diffSpecs(
  older: SourceOptions,
  newer: SourceOptions,
  include: string[] | undefined,
  warn: (text: string) => void,
): Promise<SpecChange[]> {
  const [first, second] = await loadBoth(older, newer, warn);
  // A pattern has to match on one side only, as its kind may have come or gone.
  if (include?.length) selectKinds([...first.kinds, ...second.kinds], include, false);
  const sources = [asServed(first, second, warn), asServed(second, first, warn)];
  const [before = [], after = []] = sources.map((source) =>
    planPackages(source, { include, mayMiss: true }).packages.filter(
      ({ versions: [{ group }] }) => !sources.some(({ unreadable }) => unreadable.has(group)),
    ),
  );
  const [oldCrds, newCrds] = [await crdsOf(first, older.cluster, newer), await crdsOf(second, newer.cluster, older)];
  // A module cannot know where its operator will run.
  const comparable = [older, newer].some(hasModule) ? withoutWebhookAddress : (crd: JsonObject) => crd;
  return comparePackages(before, after, {
    ignoresEnums: sources.some(({ downloads }) => downloads.length),
    more(groupKind) {
      const [was, is] = [oldCrds.get(groupKind), newCrds.get(groupKind)];
      return was && is ? compareCrds(comparable(was), comparable(is)) : [];
    },
  });
}

/** As `diffSpecs`, for CRDs that are at hand. */
export async function diffCrds(
  older: JsonObject[],
  newer: JsonObject[],
  warn: (text: string) => void,
): Promise<SpecChange[]> {
  const empty = { ...(await loadSpecs({}, warn)), kinds: [], crds: [] };
  const [before = [], after = []] = [older, newer].map(
    (crds) => planPackages(withCrds(empty, crds, warn), { mayMiss: true }).packages,
  );
  return comparePackages(before, after, {
    more(groupKind) {
      const [was, is] = [older, newer].map((crds) => crds.find((crd) => groupKindOf(crd) === groupKind));
      return was && is ? compareCrds(was, is) : [];
    },
  });
}
