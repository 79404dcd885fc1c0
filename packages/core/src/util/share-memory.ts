// A set holds each object several times over: as declared, as it was, and as it is. Most of that is the same text.
import { getOwn, isList, isObject, sameJson, setOwn } from './json.ts';

/** Makes `value` use the strings of `like` where they are equal. Lists and maps stay its own, but for sets of fields. */
function share(value: unknown, like: unknown): unknown {
  if (typeof value === 'string') return value === like ? like : value;
  if (typeof value !== 'object' || Object.isFrozen(value)) return value;
  if (isList(value) && isList(like))
    for (const [index, item] of value.entries()) value[index] = share(item, like[index]);
  if (!isObject(value) || !isObject(like)) return value;
  for (const key of Object.keys(value)) {
    const [own, other] = [value[key], getOwn(like, key)];
    if (other === undefined) continue;
    const isShared = typeof own === 'string' ? own === other : key === 'fieldsV1' && sameJson(own, other);
    if (isShared) setOwn(value, key, other);
    else share(own, other);
  }
  return value;
}

/** Frees what a freshly parsed object has in common with others. Its content stays as it is. */
export function shareMemory(fresh: object | undefined, ...others: (object | undefined)[]): void {
  for (const other of others) if (other !== fresh) share(fresh, other);
}
