import { asObject, dig, getOwn, isList, isObject, omit, sameJson, type JsonObject } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { ourManagers, type Attempt } from '../attempt.ts';
import { hasLastApplied, isOwnApply, sortEntries } from './managed-fields.ts';

/** Whether `owned` lists exactly the fields of `desired`, and `live` has their values. Any doubt is a no. */
function ownsExactly(owned: JsonObject, desired: unknown, live: unknown): boolean {
  if (typeof desired !== 'object') return desired === live && Object.keys(owned).every((key) => key === '.');
  const members = Object.keys(owned).filter((key) => key !== '.');
  if (!members.length) return sameJson(desired, live);

  if (isObject(desired) && isObject(live)) {
    const keys = Object.keys(desired);
    return (
      keys.length === members.length &&
      keys.every((key) => {
        const inner = getOwn(owned, `f:${key}`);
        return isObject(inner) && ownsExactly(inner, desired[key], getOwn(live, key));
      })
    );
  }

  if (!isList(desired) || !isList(live) || desired.length !== members.length || live.length !== members.length)
    return false;
  const unmatched = new Map(members.map((member) => [member, JSON.parse(member.slice(2)) as unknown]));
  return live.every((item, index) => {
    const identifies = ([member, key]: [string, unknown]) =>
      member.startsWith('k:')
        ? Object.entries(asObject(key)).every(([field, value]) => sameJson(dig(item, field), value))
        : member.startsWith('v:') && sameJson(item, key);
    const [member] = [...unmatched].find(identifies) ?? [];
    return (
      member !== undefined && unmatched.delete(member) && ownsExactly(asObject(owned[member]), desired[index], item)
    );
  });
}

/** Whether the live object proves that applying `desired` would do nothing, so that the request can be saved. */
export function isAlreadyApplied(
  desired: WireObject,
  live: WireObject,
  managers: string[],
  subresource?: string,
): boolean {
  const [entry, second] = sortEntries(live, managers, subresource).ours;
  if ((hasLastApplied(live) && !subresource) || second || (entry && !isOwnApply(entry, managers))) return false;
  // What identifies an object is owned by nobody.
  const metadata = omit(desired.metadata, ['name', 'namespace']);
  const declared = {
    ...omit(desired, ['apiVersion', 'kind', 'metadata']),
    ...(Object.keys(metadata).length && { metadata }),
  };
  if (!entry) return !Object.keys(declared).length;
  return entry.apiVersion === desired.apiVersion && ownsExactly(entry.fieldsV1 ?? {}, declared, live);
}

/** Whether another manager has fields beside ours, outside the metadata and the status. */
function sharesContent({ metadata }: WireObject, manager: string): boolean {
  return (metadata.managedFields ?? []).some(
    (entry) => entry.manager !== manager && Object.keys(omit(entry.fieldsV1 ?? {}, ['f:metadata', 'f:status'])).length,
  );
}

export async function canSkipApply(attempt: Attempt, body: WireObject, live: WireObject): Promise<boolean> {
  const { resource, call } = attempt;
  if (!isAlreadyApplied(body, live, ourManagers(attempt))) return false;
  // A CRD can make a shared map atomic. An apply then replaces it, but managedFields show that only after a write.
  const mayHaveNewSchema = resource.kind.group.includes('.') && sharesContent(live, resource.session.fieldManager);
  return !mayHaveNewSchema || !(await resource.described(call.signal)).custom;
}
