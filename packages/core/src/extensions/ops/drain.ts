import { ApiError, ConfigError, ConflictError, NotFoundError, WaitError } from '../../entry/client.ts';
import type { Cluster, Kind, KubernetesObject, Result, Stored, WriteOptions } from '../../entry/client.ts';
import { formatGroupKind } from '../../spec.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { hasEmptyTerm } from '../../util/empty-term.ts';
import type { WireObject } from '../../util/object.ts';
import { WRITE_OPTIONS } from '../../util/option-tables.ts';
import type { Pod } from '../../util/pods.ts';
import { describeTarget } from '../../util/text.ts';
import { checkWaitLimits, givenTimeout } from '../../util/time.ts';
import { builtIn, POD } from '../shared/built-in.ts';
import { poll } from '../../util/retry.ts';
import { listNodePods, planDrain } from './drain-rules.ts';
import { patchAside } from './patch.ts';
import { checkDescriptor, toTarget } from './targets.ts';
import type { DrainOptions, DrainResult, NodeTarget } from './types.ts';

const NODE = builtIn('', 'Node');
const POLL_INTERVAL = 1000;
const OPTIONS = {
  ...WRITE_OPTIONS,
  ignoreDaemonSets: FLAG,
  deleteEmptyDirData: FLAG,
  force: FLAG,
  disableEviction: FLAG,
  wait: { options: { timeout: true, pollInterval: true }, or: FLAG },
  labelSelector: true,
  gracePeriodSeconds: true,
  timeout: true,
} as const;

function checkNode(call: string, node: string | NodeTarget): { kind: Kind<KubernetesObject>; name: string } {
  if (typeof node !== 'object' || node === null) return { kind: NODE, name: node };
  checkOptions('The target', node, { kind: true, name: true });
  const kind = checkDescriptor(node.kind);
  if (formatGroupKind(kind) === 'Node') return { kind, name: node.name };
  throw new ConfigError(`${call} is for a Node, and not for a ${formatGroupKind(kind)}`);
}

async function setUnschedulable(call: string, cluster: Cluster, node: string | NodeTarget, options: WriteOptions) {
  checkOptions(call, options, WRITE_OPTIONS);
  const { kind, name } = checkNode(call, node);
  const live = (await cluster.api(NODE).get({ name }, { signal: options.signal })) as WireObject;
  // In a merge patch, null removes the field.
  return patchAside(cluster, kind, live, { unschedulable: call === 'cordon' ? true : null }, options);
}

/** With a descriptor, the result has its type and casing. */
export function cordon<Shape>(
  cluster: Cluster,
  node: NodeTarget<Shape>,
  options?: WriteOptions,
): Promise<Result<Stored<Shape>>>;
/** Keeps new pods off a node. */
export function cordon(cluster: Cluster, node: string, options?: WriteOptions): Promise<Result<KubernetesObject>>;
export function cordon(
  cluster: Cluster,
  node: string | NodeTarget,
  options: WriteOptions = {},
): Promise<Result<KubernetesObject>> {
  return setUnschedulable('cordon', cluster, node, options);
}

/** With a descriptor, the result has its type and casing. */
export function uncordon<Shape>(
  cluster: Cluster,
  node: NodeTarget<Shape>,
  options?: WriteOptions,
): Promise<Result<Stored<Shape>>>;
/** Lets a node take new pods again. */
export function uncordon(cluster: Cluster, node: string, options?: WriteOptions): Promise<Result<KubernetesObject>>;
export function uncordon(
  cluster: Cluster,
  node: string | NodeTarget,
  options: WriteOptions = {},
): Promise<Result<KubernetesObject>> {
  return setUnschedulable('uncordon', cluster, node, options);
}

const toRef = ({ metadata: { name, namespace } }: Pod) => ({ name, namespace });

