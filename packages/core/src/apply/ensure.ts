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
import { isProject, requestProject } from './project.ts';
import { retryOnConflict, withSameStatus } from './races.ts';
import { checkStaleness, readFrom } from './staleness.ts';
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
  /** The caller has proof that a write would do nothing. */
  isApplied?: boolean;
}

/** Writes by the chosen strategy, and takes the other ways that some refusals leave open. */
async function writeOrRecreate(
  attempt: Attempt,
  live: WireObject | undefined,
): Promise<{ object: WireObject; action?: Action }> {
  if (live && attempt.options.recreate && attempt.options.recreateIf?.(live)) {
    const object = await (await import('./recreate/recreate.ts')).startOver(attempt, live);
    if (object) return { object, action: 'recreated' };
  }
  try {
    const { object, created } = await strategyFor(attempt.options).write(attempt, live);
    return { object, ...(created && { action: 'created' }) };
  } catch (error) {
    if (live && attempt.options.recreate)
      return {
        object: await (await import('./recreate/recreate.ts')).recreate(attempt, live, error),
        action: 'recreated',
      };
    if (!live && error instanceof ForbiddenError && isProject(attempt.resource.kind))
      return { object: await requestProject(attempt, error), action: 'created' };
    throw error;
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
    const { object, action } = await writeOrRecreate(attempt, live);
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

export async function ensure(resource: Resource, input: unknown, options: ApplyOptions): Promise<WireResult> {
  const warnings: string[] = [];
  const call: Call = { signal: options.signal, warn: (message) => warnings.push(message) };
  resource.require('get');
  const desired = prepareDesired(resource, input, options, call);
  await validateDesired(resource, desired, options.validate, call);
  return awaitReady(resource, await createOrUpdate(resource, desired, options, warnings), options);
}
