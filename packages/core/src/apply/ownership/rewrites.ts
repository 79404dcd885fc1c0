// What the server does to a value on its way into storage. The schemas do not say, and a set has not fetched them.
// A place that is missing here only costs a write. A wrong entry loses one, so each is tested against a server.
import { formatGroupKind, type Kind } from '../../schema/kind.ts';
import { getOwn, isList, isObject, sameJson } from '../../util/json.ts';
import { canonicalQuantity } from './canonical-quantity.ts';

/** The rewrites at one place in an object, and below it. */
export interface Rewrites {
  fields?: Record<string, Rewrites>;
  /** Of each item of a list, or each value of a map. */
  each?: Rewrites;
  /** It is not stored if it is this, or null. */
  omits?: unknown;
  /** What is filled in where it is left out. It matters only within a value that is owned whole. */
  default?: unknown;
  isQuantity?: true;
}

const struct = (fields: Record<string, Rewrites>): Rewrites => ({ fields });
const listOf = (fields: Record<string, Rewrites>): Rewrites => ({ omits: [], each: { fields } });

const LIST: Rewrites = { omits: [] };
const MAP: Rewrites = { omits: {} };
const TEXT: Rewrites = { omits: '' };
const FLAG: Rewrites = { omits: false };
const COUNT: Rewrites = { omits: 0 };
const QUANTITY: Rewrites = { isQuantity: true };
const QUANTITIES: Rewrites = { ...MAP, each: QUANTITY };

const metadata = struct({
  labels: MAP,
  annotations: MAP,
  finalizers: LIST,
  creationTimestamp: { omits: null, default: null },
});
const resources = struct({ limits: QUANTITIES, requests: QUANTITIES });
const fieldSource = {
  fieldRef: struct({ apiVersion: { default: 'v1' } }),
  resourceFieldRef: struct({ divisor: { ...QUANTITY, default: '0' } }),
};
const probe = struct({ initialDelaySeconds: COUNT });
const containers = listOf({
  args: LIST,
  command: LIST,
  env: listOf({ value: TEXT, valueFrom: struct(fieldSource) }),
  envFrom: LIST,
  ports: LIST,
  volumeMounts: listOf({ readOnly: FLAG, subPath: TEXT }),
  resources,
  livenessProbe: probe,
  readinessProbe: probe,
  startupProbe: probe,
});
const downwardAPI = struct({ items: listOf(fieldSource) });
const podSpec = struct({
  containers,
  initContainers: containers,
  volumes: listOf({
    emptyDir: struct({ sizeLimit: QUANTITY }),
    downwardAPI,
    projected: struct({ sources: listOf({ downwardAPI }) }),
  }),
  nodeSelector: MAP,
  imagePullSecrets: LIST,
  tolerations: LIST,
  hostNetwork: FLAG,
  hostPID: FLAG,
  hostIPC: FLAG,
});
const template = struct({ metadata, spec: podSpec });
const workload = { template, minReadySeconds: COUNT };
const claimSpec = struct({ resources, volumeMode: { default: 'Filesystem' } });
const volumeClaimTemplates = listOf({
  apiVersion: { default: 'v1' },
  kind: { default: 'PersistentVolumeClaim' },
  metadata,
  spec: claimSpec,
  status: { default: { phase: 'Pending' } },
});
const metric = struct({ target: struct({ value: QUANTITY, averageValue: QUANTITY }) });
const policyRules = listOf({ ports: listOf({ protocol: { default: 'TCP' } }) });
const apiGroup = { ...TEXT, default: 'rbac.authorization.k8s.io' };
const binding = { subjects: listOf({ apiGroup }), roleRef: struct({ apiGroup }) };
const webhooks = listOf({ rules: listOf({ scope: { default: '*' } }) });

const BY_KIND: Record<string, Record<string, Rewrites>> = {
  ConfigMap: { data: MAP, binaryData: MAP },
  Secret: { data: MAP },
  Pod: { spec: podSpec },
  ReplicationController: { spec: struct(workload) },
  PersistentVolume: { spec: struct({ capacity: QUANTITIES }) },
  PersistentVolumeClaim: { spec: claimSpec },
  ResourceQuota: { spec: struct({ hard: QUANTITIES }) },
  Service: { spec: struct({ publishNotReadyAddresses: FLAG }) },
  'Deployment.apps': { spec: struct({ ...workload, paused: FLAG }) },
  'ReplicaSet.apps': { spec: struct(workload) },
  'DaemonSet.apps': { spec: struct(workload) },
  'StatefulSet.apps': { spec: struct({ ...workload, volumeClaimTemplates }) },
  'Job.batch': { spec: struct({ template }) },
  'CronJob.batch': { spec: struct({ jobTemplate: struct({ metadata, spec: struct({ template }) }) }) },
  'HorizontalPodAutoscaler.autoscaling': {
    spec: struct({
      metrics: listOf({ pods: metric, object: metric, external: metric, resource: metric, containerResource: metric }),
    }),
  },
  'NetworkPolicy.networking.k8s.io': { spec: struct({ ingress: policyRules, egress: policyRules }) },
  'RoleBinding.rbac.authorization.k8s.io': binding,
  'ClusterRoleBinding.rbac.authorization.k8s.io': binding,
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': { webhooks },
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': { webhooks },
};

/** Only the metadata of a custom resource is rewritten. */
export const rewritesFor = (kind: Kind): Rewrites => struct({ metadata, ...getOwn(BY_KIND, formatGroupKind(kind)) });

export const rewritesBelow = (rewrites: Rewrites | undefined, key: string): Rewrites | undefined =>
  getOwn(rewrites?.fields, key) ?? rewrites?.each;

/** Whether the server stores `live` when it is given `desired`. Undefined stands for a field that is left out. */
export function isStoredAs(desired: unknown, live: unknown, rewrites: Rewrites | undefined): boolean {
  if (!rewrites || desired === live) return sameJson(desired, live);
  if (desired === undefined) return sameJson(rewrites.default, live);
  if (live === undefined) return 'omits' in rewrites && (desired === null || sameJson(desired, rewrites.omits));
  if (rewrites.isQuantity) return canonicalQuantity(desired) === live;
  if (isList(desired) && isList(live))
    return (
      desired.length === live.length && desired.every((item, index) => isStoredAs(item, live[index], rewrites.each))
    );
  if (!isObject(desired) || !isObject(live)) return false;
  return Object.keys({ ...desired, ...live }).every((key) =>
    isStoredAs(getOwn(desired, key), getOwn(live, key), rewritesBelow(rewrites, key)),
  );
}
