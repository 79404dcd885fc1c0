import {
  ConfigError,
  toWire,
  type Cluster,
  type Kind,
  type KubernetesObject,
  type Result,
  type Stored,
} from '../../entry/client.ts';
import { readAnnotation } from '../../util/annotations.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { asObject, dig, omit, sameJson } from '../../util/json.ts';
import { findKeepMark } from '../../util/keep-marks.ts';
import type { WireObject } from '../../util/object.ts';
import { WRITE_OPTIONS } from '../../util/option-tables.ts';
import { DEPLOYMENT_REVISION, isOwnedBy, podSelector } from '../../util/pods.ts';
import { describeTarget } from '../../util/text.ts';
import { givenTimeout } from '../../util/time.ts';
import { builtIn } from '../shared/built-in.ts';
import { patchAside } from './patch.ts';
import { checkTarget, checkWriteTarget, readTarget, toTarget } from './targets.ts';
import type { PodTarget, RolloutOptions, TypedTarget, UndoOptions } from './types.ts';

const OPTIONS = {
  ...WRITE_OPTIONS,
  wait: { options: { timeout: true, pollInterval: true, logs: FLAG }, or: FLAG },
} as const;
/** Milliseconds for a controller to see the latest change. */
const OBSERVE_TIMEOUT = 30_000;
const CHANGE_CAUSE = 'kubernetes.io/change-cause';
/** Bookkeeping, which belongs to a Deployment or its ReplicaSet and not to a revision. */
const BOOKKEEPING = [
  DEPLOYMENT_REVISION,
  'deployment.kubernetes.io/revision-history',
  'deployment.kubernetes.io/desired-replicas',
  'deployment.kubernetes.io/max-replicas',
  'deployment.kubernetes.io/replicaset-replicas-before-scale',
  'deprecated.deployment.rollback.to',
  'kubectl.kubernetes.io/last-applied-configuration',
];

type Annotations = Record<string, string>;

/** `live` is in wire names, and `kind` is the caller's descriptor if there is one. */
async function readWorkload(
  call: string,
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  signal: AbortSignal | undefined,
) {
  checkWriteTarget(target);
  const kind = checkTarget(target);
  if (!['Deployment', 'StatefulSet', 'DaemonSet'].includes(kind.kind))
    throw new ConfigError(`${call} is for the kinds Deployment, StatefulSet and DaemonSet, and not for a ${kind.kind}`);
  const live = await readTarget(cluster, target, signal);
  if (dig(live, 'spec', 'paused'))
    throw new ConfigError(`${describeTarget(toTarget(live))} is paused; resume it first`);
  return { kind: typeof target.kind === 'object' ? (target.kind as Kind<KubernetesObject>) : kind, live };
}

function withWarnings(live: WireObject, result: Result<KubernetesObject>): Result<KubernetesObject> {
  if (result.changed && dig(live, 'spec', 'updateStrategy', 'type') === 'OnDelete')
    result.warnings.push(`${describeTarget(toTarget(live))} replaces a pod only once you delete it`);
  return result;
}

/** With a descriptor, the result has its type and casing. */
export function restart<Shape>(
  cluster: Cluster,
  target: TypedTarget<Shape>,
  options?: RolloutOptions,
): Promise<Result<Stored<Shape>>>;
/**
 * Replaces a workload's pods by a rollout, as `kubectl rollout restart` does.
 * @example await restart(cluster, { kind: 'Deployment', name: 'web' }, { wait: true });
 */
export function restart(
  cluster: Cluster,
  target: PodTarget,
  options?: RolloutOptions,
): Promise<Result<KubernetesObject>>;
export async function restart(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  options: RolloutOptions = {},
): Promise<Result<KubernetesObject>> {
  checkOptions('restart', options, OPTIONS);
  const { kind, live } = await readWorkload('restart', cluster, target, options.signal);
  const annotations = { 'kubectl.kubernetes.io/restartedAt': new Date().toISOString() };
  return withWarnings(
    live,
    await patchAside(cluster, kind, live, { template: { metadata: { annotations } } }, options),
  );
}

