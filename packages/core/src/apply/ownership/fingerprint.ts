// Applications keep these in their records, so what goes into one must never change.
import { hasClaimsRetained } from '../../gate/scale-down.ts';
import { shortHash } from '../../util/digest.ts';
import {
  asList,
  dig,
  hasNull,
  isList,
  isObject,
  mapValues,
  omit,
  sameJson,
  sortKeys,
  stringifyJson,
} from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { membersIn, type FieldSet } from '../../util/field-sets.ts';
import { valueForMember } from './field-set.ts';
import { hasGeneratedValues, withoutGeneratedValues } from './generated-fields.ts';
import { hasLastApplied, isOwnApply, sortEntries } from './managed-fields.ts';

function ownedValues(owned: FieldSet, desired: unknown, live: unknown): unknown {
  const members = membersIn(owned);
  // Others may fill a map that we declare empty. Were it atomic, they would take it from us.
  if (!members.length) return sameJson(desired, {}) ? {} : live;
  return members.map(([member, inner]) => {
    const value = valueForMember(live, member);
    const values = ownedValues(inner, valueForMember(desired, member), value);
    return isList(live) ? [live.indexOf(value), values] : values;
  });
}

/** What is stored where `desired` says null. Nobody owns such a place. */
function valuesAtNulls(desired: unknown, live: unknown, found: unknown[]): unknown[] {
  if (desired === null) found.push(live);
  // A list's items may have moved, so all of them count.
  if (isList(desired))
    for (const item of desired.filter(hasNull)) for (const stored of asList(live)) valuesAtNulls(item, stored, found);
  if (isObject(desired))
    for (const key of Object.keys(desired).sort()) valuesAtNulls(desired[key], dig(live, key), found);
  return found;
}

/** Where the server tracks no fields, as an old one cannot for a list with a key twice, any content may be ours. */
function untrackedState(desired: WireObject, live: WireObject): unknown {
  const metadata = mapValues(desired.metadata, (declared, key) => {
    const stored = live.metadata[key];
    return isObject(declared) ? mapValues(declared, (_, name) => dig(stored, name)) : stored;
  });
  return sortKeys([
    live.metadata.uid,
    metadata,
    omit(live, 'status' in desired ? ['metadata'] : ['metadata', 'status']),
  ]);
}

/** All of `live` that an apply of `desired` depends on. Undefined where the record of our fields does not show that. */
function appliedState(desired: WireObject, live: WireObject, managers: string[]): unknown {
  if (hasLastApplied(live) || live.metadata.deletionTimestamp) return undefined;
  if (!live.metadata.managedFields?.length) return untrackedState(desired, live);
  const [entry, second] = sortEntries(live, managers).ours;
  if (!entry || second || !isOwnApply(entry, managers)) return undefined;
  const owned = (entry.fieldsV1 ?? {}) as FieldSet;
  const nulls = hasNull(desired) ? valuesAtNulls(desired, live, []) : [];
  return [live.metadata.uid, entry.apiVersion, owned, ownedValues(owned, desired, live), nulls];
}

/**
 * A hash of `desired`, given as its digest, and of what an apply of it depends on. While it is as it was just after such
 * an apply, another would do nothing.
 */
export function fingerprintOf(
  desired: WireObject,
  digest: string,
  live: WireObject,
  managers: string[],
): string | undefined {
  const isSecret = desired.kind === 'Secret' && desired.apiVersion === 'v1';
  if (hasClaimsRetained(desired, live) || (isSecret && !hasGeneratedValues(desired, live))) return undefined;
  const state = appliedState(desired, isSecret ? withoutGeneratedValues(desired, live) : live, managers);
  return state === undefined ? undefined : shortHash(digest + stringifyJson(state));
}
