// A throw-away Kubernetes cluster for tests.
export { startCluster } from './extensions/testing/start-cluster.ts';
export type { StartClusterOptions, TestCluster } from './extensions/testing/types.ts';