/** Oldest first. */
async function listRevisions(cluster: Cluster, live: WireObject, signal: AbortSignal | undefined) {
  const isDeployment = live.kind === 'Deployment';
  const api = cluster.api(builtIn('apps', isDeployment ? 'ReplicaSet' : 'ControllerRevision'));
  const all = await Array.fromAsync(
    api.list({ namespace: live.metadata.namespace, labelSelector: podSelector(live), signal }),
  );
  const revisions = (all as WireObject[]).filter(isOwnedBy(live)).map((one) => {
    const template = omit(asObject(dig(isDeployment ? one : one.data, 'spec', 'template')), ['$patch']);
    const labels = omit(asObject(dig(template, 'metadata', 'labels')), isDeployment ? ['pod-template-hash'] : []);
    return {
      number: Number(isDeployment ? readAnnotation(one, DEPLOYMENT_REVISION) : one.revision),
      template: { ...template, metadata: { ...asObject(template.metadata), labels } },
      annotations: one.metadata.annotations ?? {},
    };
  });
  return revisions.sort((a, b) => a.number - b.number);
}

/** As with kubectl, only a Deployment gets all of a revision's. A mark against deletion is never taken off. */
function restoreAnnotations(kind: string, live: Annotations, revision: Annotations): Annotations {
  const isRestored = (name: string) => (kind === 'Deployment' ? !BOOKKEEPING.includes(name) : name === CHANGE_CAUSE);
  const restored = Object.entries(revision).filter(([name]) => isRestored(name));
  const isMark = (name: string, value: string) =>
    findKeepMark({ apiVersion: 'apps/v1', kind, metadata: { annotations: { [name]: value } } }) !== undefined;
  const staying = Object.entries(live).filter(([name, value]) => !isRestored(name) || isMark(name, value));
  return Object.fromEntries([...restored, ...staying]);
}

/** With a descriptor, the result has its type and casing. */
export function undo<Shape>(
  cluster: Cluster,
  target: TypedTarget<Shape>,
  options?: UndoOptions,
): Promise<Result<Stored<Shape>>>;
/**
 * Gives a workload the pod template of an earlier revision, as `kubectl rollout undo` does.
 * @example await undo(cluster, { kind: 'Deployment', name: 'web' }, { wait: true });
 */
export function undo(cluster: Cluster, target: PodTarget, options?: UndoOptions): Promise<Result<KubernetesObject>>;
export async function undo(
  cluster: Cluster,
  target: PodTarget | TypedTarget,
  options: UndoOptions = {},
): Promise<Result<KubernetesObject>> {
  checkOptions('undo', options, { ...OPTIONS, revision: true });
  const { revision, check, wait, signal } = options;
  const timeout = Math.min(givenTimeout(options) ?? Infinity, OBSERVE_TIMEOUT);
  const { kind, live } = await readWorkload('undo', cluster, target, signal);
  const api = cluster.api(kind);
  const ref = { name: target.name, namespace: live.metadata.namespace };
  // Until its controller has seen the latest template, the one before it passes for the current.
  const isObserved = (object: KubernetesObject) =>
    dig(toWire(kind, object), 'status', 'observedGeneration') === object.metadata?.generation;
  if (!isObserved(live)) await api.waitFor(ref, { predicate: isObserved, timeout, signal });

  const revisions = await listRevisions(cluster, live, signal);
  const chosen = revision === undefined ? revisions.at(-2) : revisions.find(({ number }) => number === revision);
  if (!chosen) {
    const lacking = revision === undefined ? 'earlier revision' : `revision ${revision}`;
    throw new ConfigError(
      `${describeTarget(toTarget(live))} has no ${lacking}; it has ${revisions.map(({ number }) => number).join(', ') || 'none'}`,
      { id: revision === undefined ? 'no-earlier-revision' : 'no-such-revision' },
    );
  }
  const restore = (stored: KubernetesObject): KubernetesObject => {
    const object: KubernetesObject = toWire(kind, stored);
    if (sameJson(dig(object, 'spec', 'template'), chosen.template)) return object;
    const annotations = restoreAnnotations(kind.kind, object.metadata?.annotations ?? {}, chosen.annotations);
    const spec = { ...asObject(object.spec), template: chosen.template };
    return { ...object, metadata: { ...object.metadata, annotations }, spec };
  };
  const result = withWarnings(live, await api.update(ref, restore, { check, signal }));
  if (!wait || check) return result;
  const limits = wait === true ? {} : wait;
  return { ...result, object: await api.waitFor(ref, { ...limits, signal }) };
}
