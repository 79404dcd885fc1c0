// What is read of pods, and of the workloads that have them.
import { asList, asObject, dig, isObject } from './json.ts';
import type { WireObject } from './object.ts';

export interface ContainerState {
  waiting?: { reason?: string; message?: string };
  running?: object;
  terminated?: { exitCode: number; reason?: string; message?: string };
}

export interface ContainerStatus {
  name: string;
  image?: string;
  ready?: boolean;
  restartCount?: number;
  state?: ContainerState;
  lastState?: ContainerState;
}

interface ContainerSpec {
  name: string;
  restartPolicy?: string;
  ports?: { name?: string; containerPort: number }[];
}

export interface Pod extends WireObject {
  metadata: WireObject['metadata'] & { name: string; namespace: string; uid: string };
  spec: {
    containers: ContainerSpec[];
    initContainers?: ContainerSpec[];
    ephemeralContainers?: ContainerSpec[];
    volumes?: { emptyDir?: object }[];
  };
  status?: {
    phase?: string;
    reason?: string;
    message?: string;
    conditions?: { type: string; status: string; reason?: string; message?: string }[];
    initContainerStatuses?: ContainerStatus[];
    containerStatuses?: ContainerStatus[];
    ephemeralContainerStatuses?: ContainerStatus[];
  };
}

export const isPodReady = ({ status, metadata }: Pod): boolean =>
  !metadata.deletionTimestamp &&
  Boolean(status?.conditions?.some((one) => one.type === 'Ready' && one.status === 'True'));

export const hasPodFinished = ({ status }: Pod): boolean => status?.phase === 'Succeeded' || status?.phase === 'Failed';

export const containerStatuses = ({ status = {} }: Pod): ContainerStatus[] =>
  [status.initContainerStatuses, status.containerStatuses, status.ephemeralContainerStatuses].flatMap(
    (some) => some ?? [],
  );

export const isOwnedBy =
  (owner: WireObject) =>
  (object: WireObject): boolean =>
    asList(object.metadata.ownerReferences).some((reference) => dig(reference, 'uid') === owner.metadata.uid);

const OPERATORS: Record<string, (key: string, values: string) => string> = {
  In: (key, values) => `${key} in (${values})`,
  NotIn: (key, values) => `${key} notin (${values})`,
  Exists: (key) => key,
  DoesNotExist: (key) => `!${key}`,
};

/** A workload's or a Service's selector as text. Empty if it has none. */
export function podSelector(owner: WireObject): string {
  const selector = asObject(dig(owner, 'spec', 'selector'));
  const isPlain = !isObject(selector.matchLabels) && !Array.isArray(selector.matchExpressions);
  const labels = Object.entries(isPlain ? selector : asObject(selector.matchLabels));
  const expressions = asList(selector.matchExpressions) as { key: string; operator: string; values?: string[] }[];
  return [
    ...labels.map(([key, value]) => `${key}=${String(value)}`),
    ...expressions.map(({ key, operator, values = [] }) => OPERATORS[operator]?.(key, values.join())),
  ].join();
}

export const DEPLOYMENT_REVISION = 'deployment.kubernetes.io/revision';
