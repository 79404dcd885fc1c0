import { SETTINGS_KINDS } from '../../client/for-extensions.ts';
import { kindsAt, type Protection, type StoredObject } from '../../client/stored-objects.ts';
import type { SurveyedObject } from '../../client/surveyed-set.ts';
import { readTarget } from '../../manifest.ts';
import { partOf, type AppContext } from './applyset.ts';
import { objectKey } from './inventory.ts';
import type { AppRecord, InventoryEntry, KindName } from './record.ts';

const isCustom = ({ kind: { group } }: StoredObject) => group.includes('.') && !group.endsWith('.k8s.io');

/** What the gate must not let an application lose. */
export function protect(
  { cluster, id }: AppContext,
  { inventory, keptKinds = [] }: AppRecord,
  objects: SurveyedObject[],
  signal: AbortSignal | undefined,
): Protection {
  /** The kinds that the application has or has had, and those that the operator of a custom owner is likely to make. */
  async function searched(owners: StoredObject[]) {
    const known = [...inventory, ...keptKinds, ...objects.map(({ desired }) => desired)];
    const names = new Set(known.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
    const wholeGroups = new Set(owners.filter(isCustom).map(({ live }) => live.apiVersion));
    const apiVersions = new Set([...known.map(({ apiVersion }) => apiVersion), ...wholeGroups]);
    const finding = Array.from(apiVersions, async (apiVersion) => {
      // An API that is down must not stop the pruning of all else.
      const served = await kindsAt(cluster, apiVersion, signal).catch(() => []);
      return served.filter(({ kind }) => wholeGroups.has(apiVersion) || names.has(`${apiVersion} ${kind}`));
    });
    return [...SETTINGS_KINDS, ...(await Promise.all(finding)).flat()];
  }
  let recorded: Set<string> | undefined;
  /** A label alone may be a copy. */
  function isMember({ live }: StoredObject): boolean {
    recorded ??= new Set(inventory.map(objectKey));
    return partOf(live) === id && recorded.has(objectKey(readTarget(live)));
  }
  const declared = () => objects.map(({ kind, latest, desired }) => ({ kind, live: latest ?? desired }));
  return { declared, isMember, searched };
}

/** The record forgets a kept object, and remembers only among which kinds to look for it. */
export function withKeptKinds({ keptKinds = [] }: AppRecord, kept: InventoryEntry[]): KindName[] | undefined {
  const all = [...keptKinds, ...kept].map(
    ({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }] as const,
  );
  return all.length ? [...new Map(all).values()] : undefined;
}
