import { judge } from '../../gate/judge.ts';
import { findKeepMark } from '../../util/keep-marks.ts';
import type { Refusal } from '../../gate/types.ts';
import type { Verdict } from '../../gate/verdict.ts';
import { ImmutableFieldError, type InvalidError } from '../../util/errors.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import type { Attempt } from '../attempt.ts';
import { turnOn } from '../../util/remedy.ts';

/** The gate's verdict on deleting `live` so as to create it again. A mark that is only just declared counts too. */
export async function judgeRecreate({ resource, desired, options, call }: Attempt, live: WireObject): Promise<Verdict> {
  const { annotations, labels } = desired.metadata;
  const marked = findKeepMark(desired) ? withMetadata(live, { annotations, labels }) : live;
  const rules = { protect: options.protect, allowDataLoss: options.allowDataLoss, signal: call.signal };
  const [verdict] = await judge(resource.session, 'recreate', [{ kind: resource.kind, live: marked }], rules);
  return verdict as Verdict;
}

/** The server's refusal of the change, with why recreating is no remedy. */
export function cannotRecreate({ resource, address }: Attempt, refusal: InvalidError, { cause, reason }: Refusal) {
  const remedy = cause === 'data' ? turnOn('allowDataLoss') : undefined;
  const advice = remedy
    ? `Recreating it destroys the data it holds. To do so all the same, ${resource.session.wordRemedy(remedy)}.`
    : `It is not recreated: ${reason}. Keep the old value, use a new name, or delete it yourself.`;
  const status = { ...refusal.status, code: refusal.code };
  return new ImmutableFieldError(resource.target(address), status, refusal.problems, `\n${advice}`, { remedy });
}
