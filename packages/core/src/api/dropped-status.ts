import { asList, dig, isList, isObject, sameJson, type JsonObject } from '../util/json.ts';
import { describeTarget, type Target } from '../util/text.ts';
import type { Call } from './resource.ts';

/** Tools print empty texts, lists and maps for a status that says nothing. */
function isKept(given: unknown, stored: unknown): boolean {
  if (isObject(given)) return Object.entries(given).every(([key, inner]) => isKept(inner, dig(stored, key)));
  if (isList(given)) return given.every((item, index) => isKept(item, asList(stored)[index]));
  return given === undefined || given === null || given === '' || sameJson(given, stored);
}

/** The server drops, without a word, a status that has its own endpoint. */
export function warnOfDroppedStatus(target: Target, status: unknown, stored: JsonObject | undefined, call: Call): void {
  if (!isKept(status, stored?.status))
    call.warn(`${describeTarget(target)}: status is ignored; it is written through the status subresource`);
}
