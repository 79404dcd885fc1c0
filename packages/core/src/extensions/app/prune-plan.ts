// Which of the objects that are no longer declared are ours to delete. Whether they may go is the gate's to say.
import type { Deletion, Protection, PruneOptions, PrunePlan, StoredObject } from '../../entry/client.ts';
import { splitApiVersion } from '../../spec.ts';
import { controllerFinalizers } from '../../util/finalizers.ts';
import { dig } from '../../util/json.ts';
import type { ManagedFieldsEntry, WireObject } from '../../util/object.ts';
import { describeTarget, errorMessage } from '../../util/text.ts';
import { givenTimeout } from '../../util/time.ts';
import { builtIn } from '../shared/built-in.ts';
import { isOwnNamespace, memberSelector, PART_OF, partOf, type AppContext } from './applyset.ts';
import { hashedNamesInUse, isHashed } from './hashed.ts';
import { isRecordedAs } from './inventory.ts';
import { isWorking } from '../shared/once-jobs.ts';
import type { InventoryEntry } from './record.ts';
import type { DeployOptions, RemoveAppOptions } from './types.ts';

/** Those of a removal, or of a deploy that prunes. */
export type PruningOptions = RemoveAppOptions & Pick<DeployOptions, 'predict'>;

/** What becomes of an entry that is no longer declared. */
export interface Leftover {
  entry: InventoryEntry;
  /** To `release` is to take our label off, to `forget` is to leave it untouched, and to `retain` is to decide later. */
  action: 'delete' | 'release' | 'forget' | 'retain';
  stored?: StoredObject;
  /** The gate's verdict, if it was asked. */
  deletion?: Deletion;
  warning?: string;
  error?: Error;
}

export interface LeftoverPlan {
  leftovers: Leftover[];
  pruning: PrunePlan;
}

type Staying = NonNullable<PruneOptions['staying']>[number];

/** What remains of an application that is not being removed. */
export interface Remaining {
  oldestRevision: number;
  /** The revision that a rollback goes back to. */
  restores: number | undefined;
  /** Declared objects that could not be written, and so may need what they needed before. */
  unwritten: StoredObject[];
  signal: AbortSignal | undefined;
  /** Why an entry must wait for a later run, if it must. */
  hold(entry: InventoryEntry): Promise<string | undefined>;
}

export function spare(leftover: Leftover, action: Leftover['action'], why: string): void {
  Object.assign(leftover, { action, warning: `${describeTarget(leftover.entry)} is not deleted: ${why}` });
}

function spareIfNotOurs(app: AppContext, leftover: Leftover, { live }: StoredObject, restores = Infinity): void {
  const { entry } = leftover;
  if (!isRecordedAs(app, entry, live)) {
    if (entry.uid === undefined) leftover.action = 'forget';
    else if (entry.uid !== live.metadata.uid) spare(leftover, 'forget', 'somebody has replaced it by another object');
    else spare(leftover, 'forget', partOf(live) ? 'another application has it now' : 'its label was taken off');
  } else if (entry.adopted) spare(leftover, 'release', 'it was there before a deploy that did not succeed');
  else if ((entry.joined ?? 0) > restores)
    spare(leftover, 'release', `it was there before revision ${entry.joined}, which is rolled back`);
}

