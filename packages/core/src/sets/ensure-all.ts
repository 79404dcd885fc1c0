import type { Resource } from '../api/resource.ts';
import type { Session } from '../api/session.ts';
import { backoff, sleep } from '../connection/backoff.ts';
import { ForbiddenError, KindNotServedError } from '../errors.ts';
import type { WireObject } from '../object.ts';
import { checkOptions } from '../options.ts';
import { deadlineOf } from '../readiness/wait.ts';
import type { Plan } from '../reconcile/attempt.ts';
import { awaitReady } from '../reconcile/await-ready.ts';
import { desiredOf, validateDesired } from '../reconcile/desired.ts';
import type { Outcome } from '../reconcile/diff.ts';
import { checkEnsureOptions, converge, ENSURE_OPTIONS } from '../reconcile/ensure.ts';
import { groupKindOf } from '../schema/kind.ts';
import type { EnsureOptions, SetOptions, SetResult } from '../types.ts';
import { awaitMembers } from './await-members.ts';
import { following, foresee } from './foresee.ts';
import { conclude } from './member.ts';
import { CRD, stageOf } from './order.ts';
import { prefetch } from './prefetch.ts';
import { resolveMembers, type ResolvedSet } from './resolve.ts';
import { identityOf, inStages, isWorkable, Scheduler, SET_OPTIONS, type Resolved } from './schedule.ts';

const ESTABLISH_TIMEOUT = 60_000;

/** Waits until a new or changed CRD or Namespace can be used. */
async function awaitUsable(resource: Resource, outcome: Outcome, signal?: AbortSignal): Promise<void> {
  if (stageOf(resource.kind) !== 0) return;
  const isCrd = groupKindOf(resource.kind) === CRD;
  if (isCrd && outcome.changed) resource.session.discovery.forget();
  if (!isCrd && !outcome.changed) return;
  await awaitReady(resource, outcome, { wait: { timeout: ESTABLISH_TIMEOUT }, signal }).catch((error: unknown) => {
    // The caller did not ask for this wait, and may not be allowed to look.
    if (!(error instanceof ForbiddenError)) throw error;
  });
}

/** A CRD is established a moment before every server handles its objects. */
async function onceServed<Value>(work: () => Promise<Value>): Promise<Value> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof KindNotServedError) || attempt >= 5) throw error;
      await sleep(backoff(attempt));
    }
  }
}

export async function ensureAll(
  session: Session,
  objects: Iterable<object>,
  options: EnsureOptions & SetOptions,
): Promise<SetResult> {
  checkOptions('ensureAll', options, { ...ENSURE_OPTIONS, ...SET_OPTIONS });
  checkEnsureOptions(options);
  return ensureMembers(await resolveMembers(session, objects, options.casing, false, options.signal), options);
}

export async function ensureMembers(
  { members, definers }: ResolvedSet,
  options: Plan & SetOptions,
): Promise<SetResult> {
  const plan = { ...options, signal: undefined };
  const scheduler = new Scheduler(members, options);

  const desiredBy = new Map<Resolved, WireObject>();
  await scheduler.check(members, async (member) => {
    const { resource, input, warnings } = member;
    const call = { warn: (message: string) => warnings.push(message) };
    resource.require('get');
    const desired = desiredOf(resource, input, plan, call);
    member.target = resource.target(desired.metadata);
    desiredBy.set(member, desired);
    await validateDesired(resource, desired, plan.validate, call, await plan.schemaFor?.(resource.kind, call));
  });

  const predictions = new Map<unknown, Outcome>();
  for (const stage of inStages(members)) {
    const known = await prefetch(stage, scheduler);
    await scheduler.write(stage, async (member) => {
      const desired = desiredBy.get(member) as WireObject;
      const definer = definers.get(member.resource);
      const run = () => converge(member.resource, desired, plan, member.warnings, known.get(member));
      if (!plan.check) return void (member.result = await (definer?.result?.changed ? onceServed(run) : run()));
      const outcome = await run().catch((error: unknown) => foresee(member, desired, error, definer, members, plan));
      const earlier = predictions.get(identityOf(member));
      predictions.set(identityOf(member), (member.result = earlier ? following(earlier, member, outcome) : outcome));
    });
    if (!plan.check)
      await scheduler.wait(stage, ({ resource, result }) =>
        awaitUsable(resource, result as Outcome, scheduler.stopped),
      );
  }

  if (plan.wait && !plan.check)
    await awaitMembers(members.filter(isWorkable), plan, scheduler, deadlineOf(plan.wait, plan.pollInterval));
  return conclude(members, options);
}
