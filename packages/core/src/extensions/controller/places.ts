import type { Kind } from '../../index.ts';
import type { Namespaces } from './controller-types.ts';

export const isPlaced = ({ namespace, namespaces, allNamespaces }: Namespaces): boolean =>
  (namespace ?? namespaces ?? allNamespaces) !== undefined;

/** Where a controller's children and watched objects are. Those of a cluster-scoped object may be anywhere. */
export function placesAround(kind: Kind, selection: Namespaces): Namespaces {
  const { namespace, namespaces, allNamespaces } = selection;
  return kind.namespaced || isPlaced(selection) ? { namespace, namespaces, allNamespaces } : { allNamespaces: true };
}
