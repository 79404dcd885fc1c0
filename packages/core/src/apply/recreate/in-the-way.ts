// Which stored object the server's refusal of a write is about.
import { isKind } from '../../gate/stored.ts';
import type { StoredObject } from '../../gate/types.ts';
import { formatGroupKind } from '../../schema/kind.ts';
import { ApiError } from '../../util/errors.ts';
import { controllerFinalizers } from '../../util/finalizers.ts';
import { asList, dig } from '../../util/json.ts';
import { blames, mayBlameAnotherObject, saysTaken } from '../../util/server-messages.ts';
import { fitsAfterDelete, isOverQuota } from './quota.ts';
import { addressesOf, nodePortsOf } from './service-allocations.ts';

/** The names in a message, with `namespace/name` as one and as two. */
const namesIn = (message: string) => new Set(message.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, '')));

/** A node port or a cluster IP that both Services ask for. */
export function sharedAllocations(other: StoredObject, desired: StoredObject): string[] {
  if (!isKind(other, 'Service') || !isKind(desired, 'Service')) return [];
  const [held = [], wanted = []] = [other, desired].map(({ live }) =>
    [...nodePortsOf(live), ...addressesOf(live)].map(String),
  );
  return held.filter((one) => wanted.includes(one));
}

/** Whether it is an admission rule, and the one that has refused. */
function hasRefused(other: StoredObject, message: string): boolean {
  const { name = '', namespace } = other.live.metadata;
  if (isKind(other, 'ResourceQuota') && namespace) return blames.quota(message, name);
  if (other.kind.group !== 'admissionregistration.k8s.io') return false;
  if (other.kind.kind.endsWith('Binding')) return blames.binding(message, name);
  return asList(other.live.webhooks).some((webhook) => blames.webhook(message, String(dig(webhook, 'name'))));
}

/** It has what only one object of a kind may have, such as an Ingress's path, and the refusal names it. */
function isNamedRival(other: StoredObject, desired: StoredObject, message: string): boolean {
  const { name = '', namespace } = other.live.metadata;
  if (formatGroupKind(other.kind) !== formatGroupKind(desired.kind) || !saysTaken(message)) return false;
  const isBeside = namespace === desired.live.metadata.namespace;
  return isBeside ? namesIn(message).has(name) : message.includes(`${namespace}/${name}`);
}

/** It could not be put back: a Job or a Pod would run again, and a finalizer undoes what we cannot see. */
const isIrreplaceable = (other: StoredObject) =>
  isKind(other, 'Job.batch', 'Pod') || controllerFinalizers(other.live).length > 0;

export interface Obstacles<Other> {
  /** All of these must go. */
  all: Other[];
  /** Any one of these would free enough of a quota. */
  anyOf: Other[];
}

/** Those of `others` that a refusal shows to be in the way of `desired`. */
export function findObstacles<Other extends StoredObject>(
  others: Other[],
  desired: StoredObject,
  refusal: ApiError,
): Obstacles<Other> {
  const { message = '' } = refusal.status;
  const movable = others.filter((other) => !isIrreplaceable(other));
  const { namespace } = desired.live.metadata;
  const isBeside = ({ live }: StoredObject) => live.metadata.namespace === namespace;
  const all = movable.filter((other) => {
    if (refusal.id === 'already-allocated') return sharedAllocations(other, desired).length > 0;
    const isInReach = !other.kind.namespaced || isBeside(other);
    return (isInReach && hasRefused(other, message)) || isNamedRival(other, desired, message);
  });
  const anyOf = movable.filter(
    (other) =>
      isOverQuota(refusal) &&
      isBeside(other) &&
      formatGroupKind(other.kind) === formatGroupKind(desired.kind) &&
      fitsAfterDelete(other.live, refusal),
  );
  return { all, anyOf };
}

/** Whether an error may be about another object at all. To find out costs reading those that could go. */
export const mayHaveObstacle = (error: unknown): error is ApiError =>
  error instanceof ApiError && mayBlameAnotherObject(error.status.message ?? '');
