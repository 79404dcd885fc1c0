import type { Cluster, Protection, PrunePlan, Result, SetEntry, StoredObject } from '../../../index.ts';
import { controllerFinalizers } from '../../../util/finalizers.ts';
import { sameJson, type JsonObject } from '../../../util/json.ts';
import type { ManagedFieldsEntry, WireObject } from '../../../util/object.ts';
import { describeTarget } from '../../../util/text.ts';
import type { Caches } from '../reconcile/caches.ts';
import { runOf, type OnceChildren } from './once-children.ts';
import { conflict, controllingOwner, toTarget } from './owners.ts';

/** What the gate must not let a controller lose. */
export const protectChildren = (caches: Caches, declared: () => StoredObject[]): Protection => ({
  declared,
  cache: {
    has: (kind) => [caches.primary, ...caches.owned.map(({ view }) => view)].some((view) => view.isOf(kind)),
    dependentsOf: (uid) => caches.dependentsOf(uid),
  },
});

interface Deleting {
  cluster: Cluster;
  caches: Caches;
  once: OnceChildren;
  owner: WireObject;
  protection: Protection;
  signal: AbortSignal;
}

type Deleted = Result<JsonObject | undefined>;

const isApplyBy =
  (fieldManager: string) =>
  ({ manager, operation }: ManagedFieldsEntry) =>
    manager === fieldManager && operation === 'Apply';

const isChildOf = (owner: WireObject, live: WireObject) => controllingOwner(live)?.uid === owner.metadata.uid;

function toResult({ apiVersion, kind, namespace, name, error, ...result }: SetEntry): Deleted {
  if (error) throw error;
  return result as Deleted;
}

/** Asks the gate. `staying` are the children that have yet to go. */
async function planDeletions(
  { cluster, caches, once, protection, signal }: Deleting,
  children: StoredObject[],
  isOurs: (live: WireObject) => boolean,
  staying: StoredObject[] = [],
): Promise<PrunePlan> {
  for (const { live } of children) await once.recordIfCompleted(live);
  // A Job with `once` may have begun to work since it was judged, or have completed unrecorded.
  const isAsJudged = (now: WireObject) =>
    !runOf(now) ||
    children.some(({ live }) => live.metadata.uid === now.metadata.uid && sameJson(live.status, now.status));
  return cluster.planPrune(children, {
    protect: protection,
    staying: staying.map((child) => ({ ...child, fate: 'pending' })),
    isOwnWrite: isApplyBy(caches.fieldManager),
    isStillOurs: (now) => isOurs(now) && isAsJudged(now),
    // To have made a claim and no longer declare it is a controller's way of asking for its deletion.
    allowDataLoss: true,
    // It waits for no finalizer, as the end of a child brings another reconcile.
    timeout: 0,
    signal,
  });
}

/** Deletes those of an owner's children that this controller has applied, and that the gate lets go. Each result is in its kind's casing. */
export async function pruneChildren(
  deleting: Deleting,
  isUndeclared: (child: StoredObject) => boolean,
  warn: (message: string) => void,
): Promise<Deleted[]> {
  const { caches, once, owner, signal } = deleting;
  const isOurs = (live: WireObject) =>
    isChildOf(owner, live) && (live.metadata.managedFields ?? []).some(isApplyBy(caches.fieldManager));

  for (const { view } of caches.owned) for (const watch of view.watches) await watch.refreshStale(signal);
  const candidates: StoredObject[] = [];
  const staying: StoredObject[] = [];
  for (const child of caches.dependentsOf(owner.metadata.uid ?? '')) {
    const { live } = child;
    if (!isOurs(live) || !isUndeclared(child)) continue;
    if (!live.metadata.deletionTimestamp) ((await once.isRunning(live)) ? staying : candidates).push(child);
    else if (controllerFinalizers(live).length) staying.push(child);
  }
  if (!candidates.length) return [];

  const pruning = await planDeletions(deleting, candidates, isOurs, staying);
  const only = pruning.deletions.filter(({ refusal }) => refusal?.cause !== 'marked');
  const { results } = await pruning.apply({ only });
  signal.throwIfAborted();
  return results.map(toResult).filter(({ action, warnings }) => {
    if (action === 'skipped') warnings.forEach(warn);
    return action === 'deleted';
  });
}

/** Deletes one child. It is `skipped` if the gate does not let it go. */
export async function removeChild(deleting: Deleting, child: StoredObject): Promise<Deleted> {
  const { caches, owner, signal } = deleting;
  const { kind, live } = child;
  if (!isChildOf(owner, live))
    throw conflict(live, `it is not deleted, as it is no child of ${describeTarget(toTarget(owner))}`);
  if (live.metadata.deletionTimestamp) {
    const object = caches.client(kind).show(live);
    return { changed: false, action: 'unchanged', object, previous: object, diff: [], warnings: [] };
  }
  const { results } = await (await planDeletions(deleting, [child], (now) => isChildOf(owner, now))).apply();
  signal.throwIfAborted();
  return toResult(results[0] as SetEntry);
}
