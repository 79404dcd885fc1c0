export interface Container {
  name: string;
  image: string;
  restartPolicy?: string;
}

export interface Condition {
  type: string;
  status: string;
}

interface NodeSelector {
  nodeSelectorTerms: { matchFields?: { operator: string; values: string[] }[] }[];
}

/** The fields of a stored pod that the simulated node reads. */
export interface Pod {
  metadata: {
    name: string;
    namespace: string;
    uid: string;
    resourceVersion: string;
    annotations?: Record<string, string>;
    deletionTimestamp?: string;
    deletionGracePeriodSeconds?: number;
  };
  spec: {
    nodeName?: string;
    restartPolicy: 'Always' | 'OnFailure' | 'Never';
    containers: Container[];
    initContainers?: Container[];
    readinessGates?: { conditionType: string }[];
    schedulingGates?: unknown[];
    affinity?: { nodeAffinity?: { requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector } };
  };
  status: {
    phase: string;
    podIP?: string;
    startTime?: string;
    conditions?: Condition[];
    containerStatuses?: { restartCount: number; state: { waiting?: { reason: string } } }[];
  };
}
