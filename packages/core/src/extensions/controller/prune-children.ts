import { SETTINGS_KINDS } from '../../client/for-extensions.ts';
import {
  judgePrune,
  pruneStored,
  type Protection,
  type Rules,
  type StoredObject,
} from '../../client/stored-objects.ts';
import type { WireResult } from '../../client/wire-api.ts';
import type { Cluster, Kind } from '../../index.ts';
import { controllerFinalizers } from '../../util/finalizers.ts';
import type { ManagedFieldsEntry, WireObject } from '../../util/object.ts';
import { describeTarget } from '../../util/text.ts';
import type { Caches } from './caches.ts';
import { controllingOwner, toTarget } from './owners.ts';

/** What the gate must not let a controller lose. */
export function protectChildren(caches: Caches, declared: () => StoredObject[]): Protection {
  const isCached = (kind: Kind) => caches.owned.some(({ view }) => view.isOf(kind));
  function cachedDependents(owners: StoredObject[]): StoredObject[] {
    const found = new Map<string | undefined, StoredObject>();
    const uids = new Set(owners.map(({ live }) => live.metadata.uid));
    for (const uid of uids)
      for (const dependent of caches.dependentsOf(uid ?? '')) {
        found.set(dependent.live.metadata.uid, dependent);
        uids.add(dependent.live.metadata.uid);
      }
    return [...found.values()];
  }
  return {
    declared,
    cachedDependents,
    searched: () => Promise.resolve(SETTINGS_KINDS.filter((kind) => !isCached(kind))),
  };
}

interface Pruning {
  cluster: Cluster;
  caches: Caches;
  owner: WireObject;
  protection: Protection;
  warn: (message: string) => void;
  signal: AbortSignal;
}

/** Deletes those of an owner's children that this controller has applied, and that the gate lets go. */
export async function pruneChildren(
  { cluster, caches, owner, protection, warn, signal }: Pruning,
  isUndeclared: (child: StoredObject) => boolean,
): Promise<{ kind: Kind; result: WireResult }[]> {
  const { uid = '' } = owner.metadata;
  const { fieldManager } = caches.api(caches.primary.api.kind);
  const isOwnWrite = ({ manager, operation }: ManagedFieldsEntry) => manager === fieldManager && operation === 'Apply';
  const isOurs = (live: WireObject) =>
    controllingOwner(live)?.uid === uid && (live.metadata.managedFields ?? []).some(isOwnWrite);

  for (const { view } of caches.owned) for (const watch of view.watches) await watch.settle(signal);
  const children = caches.dependentsOf(uid).filter((child) => isOurs(child.live) && isUndeclared(child));
  const { candidates = [], leaving = [] } = Object.groupBy(children, ({ live }) =>
    live.metadata.deletionTimestamp ? 'leaving' : 'candidates',
  );
  if (!candidates.length) return [];

  const finalizing = leaving.filter(({ live }) => controllerFinalizers(live).length);
  const staying = finalizing.map((child) => ({ ...child, fate: 'pending' as const }));
  // To have made a claim and no longer declare it is a controller's way of asking for its deletion.
  const rules: Rules = { protection, staying, isOwnWrite, allowDataLoss: true, signal };
  const allowed = (await judgePrune(cluster, candidates, rules)).flatMap((verdict, index) => {
    const stored = candidates[index] as StoredObject;
    if (verdict.allowed)
      return { stored, permit: { ...verdict, holdsFor: (live: WireObject) => isOurs(live) && verdict.holdsFor(live) } };
    if (verdict.cause !== 'marked') warn(`${describeTarget(toTarget(stored.live))} is not deleted: ${verdict.reason}`);
    return [];
  });

  // It waits for no finalizer, as the end of a child brings another reconcile.
  const pruned = await pruneStored(cluster, allowed, rules, { signal, timeout: 0 });
  signal.throwIfAborted();
  return pruned.flatMap(({ result: { apiVersion, kind, namespace, name, error, ...result } }, index) => {
    if (error) throw error;
    if (result.action === 'skipped') result.warnings.forEach(warn);
    return result.changed ? { kind: allowed[index]?.stored.kind as Kind, result: result as WireResult } : [];
  });
}
