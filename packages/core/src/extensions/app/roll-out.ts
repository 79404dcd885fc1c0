// One revision's way into the cluster: record, write, wait, prune, record.
import type { SetEntry } from '../../index.ts';
import type { WireObject } from '../../util/object.ts';
import { anySignal } from '../../util/time.ts';
import { currentWith, nextRevision, trimHistory, withRevision } from './history.ts';
import { attempt, hasFailed, type Outcome } from './outcome.ts';
import { refuseForeign } from './ownership.ts';
import { planPrune, type Leftover } from './prune-plan.ts';
import { prune } from './prune.ts';
import type { StoredRevision } from './record.ts';
import { deleteRevisions, packRevision, writeRevision } from './revisions.ts';
import type { Survey } from './survey.ts';
import type { DeployOptions } from './types.ts';

export interface RollOutOptions extends DeployOptions {
  restores?: number | undefined;
}

export interface RollOut extends Outcome {
  revision: number;
  /** Whether the declared objects were written and became ready, whatever became of the pruning. */
  isDeployed: boolean;
}

export const writeOptions = ({ app }: Survey, options: DeployOptions) => ({
  ...options,
  checkLive(live: WireObject): void {
    const refusal = refuseForeign(app, live, options.adopt);
    if (refusal) throw refusal;
  },
});

/** The revision that these objects are, with its parts if they are yet to be stored. */
function chooseRevision({ record, declared, digest }: Survey, { restores }: RollOutOptions) {
  const current = currentWith(record.revisions, digest);
  if (current) return { revision: current };
  const parts = packRevision(declared.map(({ object }) => object.desired));
  const fieldManager = declared[0]?.object.fieldManager ?? '';
  const content = {
    digest,
    fieldManager,
    parts: parts.length,
    objects: declared.length,
    ...(restores && { restores }),
  };
  return { revision: nextRevision(record.revisions, content), parts };
}

function historyAfter({ record }: Survey, newest: StoredRevision, options: DeployOptions) {
  const { historyLimit = record.historyLimit } = options;
  return { historyLimit, ...trimHistory(withRevision(record.revisions, newest), historyLimit) };
}

/** What would become of the leftovers once `revision` has succeeded. */
export function planLeftovers(found: Survey, revision: StoredRevision, options: DeployOptions): Promise<Leftover[]> {
  const [oldest = revision] = historyAfter(found, { ...revision, status: 'deployed' }, options).kept;
  const remaining = { objects: found.declared.map(({ object }) => object), oldestRevision: oldest.revision };
  return planPrune(found.app, found.leftovers, remaining, options);
}

async function ensureDeclared(found: Survey, outcome: Outcome, options: DeployOptions): Promise<boolean> {
  await attempt(
    outcome,
    async () => (outcome.results = (await found.set.ensure(writeOptions(found, options))).results),
  );
  return !hasFailed(outcome);
}

const append = (outcome: Outcome, results: SetEntry[]) => (outcome.results = outcome.results.concat(results));

/** For a dry run, or where `settled` shows that nothing is to be written: it needs no lock and no record. */
export async function rollOutUnrecorded(
  found: Survey,
  options: RollOutOptions,
  settled?: Leftover[],
): Promise<RollOut> {
  const { revision } = chooseRevision(found, options);
  const outcome: Outcome = { results: [], errors: [] };
  const isDeployed = await ensureDeclared(found, outcome, options);
  if (isDeployed) {
    const leftovers = settled ?? (await planLeftovers(found, revision, options));
    append(outcome, (await prune(found.app, leftovers, options)).results);
  }
  return { ...outcome, revision: revision.revision, isDeployed };
}

/** Under the lock. After an abort the records are still written, but not once the lock is `lost`. */
export async function rollOut(found: Survey, given: RollOutOptions, lost: AbortSignal): Promise<RollOut> {
  const { app, store, record, declared } = found;
  const options = { ...given, signal: anySignal(given.signal, lost) };
  const { revision, parts } = chooseRevision(found, options);
  let { leftovers } = found;
  const inventory = (hasSucceeded: boolean) => [
    ...declared.map((one) => one.entry(revision.revision, hasSucceeded)),
    ...leftovers,
  ];

  // Whatever is written from here on, a Secret of the revision too, the next run finds in the record.
  await store.write(
    { ...record, revisions: withRevision(record.revisions, revision), inventory: inventory(false) },
    lost,
  );
  if (parts) await writeRevision(app, revision, parts, lost);

  const outcome: Outcome = { results: [], errors: [] };
  const isDeployed = await ensureDeclared(found, outcome, options);
  if (isDeployed) {
    await attempt(outcome, async () => {
      const { results, retained } = await prune(app, await planLeftovers(found, revision, options), options);
      append(outcome, results);
      leftovers = retained;
    });
  }

  await attempt(outcome, async () => {
    lost.throwIfAborted();
    // A repair that fails does not make a good revision bad.
    const status = isDeployed || !parts ? 'deployed' : 'failed';
    const { historyLimit, kept, dropped } = historyAfter(found, { ...revision, status }, options);
    await deleteRevisions(app, dropped, lost);
    await store.write({ historyLimit, revisions: kept, inventory: inventory(isDeployed) }, lost);
  });
  return { ...outcome, revision: revision.revision, isDeployed };
}
