import { NotFoundError, type Cluster, type Kind, type Ref, type Selection } from '../../index.ts';
import { checkOptions, FLAG } from '../../util/check-options.ts';
import { ConfigError } from '../../util/errors.ts';
import type { JsonObject } from '../../util/json.ts';
import { withMetadata, type WireObject } from '../../util/object.ts';
import { checkEnsureOptions, ENSURE_OPTIONS, SELECTION_OPTIONS } from '../../util/option-tables.ts';
import type { Caches } from './caches.ts';
import { Children, type ShownResult } from './children.ts';
import type { ChildOptions, Context, ReconcileResult } from './control-types.ts';
import type { Event, EventRecorder } from './events.ts';
import type { KindClient } from './kind-client.ts';
import { toTarget } from './owners.ts';
import type { Settings } from './settings.ts';
import { completeStatus } from './status.ts';
import { toKey } from './store.ts';
import type { Tracking } from './tracker.ts';
import type { Triggers } from './triggers.ts';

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
  readonly #signal: AbortSignal;
  readonly #isBacklog: boolean;
  readonly #children: Children;
  readonly #tracking: Tracking;
  readonly #heldEvents: Event[] = [];
  /** With our own writes. */
  #object: WireObject;
  /** The one that the user's function is given. */
  #generation: number | undefined;
  /** Undefined until something is ensured. */
  #hasChanged: boolean | undefined;
  #hasEnded = false;

  constructor(parts: Parts, object: WireObject, isBacklog: boolean, signal: AbortSignal) {
    this.#parts = parts;
    this.#object = object;
    this.#isBacklog = isBacklog;
    this.#signal = signal;
    this.#client = parts.caches.primary.client;
    this.#tracking = parts.caches.tracker.begin(toKey(object.metadata));
    this.#children = new Children(parts.cluster, parts.caches, object, parts.settings.log, signal);
  }

  async run(): Promise<ReconcileResult | undefined | void> {
    const { finalizer, reconcile } = this.#parts.settings;
    let hasFailed = false;
    try {
      if (finalizer && !(await this.#setFinalizer(finalizer.name, true))) return;
      if (!this.#object.metadata.deletionTimestamp) return await this.#reconcile(reconcile);
      if (finalizer && this.#object.metadata.finalizers?.includes(finalizer.name)) await this.#finalize(finalizer);
    } catch (error) {
      hasFailed = true;
      throw error;
    } finally {
      this.#hasEnded = true;
      this.#tracking.end(!hasFailed && !this.#signal.aborted);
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
    this.#generation = this.#object.metadata.generation;
    return work(this.#client.show(structuredClone(this.#object)) as never, this.#context());
  }

  async #finalize({ name, cleanUp }: NonNullable<Settings['finalizer']>): Promise<void> {
    try {
      await this.#call(cleanUp);
    } catch (error) {
      // The error itself may hold a secret, and more people can read Events than logs.
      const message = `The deletion waits for ${name}, whose clean-up failed; see the log of ${this.#parts.settings.name}`;
      this.#event('Warning', 'CleanUpFailed', message);
      throw error;
    }
    await this.#setFinalizer(name, false);
  }

  /** False if the object is gone. */
  async #setFinalizer(name: string, isWanted: boolean): Promise<boolean> {
    const known = this.#object;
    if (withFinalizer(known, name, isWanted) === known) return true;
    // Under a field manager of its own, no apply takes the finalizer off.
    const fieldManager = `${this.#parts.settings.fieldManager}-finalizer`;
    const options = { live: known, strategy: 'patch', fieldManager, signal: this.#signal } as const;
    try {
      const change = (live: JsonObject) => withFinalizer(live as WireObject, name, isWanted);
      const result = await this.#client.wireApi.update(this.#ref, change, options);
      this.#noteWrite(this.#client, result, known);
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
    for (const message of warnings)
      this.#parts.settings.log({ level: 'warn', message, object: toTarget(this.#object) });
  }

  async #ensure(kind: Kind, child: unknown, options: ChildOptions<JsonObject> = {}): Promise<unknown> {
    checkOptions('context.ensure', options, CHILD_OPTIONS);
    checkEnsureOptions(options);
    this.#signal.throwIfAborted();
    const { result, known } = await this.#children.ensure(kind, child, options);
    this.#noteWrite(this.#parts.caches.client(kind), result, known);
    this.#logWarnings(result);
    return result;
  }

  async #remove(kind: Kind, ref: Ref): Promise<unknown> {
    this.#signal.throwIfAborted();
    const result = await this.#children.remove(kind, ref);
    if (result.changed) this.#hasChanged = true;
    this.#logWarnings(result);
    return result;
  }

  async #setStatus(given: unknown): Promise<unknown> {
    const signal = this.#signal;
    signal.throwIfAborted();
    const { caches } = this.#parts;
    const cached = await caches.readPrimary(toKey(this.#object.metadata), signal);
    const live = cached && cached.metadata.uid === this.#object.metadata.uid ? cached : this.#object;
    const status = completeStatus(this.#client.kind, given, live, this.#generation) as JsonObject;
    const { fieldManager } = caches;
    const result = await this.#client.api.status.ensure(this.#ref, status, { live, fieldManager, signal });
    this.#noteWrite(this.#client, result, live);
    this.#logWarnings(result);
    return result;
  }

  async #list(kind: Kind, given: Selection = {}): Promise<unknown[]> {
    checkOptions('context.list', given, LIST_OPTIONS as typeof SELECTION_OPTIONS);
    const { caches, cluster } = this.#parts;
    const isPlaced = given.allNamespaces ?? given.namespace ?? !kind.namespaced;
    const selection = isPlaced ? given : { ...given, namespace: this.#object.metadata.namespace };
    const cached = await caches.listCached(kind, selection, this.#signal);
    if (cached) return cached.map((object) => caches.client(kind).show(object));
    return Array.fromAsync(cluster.api(kind).list({ ...selection, signal: this.#signal }));
  }

  /** A reconcile that finds everything as it should be has nothing to report, so a Normal Event that it may only repeat is held back. */
  #event(type: Event['type'], reason: string, message: string): void {
    if ((type !== 'Normal' && type !== 'Warning') || typeof reason !== 'string' || typeof message !== 'string')
      throw new ConfigError("context.event takes 'Normal' or 'Warning', a reason and a message");
    const { events } = this.#parts;
    const event = { type, reason, message };
    const mayRepeat = type === 'Normal' && (this.#isBacklog || events.hasRecorded(this.#object, event));
    if (mayRepeat && !this.#hasChanged && !this.#hasEnded) this.#heldEvents.push(event);
    else events.record(this.#object, event);
  }

  #context(): Context<JsonObject> {
    const { caches } = this.#parts;
    const find = async (kind: Kind, ref: Ref, tracking?: Tracking) => {
      const live = await this.#children.find(kind, ref, tracking);
      return live && caches.client(kind).show(live);
    };
    const context: Record<keyof Context<JsonObject>, unknown> = {
      signal: this.#signal,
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
        return pruned;
      },
      setStatus: this.#setStatus.bind(this),
      event: this.#event.bind(this),
    };
    return context as Context<JsonObject>;
  }
}
