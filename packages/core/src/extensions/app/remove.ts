import type { SetResult } from '../../index.ts';
import { anySignal } from '../../util/time.ts';
import { isOwnNamespace, type AppContext } from './applyset.ts';
import { forgetHistory, forgetOrphans, hasOrphans } from './forget.ts';
import { Lock, readLease } from './lock.ts';
import { attempt, conclude, hasFailed, type Outcome } from './outcome.ts';
import { planPrune, type Leftover } from './prune-plan.ts';
import { prune } from './prune.ts';
import { RecordStore } from './record.ts';
import type { RemoveAppOptions } from './types.ts';

/** Gives what is left to delete: the namespace that has the lock, and takes the record along. */
async function removeUnderLock(app: AppContext, outcome: Outcome, given: RemoveAppOptions): Promise<Leftover[]> {
  await using lock = await Lock.acquire(app, given);
  const { lost } = lock;
  const options = { ...given, signal: anySignal(given.signal, lost) };
  const store = new RecordStore(app);
  const record = await store.read(options.signal);
  if (!record) {
    await forgetOrphans(app, lost);
    return [];
  }
  const { now = [], last = [] } = Object.groupBy(await planPrune(app, record.inventory, undefined, options), (one) =>
    one.action === 'delete' && isOwnNamespace(app, one.entry) ? 'last' : 'now',
  );
  const { results, retained } = await prune(app, now, options);
  outcome.results = results;
  const inventory = [...retained, ...last.map(({ entry }) => entry)];

  await attempt(outcome, async () => {
    if (hasFailed(outcome) || options.signal.aborted) return store.write({ ...record, inventory }, lost);
    await forgetHistory(app, store, { ...record, inventory }, lost);
  });
  return hasFailed(outcome) ? [] : last;
}

export async function remove(app: AppContext, options: RemoveAppOptions): Promise<SetResult> {
  const { signal, check } = options;
  const outcome: Outcome = { results: [], errors: [] };
  const record = await new RecordStore(app).read(signal);
  let last: Leftover[] = [];
  if (check) last = await planPrune(app, record?.inventory ?? [], undefined, options);
  // With a Lease and no record, a first deploy is beginning, or a removal was killed at its end.
  else if (record ?? (await readLease(app, signal)) ?? (await hasOrphans(app, signal)))
    last = await removeUnderLock(app, outcome, options);
  outcome.results = outcome.results.concat((await prune(app, last, options)).results);
  return conclude(outcome, options);
}
