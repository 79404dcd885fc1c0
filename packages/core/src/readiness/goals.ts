import type { Call, Resource } from '../api/resource.ts';
import type { WireObject } from '../util/object.ts';
import type { Wait } from './types.ts';
import { isUnboundClaim, unboundClaimVerdict } from './claims.ts';
import { canHaveConditions, conditionVerdict, normaliseCondition } from './named-condition.ts';
import { lacksStatus, noStatusVerdict } from './no-status.ts';
import { hasFinished, hasTimeToLive, judgeReadiness } from './rules.ts';
import { finalState } from './states.ts';
import { failed, pending, READY, type Verdict } from './verdict.ts';

export type Goal = (object: WireObject | undefined, call: Call) => Verdict | Promise<Verdict>;

export const exists: Goal = (object) => (object ? READY : pending('it does not exist'));

/** With a uid, a new object of the same name also means that the old one is gone. */
export const gone =
  (uid?: string): Goal =>
  (object) => {
    if (!object || (uid && object.metadata.uid !== uid)) return READY;
    const { finalizers = [] } = object.metadata;
    return pending(`it still exists${finalizers.length ? `, held by the finalizers ${finalizers.join(', ')}` : ''}`);
  };

/** Readiness, asking the cluster where the object alone cannot tell. */
export async function readiness(resource: Resource, object: WireObject, call: Call): Promise<Verdict> {
  const verdict = judgeReadiness(resource.kind, object);
  if (isUnboundClaim(resource.kind, object)) return (await unboundClaimVerdict(resource, object, call)) ?? verdict;
  return verdict.state === 'ready' && lacksStatus(resource.kind, object)
    ? noStatusVerdict(resource, object, call)
    : verdict;
}

async function judge(
  resource: Resource,
  { condition, predicate }: Wait<never>,
  object: WireObject,
  call: Call,
): Promise<Verdict> {
  let verdict = READY;
  if (condition) {
    const kind = await resource.described(call.signal);
    const wanted = normaliseCondition(condition);
    const message = `it cannot have the condition ${wanted.type}, so only its readiness was waited for`;
    verdict = canHaveConditions(kind, object)
      ? conditionVerdict(kind, object, wanted)
      : { caveat: { type: 'ignoredCondition', message }, ...(await readiness(resource, object, call)) };
  } else if (!predicate) verdict = await readiness(resource, object, call);
  if (verdict.state !== 'ready' || !predicate) return verdict;
  // A copy, as this state may be judged again, and is what the wait returns.
  const holds = await predicate(structuredClone(object) as never);
  return holds ? verdict : pending('the predicate does not hold');
}

/**
 * Readiness, or the condition and predicate if any are given. With `mustStay`, a missing object is a failure.
 * `written` is the state that the wait follows on from.
 */
export function reached(resource: Resource, wait: Wait<never>, mustStay: boolean, written?: WireObject): Goal {
  const { kind } = resource;

  async function judgeNext(previous: WireObject | undefined, object: WireObject | undefined, call: Call) {
    const uid = previous?.metadata.uid;
    const isDeleted = previous && (!object || (uid && uid !== object.metadata.uid));
    if (isDeleted && hasTimeToLive(kind, previous)) {
      const final = hasFinished(kind, previous) ? previous : await finalState(resource, previous, call);
      if (!final && mustStay)
        return failed('it is gone, and how it ended could not be watched; give it a longer ttlSecondsAfterFinished');
      const verdict = final && hasFinished(kind, final) && { ...(await judge(resource, wait, final, call)), final };
      if (verdict && verdict.state !== 'pending') return verdict;
    }
    if (mustStay && (isDeleted || !object)) return failed('it was deleted meanwhile');
    return object ? judge(resource, wait, object, call) : pending('it does not exist');
  }

  let seen = written;
  let verdict: Verdict | undefined;
  return async (object, call) => {
    // A watch begins by repeating a state, and to judge one may cost requests.
    const version = object?.metadata.resourceVersion;
    if (verdict && !verdict.recheck && !wait.predicate && version && version === seen?.metadata.resourceVersion)
      return verdict;
    verdict = await judgeNext(seen, object, call);
    seen = object;
    return verdict;
  };
}
