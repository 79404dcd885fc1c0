// A ConfigMap or Secret with a hash in its name is replaced by one of another name, while old pods still need it.
import type { Cluster, Target } from '../../index.ts';
import { dig, stringifyJson } from '../../util/json.ts';
import { groupKind } from './applyset.ts';

export const isHashed = (target: Target): boolean =>
  ['ConfigMap', 'Secret'].includes(groupKind(target)) && /-[245-9bcdfghkmt]{10}$/.test(target.name ?? '');

const hasFinished = (pod: unknown) => ['Succeeded', 'Failed'].includes(String(dig(pod, 'status', 'phase')));

/** The hashed names in a namespace's unfinished pods, and in the ReplicaSets that may start more. */
export async function hashedNamesInUse(cluster: Cluster, namespace: string, signal: AbortSignal | undefined) {
  const names = new Set<string>();
  async function collect(path: string, isLive: (object: unknown) => boolean): Promise<void> {
    let token: string | undefined;
    do {
      const query = { limit: 500, continue: token };
      const page = await cluster.request<{ items: unknown[]; metadata: { continue?: string } }>(path, {
        query,
        signal,
      });
      const specs = stringifyJson(page.items.filter(isLive).map((object) => dig(object, 'spec')));
      for (const [name] of specs.matchAll(/(?<=")[a-z\d.-]{1,242}-[245-9bcdfghkmt]{10}(?=")/g)) names.add(name);
      token = page.metadata.continue;
    } while (token);
  }
  await Promise.all([
    collect(`/api/v1/namespaces/${namespace}/pods`, (pod) => !hasFinished(pod)),
    collect(`/apis/apps/v1/namespaces/${namespace}/replicasets`, (set) => dig(set, 'spec', 'replicas') !== 0),
  ]);
  return names;
}
