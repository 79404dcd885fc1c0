// The operator's account, with only the rights that it needs in its namespace.
// Usage: perkind apply -f examples/operator/crd.yaml -f examples/operator/install.ts -n NAMESPACE
import { WebApp } from '@example/example-com-web-app';
import { define, type RenderContext } from '@perkind/core';
import { rbacRules } from '@perkind/core/controller';
import { Role } from '@perkind/role';
import { RoleBinding } from '@perkind/role-binding';
import { ServiceAccount } from '@perkind/service-account';
import { folderDirectory } from './folder-directory.ts';
import { webApps } from './web-apps.ts';

const name = 'web-app-operator';

export default ({ namespace }: Pick<RenderContext, 'namespace'>) => [
  define(ServiceAccount, { metadata: { name } }),
  define(Role, {
    metadata: { name },
    rules: rbacRules(WebApp, { ...webApps(folderDirectory('.')), lease: 'web-app' }),
  }),
  define(RoleBinding, {
    metadata: { name },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name },
    subjects: [{ kind: 'ServiceAccount', name, namespace }],
  }),
];
