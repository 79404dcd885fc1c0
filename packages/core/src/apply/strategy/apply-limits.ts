import { namesUnknownField, namesWrongType } from '../../api/status-errors.ts';
import { ApiError, ImmutableFieldError } from '../../util/errors.ts';
import { asObject, dig, isList, isObject, sameJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import type { KindInfo } from '../../schema/kind.ts';
import { isRefusedByValidation } from './blockers.ts';
import { isLeaf, membersIn } from '../../util/field-sets.ts';
import { valueForMember } from '../ownership/field-set.ts';
import {
  hasLastApplied,
  isOwnApply,
  ownersBelow,
  sortEntries,
  toOwners,
  type Owners,
} from '../ownership/managed-fields.ts';
import { mirrorFor } from '../merge/mirrored-fields.ts';
import { blamesTypedPatch, cannotTrackFields } from '../../util/server-messages.ts';

// Where a server-side apply would give another result than the one declared, or none.

const isEmpty = (value: unknown) => (isObject(value) || isList(value)) && !Object.keys(value).length;

/** Whether all that is in a map or list is ours, and nobody else's. */
const isOursAlone = ({ ours, theirs }: Owners, live: unknown): boolean =>
  !theirs &&
  (isLeaf(ours) ||
    (Object.keys(live ?? {}).length === membersIn(ours).length &&
      membersIn(ours).every(
        ([member, inner]) => !member.startsWith('f:') || isOursAlone({ ours: inner }, valueForMember(live, member)),
      )));

/** The server leaves a null where it empties a map, and takes what nobody owns along with one that it removes. */
function prunesWrongly(owners: Owners, desired: unknown, live: unknown): boolean {
  return membersIn(owners.ours).some(([member, inner]) => {
    const [wanted, current] = [valueForMember(desired, member), valueForMember(live, member)];
    if (isLeaf(inner) || current === undefined) return false;
    if (wanted === undefined) return member.startsWith('f:') && !isOursAlone(ownersBelow(owners, member), current);
    return isEmpty(wanted) || prunesWrongly(ownersBelow(owners, member), wanted, current);
  });
}

function changesMirroredField(kind: KindInfo, owners: Owners, desired: unknown, live: unknown): boolean {
  return Object.entries(asObject(live)).some(([field, current]) => {
    const [wanted, below, mirror] = [dig(desired, field), ownersBelow(owners, `f:${field}`), mirrorFor(kind, field)];
    if (mirror === undefined) return isObject(wanted) && changesMirroredField(kind, below, wanted, current);
    return !dig(desired, mirror) && (wanted === undefined ? below.ours !== undefined : !sameJson(wanted, current));
  });
}

/** Whether the server would accept this apply, and store something else than was declared. */
export function serverWouldMisapply(kind: KindInfo, body: WireObject, live: WireObject, managers: string[]): boolean {
  const entries = sortEntries(live, managers);
  // An apply removes only what our apply has set, and not what `kubectl apply`, our patch or an adopted manager has.
  if (hasLastApplied(live) || entries.ours.some((entry) => !isOwnApply(entry, managers))) return true;
  const owners = toOwners(entries);
  return prunesWrongly(owners, body, live) || changesMirroredField(kind, owners, body, live);
}

/** Whether an apply was refused for how the server merges and tracks fields, so that a plain write may be accepted. */
export function isApplyLimit(error: unknown): boolean {
  if (!(error instanceof ApiError)) return false;
  const { message = '' } = error.status;
  if (blamesTypedPatch(message)) return !namesUnknownField(error.status) && !namesWrongType(error.status);
  return error.code === 415 || cannotTrackFields(message);
}

/** Whether an apply may have been refused over something in the live object that we did not declare. */
export const mayBeBlocked = (error: unknown): boolean =>
  isRefusedByValidation(error) && !(error instanceof ImmutableFieldError);
