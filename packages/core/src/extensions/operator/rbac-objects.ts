import type { RbacRule, Right } from '../../controller.ts';
import type { WireObject } from '../../index.ts';

const RBAC = 'rbac.authorization.k8s.io';

/** A rule for each resource, with the verbs of all that name it. */
function mergeRules(rules: RbacRule[]): RbacRule[] {
  const merged = new Map<string, RbacRule>();
  for (const { apiGroups, resources, verbs, resourceNames } of rules) {
    const subject = { apiGroups, resources, ...(resourceNames && { resourceNames }) };
    const key = JSON.stringify(subject);
    merged.set(key, { ...subject, verbs: [...new Set([...(merged.get(key)?.verbs ?? []), ...verbs])] });
  }
  return structuredClone([...merged.values()]);
}

/** The ServiceAccount, and a role and its binding for the cluster and for each namespace in which it has rights. */
export function rbacObjects(account: { name: string; namespace: string }, rights: Right[]): WireObject[] {
  // No built-in role has such a name, nor that of the same operator in another namespace.
  const name = `operator:${account.namespace}:${account.name}`;
  const roles = [...Map.groupBy(rights, ({ namespace }) => namespace)].flatMap(([namespace, inPlace]) => {
    const kind = namespace === undefined ? 'ClusterRole' : 'Role';
    const head = () => ({ apiVersion: `${RBAC}/v1`, kind, metadata: { name, ...(namespace && { namespace }) } });
    return [
      { ...head(), rules: mergeRules(inPlace.map(({ rule }) => rule)) },
      {
        ...head(),
        kind: `${kind}Binding`,
        roleRef: { apiGroup: RBAC, kind, name },
        subjects: [{ kind: 'ServiceAccount', ...account }],
      },
    ];
  });
  return [{ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { ...account } }, ...roles];
}
