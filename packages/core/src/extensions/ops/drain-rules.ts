// Which of a node's pods a drain evicts, by kubectl's rules.
import { ValidationError, type Cluster } from '../../entry/client.ts';
import { readAnnotation } from '../../util/annotations.ts';
import { asList } from '../../util/json.ts';
import { hasPodFinished, type Pod } from '../../util/pods.ts';
import { SharedLookups } from '../../util/shared-lookups.ts';
import { describeTarget } from '../../util/text.ts';
import { builtIn, POD } from '../shared/built-in.ts';
import { turnOn } from '../../util/remedy.ts';
import { toTarget } from './targets.ts';
import type { DrainOptions } from './types.ts';

interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  controller?: boolean;
}

export async function listNodePods(
  cluster: Cluster,
  node: string,
  { labelSelector, signal }: DrainOptions,
): Promise<Pod[]> {
  const selection = { allNamespaces: true, fieldSelector: { 'spec.nodeName': node }, labelSelector, signal };
  return (await Array.fromAsync(cluster.api(POD).list(selection))) as Pod[];
}

/** Why a pod may not be drained, by the option that allows it. */
const OBSTACLES = {
  ignoreDaemonSets: "is a DaemonSet's, and can only be left",
  force: 'has no controller to make it again',
  deleteEmptyDirData: 'has data in an emptyDir',
};

type Verdict = 'evict' | 'ignore' | { needs: (keyof typeof OBSTACLES)[] };

async function judge(
  pod: Pod,
  options: DrainOptions,
  hasDaemonSet: (name: string) => Promise<boolean>,
): Promise<Verdict> {
  if (readAnnotation(pod, 'kubernetes.io/config.mirror') !== undefined) return 'ignore';
  if (hasPodFinished(pod)) return 'evict';
  const owners = asList(pod.metadata.ownerReferences) as OwnerReference[];
  const owner = owners.find(({ controller }) => controller);
  // Other groups have a kind of that name too.
  const isDaemon = owner?.kind === 'DaemonSet' && owner.apiVersion.startsWith('apps/');
  if (isDaemon && (await hasDaemonSet(owner.name)))
    return options.ignoreDaemonSets ? 'ignore' : { needs: ['ignoreDaemonSets'] };
  const needs: (keyof typeof OBSTACLES)[] = [];
  if ((!owner || isDaemon) && !options.force) needs.push('force');
  if (pod.spec.volumes?.some(({ emptyDir }) => emptyDir) && !options.deleteEmptyDirData)
    needs.push('deleteEmptyDirData');
  return needs.length ? { needs } : 'evict';
}

/** Throws with every pod that is in the way. */
export async function planDrain(cluster: Cluster, node: string, options: DrainOptions) {
  const api = cluster.api(builtIn('apps', 'DaemonSet'));
  const known = new SharedLookups<boolean>();
  const pods = await listNodePods(cluster, node, options);
  const judging = pods.map((pod) => {
    const { namespace } = pod.metadata;
    const exists = async (name: string) =>
      (await api.find({ name, namespace }, { signal: options.signal })) !== undefined;
    return judge(pod, options, (name) => known.get(`${namespace}/${name}`, () => exists(name)));
  });
  const verdicts = await Promise.all(judging);
  const needed = verdicts.map((verdict) => (typeof verdict === 'object' ? verdict.needs : []));
  const problems = pods.flatMap((pod, index) => {
    const why = needed[index]?.map((option) => `${OBSTACLES[option]}; ${cluster.wordRemedy(turnOn(option))}`);
    return why?.length ? { path: '', message: `${describeTarget(toTarget(pod))} ${why.join('. It ')}` } : [];
  });
  const [first] = needed.flat();
  if (first)
    throw new ValidationError(
      { kind: 'Node', name: node },
      [{ path: '', message: 'no pod was evicted' }, ...problems],
      { id: 'drain-refused', remedy: turnOn(first) },
    );
  const judged = (verdict: string) => pods.filter((_, index) => verdicts[index] === verdict);
  return { evict: judged('evict'), ignore: judged('ignore') };
}
