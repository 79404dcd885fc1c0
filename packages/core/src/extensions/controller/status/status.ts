import type { Kind } from '../../../index.ts';
import { childNode, resolveNode, rootNode, snakeFieldName, type SchemaNode } from '../../../spec.ts';
import { asList, asObject, dig, isList, isObject, withoutUndefined, type JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { timestamp } from '../../../util/time.ts';

/** The server would refuse a field that the schema lacks. */
const allows = (node: SchemaNode, field: string) =>
  node.properties?.[field] !== undefined || node.open === true || !node.type;

export function statusNodes({ schema }: Kind) {
  const status = resolveNode(schema, childNode(rootNode(schema), 'status'));
  const conditions = resolveNode(schema, childNode(status, 'conditions'));
  return { status, conditions, condition: resolveNode(schema, conditions.items) };
}

/** A status with the message of each condition changed. */
export function withMessages(status: unknown, change: (message: string) => string): unknown {
  if (!isObject(status) || !isList(status.conditions)) return status;
  const changed = (one: unknown) =>
    isObject(one) && typeof one.message === 'string' ? { ...one, message: change(one.message) } : one;
  return { ...status, conditions: status.conditions.map(changed) };
}

/** Ready=False, with those fields that the kind's conditions have. */
export function failedCondition(
  kind: Kind,
  why: { reason: string; message: string },
  live: WireObject,
  generation: number | undefined,
): unknown {
  const { condition } = statusNodes(kind);
  const fields = Object.entries({ type: 'Ready', status: 'False', ...why }).filter(([field]) =>
    allows(condition, field),
  );
  const status = completeStatus(kind, { conditions: [Object.fromEntries(fields)] }, live, generation);
  return withoutUndefined(asObject(asList(dig(status, 'conditions'))[0]));
}

/** `generation` is the one that the reconcile was given, which `live` may have left behind. */
export function completeStatus(kind: Kind, given: unknown, live: WireObject, generation: number | undefined) {
  if (!isObject(given)) return given;
  const { status: statusNode, condition: conditionNode } = statusNodes(kind);

  function filled(node: SchemaNode, value: JsonObject, defaults: JsonObject): JsonObject {
    const isGiven = (field: string) =>
      value[field] !== undefined ||
      (kind.casing === 'snake' && field in (node.properties ?? {}) && value[snakeFieldName(node, field)] !== undefined);
    const missing = Object.entries(defaults).filter(([field]) => allows(node, field) && !isGiven(field));
    return { ...value, ...Object.fromEntries(missing) };
  }

  function completeCondition(condition: unknown): unknown {
    if (!isObject(condition)) return condition;
    const old = asList(dig(live, 'status', 'conditions')).find((one) => dig(one, 'type') === condition.type);
    const since = dig(old, 'status') === condition.status ? dig(old, 'lastTransitionTime') : undefined;
    const message = conditionNode.required?.includes('message') ? '' : undefined;
    return filled(conditionNode, condition, {
      observedGeneration: generation,
      lastTransitionTime: since ?? timestamp(),
      message,
    });
  }

  const conditions = isList(given.conditions) ? given.conditions.map(completeCondition) : given.conditions;
  return filled(statusNode, { ...given, conditions }, { observedGeneration: generation });
}
