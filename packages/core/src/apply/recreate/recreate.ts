import { saysImmutable } from '../../api/status-errors.ts';
import { sendDelete, type Permit } from '../../gate/send.ts';
import type { Refusal } from '../../gate/types.ts';
import { isHook, runsOnce } from '../../util/annotations.ts';
import { describeTarget } from '../../util/text.ts';
import { backoff, givenTimeout, sleep } from '../../util/time.ts';
import { ApiError, ConflictError, ConnectionError, InvalidError } from '../../util/errors.ts';
import { fencesOnly } from '../../util/fence.ts';
import { generatedKeys } from '../../util/generated-keys.ts';
import { omit } from '../../util/json.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { deadlineIn } from '../../readiness/deadline.ts';
import { waitDeadline, gone, waitUntil } from '../../readiness/wait.ts';
import { create, dryRun, isLocal, type Attempt } from '../attempt.ts';
import { isRefusedByValidation } from '../strategy/blockers.ts';
import { overlay, predictPatch, replace } from '../strategy/client-strategies.ts';
import { SERVER_METADATA, withoutStatus } from '../../util/content.ts';
import { withoutUidLabels } from '../desired.ts';
import { writeMerged } from '../strategy/guarded-write.ts';
import { fieldsOwnedBy } from '../../util/field-sets.ts';
import { isKubernetesOwn } from '../ownership/managed-fields.ts';
import { propagationOf, refuseUnkeepablePods } from './keep-pods.ts';
import { cannotRecreate, judgeRecreate } from './permit-recreate.ts';
import { isOverQuota } from './quota.ts';
import { predictCreated, refuseDoomedCreate } from './recreate-checks.ts';
import { RecreateError } from './recreate-error.ts';
import { carryReplicas, withReplicasOf } from '../replicas.ts';
import { strategyFor } from '../strategy/strategies.ts';
import { retryOnConflict } from '../../util/retry.ts';

/** About half a minute, for a quota, a port or an address to be given back. */
const RELEASE_TRIES = 11;

/** Whether the refusal is about the change, and not about the new object or what else is in the old one. */
async function needsRecreate(attempt: Attempt, live: WireObject, refusal: unknown): Promise<boolean> {
  if (!(refusal instanceof InvalidError) || refusal.code !== 422) return false;
  if (refusal.status.details?.causes?.some(saysImmutable)) return true;
  // A CEL rule can say it in any words. The same content is then refused as a replacement, and accepted as new.
  const trial: Attempt = { ...dryRun(attempt), guard: 'content' };
  return isRefusedByValidation(refusal) && replace(trial, live).then(() => false, isRefusedByValidation);
}

/** A stored object as one that can be created: less what the server and its controllers gave it. */
async function asNew(attempt: Attempt, live: WireObject): Promise<WireObject> {
  const { managedFields = [], uid } = live.metadata;
  const content = { ...withoutStatus(attempt.resource.kind, live), metadata: omit(live.metadata, SERVER_METADATA) };
  // If a controller made the object, Kubernetes owns all its fields, and none may be left out for that.
  const generated = live.metadata.ownerReferences
    ? {}
    : {
        ours: fieldsOwnedBy(managedFields.filter(isKubernetesOwn)),
        theirs: fieldsOwnedBy(managedFields.filter((entry) => !isKubernetesOwn(entry))),
      };
  // The merge removes what is not declared, and these two must stay.
  const frame = { metadata: {}, ...(live.spec !== undefined && { spec: {} }) } as WireObject;
  const { merged } = await overlay(attempt, content, frame, generated);
  return withoutUidLabels(withReplicasOf(attempt.resource.kind, live, merged), uid);
}

/** A create makes us the owner of every field, and our next apply would remove those of others. */
async function giveBackFields(attempt: Attempt, created: WireObject, live: WireObject): Promise<WireObject> {
  const managedFields = live.metadata.managedFields?.filter((entry) => !isKubernetesOwn(entry));
  if (!managedFields?.length) return created;
  const given = writeMerged({ ...attempt, guard: 'content' }, created, withMetadata(created, { managedFields }));
  return given.then(
    ({ object }) => object,
    () => created,
  );
}

const createAs = async (attempt: Attempt, old: WireObject, live: WireObject) =>
  giveBackFields(attempt, (await create(attempt, old)).object, live);

/** Creates a deleted object again, with the content and the field owners that it had. */
export const putBack = async (attempt: Attempt, deleted: WireObject): Promise<WireObject> =>
  createAs(attempt, await asNew(attempt, deleted), deleted);

