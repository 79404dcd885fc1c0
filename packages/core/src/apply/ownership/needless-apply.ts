// The one proof that a server-side apply would change nothing. A wrong yes loses a write in silence, so any doubt is a no.
import { hasClaimsRetained } from '../../gate/scale-down.ts';
import type { Kind } from '../../schema/kind.ts';
import { asList, dig, getOwn, isList, isObject, omit, sameJson, type JsonObject } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { isLeaf, membersIn, union, type FieldSet } from '../../util/field-sets.ts';
import { valueForMember } from './field-set.ts';
import { fingerprintOf } from './fingerprint.ts';
import { generatedFields } from './generated-fields.ts';
import { hasLastApplied, isOwnApply, sortEntries } from './managed-fields.ts';
import { isStoredAs, rewritesBelow, rewritesFor, type Rewrites } from './rewrites.ts';

/** An apply that has not been sent. */
export interface PendingApply {
  kind: Kind;
  desired: WireObject;
  live: WireObject;
  /** Our own first, and then those that we adopt. */
  managers: string[];
  subresource?: string;
}

/** What the caller knows of the last write. It shows a no-op however the server rewrote the values. */
export interface Evidence {
  /** The fingerprint that was taken after it, and the digest of `desired`. The answer then rests on these alone. */
  stored?: { fingerprint: string; digest: string };
  /** It applied this very `desired`. Whoever changes a value takes it from us, so it is enough that we still own each. */
  wasApplied?: boolean | undefined;
}

interface Comparison {
  wasApplied: boolean;
  isBuiltIn: boolean;
}

const BUILT_IN_GROUP =
  /^[^.]*$|^(admissionregistration|apiextensions|apiregistration|networking|rbac\.authorization|scheduling|storage)\.k8s\.io$/;

/** A descriptor with no schema does not say whether a CRD defines it. */
const isBuiltIn = ({ group, custom, schema }: Kind): boolean =>
  !custom && (schema.root !== '' || BUILT_IN_GROUP.test(group));

const isZero = (value: unknown) => !value || (typeof value === 'object' && !Object.keys(value).length);

/** The server records no owner for a null or an empty list, nor for a map that has only those. */
function hasNothingToOwn(value: unknown): boolean {
  if (isList(value)) return !value.length;
  return isObject(value) ? !isZero(value) && Object.values(value).every(hasNothingToOwn) : value === null;
}

/** Whether `live` has something wherever `desired` has. A built-in kind may not store a zero value. */
function hasSameShape(desired: unknown, live: unknown, dropsZeroValues: boolean): boolean {
  if (live === undefined) return desired === null || (dropsZeroValues && isZero(desired));
  if (isList(desired)) {
    const items = asList(live);
    return (
      desired.length === items.length &&
      desired.every((item, index) => hasSameShape(item, items[index], dropsZeroValues))
    );
  }
  const fields = isObject(desired) ? Object.entries(desired) : [];
  return fields.every(([key, inner]) => hasSameShape(inner, dig(live, key), dropsZeroValues));
}

