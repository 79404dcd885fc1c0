import { absentIfNotFound, type Address, type Call, type Resource } from '../api/resource.ts';
import { write } from '../api/write.ts';
import { ConfigError, ForbiddenError } from '../errors.ts';
import type { WireObject } from '../object.ts';
import { CONDITION_OPTION, FLAG, type OptionTable } from '../options.ts';
import { deadlineIn } from '../readiness/wait.ts';
import type { EnsureOptions } from '../types.ts';
import { describeTarget } from '../wording.ts';
import type { Plan, Strategy } from './attempt.ts';
import { awaitReady } from './await-ready.ts';
import { clientApply, patch, replace } from './client-strategies.ts';
import { desiredOf, validateDesired } from './desired.ts';
import { resultOf, type Outcome } from './diff.ts';
import { isProject, requestProject } from './project.ts';
import { retryOnConflict } from './races.ts';
import { involvesImmutableField, recreate } from './recreate.ts';
import { serverApply } from './server-apply.ts';

const STRATEGIES: Record<NonNullable<Plan['strategy']>, Strategy> = {
  apply: serverApply,
  'client-apply': clientApply,
  patch,
  replace,
};

export const ENSURE_OPTIONS: OptionTable<EnsureOptions<never>> = {
  strategy: Object.keys(STRATEGIES),
  conflicts: ['force', 'fail'],
  validate: { options: { strict: FLAG, onProblem: ['fail', 'warn'] }, or: FLAG },
  wait: { options: { timeout: true, condition: CONDITION_OPTION, predicate: true }, or: FLAG },
  signal: true,
  check: FLAG,
  recreate: FLAG,
  allowDataLoss: FLAG,
  appendHash: FLAG,
};

/** What a table of names cannot check. */
export function checkEnsureOptions({ strategy = 'apply', conflicts, wait }: EnsureOptions<never>): void {
  if (conflicts === 'fail' && strategy !== 'apply')
    throw new ConfigError("conflicts: 'fail' needs the strategy 'apply': only there does the server track owners");
  if (typeof wait === 'object') deadlineIn(wait.timeout);
}

/** A user who may patch but not get still sees the object, in the answer to an empty patch. */
async function readLive(resource: Resource, address: Address, call: Call): Promise<WireObject | undefined> {
  if (address.name === undefined) return undefined;
  try {
    return await resource.find(address, call);
  } catch (error) {
    if (!(error instanceof ForbiddenError)) throw error;
    const echo = await write(resource, address, { how: 'merge', body: {}, check: true }, call)
      .catch(absentIfNotFound)
      // OpenShift forbids a look at a project that does not exist.
      .catch(() => (isProject(resource.kind) ? undefined : Promise.reject(error)));
    return echo?.object;
  }
}

/** A state that the caller has already read. */
export interface Known {
  live: WireObject | undefined;
}

/** Makes a prepared object so, without waiting. */
export async function converge(
  resource: Resource,
  desired: WireObject,
  plan: Plan,
  earlierWarnings: string[],
  known?: Known,
): Promise<Outcome> {
  const { name, namespace } = desired.metadata;
  const address = { name, namespace };
  const strategy = STRATEGIES[plan.strategy ?? 'apply'];
  // Once a write may have landed unseen, later reads no longer show the state before us.
  let baseline: Known | undefined;
  let warnings: string[] = [];
  const call: Call = { signal: plan.signal, warn: (message) => warnings.push(message) };
  const label = describeTarget(resource.target(address));

  async function writeOver(live: WireObject | undefined, statusIsBusy: boolean): Promise<Outcome> {
    if (!live && plan.onlyIfExists) {
      call.warn(`${label} does not exist, and is not created`);
      return resultOf(resource.kind, undefined, undefined, warnings, 'skipped');
    }
    if (live?.metadata.deletionTimestamp)
      call.warn(`${label} is being deleted, and will be gone once its finalizers are done`);

    const onUncertain = () => void (baseline ??= { live });
    const attempt = { resource, address, desired, plan, call: { ...call, onUncertain }, statusIsBusy };
    try {
      const { object, created } = await strategy(attempt, live);
      const previous = created ? undefined : (baseline ?? { live }).live;
      // Without its own endpoint a status is content, but another's write of it is no change of ours.
      const isOthers = statusIsBusy && previous && 'status' in object && !('status' in desired);
      return resultOf(resource.kind, isOthers ? { ...previous, status: object.status } : previous, object, warnings);
    } catch (error) {
      if (live && plan.recreate && involvesImmutableField(error)) {
        return resultOf(resource.kind, live, await recreate(attempt, live, strategy, error), warnings, 'recreated');
      }
      if (!live && error instanceof ForbiddenError && isProject(resource.kind))
        return resultOf(resource.kind, undefined, await requestProject(attempt, error), warnings);
      throw error;
    }
  }

  function read(round: number) {
    warnings = [...earlierWarnings];
    return round === 0 && known ? Promise.resolve(known.live) : readLive(resource, address, call);
  }
  return retryOnConflict(resource.kind, { read, write: writeOver }, plan.signal);
}

export async function ensure(resource: Resource, input: unknown, plan: Plan): Promise<Outcome> {
  const warnings: string[] = [];
  const call: Call = { signal: plan.signal, warn: (message) => warnings.push(message) };
  resource.require('get');
  const desired = desiredOf(resource, input, plan, call);
  await validateDesired(resource, desired, plan.validate, call);
  return awaitReady(resource, await converge(resource, desired, plan, warnings), plan);
}
