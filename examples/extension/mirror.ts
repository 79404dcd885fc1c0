// An extension, on the public client alone: keeps a copy of a ConfigMap in each of some namespaces, and in no other.
import { ConfigMap } from '@perkind/config-map';
import { define, type Cluster, type SetEntry, type WireObject } from '@perkind/core';

const LABEL = 'example.com/mirror-of';

export async function mirror(cluster: Cluster, name: string, namespaces: string[]): Promise<SetEntry[]> {
  const api = cluster.api(ConfigMap);
  const { data, metadata } = await api.get({ name });
  const labels = { [LABEL]: metadata.uid };
  const isCopy = (live: WireObject) => live.metadata.labels?.[LABEL] === metadata.uid;

  const copies = namespaces.map((namespace) => define(ConfigMap, { metadata: { name, namespace }, data }));
  const plan = await cluster.plan(copies, { labels });
  // All are looked at before the first write, so a refusal leaves everything as it was.
  for (const object of plan.objects)
    if (object.live && !isCopy(object.live)) object.fail(new Error('it is no copy, and would be overwritten'));
  plan.throwIfFailed();
  const written = await plan.apply();

  const listed = await Array.fromAsync(api.list({ allNamespaces: true, labelSelector: labels }));
  const unwanted = listed.filter((copy) => !namespaces.includes(copy.metadata.namespace ?? ''));
  // Nobody has named these, so marks and dependents count.
  const pruning = await cluster.planPrune(
    unwanted.map((live) => ({ kind: ConfigMap, live })),
    { isStillOurs: isCopy },
  );
  return [...written.results, ...(await pruning.apply()).results];
}
