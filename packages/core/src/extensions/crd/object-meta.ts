import type { ManagedFieldsEntry } from '../../index.ts';
import { OBJECT_META, type Definitions, type OpenApiSchema } from '../../spec.ts';

/** The metadata that every object has. */
export interface ObjectMeta {
  name?: string;
  generateName?: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: {
    apiVersion?: string;
    kind?: string;
    name?: string;
    uid?: string;
    controller?: boolean;
    blockOwnerDeletion?: boolean;
  }[];
  uid?: string;
  resourceVersion?: string;
  generation?: number | bigint;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number | bigint;
  managedFields?: ManagedFieldsEntry[];
  /** @deprecated The server no longer sets it. */
  selfLink?: string;
}

const OWNER_REFERENCE = OBJECT_META.replace('ObjectMeta', 'OwnerReference');
const MANAGED_FIELDS_ENTRY = OBJECT_META.replace('ObjectMeta', 'ManagedFieldsEntry');

const text: OpenApiSchema = { type: 'string' };
const flag: OpenApiSchema = { type: 'boolean' };
const time: OpenApiSchema = { type: 'string', format: 'date-time' };
const count: OpenApiSchema = { type: 'integer', format: 'int64' };
const textByName: OpenApiSchema = { type: 'object', additionalProperties: text };

/** Core cannot import a kind's package for these. A test compares them with the generated ones. */
export const METADATA_DEFINITIONS: Definitions = {
  [OBJECT_META]: {
    type: 'object',
    properties: {
      annotations: textByName,
      creationTimestamp: time,
      deletionGracePeriodSeconds: count,
      deletionTimestamp: time,
      finalizers: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
      generateName: text,
      generation: count,
      labels: textByName,
      managedFields: { type: 'array', items: { $ref: MANAGED_FIELDS_ENTRY } },
      name: text,
      namespace: text,
      ownerReferences: { type: 'array', items: { $ref: OWNER_REFERENCE }, 'x-kubernetes-list-map-keys': ['uid'] },
      resourceVersion: text,
      selfLink: { ...text, deprecated: true },
      uid: text,
    },
  },
  [OWNER_REFERENCE]: {
    type: 'object',
    properties: { apiVersion: text, blockOwnerDeletion: flag, controller: flag, kind: text, name: text, uid: text },
    required: ['apiVersion', 'kind', 'name', 'uid'],
    'x-kubernetes-map-type': 'atomic',
  },
  [MANAGED_FIELDS_ENTRY]: {
    type: 'object',
    properties: {
      apiVersion: text,
      fieldsType: text,
      fieldsV1: { type: 'object' },
      manager: text,
      operation: text,
      subresource: text,
      time,
    },
  },
};
