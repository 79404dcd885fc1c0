// Which item of a list is which. A position never says so, as the next write may move any item.
import { digestOf } from '../../../util/digest.ts';
import { getOwn, isList, isObject, type JsonObject } from '../../../util/json.ts';
import type { ItemId } from '../../shared/conversion-annotations.ts';
import { listKeys } from '../../shared/structural-schema.ts';

function keyOf(item: unknown, keys: string[]): JsonObject | undefined {
  if (!keys.length || !isObject(item)) return undefined;
  return Object.fromEntries(keys.filter((name) => Object.hasOwn(item, name)).map((name) => [name, item[name]]));
}

/** An id for each item, no two alike. */
export function identifyItems(list: unknown[], schema: JsonObject): ItemId[] {
  const items = list.map((item) => ({ key: keyOf(item, listKeys(schema)), digest: digestOf(item) }));
  const byKey = Map.groupBy(items, ({ key }) => key && digestOf(key));
  const byContent = Map.groupBy(items, ({ digest }) => digest);
  return items.map((item) => {
    const { key, digest } = item;
    if (key && byKey.get(digestOf(key))?.length === 1) return { key };
    const copies = byContent.get(digest) ?? [];
    return copies.length > 1 ? { digest, copy: [copies.indexOf(item), copies.length] } : { digest };
  });
}

/** How many values two items have at the same place. */
function countShared(a: unknown, b: unknown): number {
  if (isList(a) && isList(b)) return a.reduce<number>((sum, item, index) => sum + countShared(item, b[index]), 0);
  if (!isObject(a) || !isObject(b)) return a === b ? 1 : 0;
  return Object.keys(a).reduce((sum, name) => sum + countShared(a[name], getOwn(b, name)), 0);
}

/** The candidate with the highest score. Of several, only `preferred` will do. */
function bestOf(candidates: Set<number>, preferred: number, score: (index: number) => number): number | undefined {
  let best: number[] = [];
  let highest = 0;
  for (const index of candidates) {
    const points = score(index);
    if (points > highest) [best, highest] = [[], points];
    if (points === highest) best.push(index);
  }
  if (best.includes(preferred)) return preferred;
  return best.length === 1 && highest > 0 ? best[0] : undefined;
}

/** For each item of a list that has been through another version, the index of the original that it came from. */
export function findOrigins(returned: unknown[], original: unknown[], schema: JsonObject): (number | undefined)[] {
  const indexOfId = new Map(identifyItems(original, schema).map((id, index) => [digestOf(id), index]));
  const origins = identifyItems(returned, schema).map((id) => indexOfId.get(digestOf(id)));
  const unclaimed = new Set(original.keys());
  const unplaced = new Set<number>();
  for (const [index, origin] of origins.entries()) {
    if (origin === undefined) unplaced.add(index);
    else unclaimed.delete(origin);
  }
  // A function may sort or filter, so two items are paired only if each is the other's closest.
  for (const index of unplaced) {
    const origin = bestOf(unclaimed, index, (other) => countShared(returned[index], original[other]));
    if (origin === undefined) continue;
    const shared = (other: number) => countShared(returned[other], original[origin]);
    const ownScore = shared(index);
    if ([...unplaced].some((other) => shared(other) > ownScore)) continue;
    origins[index] = origin;
    unclaimed.delete(origin);
    unplaced.delete(index);
  }
  return origins;
}
