import type { Deadline } from '../readiness/deadline.ts';
import { WaitError } from '../readiness/wait-error.ts';
import { describeTarget } from '../util/text.ts';
import { awaitMembers } from './await-members.ts';
import type { Resolved } from './schedule.ts';
import type { RunningSet } from './write-members.ts';

export const neededBy = ({ dependencies }: RunningSet, members: Resolved[]): Resolved[] => [
  ...new Set(members.flatMap((member) => dependencies.get(member) ?? [])),
];

/** Waits until what a round depends on is ready, and fails the members for which it never is. */
export async function awaitDependencies(set: RunningSet, round: Resolved[], deadline: Deadline): Promise<void> {
  const { scheduler, options } = set;
  const logs = (typeof options.wait === 'object' ? options.wait.logs : undefined) ?? options.logs;
  if (!options.check) await awaitMembers(neededBy(set, round), { wait: true, logs }, scheduler, deadline);
  if (options.ignoreFailedDependencies) return;
  const inSet = new Set(set.members);
  await scheduler.check(round, (member) => {
    // A set that stops reports its own member's failure, and the rest as not tried.
    const failed = neededBy(set, [member]).find(
      (needed) => needed.error && (options.continueOnError || !inSet.has(needed)),
    );
    if (!failed) return;
    const { error, target } = failed;
    if (error instanceof WaitError)
      throw new WaitError(member.target, error.reason, `not written, as it needs ${error.message}`, {
        causes: error.causes,
      });
    const cause = inSet.has(failed) ? 'which failed' : `which cannot be read: ${error?.message}`;
    throw new WaitError(member.target, 'failed', `not written, as it needs ${describeTarget(target)}, ${cause}`, {});
  });
}