/** Retries while the deleted object's quota, port or address is still counted as in use. */
export function onceReleased<Value>(work: () => Promise<Value>): Promise<Value> {
  return retryOnConflict(work, {
    tries: RELEASE_TRIES + 1,
    isConflict: (error, tries) =>
      isOverQuota(error) || (error instanceof InvalidError && error.id === 'already-allocated' && tries <= 4),
    beforeRetry: (_, tries) => sleep(backoff(tries - 1)),
  });
}

/** Deletes and creates. It stops only at a fence: once the delete is sent, stopping would lose the object. */
async function deleteAndCreate(
  permit: Permit,
  attempt: Attempt,
  live: WireObject,
  old: WireObject,
): Promise<WireObject> {
  const { resource, address, options, call } = attempt;
  const { uid, resourceVersion } = live.metadata;
  const { write } = strategyFor(options);
  const lost = (cause: unknown, restored = false) => new RecreateError(resource.target(address), live, cause, restored);
  // A mark that came after the verdict must not be missed, nor a value that was rotated after the read.
  const mustBeUnchanged = options.ifUnchanged || options.protect || generatedKeys(attempt.desired).length > 0;

  await sendDelete(
    permit,
    resource,
    address,
    { propagationPolicy: propagationOf(attempt), preconditions: { uid, ...(mustBeUnchanged && { resourceVersion }) } },
    call,
  ).catch(async (error: unknown) => {
    const mayHaveDeleted =
      (error instanceof ApiError && error.code >= 500) || (error instanceof ConnectionError && error.mayHaveWritten);
    if (!mayHaveDeleted) throw error;
    const now = await resource.find(address, call).catch(() => Promise.reject(lost(error)));
    if (now?.metadata.uid === uid && !now?.metadata.deletionTimestamp) throw error;
  });
  try {
    const deadline = deadlineIn(givenTimeout(options), waitDeadline(options.wait).pollInterval);
    await waitUntil(resource, address, gone(uid), deadline, call);
    const { object } = await onceReleased(() =>
      write(attempt, undefined).catch(async (error: unknown) => {
        // A controller or a second caller may have made one meanwhile.
        if (error instanceof ConflictError) return write(attempt, await resource.find(address, call));
        throw error;
      }),
    );
    return options.strategy === 'patch' ? await giveBackFields(attempt, object, live) : object;
  } catch (error) {
    // To put such a Job back would run it again.
    const mayRestore = !runsOnce(attempt.desired) && !(isHook(attempt.desired) && ['Job', 'Pod'].includes(old.kind));
    const restored = mayRestore ? await createAs(attempt, old, live).catch(() => undefined) : undefined;
    throw lost(error, restored !== undefined);
  }
}

/** Gives the new object, or the gate's refusal. */
async function replaceObject(
  given: Attempt,
  live: WireObject,
  old: WireObject,
): Promise<{ object: WireObject } | Refusal> {
  const { resource, address, options, call } = given;
  refuseUnkeepablePods(given, live);
  const attempt: Attempt = {
    ...given,
    ...carryReplicas(given, live, withoutUidLabels(given.desired, live.metadata.uid)),
    guard: 'version',
  };
  const body = await strategyFor(options).toCreate(attempt);
  await refuseDoomedCreate(attempt, live, body);
  const verdict = await judgeRecreate(attempt, live);
  if (verdict.refusal) return verdict.refusal;
  if (options.check) {
    if (!isLocal(attempt)) await sendDelete(verdict, resource, address, { check: true }, call);
    return { object: await predictCreated(attempt, live, body) };
  }
  call.signal?.throwIfAborted();
  const unstoppable = { ...attempt, call: { warn: call.warn, known: call.known, signal: fencesOnly(call.signal) } };
  return { object: await deleteAndCreate(verdict, unstoppable, live, old) };
}

/** Deletes the live object and creates the desired one, if that is the remedy for `refusal`. Else it throws. */
export async function recreate(given: Attempt, live: WireObject, refusal: unknown): Promise<WireObject> {
  if (!(refusal instanceof InvalidError)) throw refusal;
  const old = await asNew(given, live);
  // A patch keeps what it does not name, and so does the object that takes its place.
  const desired = given.options.strategy === 'patch' ? (await predictPatch(given, old)).merged : given.desired;
  if (!(await needsRecreate({ ...given, desired }, live, refusal))) throw refusal;
  const outcome = await replaceObject({ ...given, desired }, live, old);
  if ('object' in outcome) return outcome.object;
  throw cannotRecreate(given, refusal, outcome);
}

/** Deletes and creates an object that could be changed in place. Undefined, with a warning, if it may not go. */
export async function startOver(attempt: Attempt, live: WireObject): Promise<WireObject | undefined> {
  const outcome = await replaceObject(attempt, live, await asNew(attempt, live));
  if ('object' in outcome) return outcome.object;
  attempt.call.warn(`${describeTarget(attempt.resource.target(attempt.address))} is not recreated: ${outcome.reason}`);
  return undefined;
}
