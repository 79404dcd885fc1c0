// What an object loses on its way to another version and back.
import { digestOf } from '../../../util/digest.ts';
import { getOwn, isList, isObject, sameJson, type JsonObject } from '../../../util/json.ts';
import type { Difference, Path } from '../../shared/conversion-annotations.ts';
import { findOrigins, identifyItems } from './list-items.ts';
import { fieldSchema, itemSchema } from '../../shared/structural-schema.ts';

export const startsWith = (path: Path, start: Path): boolean =>
  start.every((step, index) => sameJson(step, path[index]));

/** Server-side apply removes single fields, so each that it can own is a difference of its own. */
function ofLostValue(original: unknown, schema: JsonObject, path: Path, index?: number): Difference[] {
  const step = path.at(-1);
  const hasOwnedItems = ['map', 'set'].includes(String(schema['x-kubernetes-list-type']));
  let value = original;
  if (typeof step === 'object') value = 'key' in step ? step.key : original;
  else if (isObject(original)) value = {};
  else if (isList(original) && hasOwnedItems) value = [];
  return [{ path, value, ...(index !== undefined && { index }) }, ...findDifferences(value, original, schema, path)];
}

function ofObject(returned: JsonObject, original: JsonObject, schema: JsonObject, path: Path): Difference[] {
  const names = [...new Set([...Object.keys(returned), ...Object.keys(original)])].sort();
  return names.flatMap((name) => {
    const field = fieldSchema(schema, name) ?? {};
    const [now, before] = [getOwn(returned, name), getOwn(original, name)];
    const getsItsDefault = now === undefined && sameJson(before, field.default);
    return getsItsDefault ? [] : findDifferences(now, before, field, [...path, name]);
  });
}

function ofList(returned: unknown[], original: unknown[], schema: JsonObject, path: Path): Difference[] {
  const ids = identifyItems(returned, schema);
  const origins = findOrigins(returned, original, schema);
  const position = (index: number) => origins[index] ?? original.length;
  const order = [...returned.keys()].sort((a, b) => position(a) - position(b));
  const isInOrder = order.every((from, to) => from === to);

  const changed = ids.flatMap((id, index) =>
    findDifferences(returned[index], original[position(index)], itemSchema(schema), [...path, id]),
  );
  const cameBack = new Set(origins);
  const lost = identifyItems(original, schema).flatMap((id, index) =>
    cameBack.has(index) ? [] : ofLostValue(original[index], itemSchema(schema), [...path, id], index),
  );
  return [...(isInOrder ? [] : [{ path, was: digestOf(ids), order }]), ...changed, ...lost];
}

/** What makes `original` of `returned`, once defaults are filled in. No two have the same path. */
export function findDifferences(
  returned: unknown,
  original: unknown,
  schema: JsonObject,
  path: Path = [],
): Difference[] {
  if (sameJson(returned, original)) return [];
  if (returned === undefined) return ofLostValue(original, schema, path);
  if (isObject(returned) && isObject(original)) return ofObject(returned, original, schema, path);
  if (isList(returned) && isList(original)) return ofList(returned, original, schema, path);
  return [{ path, was: digestOf(returned), ...(original !== undefined && { value: original }) }];
}
