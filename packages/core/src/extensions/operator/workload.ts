// The objects that run an operator's image.
import type { WireObject } from '../../index.ts';
import { MONITOR_PORT, SERVICE_PORT, WEBHOOK_PORT } from './ports.ts';
import type { Settings } from './settings.ts';

/** Enough for the reconciles to drain, and then for the webhooks' last requests. */
const GRACE_PERIOD_SECONDS = 45;

export interface Workload {
  namespace: string;
  image: string;
  replicas: number;
}

/** What the operator's children are labelled with may share its name, but not the component. */
const labelsOf = (name: string) => ({ 'app.kubernetes.io/name': name, 'app.kubernetes.io/component': 'operator' });

function container({ servesWebhooks }: Settings, image: string) {
  const probe = (path: string) => ({ httpGet: { path, port: 'metrics' }, timeoutSeconds: 5 });
  return {
    name: 'operator',
    image,
    ports: [
      { name: 'metrics', containerPort: MONITOR_PORT },
      ...(servesWebhooks ? [{ name: 'webhooks', containerPort: WEBHOOK_PORT }] : []),
    ],
    readinessProbe: { ...probe('/readyz'), periodSeconds: 2 },
    livenessProbe: { ...probe('/healthz'), periodSeconds: 20 },
    // No limits, as its memory grows with the objects that it watches.
    resources: { requests: { cpu: '10m', memory: '128Mi' } },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
    terminationMessagePolicy: 'FallbackToLogsOnError',
  };
}

function deploymentSpec(settings: Settings, { image, replicas }: Workload) {
  const { name } = settings;
  const onOtherNodes = {
    maxSkew: 1,
    topologyKey: 'kubernetes.io/hostname',
    whenUnsatisfiable: 'ScheduleAnyway',
    labelSelector: { matchLabels: labelsOf(name) },
  };
  return {
    replicas,
    selector: { matchLabels: labelsOf(name) },
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } },
    template: {
      metadata: { labels: labelsOf(name) },
      spec: {
        serviceAccountName: name,
        // No runAsUser, as OpenShift chooses its own.
        securityContext: { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } },
        terminationGracePeriodSeconds: GRACE_PERIOD_SECONDS,
        topologySpreadConstraints: [onOtherNodes],
        containers: [container(settings, image)],
      },
    },
  };
}

/** The Service, the Deployment and its disruption budget. */
export function workloadObjects(settings: Settings, workload: Workload): WireObject[] {
  const { name, servesWebhooks } = settings;
  const metadata = () => ({ name, namespace: workload.namespace, labels: labelsOf(name) });
  // By name, so that a pod of an older release that has no webhooks gets no requests for them.
  const ports = [
    { name: 'metrics', port: MONITOR_PORT, targetPort: 'metrics' },
    ...(servesWebhooks ? [{ name: 'webhooks', port: SERVICE_PORT, targetPort: 'webhooks' }] : []),
  ];
  return [
    { apiVersion: 'v1', kind: 'Service', metadata: metadata(), spec: { selector: labelsOf(name), ports } },
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: metadata(), spec: deploymentSpec(settings, workload) },
    {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: metadata(),
      // Unlike minAvailable, this lets a node with the only replica be drained.
      spec: { maxUnavailable: 1, selector: { matchLabels: labelsOf(name) } },
    },
  ];
}

/** For an operator that was given no other. */
export const ownNamespace = (name: string): WireObject => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } },
});
