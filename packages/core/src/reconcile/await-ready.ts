import type { Resource } from '../api/resource.ts';
import type { WireObject } from '../object.ts';
import { deadlineIn, reached, waitUntil, type Deadline } from '../readiness/wait.ts';
import { inCasingOf } from '../schema/casing.ts';
import type { Plan } from './attempt.ts';
import type { Outcome } from './diff.ts';

/** Waits as the plan says, and gives the object as it then is. `changed` and `diff` stay as they were decided. */
export async function awaitReady(
  resource: Resource,
  outcome: Outcome,
  plan: Plan,
  deadline?: Deadline,
): Promise<Outcome> {
  if (!plan.wait || plan.check || !outcome.object) return outcome;
  const wait = plan.wait === true ? {} : plan.wait;
  const { name, namespace } = (outcome.object as WireObject).metadata;
  const call = { signal: plan.signal, warn() {} };
  const object = await waitUntil(
    resource,
    { name, namespace },
    reached(resource, wait, true),
    deadline ?? deadlineIn(wait.timeout),
    call,
    outcome,
  );
  return { ...outcome, object: object && inCasingOf(resource.kind, object) };
}
