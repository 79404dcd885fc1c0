// A proof that an apply would do nothing, for an object in which others have items too, or whose values the server rewrites.
import { asList, dig, isList, isObject, omit, sameJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { membersIn, valueForMember, type FieldSet } from './field-set.ts';
import { hasLastApplied, isOwnApply, sortEntries } from './managed-fields.ts';

type Holds = (desired: unknown, live: unknown) => boolean;

const isEmpty = (value: unknown) => !value || (typeof value === 'object' && !Object.keys(value).length);

/** The server records no owner for these. */
const declaresNothing = (value: unknown): boolean =>
  value === null ||
  (isList(value) ? !value.length : isObject(value) && !isEmpty(value) && Object.values(value).every(declaresNothing));

const holdsSameValue: Holds = (desired, live) =>
  sameJson(desired, live) || (live === undefined && typeof desired === 'object' && isEmpty(desired));

/** Whether `live` has something wherever `desired` has. A built-in kind does not store a zero value. */
function holdsSameShape(desired: unknown, live: unknown, dropsZeroValues: boolean): boolean {
  if (live === undefined) return desired === null || (dropsZeroValues && isEmpty(desired));
  if (isList(desired))
    return (
      desired.length === asList(live).length &&
      desired.every((item, index) => holdsSameShape(item, asList(live)[index], dropsZeroValues))
    );
  const fields = isObject(desired) ? Object.entries(desired) : [];
  return fields.every(([key, inner]) => holdsSameShape(inner, dig(live, key), dropsZeroValues));
}

function covers(owned: FieldSet, desired: unknown, live: unknown, holds: Holds): boolean {
  const members = membersIn(owned);
  if (!members.length) return holds(desired, live);
  if (isObject(desired)) {
    const isOwned = (key: string) => Object.hasOwn(owned, `f:${key}`);
    const keys = Object.keys(desired);
    return (
      keys.filter(isOwned).length === members.length &&
      keys.every((key) =>
        isOwned(key)
          ? covers(owned[`f:${key}`] ?? {}, desired[key], dig(live, key), holds)
          : declaresNothing(desired[key]) && (dig(live, key) === undefined || declaresNothing(dig(live, key))),
      )
    );
  }
  if (!isList(desired) || desired.length !== members.length) return false;
  // Where each of our items is stored, in the order in which we declare them.
  const places = desired.map(() => -1);
  for (const [member, inner] of members) {
    const [item, stored] = [valueForMember(desired, member), valueForMember(live, member)];
    if (item === undefined || !covers(inner, item, stored, holds)) return false;
    places[desired.indexOf(item)] = asList(live).indexOf(stored);
  }
  return places.every((place, index) => place > (places[index - 1] ?? -1));
}

interface Proof {
  subresource?: string;
  /**
   * `desired` is known to be what we applied last. Whoever changes a value takes it from us, so it is then enough that
   * we still own each.
   */
  wasApplied?: { isCustom: boolean } | undefined;
}

/** Any doubt is a no. */
export function ownsDeclared(desired: WireObject, live: WireObject, managers: string[], proof: Proof): boolean {
  const { subresource, wasApplied } = proof;
  const [entry, second] = sortEntries(live, managers, subresource).ours;
  if (!entry || second || !isOwnApply(entry, managers) || entry.apiVersion !== desired.apiVersion) return false;
  if (hasLastApplied(live) && !subresource) return false;
  // What identifies an object is owned by nobody.
  const metadata = omit(desired.metadata, ['name', 'namespace']);
  const declared = { ...omit(desired, ['apiVersion', 'kind', 'metadata']), ...(!isEmpty(metadata) && { metadata }) };
  const holds: Holds = wasApplied
    ? (ours, stored) => holdsSameShape(ours, stored, !wasApplied.isCustom)
    : holdsSameValue;
  return covers((entry.fieldsV1 ?? {}) as FieldSet, declared, live, holds);
}
