import { foldStringData } from '../../util/secrets.ts';
import { isSecret } from '../../util/secret-keys.ts';
import { asObject, hasNull, omit, parseJson, withoutUndefined, type JsonObject } from '../../util/json.ts';
import { LAST_APPLIED, withMetadata, type WireObject } from '../../util/object.ts';
import type { Schema } from '../../schema/node.ts';
import { describeTarget } from '../../util/text.ts';
import type { Attempt } from '../attempt.ts';
import { withoutStatus } from '../../util/content.ts';
import { type FieldSet } from '../../util/field-sets.ts';
import { declaredFields } from '../ownership/field-set.ts';
import { threeWayMerge } from '../merge/merge.ts';

export function readLastApplied(
  { resource, address, call }: Pick<Attempt, 'resource' | 'address' | 'call'>,
  live: WireObject,
): JsonObject {
  try {
    const last = asObject(parseJson(live.metadata.annotations?.[LAST_APPLIED] || '{}'));
    return isSecret(resource.kind) ? foldStringData(last, resource.target(address)) : last;
  } catch {
    call.warn(
      `${describeTarget(resource.target(address))}: its last-applied annotation cannot be read, so no field is removed this time`,
    );
    return {};
  }
}

/** The fields that the last client-side apply declared. */
export function lastAppliedFields(attempt: Attempt, schema: Schema, live: WireObject): FieldSet | undefined {
  const last = withoutStatus(attempt.resource.kind, readLastApplied(attempt, live));
  // A manifest saved from a server carries metadata that is not for us to remove.
  const { labels, annotations, finalizers, ownerReferences } = asObject(last.metadata);
  const declared = { ...last, metadata: withoutUndefined({ labels, annotations, finalizers, ownerReferences }) };
  const fields = declaredFields(schema, hasNull(declared) ? threeWayMerge(schema, {}, declared, {}).merged : declared);
  return Object.keys(fields).length ? fields : undefined;
}

export function withoutLastApplied(object: WireObject): WireObject {
  if (object.metadata.annotations?.[LAST_APPLIED] === undefined) return object;
  const annotations = omit(object.metadata.annotations, [LAST_APPLIED]) as Record<string, string>;
  return Object.keys(annotations).length
    ? withMetadata(object, { annotations })
    : { ...object, metadata: omit(object.metadata, ['annotations']) };
}
