import {
  ConfigError,
  NotFoundError,
  type Cluster,
  type Kind,
  type KubernetesObject,
  type Target,
} from '../../entry/client.ts';
import { formatGroupKind } from '../../spec.ts';
import { checkOptions } from '../../util/check-options.ts';
import { readAnnotation } from '../../util/annotations.ts';
import { assertDescriptor } from '../../util/descriptor.ts';
import type { WireObject } from '../../util/object.ts';
import { isPodReady, podSelector, type Pod } from '../../util/pods.ts';
import { checkReference } from '../../util/reference.ts';
import { describeTarget } from '../../util/text.ts';
import { bestPod } from '../shared/best-pod.ts';
import { builtIn, POD } from '../shared/built-in.ts';
import type { PodTarget, TypedTarget } from './types.ts';

const SHORT_NAMES = new Map([
  [POD, 'po'],
  [builtIn('apps', 'Deployment'), 'deploy'],
  [builtIn('apps', 'StatefulSet'), 'sts'],
  [builtIn('apps', 'DaemonSet'), 'ds'],
  [builtIn('apps', 'ReplicaSet'), 'rs'],
  [builtIn('', 'ReplicationController'), 'rc'],
  [builtIn('batch', 'Job'), 'job'],
  [builtIn('', 'Service'), 'svc'],
]);

const POD_KINDS = [...SHORT_NAMES.keys()];

export function findPodKind(name = 'Pod'): Kind<KubernetesObject> | undefined {
  const namesOf = (kind: Kind<KubernetesObject>) => [kind.kind.toLowerCase(), kind.plural, SHORT_NAMES.get(kind)];
  return POD_KINDS.find((kind) => namesOf(kind).includes(name.toLowerCase()));
}

export function checkDescriptor(kind: Kind): Kind<KubernetesObject> {
  assertDescriptor(kind);
  return kind as Kind<KubernetesObject>;
}

/** The target's kind, in wire names. Another group's kind of the same name is not taken for it. */
export function checkTarget(target: PodTarget | TypedTarget): Kind<KubernetesObject> {
  checkOptions('The target', target, { kind: true, name: true, namespace: 'text', container: 'text' });
  const { kind: given = 'Pod' } = target;
  const name = typeof given === 'string' ? given : formatGroupKind(checkDescriptor(given));
  const kind = typeof given === 'string' ? findPodKind(name) : POD_KINDS.find((one) => formatGroupKind(one) === name);
  if (kind) return kind;
  throw new ConfigError(`A ${name} has no pods; the target may be a ${POD_KINDS.map((one) => one.kind).join(', ')}`);
}

/** For an operation that can change something. */
export const checkWriteTarget = (target: PodTarget | TypedTarget): void => checkReference(checkTarget(target), target);

export const toTarget = ({ kind, metadata: { name, namespace } }: WireObject): Target => ({ kind, namespace, name });

export async function readTarget(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  signal: AbortSignal | undefined,
): Promise<WireObject> {
  const { name, namespace } = target;
  return (await cluster.api(checkTarget(target)).get({ name, namespace }, { signal })) as WireObject;
}

/** The selection of an object's pods. */
export function selectPods(object: WireObject) {
  const { name = '', namespace } = object.metadata;
  if (object.kind === 'Pod') return { namespace, fieldSelector: { 'metadata.name': name } };
  const labelSelector = podSelector(object);
  if (labelSelector) return { namespace, labelSelector };
  throw new ConfigError(`${describeTarget(toTarget(object))} has no selector, and so no pods`);
}

export async function listPods(cluster: Cluster, object: WireObject, signal: AbortSignal | undefined): Promise<Pod[]> {
  if (object.kind === 'Pod') return [object as Pod];
  return (await Array.fromAsync(cluster.api(POD).list({ ...selectPods(object), signal }))) as Pod[];
}

/** The pod itself; or of a workload's ready pods the preferred one, or else the oldest. */
export async function choosePod(
  cluster: Cluster,
  object: WireObject,
  signal: AbortSignal | undefined,
  preferred?: Pod,
) {
  if (object.kind === 'Pod') return object as Pod;
  const pods = await listPods(cluster, object, signal);
  const chosen = bestPod(pods, preferred);
  if (chosen && isPodReady(chosen)) return chosen;
  const why = pods.length
    ? `none of its ${pods.length} pods is ready; explain says why, and a pod can be named itself`
    : 'it has no pods';
  throw new NotFoundError(toTarget(object), { code: 404, reason: 'NotFound' }, why);
}

export interface Container {
  pod: Pod;
  container: string;
}

/** The first is an ordinary container. */
export const containerNames = ({ spec }: Pod): string[] =>
  [spec.containers, spec.initContainers, spec.ephemeralContainers]
    .flatMap((some) => some ?? [])
    .map(({ name }) => name);

export async function findContainer(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  signal: AbortSignal | undefined,
): Promise<Container> {
  const pod = await choosePod(cluster, await readTarget(cluster, target, signal), signal);
  const names = containerNames(pod);
  const usual = names.find((name) => name === readAnnotation(pod, 'kubectl.kubernetes.io/default-container'));
  return { pod, container: target.container ?? usual ?? names[0] ?? '' };
}

export const podPath = ({ metadata }: Pod, subresource: string): string =>
  `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}/${subresource}`;