async function spareForNow(app: AppContext, leftover: Leftover, { live }: StoredObject, remaining: Remaining) {
  if (leftover.entry.once && (await isWorking(app.cluster, live, remaining.signal)))
    return spare(leftover, 'retain', 'it is still running');
  const finalizers = live.metadata.deletionTimestamp ? controllerFinalizers(live) : [];
  if (finalizers.length) return spare(leftover, 'retain', `it still waits on the finalizers ${finalizers.join(', ')}`);
  const why = isOwnNamespace(app, leftover.entry)
    ? `it has the records of ${app.name}`
    : await remaining.hold(leftover.entry);
  if (why) spare(leftover, 'retain', why);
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

/** One that cannot be read is known only by its place. */
function toStaying({ action, stored, error, entry }: Leftover): Staying[] {
  if (stored && action !== 'delete') return [{ ...stored, fate: action === 'retain' ? 'pending' : 'kept' }];
  if (!error) return [];
  const { apiVersion, kind, namespace, name } = entry;
  const live = { apiVersion, kind, metadata: { namespace, name } };
  return [{ kind: builtIn(splitApiVersion(apiVersion).group, kind), live, fate: 'pending' }];
}

export const isOwnWrite = ({ fieldsV1 }: ManagedFieldsEntry) =>
  dig(fieldsV1, 'f:metadata', 'f:labels', `f:${PART_OF}`) !== undefined;

async function askGate(app: AppContext, leftovers: Leftover[], options: PruneOptions): Promise<PrunePlan> {
  const candidates = leftovers.filter(({ action }) => action === 'delete');
  const pruning = await app.cluster.planPrune(
    candidates.map(({ stored }) => stored as StoredObject),
    options,
  );
  for (const [index, deletion] of pruning.deletions.entries()) {
    const leftover = Object.assign(candidates[index] as Leftover, { deletion });
    const { refusal } = deletion;
    if (refusal?.isFinal) spare(leftover, 'release', `${refusal.reason}, and it leaves ${app.name}`);
    else if (refusal) spare(leftover, 'retain', refusal.reason);
  }
  return pruning;
}

function toPruneOptions(options: PruningOptions): PruneOptions {
  const { check, predict, signal, casing, concurrency, onProgress, onWait } = options;
  const { allowDataLoss, propagationPolicy, gracePeriodSeconds } = options;
  const running = { check, predict, signal, casing, concurrency, onProgress, onWait };
  const waiting = { wait: Boolean(options.wait), timeout: givenTimeout(options) };
  return { ...running, ...waiting, allowDataLoss, propagationPolicy, gracePeriodSeconds };
}

/** Reads what is no longer declared, and decides on each. */
export async function planPrune(
  app: AppContext,
  entries: InventoryEntry[],
  protection: Protection,
  remaining: Remaining | undefined,
  options: PruningOptions,
): Promise<LeftoverPlan> {
  const leftovers = entries.map((entry): Leftover => {
    const isNeeded = remaining && isHashed(entry) && entry.revision >= remaining.oldestRevision;
    return { entry, action: isNeeded ? 'retain' : 'delete' };
  });
  const candidates = leftovers.filter(({ action }) => action === 'delete');
  const targets = candidates.map(({ entry }) => entry);
  const { signal, concurrency } = options;
  const found = await app.cluster.findAll(targets, { labelSelector: memberSelector(app), signal, concurrency });
  // A kind that two groups serve is one object under two keys.
  const declaredUids = new Set(found.length ? protection.declared().map(({ live }) => live.metadata.uid) : []);
  for (const [index, leftover] of candidates.entries()) {
    const stored = found[index];
    if (stored instanceof Error) Object.assign(leftover, { action: 'retain', error: stored });
    else if (!stored || declaredUids.has(stored.live.metadata.uid)) leftover.action = 'forget';
    else {
      spareIfNotOurs(app, Object.assign(leftover, { stored }), stored, remaining?.restores);
      if (remaining && leftover.action === 'delete') await spareForNow(app, leftover, stored, remaining);
    }
  }
  const unwritten = (remaining?.unwritten ?? []).map((object): Staying => ({ ...object, fate: 'pending' }));
  const staying = [...leftovers.flatMap(toStaying), ...unwritten];
  // Settings that only wait for their pods do not hold up the Namespace of those pods.
  if (remaining) await retainHashedInUse(app, leftovers, options.signal);
  const rules = {
    protect: protection,
    staying,
    isOwnWrite,
    isStillOurs: (live: WireObject) => partOf(live) === app.id,
  };
  return { leftovers, pruning: await askGate(app, leftovers, { ...toPruneOptions(options), ...rules }) };
}
