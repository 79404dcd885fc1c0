import { asList, asObject, type JsonObject } from '../json.ts';
import type { WireObject } from '../object.ts';

export interface Verdict {
  state: 'ready' | 'pending' | 'failed';
  /** What is still missing, or what went wrong. */
  reason: string;
}

export const READY: Verdict = { state: 'ready', reason: '' };
export const pending = (reason: string): Verdict => ({ state: 'pending', reason });
export const failed = (reason: string): Verdict => ({ state: 'failed', reason });

export interface Condition {
  type?: string;
  status?: string;
  reason?: string;
  message?: string;
  observedGeneration?: number;
}

export const conditionOf = (object: JsonObject, type: string): Condition | undefined =>
  asList(asObject(object.status).conditions)
    .map((entry): Condition => asObject(entry))
    .find((condition) => condition.type?.toLowerCase() === type.toLowerCase());

export function trueCondition(object: JsonObject, type: string): Condition | undefined {
  const condition = conditionOf(object, type);
  return condition?.status === 'True' ? condition : undefined;
}

export const quote = ({ type, status, reason, message }: Condition): string =>
  `${type} is ${status}${reason ? ` (${reason})` : ''}${message ? `: ${message}` : ''}`;

/** Pending if the status, or a condition, was written for an earlier spec. Some controllers put a hash there, which says nothing. */
export function staleness({ metadata: { generation = 0 } }: WireObject, observed: unknown): Verdict | undefined {
  const isBehind = typeof observed === 'number' && observed < generation;
  return isBehind ? pending(`its controller has not yet seen generation ${generation}`) : undefined;
}

/** Ready if the condition has the wanted status and reason, for the current spec. */
export function requireCondition(object: WireObject, type: string, status = 'True', reason?: string): Verdict {
  const condition = conditionOf(object, type);
  if (!condition) return pending(`it has no ${type} condition yet`);
  const matches =
    String(condition.status).toLowerCase() === status.toLowerCase() && (!reason || condition.reason === reason);
  return staleness(object, condition.observedGeneration) ?? (matches ? READY : pending(quote(condition)));
}
