import { NotFoundError, type Cluster, type Kind, type Ref, type Selection } from '../../index.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { checkEnsureOptions, ENSURE_OPTIONS, SELECTION_OPTIONS } from '../../util/option-tables.ts';
import type { Caches } from './caches.ts';
import { Children, type ShownResult } from './children.ts';
import { createContextLog } from './context-log.ts';
import type { ChildOptions, Context, ReconcileResult } from './control-types.ts';
import type { Event, EventRecorder } from './events.ts';
import type { Reporting } from './failure-reports.ts';
import type { KindClient } from './kind-client.ts';
import { toTarget } from './owners.ts';
import { withoutRecreateAdvice } from './recreate-advice.ts';
import { SecretMask } from './secret-mask.ts';
import type { Settings } from './settings.ts';
import { StatusWriter } from './status-writer.ts';
import { toKey } from './store.ts';
import type { Tracking } from './tracker.ts';
import type { Triggers } from './triggers.ts';
import { warnOnce } from './warnings.ts';

const { adopt, allowDataLoss, appendHash, conflicts, recreate, validate, wait } = ENSURE_OPTIONS;
const CHILD_OPTIONS = { adopt, allowDataLoss, appendHash, conflicts, keepPods: FLAG, recreate, validate, wait };
const { signal: _, ...LIST_OPTIONS } = SELECTION_OPTIONS;

/** What the reconciles of one controller share. */
export interface Parts {
  cluster: Cluster;
  settings: Settings;
  caches: Caches;
  triggers: Triggers;
  events: EventRecorder;
  reporting?: Reporting | undefined;
}

/** The same object if there is nothing to change. No finalizer can be added to one that is being deleted. */
function withFinalizer(object: WireObject, name: string, isWanted: boolean): WireObject {
  const { finalizers = [], deletionTimestamp } = object.metadata;
  if (finalizers.includes(name) === isWanted || (isWanted && deletionTimestamp)) return object;
  const changed = isWanted ? [...finalizers, name] : finalizers.filter((other) => other !== name);
  return withMetadata(object, { finalizers: changed });
}

/** One reconcile of one object: the finalizer, the user's function, and the context that it is given. */
export class Reconciliation {
  readonly #parts: Parts;
  readonly #client: KindClient;
  readonly #isBacklog: boolean;
  readonly #children: Children;
  readonly #tracking: Tracking;
  readonly #heldEvents: Event[] = [];
  /** With our own writes. */
  #object: WireObject;
  /** Undefined until something is ensured. */
  #hasChanged: boolean | undefined;
  #hasEnded = false;
  readonly signal: AbortSignal;
  readonly mask = new SecretMask();
  readonly status: StatusWriter;

