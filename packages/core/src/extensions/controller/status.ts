import type { Kind } from '../../index.ts';
import { childNode, resolveNode, rootNode, snakeFieldName, type SchemaNode } from '../../spec.ts';
import { asList, dig, isList, isObject, type JsonObject } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';

/** The server would refuse a field that the schema lacks. */
const allows = (node: SchemaNode, field: string) =>
  node.properties?.[field] !== undefined || node.open === true || !node.type;

/** To the second, as the server stores it. */
const now = () => new Date().toISOString().replace(/\.\d+/, '');

/** `generation` is the one that the reconcile was given, which `live` may have left behind. */
export function completeStatus(
  { schema, casing }: Kind,
  given: unknown,
  live: WireObject,
  generation: number | undefined,
) {
  if (!isObject(given)) return given;
  const statusNode = resolveNode(schema, childNode(rootNode(schema), 'status'));
  const conditionNode = resolveNode(schema, resolveNode(schema, childNode(statusNode, 'conditions')).items);

  function filled(node: SchemaNode, value: JsonObject, defaults: JsonObject): JsonObject {
    const isGiven = (field: string) =>
      value[field] !== undefined ||
      (casing === 'snake' && field in (node.properties ?? {}) && value[snakeFieldName(node, field)] !== undefined);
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
      lastTransitionTime: since ?? now(),
      message,
    });
  }

  const conditions = isList(given.conditions) ? given.conditions.map(completeCondition) : given.conditions;
  return filled(statusNode, { ...given, conditions }, { observedGeneration: generation });
}
