import { holdsData } from '../../client/for-extensions.ts';
import { readStored, type StoredObject } from '../../client/stored-objects.ts';
import type { SurveyedObject } from '../../client/surveyed-set.ts';
import type { Kind } from '../../index.ts';
import { KEEP, readAnnotation } from '../../util/annotations.ts';
import type { WireObject } from '../../util/object.ts';
import { describeTarget, errorMessage } from '../../util/text.ts';
import { groupKind, isNamespace, isOwnNamespace, memberSelector, partOf, type AppContext } from './applyset.ts';
import { hashedNamesInUse, isHashed } from './hashed.ts';
import { isRecordedAs } from './inventory.ts';
import type { InventoryEntry } from './record.ts';
import type { AppWriteOptions } from './types.ts';

/** What becomes of an entry that is no longer declared. */
export interface Leftover {
  entry: InventoryEntry;
  /** To `release` is to take our label off, to `forget` is to leave it untouched, and to `retain` is to decide later. */
  action: 'delete' | 'release' | 'forget' | 'retain';
  stored?: StoredObject;
  warning?: string;
  error?: Error;
}

/** What remains of an application that is not being removed. */
export interface Remaining {
  objects: SurveyedObject[];
  oldestRevision: number;
}

export const isKept = (live: WireObject): boolean =>
  readAnnotation(live, KEEP) === 'true' ||
  readAnnotation(live, 'helm.sh/resource-policy') === 'keep' ||
  readAnnotation(live, 'cli-utils.sigs.k8s.io/on-remove') === 'keep';

/** Whether deleting the first would take the second along. */
function contains(entry: InventoryEntry, kind: Kind | undefined, namespace: string | undefined): boolean {
  if (isNamespace(entry)) return namespace === entry.name;
  const isDefinition = groupKind(entry) === 'CustomResourceDefinition.apiextensions.k8s.io';
  return isDefinition && `${kind?.plural}.${kind?.group}` === entry.name;
}

function spare(leftover: Leftover, action: Leftover['action'], why: string): void {
  Object.assign(leftover, { action, warning: `${describeTarget(leftover.entry)} is not deleted: ${why}` });
}

function judge(app: AppContext, leftover: Leftover, { kind, live }: StoredObject, allowDataLoss: boolean | undefined) {
  const { entry } = leftover;
  if (!isRecordedAs(app, entry, live)) {
    if (entry.uid === undefined) leftover.action = 'forget';
    else if (entry.uid !== live.metadata.uid) spare(leftover, 'forget', 'somebody has replaced it by another object');
    else spare(leftover, 'forget', partOf(live) ? 'another application has it now' : 'its label was taken off');
  } else if (isKept(live)) spare(leftover, 'release', `it is marked to be kept, and leaves ${app.name}`);
  else if (entry.adopted) spare(leftover, 'release', 'it was there before a deploy that did not succeed');
  else if (holdsData(kind, live) && !allowDataLoss && !live.metadata.deletionTimestamp)
    spare(leftover, 'retain', `it holds data. Add --allow-data-loss (allowDataLoss), or annotate it ${KEEP}=true`);
}

function spareContainers(app: AppContext, leftovers: Leftover[], remaining: Remaining | undefined): void {
  const spared = leftovers.filter(({ action, stored, error }) => action !== 'delete' && (stored ?? error));
  for (const leftover of leftovers.filter(({ action }) => action === 'delete')) {
    const { entry, stored } = leftover;
    if (!stored || !holdsData(stored.kind, stored.live)) continue;
    const declared = remaining?.objects.find(({ kind, target }) => contains(entry, kind, target.namespace));
    const kept = spared.find((other) => contains(entry, other.stored?.kind, other.entry.namespace));
    if (declared) spare(leftover, 'retain', `that would also delete ${describeTarget(declared.target)}`);
    else if (remaining && isOwnNamespace(app, entry)) spare(leftover, 'retain', `it has the records of ${app.name}`);
    else if (kept)
      spare(leftover, kept.error ? 'retain' : 'release', `that would also delete ${describeTarget(kept.entry)}`);
  }
}

async function retainHashedInUse({ cluster }: AppContext, leftovers: Leftover[], signal: AbortSignal | undefined) {
  const hashed = leftovers.filter(({ action, entry }) => action === 'delete' && isHashed(entry));
  for (const [namespace = '', same] of Map.groupBy(hashed, ({ entry }) => entry.namespace)) {
    try {
      const names = await hashedNamesInUse(cluster, namespace, signal);
      for (const leftover of same) if (names.has(leftover.entry.name)) leftover.action = 'retain';
    } catch (error) {
      for (const leftover of same) spare(leftover, 'retain', `pods may still use it. ${errorMessage(error)}`);
    }
  }
}

/** Reads what is no longer declared, and decides on each. */
export async function planPrune(
  app: AppContext,
  entries: InventoryEntry[],
  remaining: Remaining | undefined,
  options: AppWriteOptions,
): Promise<Leftover[]> {
  const leftovers = entries.map((entry): Leftover => {
    const isNeeded = remaining && isHashed(entry) && entry.revision >= remaining.oldestRevision;
    return { entry, action: isNeeded ? 'retain' : 'delete' };
  });
  const candidates = leftovers.filter(({ action }) => action === 'delete');
  const targets = candidates.map(({ entry }) => entry);
  const found = await readStored(app.cluster, targets, memberSelector(app), options);
  // A kind that two groups serve is one object under two keys.
  const declaredUids = new Set(remaining?.objects.map(({ written, live }) => (written ?? live)?.metadata.uid));
  for (const [index, leftover] of candidates.entries()) {
    const stored = found[index];
    if (stored instanceof Error) Object.assign(leftover, { action: 'retain', error: stored });
    else if (!stored || declaredUids.has(stored.live.metadata.uid)) leftover.action = 'forget';
    else judge(app, Object.assign(leftover, { stored }), stored, options.allowDataLoss);
  }
  spareContainers(app, leftovers, remaining);
  if (remaining) await retainHashedInUse(app, leftovers, options.signal);
  return leftovers;
}
