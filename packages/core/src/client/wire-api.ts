import { readPage } from '../api/list.ts';
import { Resource, type Call } from '../api/resource.ts';
import { resolveSelection, type Scope } from '../api/selection.ts';
import { getSession } from '../api/session.ts';
import type { MetadataOnly, Selection, WriteEvent as OwnWrite } from '../api/types.ts';
import type { KnownObjects } from '../api/watch-cache.ts';
import { listAndWatch, type Observation } from '../api/watch.ts';
import type { ApplyOptions } from '../apply/attempt.ts';
import { awaitReady } from '../apply/await-ready.ts';
import { prepareDesired, validateDesired, withoutServerFields } from '../apply/desired.ts';
import type { WireResult } from '../apply/result/diff.ts';
import { ensureStatus } from '../apply/ensure-status.ts';
import { createOrUpdate, type Known } from '../apply/ensure.ts';
import { retryOnConflict } from '../apply/races.ts';
import { write } from '../api/write.ts';
import type { Kind } from '../schema/kind.ts';
import { assertDescriptor } from '../util/descriptor.ts';
import { dig, type JsonObject } from '../util/json.ts';
import type { WireObject } from '../util/object.ts';
import type { Ref } from './api-types.ts';
import { edgeFor, waitShowing, type CasingEdge } from './casing.ts';
import type { Cluster } from './cluster-types.ts';

export type { KnownObjects, OwnWrite, Scope, WireResult };

/** `cluster.api(kind)` for a caller that keeps the objects itself: in wire names, with writes that begin from its copy. */
export class WireApi {
  readonly #resource: Resource;
  readonly kind: Kind;
  /** To and from the kind's casing. */
  readonly edge: CasingEdge;

  constructor(cluster: Cluster, kind: Kind, fieldManager?: string) {
    assertDescriptor(kind);
    this.#resource = new Resource(getSession(cluster), { ...kind, casing: 'wire' }).writingAs(fieldManager);
    this.kind = kind;
    this.edge = edgeFor(kind);
    this.#resource.spell = this.edge.problem;
  }

  get fieldManager(): string {
    return this.#resource.session.fieldManager;
  }

  #call(signal?: AbortSignal): Call {
    return { signal, warn: this.#resource.session.warn };
  }

  /** Throws for a name that no object can have. */
  address(ref: Ref): { name?: string | undefined; namespace?: string | undefined } {
    return this.#resource.address(ref, { warn() {} });
  }

  scope(selection: Selection & Partial<MetadataOnly>): Scope {
    return resolveSelection(this.#resource, selection, { warn() {} });
  }

  /** Keeps `known` up to date, until the signal or a fault that will not pass. */
  watchInto(
    known: KnownObjects,
    scope: Scope,
    onRetry: (error: Error) => void,
    signal: AbortSignal,
  ): AsyncIterable<Observation> {
    return listAndWatch(this.#resource, scope, { known, onRetry }, this.#call(signal));
  }

  /** Tells of each write to this kind, at any version, that is made through the connection. Gives the way to end that. */
  onWrite(listener: (write: OwnWrite) => void): () => void {
    const { writeListeners } = this.#resource.session;
    const { group, plural } = this.kind;
    const filtered = (own: OwnWrite) => own.kind.group === group && own.kind.plural === plural && listener(own);
    writeListeners.add(filtered);
    return () => writeListeners.delete(filtered);
  }

  find(ref: Ref, signal: AbortSignal): Promise<WireObject | undefined> {
    return this.#resource.find(this.address(ref), this.#call(signal));
  }

  /** One object of a scope, by a list, which unlike a get says as of when it is absent. */
  async findIn(scope: Scope, { name, namespace }: Ref, signal: AbortSignal) {
    const { address, fieldSelector } = this.scope({ namespace, fieldSelector: { 'metadata.name': name } });
    const both = [scope.fieldSelector, fieldSelector].filter(Boolean).join(',');
    const page = await readPage(
      this.#resource,
      { ...scope, address, fieldSelector: both },
      { limit: 0 },
      this.#call(signal),
    );
    return { object: page.items[0], resourceVersion: page.resourceVersion };
  }

  /** The caller's object, checked and as it would be sent. */
  async prepare(object: unknown, options: ApplyOptions): Promise<WireObject> {
    const call = this.#call(options.signal);
    const desired = prepareDesired(this.#resource, this.edge.toWire(object), options, call);
    await validateDesired(this.#resource, desired, options.validate, call);
    return withoutServerFields(this.kind, desired);
  }

  /** With `known`, nothing is read first. `wasApplied` says that `desired` is what we last applied to that object. */
  async ensure(desired: WireObject, options: ApplyOptions, known?: Known, wasApplied?: boolean): Promise<WireResult> {
    const result = await createOrUpdate(this.#resource, desired, options, [], known && { ...known, wasApplied });
    const wait = typeof options.wait === 'object' ? waitShowing(options.wait, this.edge.object) : options.wait;
    return awaitReady(this.#resource, result, { ...options, wait });
  }

  statusToWire(status: unknown): unknown {
    return dig(this.edge.toWire({ status }), 'status');
  }

  ensureStatus(known: WireObject, status: unknown, signal: AbortSignal): Promise<WireResult> {
    const { name, namespace } = known.metadata;
    return ensureStatus(this.#resource, { name, namespace }, status, { signal }, known);
  }

  /**
   * Merges into the metadata what `change` gives for the stored state, on condition that it is still that. Gives the
   * states before and after, or undefined if that object is gone.
   */
  patchMetadata(known: WireObject, change: (live: WireObject) => JsonObject | undefined, signal: AbortSignal) {
    const [{ name, namespace, uid }, call] = [known.metadata, this.#call(signal)];
    const read = async (round: number) => (round ? this.#resource.find({ name, namespace }, call) : known);
    const patch = async (previous: WireObject | undefined) => {
      if (!previous || previous.metadata.uid !== uid) return undefined;
      const changes = change(previous);
      if (!changes) return { previous, object: previous };
      const body = { metadata: { ...changes, resourceVersion: previous.metadata.resourceVersion } };
      const { object } = await write(
        this.#resource,
        { name, namespace },
        { how: 'merge', body, repeatable: true },
        call,
      );
      return { previous, object };
    };
    return retryOnConflict(this.kind, { read, write: patch }, signal);
  }
}
