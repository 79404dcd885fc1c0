// The stored Jobs whose place a deploy takes.
import { WaitError } from '../../../entry/client.ts';
import { readTarget } from '../../../manifest.ts';
import type { WireObject } from '../../../util/object.ts';
import { poll } from '../../../util/retry.ts';
import { describeTarget } from '../../../util/text.ts';
import { givenTimeout } from '../../../util/time.ts';
import type { DeployPlan } from '../deploy-plan.ts';
import { hasSucceeded } from '../../shared/job-states.ts';
import { DEFAULT_TIMEOUT } from '../lock.ts';
import type { Recording } from '../recording.ts';
import type { RollOutOptions } from '../roll-out-options.ts';
import { isWorking, JOB } from '../../shared/once-jobs.ts';
import { toCompletion } from './spec.ts';
import { recordIfUnseen } from './unseen.ts';

const POLL_INTERVAL = 500;

/** Gives the Job as it then is, if it is still there. */
async function awaitRest({ app: { cluster } }: DeployPlan, job: WireObject, options: RollOutOptions) {
  const { signal, onWait } = options;
  const target = readTarget(job);
  async function look() {
    const { name = '', namespace } = target;
    const now = (await cluster.api(JOB).find({ name, namespace }, { signal })) as WireObject | undefined;
    return now && (await isWorking(cluster, now, signal)) ? undefined : { now };
  }
  onWait?.([target]);
  const timeout = givenTimeout(options) ?? DEFAULT_TIMEOUT;
  const found = await poll(look, { timeout, interval: POLL_INTERVAL, signal }).finally(() => onWait?.([]));
  if (found) return found.now;
  const why = 'it is still running with other content, so nothing was written; let it end, or delete it yourself';
  throw new WaitError(target, 'timeout', why, {});
}

/** Waits until none of them is working, and records those that have completed. A preview has no `recording`, and warns. */
export async function settlePredecessors(planned: DeployPlan, options: RollOutOptions, recording?: Recording) {
  for (const { object, predecessor } of planned.pendingJobs) {
    if (!predecessor) {
      // It has the declared content. Its write may bring back a short TTL, so the record comes first.
      const { live, desired } = object;
      if (live && hasSucceeded(live)) await recording?.complete({ ...toCompletion(desired), uid: live.metadata.uid });
      continue;
    }
    const isBusy = await isWorking(planned.app.cluster, predecessor, options.signal);
    if (recording) {
      const job = isBusy ? await awaitRest(planned, predecessor, options) : predecessor;
      if (job) await recordIfUnseen(planned, job, options, recording);
    } else if (isBusy)
      object.warn(
        `${describeTarget(object.target)} is still running with other content, so a deploy waits for it to end`,
      );
  }
}
