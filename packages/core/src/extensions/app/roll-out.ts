// One revision's way into the cluster: record, write, wait, prune, record.
import type { SetEntry } from '../../index.ts';
import type { WireObject } from '../../util/object.ts';
import { anySignal } from '../../util/time.ts';
import { attempt, hasFailed, type Outcome } from './outcome.ts';
import { refuseForeign } from './ownership.ts';
import { planPrune, type Leftover } from './prune-plan.ts';
import { prune } from './prune.ts';
import type { StoredRevision } from './record.ts';
import { chooseRevision, historyAfter, Recording } from './recording.ts';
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
  const revision = chooseRevision(found, options);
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
  const { app } = found;
  const options = { ...given, signal: anySignal(given.signal, lost) };
  const recording = await Recording.begin(found, options, lost);
  const { revision } = recording;
  let { leftovers } = found;

  const outcome: Outcome = { results: [], errors: [] };
  const isDeployed = await ensureDeclared(found, outcome, options);
  if (isDeployed) {
    await attempt(outcome, async () => {
      const { results, retained } = await prune(app, await planLeftovers(found, revision, options), options);
      append(outcome, results);
      leftovers = retained;
    });
  }

  await attempt(outcome, () => recording.finish(isDeployed, leftovers));
  return { ...outcome, revision: revision.revision, isDeployed };
}
