// A StatefulSet's retention policy has its controller delete claims, which it knows by their names.
import { asList, dig } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { isKind } from './stored.ts';
import type { StoredObject } from './types.ts';

export const deletesClaims = (set: WireObject, when: 'whenDeleted' | 'whenScaled'): boolean =>
  dig(set, 'spec', 'persistentVolumeClaimRetentionPolicy', when) === 'Delete';

/** The ordinal of the pod that a claim is for, if it is a claim of that StatefulSet. */
export function claimOrdinal(set: WireObject, claim: StoredObject): number | undefined {
  const { name = '', namespace } = claim.live.metadata;
  if (!isKind(claim, 'PersistentVolumeClaim') || namespace !== set.metadata.namespace) return undefined;
  const [, prefix, ordinal] = /^(.*)-(\d+)$/.exec(name) ?? [];
  const isOfTemplate = asList(dig(set, 'spec', 'volumeClaimTemplates')).some(
    (template) => prefix === `${String(dig(template, 'metadata', 'name'))}-${set.metadata.name}`,
  );
  return isOfTemplate ? Number(ordinal) : undefined;
}
