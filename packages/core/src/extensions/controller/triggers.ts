import type { Ref } from '../../index.ts';
import { parseJson } from '../../util/json.ts';
import type { WireObject } from '../../util/object.ts';
import { toReader } from './cache.ts';
import type { Caches } from './caches.ts';
import { controllingOwner, isReferenceTo, toTarget } from './owners.ts';
import type { Settings } from './settings.ts';
import { toKey } from './store.ts';
import type { View } from './view.ts';

/** An echo may never come, as when a relist passes over it. */
const MAX_AWAITED_ECHOES = 10_000;

const stamp = (key: string, { metadata }: WireObject) => `${key} ${metadata.uid} ${metadata.resourceVersion}`;

/** Turns events into keys, but for those that only echo what a key's own pass has written. */
export class Triggers {
  readonly #add: (key: string) => void;
  readonly #echoes = new Set<string>();
  /** What came for a key during its pass. An echo can be quicker than the answer, so these are judged at the end. */
  readonly #heard = new Map<string, string[]>();

  constructor(add: (key: string) => void) {
    this.#add = add;
  }

  listenTo({ primary, owned, watched }: Caches, { indexes, finalizer, log }: Settings): void {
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
    if (!finalizer || !primary.isSelective) return;
    primary.listen({
      onEvent(before, after) {
        const left = after ? undefined : (parseJson(before?.text ?? 'null') as WireObject | null);
        if (!left?.metadata.finalizers?.includes(finalizer.name) || left.metadata.deletionTimestamp) return;
        const message = `it has left the selection with the finalizer ${finalizer.name}, which would hold up its deletion`;
        log({ level: 'warn', message, object: toTarget(left) });
      },
    });
  }

  #listen(view: View, keysFor: (object: WireObject) => string[]): void {
    view.listen({
      onEvent: (before, after) => {
        const old = before?.text === undefined ? [] : keysFor(parseJson(before.text) as WireObject);
        for (const key of new Set([...old, ...(after ? keysFor(after) : [])]))
          this.#hear(key, after ? stamp(key, after) : '');
      },
    });
  }

  #hear(key: string, heard: string): void {
    const during = this.#heard.get(key);
    if (during) during.push(heard);
    else if (!this.#echoes.delete(heard)) this.#add(key);
  }

  expectEcho(key: string, written: WireObject): void {
    if (this.#echoes.size >= MAX_AWAITED_ECHOES) this.#echoes.clear();
    this.#echoes.add(stamp(key, written));
  }

  beginPass(key: string): void {
    this.#heard.set(key, []);
  }

  endPass(key: string): void {
    const heard = this.#heard.get(key) ?? [];
    this.#heard.delete(key);
    for (const one of heard) this.#hear(key, one);
  }
}
