// When a Job with `recreate` starts again.
import type { PlannedObject, Result } from '../../entry/client.ts';
import { readAnnotation, RECREATE, runsOnce } from '../../util/annotations.ts';
import { describeTarget } from '../../util/text.ts';
import { isFailedJob, isJob } from '../shared/job-states.ts';
import type { RollOutOptions } from './roll-out-options.ts';

/**
 * A Job that has failed never starts again by itself, so a deploy that declares it unchanged would fail for ever. A rollback
 * starts no Job that it does not change.
 */
export function runsAgain({ live, desired }: PlannedObject, { recreate, restores }: RollOutOptions): boolean {
  const mayRecreate = recreate || readAnnotation(desired, RECREATE) === 'true' || runsOnce(desired);
  return mayRecreate && restores === undefined && live !== undefined && isFailedJob(live);
}

/** For a rollback, whose old migration would meet the new schema. */
export function warnIfStarted(object: PlannedObject, { action }: Result<unknown>): void {
  if (isJob(object.target) && (action === 'created' || action === 'recreated'))
    object.warn(
      `${describeTarget(object.target)} runs again, with its old content, as the rollback restores it. If it is a migration, give it \`once\` in place of \`recreate\`: no rollback starts such a Job`,
    );
}
