import type { CallOptions, Cluster, Kind, Wait } from '../../entry/client.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { findKind } from '../shared/find-kind.ts';
import { checkDescriptor, findPodKind } from './targets.ts';
import type { Explanation, PodTarget, TypedTarget } from './types.ts';

async function kindOf(cluster: Cluster, target: { kind?: string | Kind; apiVersion?: string | undefined }) {
  const { apiVersion, kind = 'Pod' } = target;
  if (typeof kind !== 'string') return checkDescriptor(kind);
  const builtIn = apiVersion ? undefined : findPodKind(kind);
  return builtIn ?? findKind(cluster, { apiVersion, kind });
}

/**
 * Whether an object of any kind is ready, and if not why: what the error of a wait would say, as data.
 * @example const { causes } = await explain(cluster, { kind: 'Deployment', name: 'web' });
 */
export async function explain(
  cluster: Cluster,
  target: (PodTarget & { apiVersion?: string | undefined }) | TypedTarget,
  options: CallOptions & Pick<Wait<never>, 'logs'> = {},
): Promise<Explanation> {
  checkOptions('explain', options, { signal: true, logs: FLAG });
  const { name, namespace } = target;
  const api = cluster.api(await kindOf(cluster, target));
  return api.readiness(await api.get({ name, namespace }, { signal: options.signal }), { ...options, causes: true });
}
