import { WireApi } from '../../client/wire-api.ts';
import type { Cluster, Kind, KubernetesObject, Result } from '../../index.ts';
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
  const how = { ...options, strategy: 'patch', patchType: 'merge', onlyIfExists: true } as const;
  return (await new WireApi(cluster, kind, 'perkind-ops').ensure(patch, how, { live })) as Result<KubernetesObject>;
}