/** Whether `owned` has exactly the fields of `declared`, and `stored` has their values. */
function ownsAndStores(ours: FieldSet, declared: JsonObject, stored: WireObject, all: Rewrites, how: Comparison) {
  function matches(owned: FieldSet, desired: unknown, live: unknown, rewrites: Rewrites | undefined): boolean {
    if (isLeaf(owned)) return valueMatches(desired, live, rewrites);
    if (isObject(desired)) return isObject(live) && fieldsMatch(owned, desired, live, rewrites);
    return isList(desired) && isList(live) && itemsMatch(owned, desired, live, rewrites?.each);
  }

  function valueMatches(desired: unknown, live: unknown, rewrites: Rewrites | undefined): boolean {
    if (isStoredAs(desired, live, rewrites)) return true;
    // We own it and it is absent, so the server has dropped it before.
    if (how.isBuiltIn && live === undefined && sameJson(desired, [])) return true;
    return how.wasApplied && hasSameShape(desired, live, how.isBuiltIn);
  }

  function fieldsMatch(owned: FieldSet, desired: JsonObject, live: unknown, rewrites: Rewrites | undefined): boolean {
    const removesField = membersIn(owned).some(([member]) => valueForMember(desired, member) === undefined);
    if (removesField) return false;
    return Object.entries(desired).every(([key, value]) => {
      const [inner, current, below] = [getOwn(owned, `f:${key}`), dig(live, key), rewritesBelow(rewrites, key)];
      return inner ? matches(inner, value, current, below) : unownedMatches(value, current, below);
    });
  }

  function unownedMatches(desired: unknown, live: unknown, rewrites: Rewrites | undefined): boolean {
    if (!hasNothingToOwn(desired)) return false;
    if (how.wasApplied && (live === undefined || hasNothingToOwn(live))) return true;
    if (isObject(desired)) return isObject(live) && fieldsMatch({}, desired, live, rewrites);
    return isStoredAs(desired, live, rewrites);
  }

  /** Others may have items between ours. Ours must be stored once each, in the order in which we declare them. */
  function itemsMatch(owned: FieldSet, desired: unknown[], live: unknown[], rewrites: Rewrites | undefined): boolean {
    const members = membersIn(owned);
    if (desired.length !== members.length) return false;
    const positions = desired.map(() => -1);
    for (const [member, inner] of members) {
      const [item, current] = [valueForMember(desired, member), valueForMember(live, member)];
      if (item === undefined || !matches(inner, item, current, rewrites)) return false;
      const position = live.indexOf(current);
      if (live.length > desired.length && valueForMember(live.toSpliced(position, 1), member) !== undefined)
        return false;
      positions[desired.indexOf(item)] = position;
    }
    return positions.every((position, index) => position > (positions[index - 1] ?? -1));
  }

  return fieldsMatch(ours, declared, stored, all);
}

/** What identifies an object is owned by nobody. */
function withoutIdentity({ apiVersion, kind, metadata: { name, namespace, ...metadata }, ...content }: WireObject) {
  return Object.keys(metadata).length ? { ...content, metadata } : content;
}

/** Whether another manager has fields beside ours, outside the metadata and the status. */
function sharesContent({ metadata }: WireObject, [own]: string[]): boolean {
  return (metadata.managedFields ?? []).some(
    ({ manager, fieldsV1 = {} }) => manager !== own && Object.keys(omit(fieldsV1, ['f:metadata', 'f:status'])).length,
  );
}

/** Whether the live object, and the evidence if there is any, prove that the apply would change nothing. */
export function isApplyNeedless(apply: PendingApply, evidence: Evidence = {}): boolean {
  const { kind, desired, live, managers, subresource } = apply;
  const { stored } = evidence;
  if (stored) return stored.fingerprint === fingerprintOf(desired, stored.digest, live, managers);

  // Fields of `kubectl apply`, of our own patch or of an adopted manager have yet to become those of our apply.
  if (hasLastApplied(live) && !subresource) return false;
  const [entry, second] = sortEntries(live, managers, subresource).ours;
  if (second || (entry && (!isOwnApply(entry, managers) || entry.apiVersion !== desired.apiVersion))) return false;

  // To spare a StatefulSet's claims, we may have applied another policy than was declared.
  const wasApplied = evidence.wasApplied === true && entry !== undefined && !hasClaimsRetained(desired, live);
  const how = { wasApplied, isBuiltIn: isBuiltIn(kind) };
  // A CRD can make a shared map atomic. An apply then replaces it, but managedFields show that only after a write.
  if (!how.isBuiltIn && !wasApplied && !subresource && sharesContent(live, managers)) return false;

  const ours = union([entry?.fieldsV1 as FieldSet | undefined, generatedFields(desired)]) ?? {};
  return ownsAndStores(ours, withoutIdentity(desired), live, rewritesFor(kind), how);
}