  constructor(parts: Parts, object: WireObject, isBacklog: boolean, signal: AbortSignal) {
    this.#parts = parts;
    this.#object = object;
    this.#isBacklog = isBacklog;
    this.signal = signal;
    this.#client = parts.caches.primary.client;
    this.mask.note(this.#client.kind, object);
    this.status = new StatusWriter(parts, object, this.mask);
    this.#tracking = parts.caches.tracker.begin(toKey(object.metadata));
    this.#children = new Children(parts.cluster, parts.caches, object, parts.settings.log, signal);
  }

  get object(): WireObject {
    return this.#object;
  }

  async run(): Promise<ReconcileResult | undefined | void> {
    const { finalizer, reconcile } = this.#parts.settings;
    let hasFailed = false;
    try {
      if (finalizer && !(await this.#setFinalizer(finalizer.name, true))) return;
      if (!this.#object.metadata.deletionTimestamp) return await this.#reconcile(reconcile);
      if (finalizer && this.#object.metadata.finalizers?.includes(finalizer.name))
        return await this.#finalize(finalizer);
    } catch (error) {
      hasFailed = true;
      throw withoutRecreateAdvice(error, toTarget(this.#object));
    } finally {
      this.#hasEnded = true;
      this.#tracking.end(!hasFailed && !this.signal.aborted);
      if (this.#hasChanged !== false)
        for (const event of this.#heldEvents) this.#parts.events.record(this.#object, event);
    }
  }

  async #reconcile(reconcile: Settings['reconcile']): Promise<ReconcileResult | undefined | void> {
    const result = await this.#call(reconcile);
    await this.#children.once.trimRecord();
    return result;
  }

  #call<Value>(work: (object: never, context: Context<JsonObject>) => Value): Value {
    this.status.generation = this.#object.metadata.generation;
    return work(this.#client.show(structuredClone(this.#object)) as never, this.#context());
  }

  async #finalize({ name, cleanUp }: NonNullable<Settings['finalizer']>): Promise<ReconcileResult | undefined> {
    try {
      const returned = await this.#call(cleanUp);
      if (returned?.requeueAfter !== undefined) return returned;
    } catch (error) {
      // The error itself may hold a secret, and more people can read Events than logs.
      const message = `The deletion waits for ${name}, whose clean-up failed; see the log of ${this.#parts.settings.name}`;
      if (!this.#parts.reporting) this.#event('Warning', 'CleanUpFailed', message);
      throw error;
    }
    await this.#setFinalizer(name, false);
    return undefined;
  }

  /** False if the object is gone. */
  async #setFinalizer(name: string, isWanted: boolean): Promise<boolean> {
    const known = this.#object;
    if (withFinalizer(known, name, isWanted) === known) return true;
    // Under a field manager of its own, no apply takes the finalizer off.
    const fieldManager = `${this.#parts.settings.fieldManager}-finalizer`;
    const options = { live: known, strategy: 'patch', fieldManager, signal: this.signal } as const;
    try {
      const change = (live: JsonObject) => withFinalizer(live as WireObject, name, isWanted);
      const result = await this.#client.wireApi.update(this.#ref, change, options);
      this.#noteWrite(this.#client, result, known);
      this.#logWarnings(result);
      this.#object = result.object as WireObject;
      return true;
    } catch (error) {
      if (error instanceof NotFoundError) return false;
      throw error;
    }
  }

  get #ref(): Ref {
    const { name = '', namespace } = this.#object.metadata;
    return { name, namespace };
  }

  /** The event of our own write needs no reconcile, unless the write went over a state that we had not seen. */
  #noteWrite(client: KindClient, { changed, previous, object }: ShownResult, known: WireObject | undefined): void {
    this.#hasChanged ||= changed;
    if (!changed || !object) return;
    const metadataOf = ({ metadata }: JsonObject) => client.fromAnswer({ metadata });
    const before = previous && metadataOf(previous).metadata.resourceVersion;
    this.#tracking.noteWrite(client.kind, before, metadataOf(object));
    if (before === known?.metadata.resourceVersion)
      this.#parts.triggers.ignoreOwnWrite(toKey(this.#object.metadata), metadataOf(object));
  }

  #logWarnings({ warnings }: ShownResult): void {
    for (const message of warnings) warnOnce(this.#parts.settings.log, this.mask.text(message), toTarget(this.#object));
  }

  async #ensure(kind: Kind, child: unknown, options: ChildOptions<JsonObject> = {}): Promise<unknown> {
    checkOptions('context.ensure', options, CHILD_OPTIONS);
    checkEnsureOptions(options);
    this.signal.throwIfAborted();
    this.mask.note(kind, child);
    const { result, known } = await this.#children.ensure(kind, child, options);
    this.mask.note(kind, result.object, result.previous);
    this.#noteWrite(this.#parts.caches.client(kind), result, known);
    this.#logWarnings(result);
    return result;
  }

  async #remove(kind: Kind, ref: Ref): Promise<unknown> {
    this.signal.throwIfAborted();
    const result = await this.#children.remove(kind, ref);
    this.mask.note(kind, result.previous);
    if (result.changed) this.#hasChanged = true;
    this.#logWarnings(result);
    return result;
  }

  async #setStatus(given: unknown): Promise<unknown> {
    this.signal.throwIfAborted();
    const { result, known } = await this.status.set(given, this.signal);
    this.#noteWrite(this.#client, result, known);
    this.#logWarnings(result);
    return result;
  }

  async #list(kind: Kind, given: Selection = {}): Promise<unknown[]> {
    checkOptions('context.list', given, LIST_OPTIONS as typeof SELECTION_OPTIONS);
    const { caches } = this.#parts;
    const isPlaced = given.allNamespaces ?? given.namespace ?? !kind.namespaced;
    const selection = isPlaced ? given : { ...given, namespace: this.#object.metadata.namespace };
    const cached = await caches.listCached(kind, selection, this.signal);
    const client = caches.client(kind);
    const found =
      cached?.map((object) => client.show(object)) ??
      (await Array.fromAsync(client.api.list({ ...selection, signal: this.signal })));
    for (const object of found) this.mask.note(kind, object);
    return found;
  }

  /** A reconcile that finds everything as it should be has nothing to report, so a Normal Event that it may only repeat is held back. */
  #event(type: Event['type'], reason: string, message: string): void {
    if ((type !== 'Normal' && type !== 'Warning') || typeof reason !== 'string' || typeof message !== 'string')
      throw new ConfigError("context.event takes 'Normal' or 'Warning', a reason and a message");
    const { events, reporting } = this.#parts;
    const event = { type, reason, message: reporting ? this.mask.text(message) : message };
    const mayRepeat = type === 'Normal' && (this.#isBacklog || events.hasRecorded(this.#object, event));
    if (mayRepeat && !this.#hasChanged && !this.#hasEnded) this.#heldEvents.push(event);
    else events.record(this.#object, event);
  }

  #context(): Context<JsonObject> {
    const { caches } = this.#parts;
    const find = async (kind: Kind, ref: Ref, tracking?: Tracking) => {
      const live = await this.#children.find(kind, ref, tracking);
      this.mask.note(kind, live);
      return live && caches.client(kind).show(live);
    };
    const context: Record<keyof Context<JsonObject>, unknown> = {
      signal: this.signal,
      get: (kind: Kind, ref: Ref) => find(kind, ref),
      track: (kind: Kind, ref: Ref) => find(kind, ref, this.#tracking),
      isServed: (kind: Kind) => caches.presence.isServed(kind),
      list: this.#list.bind(this),
      ensure: this.#ensure.bind(this),
      childrenReady: () => this.#children.ready(),
      remove: this.#remove.bind(this),
      prune: async () => {
        const pruned = await this.#children.prune();
        if (pruned.length) this.#hasChanged = true;
        for (const result of pruned) this.#logWarnings(result);
        return pruned;
      },
      setStatus: this.#setStatus.bind(this),
      event: this.#event.bind(this),
      log: createContextLog(this.#parts.settings.log, toTarget(this.#object), this.mask),
    };
    return context as Context<JsonObject>;
  }
}
