// What the API server fills in by code, which no spec says. Each entry is checked against a real server.

const CONTAINER = ['imagePullPolicy', 'terminationMessagePath', 'terminationMessagePolicy'];

/** Only fields that are defaulted wherever their type occurs: a JobSpec, for one, is not within a CronJob. */
export const DEFAULTED_BY_CODE: Record<string, string[]> = {
  'io.k8s.api.apps.v1.DaemonSetSpec': ['revisionHistoryLimit'],
  'io.k8s.api.apps.v1.DeploymentSpec': ['replicas', 'revisionHistoryLimit', 'progressDeadlineSeconds'],
  'io.k8s.api.apps.v1.DeploymentStrategy': ['type'],
  'io.k8s.api.apps.v1.ReplicaSetSpec': ['replicas'],
  'io.k8s.api.apps.v1.StatefulSetSpec': ['replicas', 'revisionHistoryLimit', 'podManagementPolicy'],
  'io.k8s.api.autoscaling.v1.HorizontalPodAutoscalerSpec': ['minReplicas'],
  'io.k8s.api.autoscaling.v2.HorizontalPodAutoscalerSpec': ['minReplicas'],
  'io.k8s.api.batch.v1.CronJobSpec': [
    'concurrencyPolicy',
    'suspend',
    'successfulJobsHistoryLimit',
    'failedJobsHistoryLimit',
  ],
  'io.k8s.api.core.v1.Container': CONTAINER,
  'io.k8s.api.core.v1.NamespaceStatus': ['phase'],
  'io.k8s.api.core.v1.PersistentVolumeClaimSpec': ['volumeMode'],
  'io.k8s.api.core.v1.PersistentVolumeClaimStatus': ['phase'],
  'io.k8s.api.core.v1.PodSpec': [
    'restartPolicy',
    'dnsPolicy',
    'schedulerName',
    'securityContext',
    'terminationGracePeriodSeconds',
  ],
  'io.k8s.api.core.v1.Secret': ['type'],
  'io.k8s.api.core.v1.ServicePort': ['targetPort'],
  'io.k8s.api.core.v1.ServiceSpec': ['type'],
};

/** Kubernetes' own kinds whose objects have a generation. A Pod has one where its status has `observedGeneration`. */
export const KINDS_WITH_GENERATION = new Set([
  ...['DaemonSet.apps', 'Deployment.apps', 'ReplicaSet.apps', 'StatefulSet.apps', 'CronJob.batch', 'Job.batch'],
  ...['PodTemplate', 'ReplicationController', 'PodDisruptionBudget.policy', 'PriorityClass.scheduling.k8s.io'],
  ...['CustomResourceDefinition.apiextensions.k8s.io', 'EndpointSlice.discovery.k8s.io'],
  ...['Ingress', 'IngressClass', 'NetworkPolicy'].map((kind) => `${kind}.networking.k8s.io`),
  ...['DeviceClass', 'ResourceSlice'].map((kind) => `${kind}.resource.k8s.io`),
  ...['FlowSchema', 'PriorityLevelConfiguration'].map((kind) => `${kind}.flowcontrol.apiserver.k8s.io`),
  ...[
    'MutatingWebhookConfiguration',
    'ValidatingAdmissionPolicy',
    'ValidatingAdmissionPolicyBinding',
    'ValidatingWebhookConfiguration',
  ].map((kind) => `${kind}.admissionregistration.k8s.io`),
]);
