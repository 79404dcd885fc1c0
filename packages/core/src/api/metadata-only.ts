import type { WireObject } from '../util/object.ts';

/** What the server calls an object that has only its metadata. `ensure` refuses it, where it would empty the real one. */
export const METADATA_KIND = { apiVersion: 'meta.k8s.io/v1', kind: 'PartialObjectMetadata' };

/** An aggregated API may only have the whole object to give. */
export const acceptMetadata = (shape: '' | 'List'): string =>
  `application/json;as=${METADATA_KIND.kind}${shape};g=meta.k8s.io;v=v1, application/json`;

export const toMetadataOnly = ({ metadata }: WireObject): WireObject => ({ ...METADATA_KIND, metadata });
