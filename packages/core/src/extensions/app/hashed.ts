// A ConfigMap or Secret with a hash in its name is replaced by one of another name, while old pods still need it.
import type { Cluster, Target } from '../../entry/client.ts';
import { dig, stringifyJson } from '../../util/json.ts';
import { builtIn, POD } from '../shared/built-in.ts';
import { groupKind } from './applyset.ts';

export const isHashed = (target: Target): boolean =>
  ['ConfigMap', 'Secret'].includes(groupKind(target)) && /-[245-9bcdfghkmt]{10}$/.test(target.name ?? '');

const hasFinished = (pod: unknown) => ['Succeeded', 'Failed'].includes(String(dig(pod, 'status', 'phase')));

/** The hashed names in a namespace's unfinished pods, and in the ReplicaSets that may start more. */
export async function hashedNamesInUse(cluster: Cluster, namespace: string, signal: AbortSignal | undefined) {
  const names = new Set<string>();
  async function collect(kind: typeof POD, isLive: (object: unknown) => boolean): Promise<void> {
    for await (const object of cluster.api(kind).list({ namespace, signal })) {
      if (!isLive(object)) continue;
      const spec = stringifyJson(dig(object, 'spec') ?? {});
      for (const [name] of spec.matchAll(/(?<=")[a-z\d.-]{1,242}-[245-9bcdfghkmt]{10}(?=")/g)) names.add(name);
    }
  }
  await Promise.all([
    collect(POD, (pod) => !hasFinished(pod)),
    collect(builtIn('apps', 'ReplicaSet'), (set) => dig(set, 'spec', 'replicas') !== 0),
  ]);
  return names;
}
