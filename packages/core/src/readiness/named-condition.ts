import { dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { resolveNode, rootNode, type SchemaNode } from '../schema/node.ts';
import type { WantedCondition } from './types.ts';
import { PARENT_LISTS, requireOfParents } from './parents.ts';
import { judgeReadiness } from './rules.ts';
import { findCondition, listConditions, pending, requireCondition, staleness, type Verdict } from './verdict.ts';

type Wanted = Exclude<WantedCondition, string>;

export const normaliseCondition = (wanted: WantedCondition): Wanted =>
  typeof wanted === 'string' ? { type: wanted } : wanted;

const property = ({ schema }: Kind, node: SchemaNode | undefined, name: string) =>
  resolveNode(schema, node).properties?.[name];
const statusNode = ({ schema }: Kind) => rootNode(schema).properties?.status;

export const declaresConditions = (kind: Kind): boolean => property(kind, statusNode(kind), 'conditions') !== undefined;

/** Whether the status has this list, with conditions in its items. */
export const declaresConditionsIn = (kind: Kind, list: string): boolean =>
  property(kind, resolveNode(kind.schema, property(kind, statusNode(kind), list)).items, 'conditions') !== undefined;

export function canHaveConditions(kind: Kind, object: WireObject): boolean {
  // A Service declares conditions, but Kubernetes itself sets none.
  if (formatGroupKind(kind) === 'Service' && dig(object, 'spec', 'type') !== 'LoadBalancer') return false;
  const status = resolveNode(kind.schema, statusNode(kind));
  const root = rootNode(kind.schema);
  const isFreeForm = statusNode(kind) ? (status.open ?? !status.properties) : (root.open ?? !root.properties);
  return isFreeForm || declaresConditions(kind) || PARENT_LISTS.some((list) => declaresConditionsIn(kind, list));
}

/** A condition that the object lacks is looked for in what each of its parents reports. */
export function conditionVerdict(kind: Kind, object: WireObject, { type, status, reason }: Wanted): Verdict {
  const require = (holder: WireObject) => requireCondition(holder, type, status, reason);
  const others = listConditions(object).map((condition) => condition.type);
  const lacking = pending(`it has no ${type} condition yet${others.length ? `, only ${others.join(', ')}` : ''}`);
  const verdict =
    staleness(object, dig(object, 'status', 'observedGeneration')) ??
    (findCondition(object, type) ? require(object) : (requireOfParents(object, PARENT_LISTS, require) ?? lacking));
  const readiness = judgeReadiness(kind, object);
  if (verdict.state === 'ready' || readiness.state === 'ready' || readiness.reason === verdict.reason) return verdict;
  return { state: readiness.state, reason: `${verdict.reason}; ${readiness.reason}` };
}
