// A failure's Ready=False is applied under a field manager of its own. So the controller's other fields stay as they
// are, and the object itself tells a later process that the condition is a failure's, and whose.
import type { Kind } from '../../../index.ts';
import { asList, dig, isList, isObject, type JsonObject } from '../../../util/json.ts';
import { itemMember, readFieldSet } from '../../../util/field-sets.ts';
import type { WireObject } from '../../../util/object.ts';
import { statusNodes } from './status.ts';

const READY = { type: 'Ready' };

export const failureManager = (fieldManager: string) => `${fieldManager}-failure`;

export const isReady = (condition: unknown): boolean => dig(condition, 'type') === READY.type;

export const conditionsOf = (object: WireObject): unknown[] => asList(dig(object, 'status', 'conditions'));

export function hasConditions(kind: Kind): boolean {
  return kind.subresources.includes('status') && statusNodes(kind).conditions.type === 'array';
}

/** If not, an apply replaces the whole list. */
export const hasKeyedConditions = (kind: Kind): boolean => statusNodes(kind).conditions.listKeys?.join() === 'type';

export const withReady = (conditions: unknown[], ready: unknown): unknown[] =>
  conditions.some(isReady) ? conditions.map((one) => (isReady(one) ? ready : one)) : [...conditions, ready];

/** The fields of the conditions that a manager has applied. */
export function appliedConditions({ metadata }: WireObject, name: string): unknown {
  const entry = metadata.managedFields?.find(
    ({ manager, operation, subresource }) => manager === name && operation === 'Apply' && subresource === 'status',
  );
  return entry && dig(readFieldSet(entry.fieldsV1), 'f:status', 'f:conditions');
}

/** Whether the object's Ready condition is a failure of the controller with this field manager. */
export function showsFailureOf(live: WireObject, fieldManager: string): boolean {
  if (dig(conditionsOf(live).find(isReady), 'status') !== 'False') return false;
  const applied = appliedConditions(live, failureManager(fieldManager));
  if (!isObject(applied)) return false;
  const isWholeList = !Object.keys(applied).length;
  return isWholeList || dig(applied, itemMember('k:', READY), 'f:status') !== undefined;
}

/** A reconcile may copy the conditions that it was given, and has not thereby set Ready. */
export function withoutCopiedReady(status: unknown, given: WireObject): unknown {
  if (!isObject(status) || !isList(status.conditions)) return status;
  const stored = conditionsOf(given).find(isReady);
  const isCopy = (one: unknown) =>
    ['type', 'status', 'reason', 'message'].every((field) => dig(one, field) === dig(stored, field)) &&
    (dig(one, 'lastTransitionTime') ?? dig(one, 'last_transition_time')) === dig(stored, 'lastTransitionTime');
  return { ...status, conditions: status.conditions.filter((one) => !isCopy(one)) };
}

/** A status that leaves the stored Ready condition as it is. */
export function keepingReady(kind: Kind, status: JsonObject, live: WireObject): JsonObject {
  if (!isList(status.conditions)) return status;
  const ready = hasKeyedConditions(kind) ? READY : conditionsOf(live).find(isReady);
  return { ...status, conditions: withReady(status.conditions, ready) };
}
