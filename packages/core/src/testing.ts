/**
 * A throw-away Kubernetes cluster for tests, and one in memory for unit tests.
 * @module
 */
export { startCluster } from './extensions/testing/start-cluster.ts';
export type { RunOptions, StartClusterOptions, TestCluster, TestOperator } from './extensions/testing/types.ts';
export { checkRoundTrips, type RoundTripLoss, type RoundTripOptions } from './extensions/testing/round-trips.ts';
export { reconcileOnce } from './extensions/testing/reconcile-once.ts';
export type * from './extensions/testing/reconcile-types.ts';
export * from './entry/memory.ts';
