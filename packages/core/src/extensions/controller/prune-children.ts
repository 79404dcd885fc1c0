import type { Cluster, Protection, Result, StoredObject } from '../../index.ts';
import { controllerFinalizers } from '../../util/finalizers.ts';
import type { JsonObject } from '../../util/json.ts';
import type { ManagedFieldsEntry, WireObject } from '../../util/object.ts';
import type { Caches } from './caches.ts';
import { controllingOwner } from './owners.ts';

/** What the gate must not let a controller lose. */
export const protectChildren = (caches: Caches, declared: () => StoredObject[]): Protection => ({
  declared,
  cache: {
    has: (kind) => [caches.primary, ...caches.owned.map(({ view }) => view)].some((view) => view.isOf(kind)),
    dependentsOf: (uid) => caches.dependentsOf(uid),
  },
});

interface Pruning {
  cluster: Cluster;
  caches: Caches;
  owner: WireObject;
  protection: Protection;
  warn: (message: string) => void;
  signal: AbortSignal;
}

/** Deletes those of an owner's children that this controller has applied, and that the gate lets go. Each result is in its kind's casing. */
export async function pruneChildren(
  { cluster, caches, owner, protection, warn, signal }: Pruning,
  isUndeclared: (child: StoredObject) => boolean,
): Promise<Result<JsonObject | undefined>[]> {
  const { uid = '' } = owner.metadata;
  const { fieldManager } = caches;
  const isOwnWrite = ({ manager, operation }: ManagedFieldsEntry) => manager === fieldManager && operation === 'Apply';
  const isOurs = (live: WireObject) =>
    controllingOwner(live)?.uid === uid && (live.metadata.managedFields ?? []).some(isOwnWrite);

  for (const { view } of caches.owned) for (const watch of view.watches) await watch.refreshStale(signal);
  const children = caches.dependentsOf(uid).filter((child) => isOurs(child.live) && isUndeclared(child));
  const { candidates = [], leaving = [] } = Object.groupBy(children, ({ live }) =>
    live.metadata.deletionTimestamp ? 'leaving' : 'candidates',
  );
  if (!candidates.length) return [];

  const finalizing = leaving.filter(({ live }) => controllerFinalizers(live).length);
  const staying = finalizing.map((child) => ({ ...child, fate: 'pending' as const }));
  const pruning = await cluster.planPrune(candidates, {
    protect: protection,
    staying,
    isOwnWrite,
    isStillOurs: isOurs,
    // To have made a claim and no longer declare it is a controller's way of asking for its deletion.
    allowDataLoss: true,
    // It waits for no finalizer, as the end of a child brings another reconcile.
    timeout: 0,
    signal,
  });
  const only = pruning.deletions.filter(({ refusal }) => refusal?.cause !== 'marked');
  const { results } = await pruning.apply({ only });
  signal.throwIfAborted();
  return results.flatMap(({ apiVersion, kind, namespace, name, error, action, ...result }) => {
    if (error) throw error;
    if (action === 'skipped') result.warnings.forEach(warn);
    return action === 'deleted' ? { ...result, action } : [];
  });
}
