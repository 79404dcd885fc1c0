import type { Ref } from '../../../index.ts';
import { parseJson } from '../../../util/json.ts';
import type { WireObject } from '../../../util/object.ts';
import { toReader } from '../cache/cache.ts';
import type { Caches } from '../reconcile/caches.ts';
import { controllingOwner, isReferenceTo, toTarget } from '../children/owners.ts';
import type { Settings } from '../settings.ts';
import { runSources } from './sources.ts';
import { toKey } from '../cache/store.ts';
import type { View } from '../cache/view.ts';

/** The event of a write may never come, as when a relist skips it. */
const MAX_OWN_WRITES = 10_000;

const versionOf = (key: string, { metadata }: WireObject) => `${key} ${metadata.uid} ${metadata.resourceVersion}`;

function warnOfLeavers(primary: View, finalizer: string, log: Settings['log']): void {
  primary.listen({
    onEvent(before, after) {
      const left = after ? undefined : (parseJson(before?.text ?? 'null') as WireObject | null);
      if (!left?.metadata.finalizers?.includes(finalizer) || left.metadata.deletionTimestamp) return;
      const message = `it has left the selection with the finalizer ${finalizer}, which would hold up its deletion`;
      log({ level: 'warn', message, object: toTarget(left) });
    },
  });
}

/** Turns events into keys, except those that only report what a key's own reconcile has written. */
export class Triggers {
  readonly #add: (key: string) => void;
  /** The versions that our own writes have made, whose events have yet to come. */
  readonly #ownWrites = new Set<string>();
  /** A write's event can come before its answer, so the events during a key's reconcile are judged at its end. */
  readonly #deferred = new Map<string, string[]>();

  constructor(add: (key: string) => void) {
    this.#add = add;
  }

  /** Resolves once the sources have ended. */
  listenTo(caches: Caches, { indexes, finalizer, sources, log }: Settings, stop: AbortSignal): Promise<void> {
    const { primary, owned, watched } = caches;
    const { kind } = primary.client;
    const keyBeside = (other: WireObject, { name, namespace = other.metadata.namespace }: Ref) =>
      toKey({ name, namespace: kind.namespaced ? namespace : undefined });

    this.#listen(primary, (object) => [toKey(object.metadata)]);
    for (const { view } of owned) {
      this.#listen(view, (child) => {
        const owner = controllingOwner(child);
        return owner && isReferenceTo(kind, owner) ? [keyBeside(child, owner)] : [];
      });
    }
    const objects = toReader(primary, indexes, log);
    for (const { view, map } of watched) {
      this.#listen(view, (other) => {
        try {
          const refs = map(view.client.show(structuredClone(other)) as never, objects);
          return refs.map((ref) => keyBeside(other, ref));
        } catch (error) {
          log({ level: 'error', message: 'the map of watches failed', object: toTarget(other), error });
          return [];
        }
      });
    }
    if (finalizer && primary.isSelective) warnOfLeavers(primary, finalizer.name, log);
    caches.tracker.onChange = this.#add;
    // Not as backlog, which leaves out the reconciles that are under way.
    caches.presence.onChange = () => primary.keys().forEach((key) => this.#add(key));
    return runSources(sources, { primary, objects, add: this.#add, log }, stop);
  }

  #listen(view: View, keysFor: (object: WireObject) => string[]): void {
    view.listen({
      onEvent: (before, after, isListed) => {
        const old = before?.text === undefined ? [] : keysFor(parseJson(before.text) as WireObject);
        // A list that ends on our own write has skipped the events of others before it.
        for (const key of new Set([...old, ...(after ? keysFor(after) : [])]))
          this.#onEvent(key, after && !isListed ? versionOf(key, after) : '');
      },
    });
  }

  #onEvent(key: string, version: string): void {
    const during = this.#deferred.get(key);
    if (during) during.push(version);
    else if (!this.#ownWrites.delete(version)) this.#add(key);
  }

  ignoreOwnWrite(key: string, written: WireObject): void {
    if (this.#ownWrites.size >= MAX_OWN_WRITES) this.#ownWrites.clear();
    this.#ownWrites.add(versionOf(key, written));
  }

  beginReconcile(key: string): void {
    this.#deferred.set(key, []);
  }

  endReconcile(key: string): void {
    const versions = this.#deferred.get(key) ?? [];
    this.#deferred.delete(key);
    for (const version of versions) this.#onEvent(key, version);
  }
}
