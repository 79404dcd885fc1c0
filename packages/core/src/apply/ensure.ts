import { warnOfDroppedStatus } from '../api/dropped-status.ts';
import { absentIfNotFound, type Address, type Call, type Resource } from '../api/resource.ts';
import { write } from '../api/write.ts';
import { findClaimsAtRisk, withClaimsRetained } from '../gate/scale-down.ts';
import { readAnnotation, RECREATE } from '../util/annotations.ts';
import { ForbiddenError } from '../util/errors.ts';
import type { WireObject } from '../util/object.ts';
import { shareMemory } from '../util/share-memory.ts';
import type { Action } from '../api/types.ts';
import { describeTarget } from '../util/text.ts';
import type { Attempt, ApplyOptions } from './attempt.ts';
import { awaitReady } from './await-ready.ts';
import { prepareDesired, validateDesired, withoutServerFields, withoutUidLabels } from './desired.ts';
import { buildResult, type WireResult } from './result/diff.ts';
import type { Evidence } from './ownership/needless-apply.ts';
import { isProject, requestProject } from './project.ts';
import { retryOnConflict, withSameStatus } from './races.ts';
import { checkStaleness, readFrom, refuseOtherObject } from './staleness.ts';
import { strategyFor } from './strategy/strategies.ts';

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
  /** The object that is given is the very one that we last applied to `live`. */
  wasApplied?: boolean | undefined;
  /** A set reports it as unchanged, and does not come here with it. */
  isSkipped?: boolean;
}

/** Few calls need it, so it is loaded late. */
const loadRecreate = () => import('./recreate/recreate.ts');

/** The main decision, for one state of the object: recreate it, skip the write, write, or mend a refusal. */
async function skipWriteOrRecreate(
  attempt: Attempt,
  live: WireObject | undefined,
  evidence: Evidence,
): Promise<{ object: WireObject; action?: Action }> {
  const { resource, options } = attempt;
  const strategy = strategyFor(options);

  if (live && options.recreate && options.recreateIf?.(live)) {
    const object = await (await loadRecreate()).startOver(attempt, live);
    if (object) return { object, action: 'recreated' };
  }

  if (live && (await strategy.canSkip?.(attempt, live, evidence))) return { object: live };

  try {
    const { object, created } = await strategy.write(attempt, live);
    return created ? { object, action: 'created' } : { object };
  } catch (refusal) {
    if (live && options.recreate)
      return { object: await (await loadRecreate()).recreate(attempt, live, refusal), action: 'recreated' };
    if (!live && refusal instanceof ForbiddenError && isProject(resource.kind))
      return { object: await requestProject(attempt, refusal), action: 'created' };
    throw refusal;
  }
}

/** What to write over a StatefulSet, so that scaling it down deletes no claim that is protected. */
async function sparingClaims(
  resource: Resource,
  live: WireObject,
  desired: WireObject,
  { protect }: ApplyOptions,
  call: Call,
) {
  const atRisk = protect && (await findClaimsAtRisk(resource.session, live, desired, protect, call.signal));
  if (!atRisk) return desired;
  call.warn(
    `${describeTarget(resource.target(live.metadata))} is scaled down with whenScaled: Retain, as Delete would delete ${atRisk}`,
  );
  return withClaimsRetained(desired);
}

/** Creates or updates a prepared object, without waiting. */
export async function createOrUpdate(
  resource: Resource,
  given: WireObject,
  shared: ApplyOptions,
  earlierWarnings: string[],
  known?: Known,
): Promise<WireResult> {
  const { kind } = resource;
  const options = readAnnotation(given, RECREATE) === 'true' ? { ...shared, recreate: true } : shared;
  const address = { name: given.metadata.name, namespace: given.metadata.namespace };
  const target = resource.target(address);
  const from = readFrom(target, given.metadata, options.ifUnchanged);
  const declared = withoutServerFields(kind, given);
  // Once a write may have landed unseen, later reads no longer show the state before us.
  let baseline: Known | undefined;
  let warnings: string[] = [];
  const call: Call = { signal: options.signal, warn: (message) => warnings.push(message) };

  async function read(round: number): Promise<WireObject | undefined> {
    warnings = [...earlierWarnings];
    const live = round === 0 && known ? known.live : await readLive(resource, address, call);
    if (live) await options.beforeWrite?.(live);
    checkStaleness(
      resource,
      target,
      from,
      (baseline ?? { live }).live,
      { ifUnchanged: options.ifUnchanged, verb: 'written' },
      call,
    );
    return live;
  }

  async function writeOver(live: WireObject | undefined, statusIsBusy: boolean): Promise<WireResult> {
    if (!live && options.onlyIfExists) {
      call.warn(`${describeTarget(target)} does not exist, and is not created`);
      return buildResult(kind, undefined, undefined, warnings, 'skipped');
    }
    if (live?.metadata.deletionTimestamp)
      call.warn(`${describeTarget(target)} is being deleted, and will be gone once its finalizers are done`);

    const desired = live
      ? await sparingClaims(resource, live, declared, options, call)
      : withoutUidLabels(declared, from.uid);
    const onUncertain = () => void (baseline ??= { live });
    const attempt = {
      resource,
      address,
      desired,
      options,
      call: { ...call, onUncertain, known: { live } },
      statusIsBusy,
    };
    const wasApplied = known?.wasApplied && live === known.live && desired === declared;
    const { object, action } = await skipWriteOrRecreate(attempt, live, { wasApplied });
    shareMemory(object, live, desired);
    // The status in a copy from the server is news only if the caller has edited it.
    if (!from.uid) warnOfDroppedStatus(target, given.status, object, call);
    else if (live && from.resourceVersion === live.metadata.resourceVersion && !('status' in declared))
      warnOfDroppedStatus(target, given.status, live, call);
    const previous = action === 'created' ? undefined : (baseline ?? { live }).live;
    const isOthersStatus = previous && statusIsBusy && !('status' in declared);
    return buildResult(kind, isOthersStatus ? withSameStatus(previous, object) : previous, object, warnings, action);
  }

  return retryOnConflict(kind, { read, write: writeOver }, options.signal);
}

export async function ensure(
  resource: Resource,
  input: unknown,
  options: ApplyOptions,
  known?: Known,
): Promise<WireResult> {
  const warnings: string[] = [];
  const call: Call = { signal: options.signal, warn: (message) => warnings.push(message) };
  resource.require('get');
  const desired = prepareDesired(resource, input, options, call);
  await validateDesired(resource, desired, options.validate, call);
  refuseOtherObject(resource.target(desired.metadata), known?.live);
  return awaitReady(resource, await createOrUpdate(resource, desired, options, warnings, known), options);
}
