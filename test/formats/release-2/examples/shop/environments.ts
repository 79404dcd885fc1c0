export interface Environment {
  replicas: number;
  logLevel: string;
  /** Where uploads are stored. Without it they go with the pod. */
  storage?: string;
}

export const ENVIRONMENTS: Record<string, Environment> = {
  staging: { replicas: 1, logLevel: 'debug' },
  production: { replicas: 3, logLevel: 'info', storage: '10Gi' },
};
