import { asObject, getOwn, isObject, mapValues, omit, sameJson, type JsonObject } from '../../util/json.ts';
import type { KindInfo } from '../../schema/kind.ts';

/** Pairs of fields that the server fills in from each other. One left at its old value undoes a change to the other. */
const MIRRORS: Record<string, string> = {
  serviceAccountName: 'serviceAccount',
  serviceAccount: 'serviceAccountName',
  clusterIP: 'clusterIPs',
  clusterIPs: 'clusterIP',
};

/** Only Kubernetes' oldest groups, which have no dot in their name, and OpenShift's have such fields. */
export const mirrorFor = ({ group }: KindInfo, field: string): string | undefined =>
  group.includes('.') && !group.endsWith('.openshift.io') ? undefined : getOwn(MIRRORS, field);

/** A merged object, less the undeclared mirror of each field that it changes. */
export function withoutStaleMirrors(
  kind: KindInfo,
  live: JsonObject,
  desired: JsonObject,
  merged: JsonObject,
): JsonObject {
  const stale = Object.keys(live).flatMap((field) => {
    const mirror = mirrorFor(kind, field);
    return mirror && !sameJson(live[field], merged[field]) && !desired[mirror] ? mirror : [];
  });
  return mapValues(omit(merged, stale), (inner, key) =>
    // Only these lead to fields of Kubernetes' own, and not to the keys of a user's map.
    isObject(inner) && ['spec', 'template', 'jobTemplate'].includes(key)
      ? withoutStaleMirrors(kind, asObject(live[key]), asObject(desired[key]), inner)
      : inner,
  );
}
