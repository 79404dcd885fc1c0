import type { Kind } from '../../index.ts';
import { formatGroupKind } from '../../spec.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import { leaseRules } from '../shared/lease.ts';
import type { RbacOptions } from './control-types.ts';
import type { RbacRule } from './running-types.ts';
import { toOwned, toRead } from './settings.ts';

export const WATCH = ['get', 'list', 'watch'];

/**
 * The rules that a controller needs, from the options that `control` is given. A Role will do for namespaced kinds in
 * one namespace; anything else needs a ClusterRole.
 * @example define(Role, { metadata, rules: rbacRules(WebApp, { ...webApps, lease: 'web-app' }) })
 */
export function rbacRules(
  kind: Kind,
  { owns = [], watches = [], reads = [], finalizer, lease }: RbacOptions = {},
): RbacRule[] {
  const rules = new Map<string, RbacRule>();
  function allow(group: string, resource: string, verbs: string[]): void {
    const known = rules.get(`${group} ${resource}`)?.verbs ?? [];
    rules.set(`${group} ${resource}`, {
      apiGroups: [group],
      resources: [resource],
      verbs: [...new Set([...known, ...verbs])],
    });
  }
  function allowKind(one: Kind, verbs: string[]): void {
    assertDescriptor(one);
    allow(one.group, one.plural, verbs);
  }

  // A Job may have `once`: its owner then records the completion, and its pods tell whether it may be replaced.
  const ownsJobs = owns.some((owned) => formatGroupKind(toOwned(owned).kind) === 'Job.batch');
  allowKind(kind, finalizer || ownsJobs ? [...WATCH, 'patch'] : WATCH);
  if (kind.subresources.includes('status')) allow(kind.group, `${kind.plural}/status`, ['patch']);
  // Some clusters, OpenShift among them, ask this of whoever sets blockOwnerDeletion.
  if (owns.length) allow(kind.group, `${kind.plural}/finalizers`, ['update']);
  for (const owned of owns) allowKind(toOwned(owned).kind, [...WATCH, 'create', 'patch', 'delete']);
  if (ownsJobs) allow('', 'pods', ['list']);
  for (const watched of watches) allowKind(watched.kind, WATCH);
  for (const read of reads) allowKind(toRead(read).kind, WATCH);
  allow('', 'events', ['create', 'patch']);
  if (lease === undefined) return [...rules.values()];
  const { create, hold } = leaseRules(lease);
  allow('coordination.k8s.io', 'leases', create.verbs);
  return [...rules.values(), hold];
}
