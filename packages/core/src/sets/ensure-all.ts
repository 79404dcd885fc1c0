import type { WireObject } from '../util/object.ts';
import { deadlineIn, givenTimeout, waitDeadline } from '../readiness/deadline.ts';
import { absentIfForbidden } from '../readiness/states.ts';
import type { ApplyOptions } from '../apply/attempt.ts';
import { awaitReady } from '../apply/await-ready.ts';
import { prepareDesired, validateDesired } from '../apply/desired.ts';
import { formatGroupKind } from '../schema/kind.ts';
import { awaitMembers } from './await-members.ts';
import { Definitions } from './definitions.ts';
import { type Member } from './member.ts';
import { CRD, applyStage } from './order.ts';
import { warnOfRepeats } from './repeats.ts';
import { type ResolvedSet } from './resolve.ts';
import { byObject, inStages, isResolved, Scheduler, type Resolved, type RunOptions } from './schedule.ts';
import type { SetApplyOptions } from './predict-offline.ts';
import { writeDeferred } from './write-deferred.ts';
import { writeMembers } from './write-members.ts';

const ESTABLISH_TIMEOUT = 60_000;

async function checkMembers(
  members: Member[],
  options: ApplyOptions,
  scheduler: Scheduler,
): Promise<Map<Resolved, WireObject>> {
  const desiredBy = new Map<Resolved, WireObject>();
  await scheduler.check(members, async (member) => {
    const { resource, input, warnings } = member;
    const call = { warn: (message: string) => warnings.push(message) };
    resource.require('get');
    const desired = prepareDesired(resource, input, options, call);
    member.target = resource.target(desired.metadata);
    desiredBy.set(member, desired);
    await validateDesired(resource, desired, options.validate, call);
  });
  return desiredBy;
}

/** Leaves the outcome of each object on its member. */
export async function ensureMembers(
  { members, definers }: ResolvedSet,
  options: SetApplyOptions & RunOptions,
): Promise<void> {
  const writeOptions = { ...options, signal: undefined };
  const scheduler = new Scheduler(members, options);
  const desiredBy = await checkMembers(members, writeOptions, scheduler);

  // The first mention of an object stands for them all.
  const firsts = new Map<Member | undefined, Resolved | undefined>();
  for (const mentions of byObject(members.filter(isResolved))) {
    warnOfRepeats(mentions, 'they are applied in order, and the first reports the net effect');
    for (const member of mentions) firsts.set(member, mentions[0]);
  }
  const isFirst = (member: Member): member is Resolved => isResolved(member) && firsts.get(member) === member;
  const definer = (member: Resolved) => firsts.get(definers.get(member.resource));
  const set = {
    members,
    options: writeOptions,
    scheduler,
    definer,
    desired: (member: Resolved) => desiredBy.get(member) as WireObject,
  };

  const given = givenTimeout(options);
  const timeout = given ?? (options.wait ? undefined : ESTABLISH_TIMEOUT);
  const definitions = new Definitions(scheduler, timeout ?? ESTABLISH_TIMEOUT);
  const deferred: Resolved[] = [];
  for (const stage of inStages(members)) {
    await definitions.awaitUsual(stage.map(definer));
    // What a CRD waits for, such as the injector of its caBundle, may be in any later stage.
    const { now = [], later = [] } = Object.groupBy(stage, (member) =>
      definitions.isPending(definer(member)) ? 'later' : 'now',
    );
    for (const member of later) deferred.push(member);
    await writeMembers(set, now);
    if (options.check) continue;
    await scheduler.wait(
      now.filter((member) => isFirst(member) && applyStage(member.resource.kind) === 0),
      async (member) => {
        if (formatGroupKind(member.resource.kind) === CRD) return definitions.add(member);
        const untilActive = { wait: { timeout: given ?? ESTABLISH_TIMEOUT }, signal: scheduler.stopped };
        // The caller did not ask for this wait, and may not be allowed to look.
        if (member.result?.changed)
          await awaitReady(member.resource, member.result, untilActive).catch(absentIfForbidden);
      },
    );
  }

  const deadline = deadlineIn(timeout, waitDeadline(options.wait).pollInterval);
  await writeDeferred(set, deferred, definitions, deadline);
  await definitions.conclude(!options.wait);
  if (options.wait && !options.check) await awaitMembers(members.filter(isFirst), options, scheduler, deadline);
}
