// One revision's way into the cluster: record, write, wait, prune, record.
import type { ApplyPlanOptions } from '../../index.ts';
import type { WireObject } from '../../util/object.ts';
import { anySignal } from '../../util/time.ts';
import { EarlyRemovals } from './early-removals.ts';
import { isFailedJob } from './failed-jobs.ts';
import { planLeftovers } from './leftovers.ts';
import { attempt, hasFailed, type Outcome } from './outcome.ts';
import { refuseForeign } from './ownership.ts';
import type { LeftoverPlan } from './prune-plan.ts';
import { prune, type Pruned } from './prune.ts';
import { chooseRevision, Recording } from './recording.ts';
import { replaceStuckPods } from './stuck-pods.ts';
import type { Survey } from './survey.ts';
import type { RollOutOptions } from './roll-out-options.ts';

export interface RollOut extends Outcome {
  revision: number;
  /** Whether the declared objects were written and became ready, whatever became of the pruning. */
  isDeployed: boolean;
}

/** What a plan's `apply` takes beyond the options that the plan was made with. */
export function writeOptions({ app, protection }: Survey, options: RollOutOptions): ApplyPlanOptions {
  function beforeWrite(live: WireObject): void {
    const refusal = refuseForeign(app, live, options.adopt);
    if (refusal) throw refusal;
  }
  const { signal, continueOnError } = options;
  if (options.restores === undefined)
    return { signal, continueOnError, beforeWrite, protect: protection, recreateIf: isFailedJob };
  // A rollback restores all that it can. Nobody wrote its numbers of replicas with today's claims in mind.
  return {
    signal,
    continueOnError: continueOnError ?? true,
    ignoreFailedDependencies: continueOnError ?? true,
    beforeWrite,
    protect: { ...protection, keepsAllClaims: !options.allowDataLoss },
  };
}

async function writeDeclared(found: Survey, outcome: Outcome, options: RollOutOptions, early?: EarlyRemovals) {
  const writing = writeOptions(found, options);
  if (early && found.leftovers.length) writing.leftovers = () => early.plan();
  if (early && options.restores !== undefined)
    writing.afterWrite = (object) => replaceStuckPods(found.app, object, found.protection, options);
  await attempt(outcome, async () => (outcome.results = (await found.plan.apply(writing)).results));
  return !hasFailed(outcome);
}

/** A deploy that has failed prunes nothing. A rollback that has failed still takes away what a failed revision added. */
async function pruneRest(found: Survey, outcome: RollOut, options: RollOutOptions, early: EarlyRemovals) {
  const isRestoring = options.restores !== undefined && options.continueOnError !== false && !options.signal?.aborted;
  let pruned: Pruned = { results: [], retained: early.remaining, finalizing: [], kept: [] };
  if (outcome.isDeployed || isRestoring)
    await attempt(outcome, async () => {
      const plan = await planLeftovers(found, early.remaining, options, !outcome.isDeployed);
      pruned = await prune(found.app, plan, options);
    });
  outcome.results = outcome.results.concat(early.results, pruned.results);
  return pruned;
}

const begin = (found: Survey, options: RollOutOptions): RollOut => ({
  results: [],
  errors: [],
  revision: chooseRevision(found, options).revision,
  isDeployed: false,
});

/** Where `settled` shows that nothing is to be written, it takes no lock and no record to say so. */
export async function reportSettled(found: Survey, options: RollOutOptions, settled: LeftoverPlan): Promise<RollOut> {
  const outcome = begin(found, options);
  outcome.isDeployed = await writeDeclared(found, outcome, options);
  if (outcome.isDeployed) outcome.results = outcome.results.concat((await prune(found.app, settled, options)).results);
  return outcome;
}

/** The same steps as `rollOut`, as dry runs. */
export async function preview(found: Survey, options: RollOutOptions): Promise<RollOut> {
  const outcome = begin(found, options);
  const early = new EarlyRemovals(found, options);
  await early.removeFailedRules();
  outcome.isDeployed = await writeDeclared(found, outcome, options, early);
  await pruneRest(found, outcome, options, early);
  return outcome;
}

/** Under the lock. After an abort the records are still written, but not once the lock is `lost`. */
export async function rollOut(found: Survey, given: RollOutOptions, lost: AbortSignal): Promise<RollOut> {
  const options = { ...given, signal: anySignal(given.signal, lost) };
  const outcome = begin(found, options);
  const early = new EarlyRemovals(found, options);
  await early.removeFailedRules();
  const recording = await Recording.begin(found, options, lost);
  outcome.isDeployed = await writeDeclared(found, outcome, options, early);
  if (!outcome.isDeployed) await attempt(outcome, () => early.undo(recording, lost));
  const { retained, finalizing, kept } = await pruneRest(found, outcome, options, early);
  const leftovers = [...retained, ...finalizing, ...early.restored];
  await attempt(outcome, () => recording.finish(outcome.isDeployed, leftovers, kept));
  return outcome;
}
