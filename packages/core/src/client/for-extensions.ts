// What the controller needs of the client beyond its public methods.
import type { Cluster } from './cluster-types.ts';

/** Aborts when the connection is closed. */
export const connectionClosed = (cluster: Cluster): AbortSignal => cluster.closed;
