import type { JsonObject } from './json.ts';

/** An object of any kind, as written in a manifest. */
export interface KubernetesObject {
  apiVersion?: string;
  kind?: string;
  metadata?: {
    name?: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    [field: string]: unknown;
  };
  status?: unknown;
  [field: string]: unknown;
}

/** An object in wire names, ready to send or as the server sent it. */
export interface WireObject extends JsonObject {
  apiVersion: string;
  kind: string;
  metadata: WireMetadata;
}

export interface WireMetadata extends JsonObject {
  name?: string | undefined;
  generateName?: string;
  namespace?: string | undefined;
  uid?: string;
  resourceVersion?: string | undefined;
  generation?: number;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  managedFields?: ManagedFieldsEntry[];
}

export interface ManagedFieldsEntry {
  manager?: string;
  operation?: string;
  apiVersion?: string;
  subresource?: string;
  time?: string;
  fieldsV1?: JsonObject;
}

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const withMetadata = (object: WireObject, changes: WireMetadata): WireObject => ({
  ...object,
  metadata: { ...object.metadata, ...changes },
});
