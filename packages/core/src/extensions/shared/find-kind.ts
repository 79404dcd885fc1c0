import type { Cluster, Kind, KubernetesObject, Target } from '../../entry/client.ts';

/** By any name that kubectl takes, and without fetching its schema. */
export const findKind = (cluster: Cluster, { kind, apiVersion }: Target): Promise<Kind<KubernetesObject>> =>
  cluster.discover({ kind, apiVersion, anyName: true, schema: false });
