import { formatGroupKind } from '../schema/kind.ts';
import { asList } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { describeTarget } from '../util/text.ts';
import type { StoredObject } from './types.ts';

export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
}

export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';

export const isKind = ({ kind }: StoredObject, ...groupKinds: string[]): boolean =>
  groupKinds.includes(formatGroupKind(kind));

export const isNamespace = (object: StoredObject): boolean =>
  isKind(object, 'Namespace', 'Project.project.openshift.io');

export const describeStored = ({ kind, live: { metadata } }: StoredObject): string =>
  describeTarget({ kind: kind.kind, namespace: metadata.namespace, name: metadata.name });

export const ownerReferences = ({ metadata }: WireObject): OwnerReference[] =>
  asList(metadata.ownerReferences) as OwnerReference[];
