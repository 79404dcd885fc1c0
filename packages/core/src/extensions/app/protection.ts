import type { PlannedObject, Protection, StoredObject } from '../../entry/client.ts';
import { readTarget } from '../../manifest.ts';
import { partOf, type AppContext } from './applyset.ts';
import { objectKey } from './inventory.ts';
import type { AppRecord, InventoryEntry, KindName } from './record.ts';

/** What the gate must not let an application lose. */
export function protect({ id }: AppContext, record: AppRecord, objects: readonly PlannedObject[]): Protection {
  const { inventory, keptKinds = [] } = record;
  let recorded: Set<string> | undefined;
  /** A label alone may be a copy. */
  function isMember({ live }: StoredObject): boolean {
    recorded ??= new Set(inventory.map(objectKey));
    return partOf(live) === id && recorded.has(objectKey(readTarget(live)));
  }
  return {
    declared: () => objects.map(({ kind, written, live, desired }) => ({ kind, live: written ?? live ?? desired })),
    kinds: () => [...inventory, ...keptKinds, ...objects.map(({ desired }) => desired)],
    isMember,
  };
}

/** The record forgets a kept object, and remembers only among which kinds to look for it. */
export function withKeptKinds({ keptKinds = [] }: AppRecord, kept: InventoryEntry[]): KindName[] | undefined {
  const all = [...keptKinds, ...kept].map(
    ({ apiVersion, kind }) => [`${apiVersion} ${kind}`, { apiVersion, kind }] as const,
  );
  return all.length ? [...new Map(all).values()] : undefined;
}
