// Which Jobs with `once` a deploy starts, replaces, follows or leaves alone.
import type { PlannedObject } from '../../../entry/client.ts';
import { isHook, runsOnce } from '../../../util/annotations.ts';
import type { WireObject } from '../../../util/object.ts';
import { describeTarget } from '../../../util/text.ts';
import type { AppContext } from '../applyset.ts';
import { isRunnable } from '../hooks/hook.ts';
import type { Declared } from '../inventory.ts';
import { isFailedJob, isJob } from '../../shared/job-states.ts';
import type { AppRecord } from '../record.ts';
import type { RollOutOptions } from '../roll-out-options.ts';
import { hasSpecOf, isSameJob, isSameRun, toCompletion } from './spec.ts';

/** A Job whose content has not been seen to complete. */
export interface PendingJob {
  object: PlannedObject;
  /** The stored Job whose place it takes. */
  predecessor: WireObject | undefined;
}

/** What was stored without `once` counts too, if the Job has had it since. So does a hook that is held as a member. */
function isNeverRestored({ completions = [] }: AppRecord, { object, before }: Declared): boolean {
  if (isHook(object.desired) && isRunnable(object.target)) return true;
  if (!isJob(object.target) || runsOnce(object.desired)) return false;
  return before ? before.once === true : completions.some((other) => isSameJob(other, toCompletion(object.desired)));
}

/** A Job that is written only over what is there can never be started by that write. */
const NEVER_STARTS = { onlyIfExists: true, recreate: false };

async function planJob(app: AppContext, record: AppRecord, one: Declared, options: RollOutOptions) {
  const { object, isApplied } = one;
  const live = object.live?.metadata.deletionTimestamp ? undefined : object.live;
  const completion = record.completions?.find((other) => isSameRun(other, toCompletion(object.desired)));
  if (options.restores !== undefined && !completion)
    object.warn(`${describeTarget(object.target)} has not completed with this content, and no rollback starts it`);
  if (options.restores !== undefined || completion) {
    const hasNewMetadata =
      options.restores === undefined && live && live.metadata.uid === completion?.uid && !isApplied;
    if (hasNewMetadata) object.override(NEVER_STARTS);
    else one.leaveOut();
    return undefined;
  }
  const goesOn =
    live && !isFailedJob(live) && (isApplied || (await hasSpecOf({ app, record }, object.desired, options)));
  object.override(goesOn ? NEVER_STARTS : { recreate: true });
  return { object, predecessor: goesOn ? undefined : object.live };
}

export async function planOnceJobs(app: AppContext, record: AppRecord, declared: Declared[], options: RollOutOptions) {
  const pending: PendingJob[] = [];
  for (const one of declared.filter(({ object }) => !object.error && isRunnable(object.target))) {
    if (options.stored && isNeverRestored(record, one)) one.leaveOut();
    else if (runsOnce(one.object.desired)) {
      const job = await planJob(app, record, one, options).catch((error: Error) => one.object.fail(error));
      if (job) pending.push(job);
    }
  }
  return pending;
}
