import { saysImmutable } from '../api/refusals.ts';
import { ConflictError, ImmutableFieldError, InvalidError } from '../errors.ts';
import { dig } from '../json.ts';
import type { WireObject } from '../object.ts';
import { deadlineOf, gone, waitUntil } from '../readiness/wait.ts';
import { inCasingOf } from '../schema/casing.ts';
import { groupKindOf } from '../schema/kind.ts';
import { create, type Attempt, type Strategy } from './attempt.ts';
import { RecreateError } from './recreate-error.ts';
import { sendDelete } from './remove.ts';

const HOLDS_DATA = [
  'Namespace',
  'Project.project.openshift.io',
  'CustomResourceDefinition.apiextensions.k8s.io',
  'PersistentVolume',
  'PersistentVolumeClaim',
];

export const involvesImmutableField = (error: unknown): error is InvalidError =>
  error instanceof InvalidError && error.code === 422 && (error.status.details?.causes ?? []).some(saysImmutable);

/** Deletes the live object and creates the desired one, once the server has said that it would allow both. */
export async function recreate(
  attempt: Attempt,
  live: WireObject,
  strategy: Strategy,
  refusal: InvalidError,
): Promise<WireObject> {
  const { resource, address, desired, plan, call } = attempt;
  const target = resource.target(address);
  const deletesClaims = dig(live, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenDeleted') === 'Delete';
  if ((HOLDS_DATA.includes(groupKindOf(resource.kind)) || deletesClaims) && !plan.allowDataLoss) {
    const remedy =
      '\nRecreating it destroys the data it holds. To do so all the same, add `allowDataLoss: true` (--allow-data-loss).';
    throw new ImmutableFieldError(target, { ...refusal.status, code: refusal.code }, refusal.problems, remedy);
  }

  // The name is the last thing that the server checks, so "already exists" means valid and allowed.
  await create({ ...attempt, plan: { ...plan, check: true } }).catch((error: unknown) => {
    if (!(error instanceof ConflictError && error.status.reason === 'AlreadyExists')) throw error;
  });
  const { uid } = live.metadata;
  await sendDelete(resource, address, { check: plan.check, preconditions: { uid } }, call);
  if (plan.check) return desired;

  try {
    await waitUntil(resource, address, gone(uid), deadlineOf(plan.wait), call);
    // A controller or a second caller may have made one meanwhile.
    return (
      await strategy(attempt, undefined).catch(async (error: unknown) => {
        if (error instanceof ConflictError) return strategy(attempt, await resource.find(address, call));
        throw error;
      })
    ).object;
  } catch (error) {
    throw new RecreateError(target, inCasingOf(resource.kind, live), error);
  }
}
