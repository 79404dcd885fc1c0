import { ConflictError, NotFoundError, type Cluster, type WatchEvent } from '../../index.ts';
import { errorMessage } from '../../util/text.ts';
import { timestamp } from '../../util/time.ts';
import { POD } from '../shared/built-in.ts';
import { hasEnded, isCrashLooping, nextStatus } from './pod-status.ts';
import type { Pod } from './pod.ts';

const NODE = 'simulated';
const NODE_PATH = `/api/v1/nodes/${NODE}`;
const RESYNC_DELAY = 1000;

/** The node has no address, so that the API server never dials anything for logs or exec. */
export async function registerNode(cluster: Cluster): Promise<void> {
  const labels = { 'kubernetes.io/hostname': NODE, 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'amd64' };
  const ready = { type: 'Ready', status: 'True', reason: 'KubeletReady', lastTransitionTime: timestamp() };
  const status = { conditions: [ready], capacity: { cpu: '1k', memory: '1Ti', pods: '10k' } };
  await cluster.request('/api/v1/nodes', { method: 'POST', body: { metadata: { name: NODE, labels }, status } });
  // Admission taints every new node as not ready.
  await cluster.request(NODE_PATH, { method: 'PATCH', body: { spec: { taints: null } } });
}

/** The scheduler's part. Gives no node while ours is cordoned. */
async function chooseNode(cluster: Cluster, { spec }: Pod): Promise<string | undefined> {
  // This is how a DaemonSet says which node a pod is for.
  const terms = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const named = terms?.[0]?.matchFields?.find(({ operator }) => operator === 'In')?.values[0];
  if (named) return named;
  const node = await cluster.request<{ spec: { unschedulable?: boolean } }>(NODE_PATH);
  return node.spec.unschedulable ? undefined : NODE;
}

/** Takes a pod one step on. Its change brings the next step; the result says whether to look again without one. */
async function syncPod(cluster: Cluster, pod: Pod, allocateAddress: () => string): Promise<boolean> {
  const { name, namespace, uid, resourceVersion, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
  const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
  if (!pod.spec.nodeName) {
    if (deletionTimestamp || pod.spec.schedulingGates?.length) return false;
    const node = await chooseNode(cluster, pod);
    if (!node) return true;
    const body = { apiVersion: 'v1', kind: 'Binding', metadata: { name, uid }, target: { kind: 'Node', name: node } };
    await cluster.request(`${path}/binding`, { method: 'POST', body });
    return false;
  }
  if (pod.spec.nodeName !== NODE) return false;
  if (!hasEnded(pod)) {
    const body = { metadata: { resourceVersion }, status: nextStatus(pod, pod.status.podIP ?? allocateAddress()) };
    const contentType = 'application/strategic-merge-patch+json';
    return isCrashLooping(await cluster.request<Pod>(`${path}/status`, { method: 'PATCH', contentType, body }));
  }
  if (deletionTimestamp && deletionGracePeriodSeconds !== 0)
    await cluster.api(POD).remove({ name, namespace }, { gracePeriodSeconds: 0, preconditions: { uid } });
  return false;
}

/** Plays the scheduler and the kubelet for as long as there are events. */
export async function runPods(cluster: Cluster, events: AsyncIterable<WatchEvent<object>>): Promise<void> {
  const resyncs = new Map<string, NodeJS.Timeout>();
  const latest = new Map<string, Pod>();
  let addresses = 0;
  // Endpoints may not be on loopback. This range is set aside for tests (RFC 2544).
  const allocateAddress = () => `198.18.${(++addresses >> 8) & 255}.${addresses & 255}`;

  async function sync(pod: Pod, lastFault?: string): Promise<void> {
    const { uid, namespace, name } = pod.metadata;
    let fault: string | undefined;
    const again = await syncPod(cluster, pod, allocateAddress).catch((error: unknown) => {
      // The pod has changed, and its event is on the way.
      if (error instanceof ConflictError || error instanceof NotFoundError) return false;
      fault = errorMessage(error);
      if (fault !== lastFault) process.emitWarning(`The simulated node will retry Pod ${namespace}/${name}: ${fault}`);
      return true;
    });
    if (!again || latest.get(uid) !== pod) return;
    const timer = setTimeout(() => void sync(pod, fault), RESYNC_DELAY);
    resyncs.set(uid, timer);
  }

  for await (const { type, object } of events) {
    const pod = object as Pod;
    const { uid } = pod.metadata;
    clearTimeout(resyncs.get(uid));
    resyncs.delete(uid);
    if (type === 'DELETED') latest.delete(uid);
    else {
      latest.set(uid, pod);
      await sync(pod);
    }
  }
}
