import { judge } from '../../gate/judge.ts';
import { findKeepMark } from '../../util/keep-marks.ts';
import type { Refusal } from '../../gate/types.ts';
import type { Verdict } from '../../gate/verdict.ts';
import { ImmutableFieldError, type InvalidError } from '../../util/errors.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import type { Attempt } from '../attempt.ts';
import { turnOn } from '../../util/remedy.ts';
import { propagationOf } from './keep-pods.ts';

/** The gate's verdict on deleting `live` so as to create it again. A mark that is only just declared counts too. */
export async function judgeRecreate(attempt: Attempt, live: WireObject): Promise<Verdict> {
  const { resource, desired, options, call } = attempt;
  const { annotations, labels } = desired.metadata;
  const marked = findKeepMark(desired) ? withMetadata(live, { annotations, labels }) : live;
  const { protect, allowDataLoss } = options;
  const rules = { protect, allowDataLoss, propagationPolicy: propagationOf(attempt), signal: call.signal };
  const [verdict] = await judge(resource.session, 'recreate', [{ kind: resource.kind, live: marked }], rules);
  return verdict as Verdict;
}

/** The server's refusal of the change, with why recreating is no remedy. */
export function cannotRecreate(
  { resource, address, options }: Attempt,
  refusal: InvalidError,
  { cause, reason }: Refusal,
) {
  const remedy = cause === 'data' ? turnOn('allowDataLoss') : undefined;
  // The garbage collector may miss a claim that it is to release, and then deletes it.
  const loss = options.keepPods
    ? 'With whenDeleted: Delete, even a recreate that keeps its pods may lose a claim. Change that to Retain first.'
    : 'Recreating it destroys the data it holds.';
  const advice = remedy
    ? `${loss} To do so all the same, ${resource.session.wordRemedy(remedy)}.`
    : `It is not recreated: ${reason}. Keep the old value, use a new name, or delete it yourself.`;
  const status = { ...refusal.status, code: refusal.code };
  return new ImmutableFieldError(resource.target(address), status, refusal.problems, `\n${advice}`, { remedy });
}
