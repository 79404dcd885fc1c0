// Where a controller needs each of its rules. It must agree with where `Caches` watches.
import type { Kind } from '../../index.ts';
import { formatGroupKind } from '../../spec.ts';
import type { JsonObject } from '../../util/json.ts';
import { isPlaced, placesAround } from './places.ts';
import type { ControllerOptions, Namespaces, Right } from './controller-types.ts';
import { rbacRules, WATCH } from './rbac.ts';
import type { RbacRule } from './running-types.ts';
import { toOwned, toRead } from './settings.ts';

const EVERYWHERE = [undefined];
const EVENT = { group: '', plural: 'events' };
/** Without it, a claim that is marked to be kept is not seen, and would go with its StatefulSet. */
const LIST_CLAIMS = { apiGroups: [''], resources: ['persistentvolumeclaims'], verbs: ['list'] };

const isAbout = ({ group, plural }: Pick<Kind, 'group' | 'plural'>, { apiGroups, resources }: RbacRule) =>
  apiGroups[0] === group && resources[0]?.split('/')[0] === plural;

export function rightsOf(kind: Kind, options: ControllerOptions<JsonObject, JsonObject[]>, home: string): Right[] {
  const { watches = [], grants = [], finalizer } = options;
  const owned = (options.owns ?? []).map((one) => toOwned(one).kind);
  const reads = (options.reads ?? []).map((one) => toRead(one).kind);
  const namesOf = ({ namespace, namespaces, allNamespaces }: Namespaces) =>
    allNamespaces ? EVERYWHERE : (namespaces ?? [namespace ?? home]);
  const around = namesOf(placesAround(kind, options));
  const place = (rules: readonly RbacRule[], namespaces: readonly (string | undefined)[]): Right[] =>
    namespaces.flatMap((namespace) => rules.map((rule) => ({ namespace, rule })));

  const involved = [kind, ...owned, ...reads];
  const own = rbacRules(kind, { owns: owned, reads, finalizer }).flatMap((rule) => {
    const subject = involved.find((one) => isAbout(one, rule));
    // The Events of a cluster-scoped object are kept in `default`.
    const eventsApart = isAbout(EVENT, rule) && !kind.namespaced ? place([rule], ['default']) : [];
    if (!subject && eventsApart.length) return eventsApart;
    return [...place([rule], subject?.namespaced === false ? EVERYWHERE : around), ...eventsApart];
  });
  const watching = watches.flatMap((watched) => {
    const rule = { apiGroups: [watched.kind.group], resources: [watched.kind.plural], verbs: WATCH };
    if (!watched.kind.namespaced) return place([rule], EVERYWHERE);
    return place([rule], isPlaced(watched) ? namesOf(watched) : around);
  });
  const grantsClusterWide = owned.some(({ group, namespaced }) => group === 'rbac.authorization.k8s.io' && !namespaced);
  const ownsClaims = owned.some((one) => formatGroupKind(one) === 'StatefulSet.apps');
  return [
    ...own,
    ...watching,
    ...place(grants, grantsClusterWide ? EVERYWHERE : around),
    ...place(ownsClaims ? [LIST_CLAIMS] : [], around),
  ];
}