/** Gives the reason if the pod may not go yet, as when a disruption budget holds it. */
async function tryToEvict(
  cluster: Cluster,
  pod: Pod,
  { check, gracePeriodSeconds, signal, disableEviction }: DrainOptions,
): Promise<string | undefined> {
  const api = cluster.api(POD);
  const how = { check, gracePeriodSeconds, signal, preconditions: { uid: pod.metadata.uid } };
  try {
    await (disableEviction ? api.remove(toRef(pod), how) : api.evict(toRef(pod), how));
    return undefined;
  } catch (error) {
    // The pod is gone already, though a new one may have taken its name.
    if (error instanceof NotFoundError || (error instanceof ConflictError && error.id === 'uid-mismatch'))
      return undefined;
    if (!(error instanceof ApiError)) throw error;
    const causes = error.status.details?.causes ?? [];
    if (error.code !== 429 && error.code !== 409 && error.id !== 'namespace-terminating') throw error;
    return causes.map(({ message }) => message).join('; ') || error.status.message;
  }
}

async function evictAll(
  cluster: Cluster,
  node: string,
  pods: Pod[],
  options: DrainOptions,
  timeout: number,
): Promise<string[]> {
  const obstacles = new Map<Pod, string | undefined>(pods.map((pod) => [pod, 'it has not been asked to go']));
  const describe = ([pod, obstacle]: [Pod, string | undefined]) => {
    const held = pod.metadata.finalizers?.length
      ? `, and has the finalizers ${pod.metadata.finalizers.join(', ')}`
      : '';
    return `${describeTarget(toTarget(pod))}: ${obstacle ?? `it is still stopping${held}`}`;
  };
  /** Gives the obstacles to report, once there is nothing more to wait for. */
  async function evictRest(): Promise<string[] | undefined> {
    const waiting = [...obstacles].filter(([, obstacle]) => obstacle);
    const tries = await Promise.allSettled(
      waiting.map(async ([pod]) => obstacles.set(pod, await tryToEvict(cluster, pod, options))),
    );
    for (const outcome of tries) if (outcome.status === 'rejected') throw outcome.reason;
    if (options.check) return [...obstacles].filter(([, obstacle]) => obstacle).map(describe);

    const left = new Set(
      (await listNodePods(cluster, node, { signal: options.signal })).map(({ metadata }) => metadata.uid),
    );
    for (const [pod, obstacle] of obstacles)
      if (!left.has(pod.metadata.uid) || (options.wait === false && !obstacle)) obstacles.delete(pod);
    return obstacles.size ? undefined : [];
  }

  const { pollInterval = POLL_INTERVAL } = typeof options.wait === 'object' ? options.wait : {};
  const reported = await poll(evictRest, { timeout, interval: pollInterval, signal: options.signal });
  if (reported) return reported;
  const summary = `timed out after ${timeout / 1000} s, and stays cordoned. ${obstacles.size} of ${pods.length} pods are left:`;
  const explanation = [summary, ...[...obstacles].map(describe)].join('\n  ');
  throw new WaitError({ kind: 'Node', name: node }, 'timeout', explanation, {});
}

/** An empty variable must not widen a drain to every pod. */
function checkSelector(selector: DrainOptions['labelSelector']): void {
  if (selector === undefined) return;
  const isEmpty = typeof selector === 'string' ? hasEmptyTerm(selector) : !Object.keys(selector ?? {}).length;
  if (isEmpty)
    throw new ConfigError(
      'drain: labelSelector is empty, or has an empty term or value; complete it, or leave it out to evict all of the pods',
    );
}

/**
 * Cordons a node, evicts its pods as their disruption budgets allow, and waits until they are gone.
 * @example await drain(cluster, 'worker-1', { ignoreDaemonSets: true, wait: { timeout: 600_000 } });
 */
export async function drain(
  cluster: Cluster,
  target: string | NodeTarget,
  options: DrainOptions = {},
): Promise<DrainResult> {
  checkOptions('drain', options, OPTIONS);
  checkSelector(options.labelSelector);
  if (typeof options.wait === 'object') checkWaitLimits(options.wait);
  const node = checkNode('drain', target).name;
  const { check, signal } = options;
  const timeout = givenTimeout(options) ?? 300_000;
  // An empty name would select every pod that is on no node.
  await cluster.api(NODE).get({ name: node }, { signal });
  await planDrain(cluster, node, options);
  const { changed } = await cordon(cluster, node, { check, signal });
  // Pods may have come until the cordon.
  const { evict, ignore } = await planDrain(cluster, node, options);
  const warnings = await evictAll(cluster, node, evict, options, timeout);
  return { changed: changed || evict.length > 0, evicted: evict.map(toRef), ignored: ignore.map(toRef), warnings };
}
