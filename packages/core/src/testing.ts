/**
 * A throw-away Kubernetes cluster for tests.
 * @module
 */
export { startCluster } from './extensions/testing/start-cluster.ts';
export type { RunOptions, StartClusterOptions, TestCluster, TestOperator } from './extensions/testing/types.ts';
export { checkRoundTrips, type RoundTripLoss, type RoundTripOptions } from './extensions/testing/round-trips.ts';
