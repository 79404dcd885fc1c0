import { formatGroupKind, type KindInfo } from '../schema/kind.ts';

const RBAC = 'rbac.authorization.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';

export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';

/** Each stage is done before the next begins. Kinds that are not named come where `*` is. */
const STAGES = [
  [CRD, 'Namespace', 'Project.project.openshift.io'],
  // What admission looks at, and what pods mount.
  [
    'ResourceQuota',
    'LimitRange',
    'ServiceAccount',
    'ConfigMap',
    'PersistentVolume',
    `ClusterRole.${RBAC}`,
    `Role.${RBAC}`,
    'PriorityClass.scheduling.k8s.io',
    'RuntimeClass.node.k8s.io',
    'StorageClass.storage.k8s.io',
    'IngressClass.networking.k8s.io',
    'NetworkPolicy.networking.k8s.io',
  ],
  // A token Secret is deleted if its service account is missing.
  ['Secret', `ClusterRoleBinding.${RBAC}`, `RoleBinding.${RBAC}`, 'PersistentVolumeClaim', 'Service'],
  ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps'],
  // After the controllers above, so that on removal those are still there to clear their finalizers.
  ['*'],
  // Their servers are not up yet, so earlier they would block the rest.
  [
    'APIService.apiregistration.k8s.io',
    `MutatingWebhookConfiguration.${ADMISSION}`,
    `ValidatingWebhookConfiguration.${ADMISSION}`,
    `ValidatingAdmissionPolicyBinding.${ADMISSION}`,
    `MutatingAdmissionPolicyBinding.${ADMISSION}`,
  ],
];

export const LAST_STAGE = STAGES.length - 1;

const STAGE_BY_KIND = new Map(STAGES.flatMap((kinds, stage) => kinds.map((kind) => [kind, stage] as const)));

export const CUSTOM_RESOURCE_STAGE = STAGE_BY_KIND.get('*') ?? 0;

export const applyStage = (kind: KindInfo): number => STAGE_BY_KIND.get(formatGroupKind(kind)) ?? CUSTOM_RESOURCE_STAGE;
