/**
 * A throw-away Kubernetes cluster for tests.
 * @module
 */
export { startCluster } from './extensions/testing/start-cluster.ts';
export type { StartClusterOptions, TestCluster } from './extensions/testing/types.ts';
