import { asObject, omit, type JsonObject } from './json.ts';
import { LAST_APPLIED } from './object.ts';

interface HasSubresources {
  subresources: readonly string[];
}

/** Metadata that the server sets. */
export const SERVER_METADATA = [
  'uid',
  'resourceVersion',
  'generation',
  'managedFields',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'selfLink',
];

const BOOKKEEPING_ANNOTATIONS = [
  LAST_APPLIED,
  'deployment.kubernetes.io/revision',
  'deprecated.daemonset.template.generation',
];

/** Without its own endpoint, a status is written like any other field, and is content. */
export const withoutStatus = (kind: HasSubresources, object: JsonObject): JsonObject =>
  kind.subresources.includes('status') ? omit(object, ['status']) : object;

/** An object less its bookkeeping: what `changed` and `diff` are about. */
export function comparableContent(kind: HasSubresources, object: JsonObject): JsonObject {
  const { annotations, ...metadata } = omit(asObject(object.metadata), SERVER_METADATA);
  const kept = omit(asObject(annotations), BOOKKEEPING_ANNOTATIONS);
  return {
    ...withoutStatus(kind, object),
    metadata: Object.keys(kept).length ? { ...metadata, annotations: kept } : metadata,
  };
}
