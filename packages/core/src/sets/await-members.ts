import { withNewGrace, type Deadline } from '../readiness/deadline.ts';
import type { Caveat } from '../readiness/verdict.ts';
import type { ApplyOptions } from '../apply/attempt.ts';
import { awaitReady } from '../apply/await-ready.ts';
import type { WireResult } from '../apply/result/diff.ts';
import type { Resolved, Scheduler } from './schedule.ts';

/** Waits for the readiness of a whole set, within one deadline. */
export async function awaitMembers(
  members: Resolved[],
  options: ApplyOptions,
  scheduler: Scheduler,
  deadline: Deadline,
): Promise<void> {
  const caveats = new Map<Resolved, Caveat>();
  const having = (type: Caveat['type']) => members.filter((member) => caveats.get(member)?.type === type);
  const waitFor = (some: Resolved[], until: Deadline) =>
    scheduler.wait(some, async (member) => {
      caveats.delete(member);
      const stoppable = { ...options, signal: scheduler.stopped };
      member.result = await awaitReady(member.resource, member.result as WireResult, stoppable, until, (caveat) =>
        caveats.set(member, caveat),
      );
    });

  // The set may bring the controller of an object that has no status. So its grace begins once the rest is ready.
  await waitFor(members, { ...deadline, graceEnds: 0 });
  await waitFor(having('assumedReady'), withNewGrace(deadline));
  if (scheduler.stopped.aborted) return;

  // A condition is for those objects that can have it. It is a mistake only if none can.
  const ignoring = having('ignoredCondition');
  for (const member of [...having('assumedReady'), ...(ignoring.length === members.length ? ignoring : [])])
    member.result?.warnings.push((caveats.get(member) as Caveat).message);
}
