import { digestOf } from '../../../util/digest.ts';
import { getOwn, isList, isObject, sameJson, setOwn, type JsonObject } from '../../../util/json.ts';
import type { Difference } from '../../shared/conversion-annotations.ts';
import { identifyItems } from './list-items.ts';
import { fieldSchema, hasShapeOf, itemSchema } from '../../shared/structural-schema.ts';

/** The differences at one place, and below it. `depth` is the length of that place's path. */
interface Place {
  differences: Difference[];
  depth: number;
}

const differenceAt = ({ differences, depth }: Place) => differences.find(({ path }) => path.length === depth);

/** The fields below a place by their names, or its items by the digests of their ids. */
function placesBelow({ differences, depth }: Place, type: 'string' | 'object'): Map<string, Place> {
  const below = differences.filter(({ path }) => typeof path[depth] === type);
  const groups = Map.groupBy(below, ({ path }) => {
    const step = path[depth];
    return typeof step === 'string' ? step : digestOf(step);
  });
  return new Map(Array.from(groups, ([step, differences]) => [step, { differences, depth: depth + 1 }]));
}

function restoreFields(object: JsonObject, schema: JsonObject, place: Place): JsonObject {
  const restored = { ...object };
  for (const [name, below] of placesBelow(place, 'string')) {
    const field = fieldSchema(schema, name);
    if (!field) continue;
    const value = restoreValue(getOwn(object, name), field, below);
    if (value === undefined) delete restored[name];
    else setOwn(restored, name, value);
  }
  return restored;
}

function restoreItems(list: unknown[], schema: JsonObject, place: Place): unknown[] {
  const ids = identifyItems(list, schema);
  const places = placesBelow(place, 'object');
  const items = ids.map(digestOf).map((id, index) => {
    const below = places.get(id);
    places.delete(id);
    return below ? restoreValue(list[index], itemSchema(schema), below) : list[index];
  });

  const { was, order = [] } = differenceAt(place) ?? {};
  const positions = [...list.keys()];
  const namesEachItemOnce = sameJson(
    order.toSorted((a, b) => a - b),
    positions,
  );
  const ordered = was === digestOf(ids) && namesEachItemOnce ? order : positions;
  const restored = ordered.map((index) => items[index]).filter((item) => item !== undefined);

  // The other places are of items that the other version cannot show, or that somebody has removed.
  const indexOf = (below: Place) => differenceAt(below)?.index ?? 0;
  for (const below of [...places.values()].sort((a, b) => indexOf(a) - indexOf(b))) {
    const item = restoreValue(undefined, itemSchema(schema), below);
    if (item !== undefined) restored.splice(indexOf(below), 0, item);
  }
  return restored;
}

function restoreValue(current: unknown, schema: JsonObject, place: Place): unknown {
  const difference = differenceAt(place);
  let value = current;
  if (difference && !difference.order) {
    const isUntouched = difference.was === (current === undefined ? undefined : digestOf(current));
    if (isUntouched && (difference.value === undefined || hasShapeOf(difference.value, schema)))
      value = difference.value;
  }
  if (isList(value)) return restoreItems(value, schema, place);
  return isObject(value) ? restoreFields(value, schema, place) : value;
}

/** Puts back each difference whose place is still there, and still has what came back then. */
export const restore = (content: JsonObject, schema: JsonObject, differences: Difference[]): JsonObject =>
  restoreFields(content, schema, { differences, depth: 0 });
