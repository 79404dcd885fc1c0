import type { Kind, Ref, Selection } from '../../../index.ts';
import { checkOptions, FLAG } from '../../../util/check-options.ts';
import type { JsonObject } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { checkEnsureOptions, ENSURE_OPTIONS, SELECTION_OPTIONS } from '../../../util/option-tables.ts';
import type { Children } from '../children/children.ts';
import { createContextLog } from './context-log.ts';
import type { ChildOptions, Context } from '../control-types.ts';
import type { Effects } from './effects.ts';
import { toTarget } from '../children/owners.ts';
import type { Parts } from './parts.ts';
import type { SecretMask } from '../failures/secret-mask.ts';
import type { StatusWriter } from '../status/status-writer.ts';
import type { Tracking } from './tracker.ts';

const { adopt, allowDataLoss, appendHash, conflicts, recreate, validate, wait } = ENSURE_OPTIONS;
const CHILD_OPTIONS = { adopt, allowDataLoss, appendHash, conflicts, keepPods: FLAG, recreate, validate, wait };
const { signal: _, ...LIST_OPTIONS } = SELECTION_OPTIONS;

/** What belongs to one reconcile of one object. */
export interface ReconcileState {
  object: WireObject;
  signal: AbortSignal;
  children: Children;
  tracking: Tracking;
  status: StatusWriter;
  mask: SecretMask;
  effects: Effects;
}

/** What the user's function is given beside the object. */
export function createContext({ caches, settings }: Parts, state: ReconcileState): Context<JsonObject> {
  const { object, signal, children, tracking, status, mask, effects } = state;

  async function find(kind: Kind, ref: Ref, trackedBy?: Tracking): Promise<unknown> {
    const live = await children.find(kind, ref, trackedBy);
    mask.note(kind, live);
    return live && caches.client(kind).show(live);
  }

  async function list(kind: Kind, given: Selection = {}): Promise<unknown[]> {
    checkOptions('context.list', given, LIST_OPTIONS as typeof SELECTION_OPTIONS);
    const isPlaced = given.allNamespaces ?? given.namespace ?? !kind.namespaced;
    const selection = isPlaced ? given : { ...given, namespace: object.metadata.namespace };
    const cached = await caches.listCached(kind, selection, signal);
    const client = caches.client(kind);
    const found =
      cached?.map((one) => client.show(one)) ?? (await Array.fromAsync(client.api.list({ ...selection, signal })));
    for (const one of found) mask.note(kind, one);
    return found;
  }

  async function ensure(kind: Kind, child: unknown, options: ChildOptions<JsonObject> = {}): Promise<unknown> {
    checkOptions('context.ensure', options, CHILD_OPTIONS);
    checkEnsureOptions(options);
    signal.throwIfAborted();
    mask.note(kind, child);
    const { result, known } = await children.ensure(kind, child, options);
    mask.note(kind, result.object, result.previous);
    effects.noteWrite(caches.client(kind), result, known);
    return result;
  }

  async function remove(kind: Kind, ref: Ref): Promise<unknown> {
    signal.throwIfAborted();
    const result = await children.remove(kind, ref);
    mask.note(kind, result.previous);
    effects.noteRemoval(result, result.changed);
    return result;
  }

  async function prune(): Promise<unknown[]> {
    const pruned = await children.prune();
    for (const result of pruned) effects.noteRemoval(result, true);
    return pruned;
  }

  async function setStatus(given: unknown): Promise<unknown> {
    signal.throwIfAborted();
    const { result, known } = await status.set(given, signal);
    effects.noteWrite(caches.primary.client, result, known);
    return result;
  }

  const context: Record<keyof Context<JsonObject>, unknown> = {
    signal,
    get: (kind: Kind, ref: Ref) => find(kind, ref),
    track: (kind: Kind, ref: Ref) => find(kind, ref, tracking),
    isServed: (kind: Kind) => caches.presence.isServed(kind),
    list,
    ensure,
    childrenReady: () => children.ready(),
    remove,
    prune,
    setStatus,
    event: effects.event.bind(effects),
    log: createContextLog(settings.log, toTarget(object), mask),
  };
  return context as Context<JsonObject>;
}
