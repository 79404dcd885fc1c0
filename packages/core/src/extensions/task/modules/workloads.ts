import { ConfigError, type Kind, type KubernetesObject, type Stored } from '../../../entry/client.ts';
import type { Target } from '../../../util/text.ts';
import { findKind } from '../../shared/find-kind.ts';
import type { Context } from './context.ts';

export interface Workload {
  kind: Kind<KubernetesObject>;
  object: Stored<KubernetesObject>;
}

/** What a name and the selectors pick together. With neither it refuses, as that would be every one. */
export async function selectWorkloads({ cluster, options }: Context, target: Target): Promise<Workload[]> {
  const { name, namespace } = target;
  const labelSelector = options.texts('label_selectors')?.join(',');
  const fieldSelector = options.texts('field_selectors')?.join(',');
  if (!name && !labelSelector && !fieldSelector) throw new ConfigError('Say which, with name or label_selectors');
  const kind = await findKind(cluster, target);
  const api = cluster.api(kind);
  const found =
    name && !labelSelector && !fieldSelector
      ? [await api.find({ name, namespace })]
      : await Array.fromAsync(api.list({ namespace, labelSelector, fieldSelector }));
  return found.flatMap((object) => (object && (!name || object.metadata.name === name) ? { kind, object } : []));
}
