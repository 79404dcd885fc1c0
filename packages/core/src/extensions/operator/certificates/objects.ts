import type { RbacRule } from '../../../controller.ts';
import type { WireObject } from '../../../index.ts';
import { checkCertificateOptions, type CertificateOptions } from './options.ts';
import { emptySecret, ownSecretName } from './own-secret.ts';
import { kindOf, type CertificateTarget } from './targets.ts';

const READ = ['get', 'list', 'watch'];

export interface CertificateSetup {
  /** The operator's. */
  name: string;
  namespace: string;
  options?: CertificateOptions | undefined;
  targets: readonly CertificateTarget[];
}

export interface CertificateObjects {
  objects: WireObject[];
  namespacedRules: RbacRule[];
  clusterRules: RbacRule[];
  /** For each target. */
  annotations: Record<string, string>;
}

const secretRule = (name: string, verbs: string[]): RbacRule => ({
  apiGroups: [''],
  resources: ['secrets'],
  verbs,
  resourceNames: [name],
});

const targetRules = (targets: readonly CertificateTarget[], verbs: string[]): RbacRule[] =>
  [...Map.groupBy(targets, ({ kind }) => kind)].map(([kind, ofKind]) => {
    const { group, plural } = kindOf({ kind });
    const resourceNames = ofKind.map(({ name }) => name);
    return { apiGroups: [group], resources: [plural], verbs: [...verbs], resourceNames };
  });

/** What must be installed, and allowed, for `keepCertificate` to work. Every rule names its objects. */
export function certificateObjects({ name, namespace, options = {}, targets }: CertificateSetup): CertificateObjects {
  checkCertificateOptions(options);
  const { secret, certManager } = options;
  return {
    objects: secret ? [] : [emptySecret(name, namespace)],
    namespacedRules: [
      secret ? secretRule(secret, [...READ]) : secretRule(ownSecretName(name), [...READ, 'create', 'patch']),
    ],
    clusterRules: targetRules(targets, certManager ? READ : [...READ, 'patch']),
    annotations: certManager ? { 'cert-manager.io/inject-ca-from': `${namespace}/${certManager}` } : {},
  };
}
