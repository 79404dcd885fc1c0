// Core cannot import the kinds' packages, as a user's extension would.
import type { Kind, KubernetesObject } from '../../entry/client.ts';

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];

/** A descriptor with no schema, of a kind that every cluster serves at v1. */
export const builtIn = (group: string, kind: string, subresources = ['status']): Kind<KubernetesObject> => ({
  format: 1,
  group,
  version: 'v1',
  versions: ['v1'],
  kind,
  plural: `${kind.toLowerCase()}s`,
  namespaced: kind !== 'Node',
  verbs: VERBS,
  subresources,
  casing: 'wire',
  schema: { root: '', definitions: {} },
});

export const POD = builtIn('', 'Pod', ['status', 'log', 'eviction']);
