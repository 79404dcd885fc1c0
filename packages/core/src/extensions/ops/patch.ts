import type { Cluster, Kind, KubernetesObject, Result } from '../../entry/client.ts';
import type { WireObject } from '../../util/object.ts';
import type { RolloutOptions } from './types.ts';

/** Under a field manager of its own, so that a later `ensure` of the object neither removes the field nor is blocked by it. */
export async function patchAside(
  cluster: Cluster,
  kind: Kind,
  live: WireObject,
  spec: object,
  options: RolloutOptions,
) {
  const { apiVersion, metadata } = live;
  const patch = { apiVersion, kind: kind.kind, metadata: { name: metadata.name, namespace: metadata.namespace }, spec };
  const how = {
    ...options,
    strategy: 'patch',
    patchType: 'merge',
    fieldManager: 'perkind-ops',
    live,
    mustExist: true,
  } as const;
  return (await cluster.api(kind).ensure(patch, how)) as Result<KubernetesObject>;
}
