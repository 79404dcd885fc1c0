import type { Kind } from '../../../index.ts';
import { formatGroupKind } from '../../../spec.ts';
import { readAnnotation } from '../../../util/annotations.ts';
import { digestOf } from '../../../util/digest.ts';
import { withMetadata, type WireObject } from '../../../util/object.ts';

/** Says what was last applied, so that a value which the server has rewritten is known not to have drifted. */
const APPLIED = 'perkind.dev/applied';

/** The server stores these as they are given, and the hash of a short secret would give it away. */
const STORED_AS_GIVEN = ['ConfigMap', 'Secret'];

export function withDigest(kind: Kind, desired: WireObject): WireObject {
  if (STORED_AS_GIVEN.includes(formatGroupKind(kind))) return desired;
  // The first character is the format.
  return withMetadata(desired, {
    annotations: { ...desired.metadata.annotations, [APPLIED]: `1${digestOf(desired)}` },
  });
}

export function hasSameDigest(desired: WireObject, live: WireObject | undefined): boolean {
  const digest = readAnnotation(desired, APPLIED);
  return digest !== undefined && digest === readAnnotation(live, APPLIED);
}
