// A Job that has failed never starts again by itself, so a deploy that declares it unchanged would fail for ever.
import type { PlannedObject } from '../../entry/client.ts';
import { readAnnotation, RECREATE } from '../../util/annotations.ts';
import { asList, dig } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { groupKind } from './applyset.ts';
import type { RollOutOptions } from './roll-out-options.ts';

const hasFailed = (condition: unknown) =>
  ['Failed', 'FailureTarget'].includes(String(dig(condition, 'type'))) && dig(condition, 'status') === 'True';

export const isFailedJob = (live: WireObject): boolean =>
  groupKind(live) === 'Job.batch' && asList(dig(live, 'status', 'conditions')).some(hasFailed);

/** A rollback starts no Job that it does not change. */
export function runsAgain({ live, desired }: PlannedObject, { recreate, restores }: RollOutOptions): boolean {
  const mayRecreate = recreate || readAnnotation(desired, RECREATE) === 'true';
  return mayRecreate && restores === undefined && live !== undefined && isFailedJob(live);
}
