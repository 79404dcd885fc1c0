import type { CallOptions, Cluster, Wait } from '../../index.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { findKind } from '../shared/find-kind.ts';
import { findPodKind } from './targets.ts';
import type { Explanation, PodTarget } from './types.ts';

/**
 * Whether an object of any kind is ready, and if not why: what the error of a wait would say, as data.
 * @example const { causes } = await explain(cluster, { kind: 'Deployment', name: 'web' });
 */
export async function explain(
  cluster: Cluster,
  target: PodTarget & { apiVersion?: string | undefined },
  options: CallOptions & Pick<Wait<never>, 'logs'> = {},
): Promise<Explanation> {
  checkOptions('explain', options, { signal: true, logs: FLAG });
  const { apiVersion, kind: kindName = 'Pod', name, namespace } = target;
  const kind =
    (apiVersion ? undefined : findPodKind(kindName)) ?? (await findKind(cluster, { apiVersion, kind: kindName }));
  const api = cluster.api(kind);
  return api.readiness(await api.get({ name, namespace }, { signal: options.signal }), { ...options, causes: true });
}
