import type { SetResult } from '../../entry/client.ts';
import { describeTarget } from '../../util/text.ts';
import { anySignal } from '../../util/time.ts';
import { isOwnNamespace, type AppContext } from './applyset.ts';
import { forgetHistory, forgetOrphans, hasOrphans } from './forget.ts';
import { Lock, readLease } from './lock.ts';
import { attempt, conclude, hasFailed, type Outcome } from './outcome.ts';
import { protect, withKeptKinds } from './protection.ts';
import { planPrune, type Leftover, type LeftoverPlan } from './prune-plan.ts';
import { prune, type Pruned } from './prune.ts';
import { RecordStore, type AppRecord } from './record.ts';
import type { RemoveAppOptions } from './types.ts';

/** The application's own Namespace has the record, so it stays while that lists work. */
function holdOwnNamespace(own: Leftover, { retained: [other] }: Pruned): Leftover {
  if (!other) return own;
  const why = `${describeTarget(other)} has not gone. Run this again once it has`;
  return { ...own, action: 'retain', warning: `${describeTarget(own.entry)} is not deleted: ${why}` };
}

async function pruneAllButOwnNamespace(app: AppContext, record: AppRecord, options: RemoveAppOptions) {
  const protection = protect(app, record, []);
  const { leftovers, pruning } = await planPrune(app, record.inventory, protection, undefined, options);
  const { now = [], own = [] } = Object.groupBy(leftovers, (one) =>
    one.action === 'delete' && isOwnNamespace(app, one.entry) ? 'own' : 'now',
  );
  const pruned = await prune(app, { leftovers: now, pruning }, options);
  return { pruned, last: { leftovers: own.map((namespace) => holdOwnNamespace(namespace, pruned)), pruning } };
}

async function previewRemoval(app: AppContext, outcome: Outcome, record: AppRecord, options: RemoveAppOptions) {
  const { pruned, last } = await pruneAllButOwnNamespace(app, record, options);
  outcome.results = pruned.results;
  return last;
}

/** Gives what is left to delete: the namespace that has the lock, and takes the record along. */
async function removeUnderLock(
  app: AppContext,
  outcome: Outcome,
  given: RemoveAppOptions,
): Promise<LeftoverPlan | undefined> {
  await using lock = await Lock.acquire(app, given);
  const { lost } = lock;
  const options = { ...given, signal: anySignal(given.signal, lost) };
  const store = new RecordStore(app);
  const record = await store.read(options.signal);
  if (!record) {
    await forgetOrphans(app, lost);
    return undefined;
  }
  const { pruned, last } = await pruneAllButOwnNamespace(app, record, options);
  outcome.results = pruned.results;
  const waiting = [...pruned.retained, ...last.leftovers.map(({ entry }) => entry)];
  // What waits on a finalizer matters only to what waits for it.
  const inventory = waiting.length ? [...waiting, ...pruned.finalizing] : [];
  const rest = { ...record, inventory, keptKinds: withKeptKinds(record, pruned.kept) };

  await attempt(outcome, async () => {
    if (hasFailed(outcome) || options.signal.aborted) return store.write(rest, lost);
    await forgetHistory(app, store, rest, lost);
  });
  return outcome.errors.length ? undefined : last;
}

export async function remove(app: AppContext, options: RemoveAppOptions): Promise<SetResult> {
  const { signal, check } = options;
  const outcome: Outcome = { results: [], errors: [] };
  const record = await new RecordStore(app).read(signal);
  let last: LeftoverPlan | undefined;
  if (check) last = record && (await previewRemoval(app, outcome, record, options));
  // With a Lease and no record, a first deploy is beginning, or a removal was killed at its end.
  else if (record ?? (await readLease(app, signal)) ?? (await hasOrphans(app, signal)))
    last = await removeUnderLock(app, outcome, options);
  if (last) outcome.results = outcome.results.concat((await prune(app, last, options)).results);
  return conclude(outcome, options);
}
