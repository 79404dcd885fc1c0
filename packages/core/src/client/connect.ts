import { openSession } from '../api/session.ts';
import type { ConnectOptions } from '../connection/options.ts';
import type { Cluster } from './cluster-types.ts';
import { toCluster } from './to-cluster.ts';

/** Reads the configuration and gives a handle on the cluster. No request is made until the first call. */
export async function connect(options: ConnectOptions = {}): Promise<Cluster> {
  return toCluster(await openSession(options));
}
