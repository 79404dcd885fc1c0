import type { Session } from '../api/session.ts';
import type { WireObject } from '../util/object.ts';
import { checkOptions } from '../util/check-options.ts';
import { deadlineIn, givenTimeout } from '../readiness/deadline.ts';
import { absentIfForbidden } from '../readiness/states.ts';
import type { ApplyOptions } from '../apply/attempt.ts';
import { awaitReady } from '../apply/await-ready.ts';
import { prepareDesired, validateDesired } from '../apply/desired.ts';
import { checkEnsureOptions, ENSURE_OPTIONS } from '../apply/ensure.ts';
import { formatGroupKind } from '../schema/kind.ts';
import type { EnsureOptions } from '../apply/types.ts';
import type { SetOptions } from '../client/cluster-types.ts';
import type { SetResult } from './types.ts';
import { awaitMembers } from './await-members.ts';
import { Definitions } from './definitions.ts';
import { conclude, type Member } from './member.ts';
import { CRD, applyStage } from './order.ts';
import { warnOfRepeats } from './repeats.ts';
import { resolveMembers, type ResolvedSet } from './resolve.ts';
import { byObject, inStages, isResolved, Scheduler, SET_OPTIONS, type Resolved } from './schedule.ts';
import { writeDeferred } from './write-deferred.ts';
import { writeMembers } from './write-members.ts';

const ESTABLISH_TIMEOUT = 60_000;

/** `timeout` bounds the set's waits, also those for its CRDs and namespaces, where `wait` names none. */
type Ensuring = SetOptions & { timeout?: number };

export async function ensureAll(
  session: Session,
  objects: Iterable<object>,
  options: EnsureOptions & Ensuring,
): Promise<SetResult> {
  checkOptions('ensureAll', options, { ...ENSURE_OPTIONS, ...SET_OPTIONS, timeout: true });
  checkEnsureOptions(options);
  const bounds = { signal: options.signal, timeout: givenTimeout(options) };
  return ensureMembers(await resolveMembers(session, objects, options.casing, false, bounds), options);
}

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
    await validateDesired(resource, desired, options.validate, call, await options.schemaFor?.(resource.kind, call));
  });
  return desiredBy;
}

export async function ensureMembers(
  { members, definers }: ResolvedSet,
  options: ApplyOptions & Ensuring,
): Promise<SetResult> {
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

  const deadline = deadlineIn(timeout, options.pollInterval);
  await writeDeferred(set, deferred, definitions, deadline);
  await definitions.conclude(!options.wait);
  if (options.wait && !options.check) await awaitMembers(members.filter(isFirst), options, scheduler, deadline);
  return conclude(members, options);
}
