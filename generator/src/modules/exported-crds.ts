import { isList, isObject, type JsonObject } from '@perkind/core/json';
import { isCrd } from '@perkind/core/spec';

/**
 * The CRDs among a module's exports: those of kinds and operators, CRDs themselves, and lists of these. They are known by
 * their shape, as the module has its own copy of core.
 */
export function findExportedCrds(exports: JsonObject): JsonObject[] {
  const crds: JsonObject[] = [];
  // A set is iterated to its end as it grows, and has a kind once however often it is exported.
  const values = new Set(Object.values(exports));
  for (const value of values) {
    if (isList(value)) value.forEach((item) => values.add(item));
    else if (isObject(value) && isCrd(value)) crds.push(value);
    else if (isObject(value)) values.add(value.crd).add(value.kinds);
  }
  return crds;
}
