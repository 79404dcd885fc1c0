import type { Kind } from '../schema/kind.ts';
import type { KubernetesObject } from '../util/object.ts';
import { withoutSchema } from './discovery.ts';

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];

/** A kind that every cluster serves at v1, and so needs no discovery. */
export function builtIn(group: string, kind: string, subresources = ['status']): Kind<KubernetesObject> {
  const info = { group, version: 'v1', kind, plural: `${kind.toLowerCase()}s`, verbs: VERBS, subresources };
  return withoutSchema({ ...info, namespaced: kind !== 'Node' }) as Kind<KubernetesObject>;
}

export const POD = builtIn('', 'Pod', ['status', 'log', 'eviction']);
