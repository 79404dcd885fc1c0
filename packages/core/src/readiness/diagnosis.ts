// Why an object is not ready: what its current pods, their Events and their logs say. Whatever cannot be read is left out.
import { builtIn, POD } from '../api/built-in.ts';
import { readPage } from '../api/list.ts';
import { Resource, type Call } from '../api/resource.ts';
import { collectSecretValues, hideValues } from '../util/secrets.ts';
import type { Session } from '../api/session.ts';
import { logLines } from '../api/subresources.ts';
import { formatGroupKind, type Kind } from '../schema/kind.ts';
import { readAnnotation } from '../util/annotations.ts';
import { asText, dig, isList, isObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import { anySignal } from '../util/time.ts';
import { findTroubles, type Trouble } from './pod-troubles.ts';
import { DEPLOYMENT_REVISION, hasPodFinished, isOwnedBy, podSelector, type Pod } from '../util/pods.ts';
import type { Cause } from './types.ts';

const MOST = {
  milliseconds: 4000,
  pods: 200,
  causes: 5,
  secrets: 10,
  lines: 10,
  lineLength: 300,
  logBytes: 2 ** 18,
  message: 600,
};

/** The label that the current revision's pods have, beside the selector's. */
const REVISION_LABELS: Record<string, (owner: WireObject) => [string, unknown] | undefined> = {
  'ReplicaSet.apps': () => undefined,
  ReplicationController: () => undefined,
  'Job.batch': () => undefined,
  'StatefulSet.apps': (owner) => ['controller-revision-hash', dig(owner, 'status', 'updateRevision')],
  'DaemonSet.apps': (owner) => [
    'pod-template-generation',
    readAnnotation(owner, 'deprecated.daemonset.template.generation'),
  ],
};

const cut = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

function secretNames(value: unknown, key = ''): string[] {
  if (isList(value)) return value.flatMap((item) => secretNames(item));
  if (!isObject(value)) return [];
  const own = /^secret(KeyRef|Ref)?$/.test(key) ? asText(value.name ?? value.secretName) : undefined;
  return own ? [own] : Object.entries(value).flatMap(([inner, item]) => secretNames(item, inner));
}

class Inquiry {
  readonly #session: Session;
  readonly #namespace: string | undefined;
  readonly #call: Call;

  constructor(session: Session, namespace: string | undefined, signal: AbortSignal) {
    [this.#session, this.#namespace, this.#call] = [session, namespace, { signal, warn() {} }];
  }

  async #list(
    kind: Kind,
    selectors: { labelSelector: string } | { fieldSelector: string },
  ): Promise<WireObject[] | undefined> {
    const scope = { address: { namespace: this.#namespace ?? 'default' }, ...selectors };
    const page = await readPage(new Resource(this.#session, kind), scope, { limit: MOST.pods }, this.#call).catch(
      () => undefined,
    );
    return page?.items;
  }

  /** Whatever makes an object's current pods. */
  async findPodOwner(kind: Kind, object: WireObject): Promise<{ kind: Kind; owner: WireObject }> {
    if (formatGroupKind(kind) !== 'Deployment.apps') return { kind, owner: object };
    const replicaSet = builtIn('apps', 'ReplicaSet');
    const sets = await this.#list(replicaSet, { labelSelector: podSelector(object) });
    const revision = readAnnotation(object, DEPLOYMENT_REVISION);
    const owner = sets?.filter(isOwnedBy(object)).find((set) => readAnnotation(set, DEPLOYMENT_REVISION) === revision);
    return owner ? { kind: replicaSet, owner } : { kind, owner: object };
  }

  async findPods(kind: Kind, owner: WireObject): Promise<Pod[]> {
    if (formatGroupKind(kind) === 'Pod') return [owner as Pod];
    const revisionLabel = REVISION_LABELS[formatGroupKind(kind)];
    if (!revisionLabel) return [];
    const labelSelector = [podSelector(owner), revisionLabel(owner)?.join('=')].filter(Boolean).join();
    const pods = ((await this.#list(POD, { labelSelector })) ?? []) as Pod[];
    return pods.filter(isOwnedBy(owner)).filter((pod) => !pod.metadata.deletionTimestamp || hasPodFinished(pod));
  }

  /** The newest Warning of each reason, newest first. */
  async findWarnings({ metadata }: WireObject, container?: string): Promise<Pick<Cause, 'reason' | 'message'>[]> {
    const events = await this.#list(builtIn('', 'Event'), {
      fieldSelector: `involvedObject.uid=${metadata.uid},type=Warning`,
    });
    const time = (event: WireObject) => asText(event.lastTimestamp ?? event.eventTime) ?? '';
    const isAbout = (event: WireObject) =>
      !container || asText(dig(event, 'involvedObject', 'fieldPath'))?.endsWith(`{${container}}`);
    const telling = (events ?? [])
      .filter(isAbout)
      .sort((a, b) => time(a).localeCompare(time(b)))
      .map((event) => ({ reason: asText(event.reason) ?? '', message: asText(event.message)?.trim() ?? '' }))
      // The kubelet follows the Event that has the cause by some that have only its name.
      .filter(({ message }) => !/^Error: \w+$/.test(message));
    return [...new Map(telling.map((event) => [event.reason, event])).values()].reverse();
  }

  async readLog({ metadata }: Pod, container: string | undefined, previous: boolean): Promise<string[]> {
    const options = { container, previous, tailLines: MOST.lines, limitBytes: MOST.logBytes };
    const lines = await Array.fromAsync(
      logLines(new Resource(this.#session, POD), metadata, options, this.#call),
    ).catch(() => []);
    // A line that the limit has cut may end in a part of a secret.
    if (Buffer.byteLength(lines.join('\n')) >= MOST.logBytes - 4) lines.pop();
    return lines.filter((line) => !line.startsWith('unable to retrieve container logs'));
  }

  /** Of the Secrets that we have applied, and of those that the pod uses. */
  async findSecretValues(pod: Pod | undefined): Promise<string[]> {
    const secrets = new Resource(this.#session, builtIn('', 'Secret'));
    const names = [...new Set(secretNames(pod?.spec))].slice(0, MOST.secrets);
    const read = (name: string) =>
      secrets.find({ name, namespace: this.#namespace }, this.#call).catch(() => undefined);
    return [...(await Promise.all(names.map(read))), ...this.#session.appliedSecrets.values()].flatMap(
      collectSecretValues,
    );
  }
}

async function explainTrouble(
  inquiry: Inquiry,
  same: { pod: Pod; trouble: Trouble }[],
  withLogs: boolean,
): Promise<Cause> {
  const [{ pod, trouble }] = same as [{ pod: Pod; trouble: Trouble }];
  const { signature, log: which, events, ...cause } = trouble;
  const [warnings, log] = await Promise.all([
    events ? inquiry.findWarnings(pod, cause.container) : [],
    which && withLogs ? inquiry.readLog(pod, cause.container, which === 'previous') : [],
  ]);
  const told = warnings.filter(({ reason }) => events?.test(reason)).slice(0, 2);
  const message = [cause.message, ...told.map((event) => event.message)].join('; ');
  return { ...cause, message, pods: same.map((one) => one.pod.metadata.name), log };
}

/** It makes at most 23 requests, and ends within 4 s. Only the signal makes it throw. */
export async function diagnose(
  { session, kind }: Resource,
  object: WireObject,
  { logs = true, signal }: { logs?: boolean | undefined; signal?: AbortSignal | undefined },
): Promise<Cause[]> {
  const inquiry = new Inquiry(
    session,
    object.metadata.namespace,
    anySignal(signal, AbortSignal.timeout(MOST.milliseconds)),
  );
  const found = await inquiry.findPodOwner(kind, object);
  const pods = await inquiry.findPods(found.kind, found.owner);
  const troubles = pods.flatMap((pod) => findTroubles(pod).map((trouble) => ({ pod, trouble })));
  const groups = [...Map.groupBy(troubles, ({ trouble }) => trouble.signature).values()].sort(
    (a, b) => b.length - a.length,
  );
  const wanted = dig(found.owner, 'spec', 'replicas') ?? dig(found.owner, 'status', 'desiredNumberScheduled') ?? 1;
  // Before any log, so that none is shown if the time runs out here.
  const secrets = await inquiry.findSecretValues(troubles[0]?.pod);
  const [ofPods, refusals] = await Promise.all([
    Promise.all(groups.slice(0, MOST.causes).map((same) => explainTrouble(inquiry, same, logs))),
    // Once the pods are there, what kept them from being made is past.
    pods.length < Number(wanted) || !pods.length ? inquiry.findWarnings(found.owner) : [],
  ]);
  signal?.throwIfAborted();
  const hide = hideValues(secrets);
  return [...ofPods, ...refusals.slice(0, 2).map((event): Cause => ({ ...event, pods: [], log: [] }))].map((cause) => ({
    ...cause,
    message: cut(hide(cause.message), MOST.message),
    log: cause.log.map((line) => cut(hide(line), MOST.lineLength)),
  }));
}
