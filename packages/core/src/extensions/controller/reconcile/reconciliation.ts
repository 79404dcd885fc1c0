import { NotFoundError } from '../../../index.ts';
import type { JsonObject } from '../../../util/json.ts';
import { withMetadata, type WireObject } from '../../../util/object.ts';
import { Children } from '../children/children.ts';
import { createContext, type ReconcileState } from './context.ts';
import type { Context, ReconcileResult } from '../control-types.ts';
import { Effects } from './effects.ts';
import { toTarget } from '../children/owners.ts';
import type { Parts } from './parts.ts';
import { withoutRecreateAdvice } from '../failures/recreate-advice.ts';
import { SecretMask } from '../failures/secret-mask.ts';
import type { Settings } from '../settings.ts';
import { StatusWriter } from '../status/status-writer.ts';
import { toKey } from '../cache/store.ts';
import type { Tracking } from './tracker.ts';

/** The same object if there is nothing to change. No finalizer can be added to one that is being deleted. */
function withFinalizer(object: WireObject, name: string, isWanted: boolean): WireObject {
  const { finalizers = [], deletionTimestamp } = object.metadata;
  if (finalizers.includes(name) === isWanted || (isWanted && deletionTimestamp)) return object;
  const changed = isWanted ? [...finalizers, name] : finalizers.filter((other) => other !== name);
  return withMetadata(object, { finalizers: changed });
}

/** One reconcile of one object: its finalizer, and the user's function. */
export class Reconciliation implements ReconcileState {
  readonly #parts: Parts;
  /** With our own writes of the finalizer. */
  object: WireObject;
  readonly signal: AbortSignal;
  readonly children: Children;
  readonly tracking: Tracking;
  readonly mask: SecretMask;
  readonly status: StatusWriter;
  readonly effects: Effects;

  constructor(parts: Parts, object: WireObject, isBacklog: boolean, signal: AbortSignal) {
    const { cluster, caches, settings } = parts;
    this.#parts = parts;
    this.object = object;
    this.signal = signal;
    this.mask = new SecretMask(object);
    this.mask.note(caches.primary.client.kind, object);
    this.status = new StatusWriter(parts, object, this.mask);
    this.tracking = caches.tracker.begin(toKey(object.metadata));
    this.children = new Children(cluster, caches, object, settings.log, signal);
    this.effects = new Effects(parts, { object, isBacklog, tracking: this.tracking, mask: this.mask });
  }

  async run(): Promise<ReconcileResult | undefined | void> {
    const { finalizer, reconcile } = this.#parts.settings;
    let hasFailed = false;
    try {
      if (finalizer && !(await this.#setFinalizer(finalizer.name, true))) return;
      if (!this.object.metadata.deletionTimestamp) return await this.#reconcile(reconcile);
      if (finalizer && this.object.metadata.finalizers?.includes(finalizer.name))
        return await this.#finalize(finalizer);
    } catch (error) {
      hasFailed = true;
      throw withoutRecreateAdvice(error, toTarget(this.object));
    } finally {
      this.tracking.end(!hasFailed && !this.signal.aborted);
      this.effects.end();
    }
  }

  async #reconcile(reconcile: Settings['reconcile']): Promise<ReconcileResult | undefined | void> {
    const result = await this.#call(reconcile);
    await this.children.once.trimRecord();
    return result;
  }

  #call<Value>(work: (object: never, context: Context<JsonObject>) => Value): Value {
    this.status.generation = this.object.metadata.generation;
    const shown = this.#parts.caches.primary.client.show(structuredClone(this.object));
    return work(shown as never, createContext(this.#parts, this));
  }

  async #finalize({ name, cleanUp }: NonNullable<Settings['finalizer']>): Promise<ReconcileResult | undefined> {
    try {
      const returned = await this.#call(cleanUp);
      if (returned?.requeueAfter !== undefined) return returned;
    } catch (error) {
      // The error itself may hold a secret, and more people can read Events than logs.
      const message = `The deletion waits for ${name}, whose clean-up failed; see the log of ${this.#parts.settings.name}`;
      if (!this.#parts.reporting) this.effects.event('Warning', 'CleanUpFailed', message);
      throw error;
    }
    await this.#setFinalizer(name, false);
    return undefined;
  }

  /** False if the object is gone. */
  async #setFinalizer(name: string, isWanted: boolean): Promise<boolean> {
    const known = this.object;
    if (withFinalizer(known, name, isWanted) === known) return true;
    const { client } = this.#parts.caches.primary;
    const ref = { name: known.metadata.name ?? '', namespace: known.metadata.namespace };
    // Under a field manager of its own, no apply takes the finalizer off.
    const fieldManager = `${this.#parts.settings.fieldManager}-finalizer`;
    const options = { live: known, strategy: 'patch', fieldManager, signal: this.signal } as const;
    try {
      const change = (live: JsonObject) => withFinalizer(live as WireObject, name, isWanted);
      const result = await client.wireApi.update(ref, change, options);
      this.effects.noteWrite(client, result, known);
      this.object = result.object as WireObject;
      return true;
    } catch (error) {
      if (error instanceof NotFoundError) return false;
      throw error;
    }
  }
}
