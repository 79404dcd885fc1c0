// A Job may have completed after its deploy had ended, or before it had `once`. That is recorded before the Job goes.
import { readTarget } from '../../../manifest.ts';
import { ConfigError } from '../../../util/errors.ts';
import type { WireObject } from '../../../util/object.ts';
import type { DeployPlan } from '../deploy-plan.ts';
import { objectKey } from '../inventory.ts';
import { hasSucceeded } from '../../shared/job-states.ts';
import type { LeftoverPlan } from '../prune-plan.ts';
import type { Recording } from '../recording.ts';
import { readRevision } from '../revisions.ts';
import type { RollOutOptions } from '../roll-out-options.ts';
import { hasSpecOf, toCompletion } from './spec.ts';

/** A kept revision tells with what content the stored Job was declared. */
export async function recordIfUnseen(
  planned: DeployPlan,
  job: WireObject,
  options: RollOutOptions,
  recording: Recording,
): Promise<void> {
  const { app, record } = planned;
  const { uid } = job.metadata;
  if (!hasSucceeded(job) || record.completions?.some((completion) => completion.uid === uid)) return;
  const key = objectKey(readTarget(job));
  for (const revision of record.revisions.toReversed()) {
    const objects = await readRevision(app, revision, options.signal).catch((error: unknown) =>
      error instanceof ConfigError ? [] : Promise.reject(error as Error),
    );
    const declared = objects.find((other) => objectKey(readTarget(other)) === key);
    if (declared && (await hasSpecOf(planned, declared, options)))
      return recording.complete({ ...toCompletion(declared), uid });
  }
}

export async function recordBeforePrune(
  planned: DeployPlan,
  { leftovers }: LeftoverPlan,
  options: RollOutOptions,
  recording: Recording,
): Promise<void> {
  for (const { entry, action, stored } of leftovers)
    if (entry.once && stored && action === 'delete') await recordIfUnseen(planned, stored.live, options, recording);
}
