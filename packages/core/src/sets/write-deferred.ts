import type { Deadline } from '../readiness/deadline.ts';
import { WaitError } from '../readiness/wait-error.ts';
import type { Definitions } from './definitions.ts';
import type { Resolved } from './schedule.ts';
import { writeMembers, type RunningSet } from './write-members.ts';

/** Writes the objects of each CRD as soon as it is established, and fails those of a CRD that never is. */
export async function writeDeferred(
  set: RunningSet,
  deferred: Resolved[],
  definitions: Definitions,
  deadline: Deadline,
) {
  const groups = Map.groupBy(deferred, (member) => set.definer(member) as Resolved);
  const outcomeFor = async (crd: Resolved) => ({
    crd,
    error: await definitions.awaitEstablished(crd, deadline).catch((error: Error) => error),
  });
  const waits = new Map(Array.from(groups.keys(), (crd) => [crd, outcomeFor(crd)]));
  const causes = new Map<Resolved | undefined, Error>();
  while (waits.size) {
    const { crd, error } = await Promise.race(waits.values());
    waits.delete(crd);
    if (error) causes.set(crd, error);
    else await writeMembers(set, groups.get(crd) ?? []);
  }
  await set.scheduler.check(deferred, (member) => {
    const cause = causes.get(set.definer(member));
    if (cause instanceof WaitError)
      throw new WaitError(member.target, cause.reason, `not written, as it needs ${cause.message}`, {});
    if (cause) throw cause;
  });
}
